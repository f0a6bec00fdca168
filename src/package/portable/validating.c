/* ---- Validating ---- */

struct limits {
    long max_b, max_cases;
    int allow_zero, tie_free, goal_b;
};

/* Reads a number and the byte `after` it. Returns what is wrong, or NULL. */
static const char *read_number(FILE *in, long max, int after, long *number) {
    int byte = getc(in), digits = 0;
    for (*number = 0; byte >= '0' && byte <= '9'; byte = getc(in), digits++) {
        if (digits > 0 && *number == 0) return "a number has a leading zero";
        *number = *number * 10 + (byte - '0');
        if (*number > max) return "a number is above the largest capacity";
    }
    if (digits == 0) return "expected a number in plain digits";
    if (byte == after) return NULL;
    return after == ' ' ? "expected one space and the next number" : "expected LF after C";
}

/* Returns what is wrong with the input and on which line, or NULL. */
static const char *validate(const struct limits *limits, FILE *in, long *line) {
    int byte;
    for (*line = 1; (byte = getc(in)) != EOF; ++*line) {
        struct task task = {0, 0, 0, 0};
        const char *fault;
        ungetc(byte, in);
        fault = read_number(in, limits->max_b, ' ', &task.a);
        if (!fault) fault = read_number(in, limits->max_b, ' ', &task.b);
        if (!fault) fault = read_number(in, limits->max_b, '\n', &task.c);
        if (fault) return fault;
        if (*line > limits->max_cases) return "too many cases";
        if (task.a == 0 || task.a > task.b) return "A must be from 1 to B";
        if (task.c > task.b) return "C must be at most B";
        if (task.c == 0 && !limits->allow_zero) return "C must not be 0";
        if (gcd(task.a, task.b) != 1 || !solvable(&task, 0)) return "A and B must have no common factor";
        if (limits->tie_free && find_shortest(&task, limits->goal_b).tied) {
            return "two answers are shortest";
        }
    }
    if (ferror(in)) return "the input cannot be read";
    return *line == 1 ? "no cases" : NULL;
}

/* Arguments, such as testlib's --testset, are ignored. */
int main(void) {
    const struct limits limits = {MAX_B, MAX_CASES, ALLOW_ZERO, TIE_FREE, GOAL_B};
    long line;
    const char *fault = validate(&limits, stdin, &line);
    if (!fault) return EXIT_VALID;
    fprintf(stderr, "FAIL line %ld: %s\n", line, fault);
    return EXIT_INVALID;
}
