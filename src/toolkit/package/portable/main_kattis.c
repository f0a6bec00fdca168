/* ---- The Kattis protocol ---- */

int main(int argc, char **argv) {
    char path[FILENAME_MAX];
    struct result result;
    FILE *feedback = NULL;
    if (argc < 4) {
        fputs("usage: checker INPUT ANSWER FEEDBACK_DIR [ignored...] < OUTPUT\n", stderr);
        return 3;
    }
    result = judge_files(argv[1], NULL, argv[2]);
    /* Only the judges get the message, because it quotes the secret input. */
    if (snprintf(path, sizeof path, "%s/judgemessage.txt", argv[3]) < (int)sizeof path) {
        feedback = fopen(path, "w");
    }
    if (feedback) {
        fprintf(feedback, "%s\n", result.message);
        fclose(feedback);
    }
    if (!feedback || result.verdict == FAIL) fprintf(stderr, "%s\n", result.message);
    return result.verdict == AC ? 42 : result.verdict == FAIL ? 3 : 43;
}
