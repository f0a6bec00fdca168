#include <stdio.h>

struct limits {
    long max_b, max_cases;
    int allow_zero, tie_free, goal_b;
};

static long gcd(long x, long y) { return y == 0 ? x : gcd(y, x % y); }

/* The moves until the goal is met by filling the source, pouring, and emptying the target. */
static long moves_pouring(long source, long target, long c, int source_counts, int target_counts) {
    long in_source = 0, in_target = 0, moves = 0;
    for (; !(source_counts && in_source == c) && !(target_counts && in_target == c); moves++) {
        if (in_source == 0) {
            in_source = source;
        } else if (in_target == target) {
            in_target = 0;
        } else {
            const long poured = in_source < target - in_target ? in_source : target - in_target;
            in_source -= poured;
            in_target += poured;
        }
    }
    return moves;
}

/* Every shortest answer pours in one direction, so there are two if both take equally long. */
static int tied(long a, long b, long c, int goal_b) {
    return c != 0 && moves_pouring(a, b, c, !goal_b, 1) == moves_pouring(b, a, c, 1, !goal_b);
}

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
        long a = 0, b = 0, c = 0;
        const char *fault;
        ungetc(byte, in);
        fault = read_number(in, limits->max_b, ' ', &a);
        if (!fault) fault = read_number(in, limits->max_b, ' ', &b);
        if (!fault) fault = read_number(in, limits->max_b, '\n', &c);
        if (fault) return fault;
        if (*line > limits->max_cases) return "too many cases";
        if (a == 0 || a > b) return "A must be from 1 to B";
        if (c > b) return "C must be at most B";
        if (c == 0 && !limits->allow_zero) return "C must not be 0";
        if (gcd(a, b) != 1) return "A and B must have no common factor";
        if (limits->tie_free && tied(a, b, c, limits->goal_b)) return "two answers are shortest";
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
