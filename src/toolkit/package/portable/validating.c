/* ---- Validating ---- */

struct limits {
    long max, max_cases;
    int allow_zero, tie_free, goal_b;
    double max_total; /* a long may have only 32 bits */
};

/* What is wrong with an input, and where. `why` is NULL if nothing is. */
struct flaw {
    const char *why;
    long line;
};

static struct flaw flaw_at(long line, const char *why) {
    struct flaw flaw;
    flaw.why = why;
    flaw.line = line;
    return flaw;
}

/* Reads a number and the byte `after` it, counting lines. Returns what is wrong, or NULL. */
static const char *read_number(FILE *in, long max, int after, long *number, long *line) {
    int byte = getc(in), digits = 0;
    for (*number = 0; byte >= '0' && byte <= '9'; byte = getc(in), digits++) {
        if (digits > 0 && *number == 0) return "a number has a leading zero";
        *number = *number * 10 + (byte - '0');
        if (*number > max) return "a number is above its limit";
    }
    if (digits == 0) return "expected a number in plain digits";
    if (byte != after) return after == ' ' ? "expected one space and the next number" : "expected LF";
    *line += after == '\n';
    return NULL;
}

/* The first constraint that a case breaks. `line` is where the case starts, and `total` is the sum of
   the larger capacities up to and including this case. */
static struct flaw check_case(const struct limits *limits, const struct task *task, long line,
                              double total) {
    const long step = INPUT_SEPARATOR[0] == '\n', line_of_b = line + step, line_of_c = line + 2 * step;
    if (task->a == 0) return flaw_at(line, "A must not be 0");
    if (ORDERED && task->a > task->b) return flaw_at(line, "A must be at most B");
    if (!ORDERED && task->a > limits->max) return flaw_at(line, "A is above its limit");
    if (task->b == 0) return flaw_at(line_of_b, "B must not be 0");
    if (task->b > limits->max) return flaw_at(line_of_b, "B is above its limit");
    if (task->c == 0 && !limits->allow_zero) return flaw_at(line_of_c, "C must not be 0");
    if (C_FITS && task->c > task->a && task->c > task->b) return flaw_at(line_of_c, "C fits in no jug");
    if (task->c > limits->max) return flaw_at(line_of_c, "C is above its limit");
    if (COPRIME && gcd(task->a, task->b) != 1) return flaw_at(line, "A and B have a common factor");
    if (limits->tie_free && solvable(task, limits->goal_b) && find_shortest(task, limits->goal_b).tied) {
        return flaw_at(line, "two answers are shortest");
    }
    if (task->number > limits->max_cases) return flaw_at(line, "too many cases");
    return flaw_at(line, total > limits->max_total ? "the sum of max(A, B) is above its limit" : NULL);
}

/* The first flaw of the input. A known test need only be well formed: its cases were checked against
   its own group's limits when the package was made. */
static struct flaw validate(const struct limits *limits, FILE *in) {
    struct flaw beyond_limits = {NULL, 0};
    struct fingerprint print = {0, 0};
    struct task task = {0, 0, 0, 0};
    const char *malformed = NULL;
    long line = 1, count = 0;
    double total = 0;
    int byte;
    if (COUNTED_INPUT) {
        malformed = read_number(in, MAX_CASE_COUNT, '\n', &count, &line);
        if (!malformed && count == 0) return flaw_at(1, "no cases");
        if (!malformed && count > limits->max_cases) beyond_limits = flaw_at(1, "too many cases");
    }
    while (!malformed && (byte = getc(in)) != EOF) {
        const long first_line = line;
        ungetc(byte, in);
        if (COUNTED_INPUT && task.number == count) malformed = "the input goes on after the last case";
        if (!malformed) malformed = read_number(in, MAX_CAPACITY, INPUT_SEPARATOR[0], &task.a, &line);
        if (!malformed) malformed = read_number(in, MAX_CAPACITY, INPUT_SEPARATOR[0], &task.b, &line);
        if (!malformed) malformed = read_number(in, MAX_CAPACITY, '\n', &task.c, &line);
        task.number++;
        add_to_fingerprint(&print, &task);
        total += (double)(task.a > task.b ? task.a : task.b);
        if (!malformed && !beyond_limits.why) beyond_limits = check_case(limits, &task, first_line, total);
    }
    if (!malformed && ferror(in)) malformed = "the input cannot be read";
    if (!malformed && task.number < count) malformed = "fewer cases than the count says";
    if (!malformed && task.number == 0) malformed = "no cases";
    if (beyond_limits.why && (malformed || !rules_of_known_test(print))) return beyond_limits;
    return flaw_at(line, malformed);
}

/* Arguments, such as testlib's --testset, are ignored. */
int main(void) {
    const struct limits limits = {MAX_NUMBER, MAX_CASES, ALLOW_ZERO, TIE_FREE, GOAL_B, MAX_TOTAL};
    const struct flaw flaw = validate(&limits, stdin);
    if (!flaw.why) return EXIT_VALID;
    fprintf(stderr, "FAIL line %ld: %s\n", flaw.line, flaw.why);
    return EXIT_INVALID;
}
