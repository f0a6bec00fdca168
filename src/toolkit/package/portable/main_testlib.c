/* ---- The testlib protocol ---- */

static const char *const PREFIXES[] = {"ok", "wrong answer", "wrong output format", "FAIL"};
static const char *const OUTCOMES[] = {"accepted", "wrong-answer", "presentation-error", "fail"};

static void write_report(const char *path, int as_xml, const struct result *result) {
    const char *at;
    FILE *report = fopen(path, "w");
    if (!report) return;
    if (as_xml) {
        fprintf(report, "<?xml version=\"1.0\" encoding=\"UTF-8\"?><result outcome=\"%s\">",
                OUTCOMES[result->verdict]);
    }
    for (at = result->message; *at; at++) {
        fprintf(report, as_xml && strchr("<>&", *at) ? "&#%d;" : "%c", *at);
    }
    fputs(as_xml ? "</result>\n" : "\n", report);
    fclose(report);
}

int main(int argc, char **argv) {
    const char *words[5] = {NULL, NULL, NULL, NULL, NULL};
    struct result result;
    int i, count = 0, as_xml;
    for (i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--testset") == 0 || strcmp(argv[i], "--group") == 0) {
            i++;
        } else if (count++ < 5) {
            words[count - 1] = argv[i];
        }
    }
    as_xml = count == 5 && (strcmp(words[4], "-appes") == 0 || strcmp(words[4], "-APPES") == 0);
    if (count < 2 || (count > 4 && !as_xml)) {
        result = conclude(FAIL, "usage: checker INPUT OUTPUT [ANSWER [REPORT [-appes]]]");
    } else {
        result = judge_files(words[0], words[1], words[2]);
        if (words[3]) write_report(words[3], as_xml, &result);
    }
    /* Most judges read standard error; DMOJ and oj show standard output. */
    fprintf(stderr, "%s %s\n", PREFIXES[result.verdict], result.message);
    /* Without this line the C library asks whether standard output is a terminal, with a system
       call that sandboxes may forbid. */
    setvbuf(stdout, NULL, _IONBF, 0);
    printf("%s %s\n", PREFIXES[result.verdict], result.message);
    return (int)result.verdict;
}
