/* For each record of rules, input, output and perhaps an answer, prints the verdict. */
int main(void) {
    static const char *const CODES[] = {"AC", "WA", "PE", "FAIL"};
    struct rules rules;
    int answered;
    while (scanf("%d %d %d %d %d ", &rules.goal_b, &rules.shortest, &rules.exact, &rules.lenient,
                 &answered) == 5) {
        FILE *input = next_file();
        FILE *output = next_file();
        FILE *answer = answered ? next_file() : NULL;
        const struct result result = judge(&rules, input, output, answer);
        printf("%s %ld %ld\t%s\n", CODES[result.verdict], result.case_number, result.line,
               result.message);
        fclose(input);
        fclose(output);
        if (answer) fclose(answer);
    }
    return 0;
}
