/* ---- The QDUOJ protocol ---- */

int main(int argc, char **argv) {
    const struct result result = argc == 3 ? judge_files(argv[1], argv[2], NULL)
                                           : conclude(FAIL, "usage: spj INPUT OUTPUT");
    fprintf(stderr, "%s\n", result.message);
    return result.verdict == AC ? 0 : result.verdict == FAIL ? 255 : 1;
}
