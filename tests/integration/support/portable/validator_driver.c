/* For each record of limits and an input, prints the line at fault, or 0. */
int main(void) {
    struct limits limits;
    while (scanf("%ld %ld %d %d %d %lf ", &limits.max, &limits.max_cases, &limits.allow_zero,
                 &limits.tie_free, &limits.goal_b, &limits.max_total) == 6) {
        FILE *input = next_file();
        const struct flaw flaw = validate(&limits, input);
        printf("%ld\n", flaw.why ? flaw.line : 0);
        fclose(input);
    }
    return 0;
}
