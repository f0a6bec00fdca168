/* ---- The HUSTOJ protocol ---- */

int main(int argc, char **argv) {
    const struct result result = argc == 4 ? judge_files(argv[1], argv[3], argv[2])
                                           : conclude(FAIL, "usage: spj INPUT ANSWER OUTPUT");
    fprintf(stderr, "%s\n", result.message);
    return (int)result.verdict;
}
