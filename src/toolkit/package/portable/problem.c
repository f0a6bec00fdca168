#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* ---- The problem ---- */

/* The six moves, and what else a reader can meet in their place. */
enum token { FILL_A, FILL_B, EMPTY_A, EMPTY_B, POUR_AB, POUR_BA, TERMINATOR, IMPOSSIBLE, UNKNOWN, END };

struct rules {
    int goal_b, shortest, exact, lenient;
};

/* The largest count of cases. Another digit after it still fits in a `long` of 32 bits. */
#define MAX_CASE_COUNT 200000000L

/* One case of the input, with its number from 1. (`case` is a keyword.) */
struct task {
    long number, a, b, c;
};

/* How much each jug holds. */
struct jugs {
    long a, b;
};

static long smaller(long x, long y) { return x < y ? x : y; }

static long gcd(long x, long y) { return y == 0 ? x : gcd(y, x % y); }

static inline struct jugs apply(const struct task *task, struct jugs jugs, enum token move) {
    long poured = 0; /* from A into B, so a pour from B into A is negative */
    if (move == FILL_A) jugs.a = task->a;
    if (move == FILL_B) jugs.b = task->b;
    if (move == EMPTY_A) jugs.a = 0;
    if (move == EMPTY_B) jugs.b = 0;
    if (move == POUR_AB) poured = smaller(jugs.a, task->b - jugs.b);
    if (move == POUR_BA) poured = -smaller(jugs.b, task->a - jugs.a);
    jugs.a -= poured;
    jugs.b += poured;
    return jugs;
}

static inline int goal_met(const struct task *task, int goal_b, struct jugs jugs) {
    return jugs.b == task->c || (!goal_b && jugs.a == task->c);
}

/* Both capacities must be above 0. */
static int solvable(const struct task *task, int goal_b) {
    const int fits = task->c <= task->b || (!goal_b && task->c <= task->a);
    return fits && task->c % gcd(task->a, task->b) == 0;
}

/* The next move of an answer whose only kind of pour is `pour`: fill the source when it is empty,
   empty the target when it is full, and otherwise pour. */
static enum token next_move(const struct task *task, struct jugs jugs, enum token pour) {
    if (pour == POUR_AB) return jugs.a == 0 ? FILL_A : jugs.b == task->b ? EMPTY_B : POUR_AB;
    return jugs.b == 0 ? FILL_B : jugs.a == task->a ? EMPTY_A : POUR_BA;
}

struct shortest {
    long moves;
    enum token pour; /* the direction of the jury's answer, which is from A into B on a tie */
    int tied;        /* whether the other direction is just as short */
};

/* Every shortest answer pours in one direction only, so play both side by side until one meets the
   goal. The case must be solvable. */
static struct shortest find_shortest(const struct task *task, int goal_b) {
    struct jugs from_a = {0, 0}, from_b = {0, 0};
    struct shortest shortest = {0, POUR_AB, 0};
    while (!goal_met(task, goal_b, from_a) && !goal_met(task, goal_b, from_b)) {
        from_a = apply(task, from_a, next_move(task, from_a, POUR_AB));
        from_b = apply(task, from_b, next_move(task, from_b, POUR_BA));
        shortest.moves++;
    }
    if (goal_met(task, goal_b, from_a)) {
        shortest.tied = shortest.moves > 0 && goal_met(task, goal_b, from_b);
    } else {
        shortest.pour = POUR_BA;
    }
    return shortest;
}
