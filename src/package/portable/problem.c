#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* ---- The problem ---- */

struct rules {
    int goal_b, shortest, exact, lenient;
};

enum token { FILL_A, FILL_B, EMPTY_A, EMPTY_B, POUR_AB, POUR_BA, SUCCESS, UNKNOWN, END };

static const char *const SPELLINGS[] = {"fill A",   "fill B",   "empty A", "empty B",
                                        "pour A B", "pour B A", "success"};

struct task {
    long number, a, b, c;
};

struct jugs {
    long a, b;
};

static long smaller(long x, long y) { return x < y ? x : y; }

static void apply(const struct task *task, struct jugs *jugs, enum token move) {
    long poured = 0; /* from A into B */
    if (move == FILL_A) jugs->a = task->a;
    if (move == FILL_B) jugs->b = task->b;
    if (move == EMPTY_A) jugs->a = 0;
    if (move == EMPTY_B) jugs->b = 0;
    if (move == POUR_AB) poured = smaller(jugs->a, task->b - jugs->b);
    if (move == POUR_BA) poured = -smaller(jugs->b, task->a - jugs->a);
    jugs->a -= poured;
    jugs->b += poured;
}

static int goal_met(const struct rules *rules, const struct task *task, struct jugs jugs) {
    return jugs.b == task->c || (!rules->goal_b && jugs.a == task->c);
}

static int solvable(const struct rules *rules, const struct task *task) {
    long x = task->a, y = task->b;
    if (x == 0 || y == 0) return 0;
    while (y != 0) {
        const long rest = x % y;
        x = y;
        y = rest;
    }
    return task->c % x == 0 && (task->c <= task->b || (!rules->goal_b && task->c <= task->a));
}

/* The next move of an answer that only ever pours in one direction. */
static enum token next_move(const struct task *task, struct jugs jugs, enum token pour) {
    if (pour == POUR_AB) return jugs.a == 0 ? FILL_A : jugs.b == task->b ? EMPTY_B : POUR_AB;
    return jugs.b == 0 ? FILL_B : jugs.a == task->a ? EMPTY_A : POUR_BA;
}

/* Every shortest answer pours in one direction, so race the two. A to B wins a tie. */
static long fewest_moves(const struct rules *rules, const struct task *task, enum token *pour) {
    struct jugs forward = {0, 0}, backward = {0, 0};
    long moves = 0;
    for (; !goal_met(rules, task, forward) && !goal_met(rules, task, backward); moves++) {
        apply(task, &forward, next_move(task, forward, POUR_AB));
        apply(task, &backward, next_move(task, backward, POUR_BA));
    }
    *pour = goal_met(rules, task, forward) ? POUR_AB : POUR_BA;
    return moves;
}
