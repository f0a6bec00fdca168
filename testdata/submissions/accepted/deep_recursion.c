/* Right and shortest, but recurses with a 32 KiB frame a move: about 64 MiB of stack at 999 1000 500. */
#include <stdio.h>

enum { FILL, EMPTY, POUR, FRAME = 32 * 1024 };

struct direction {
    int from, to; /* capacities */
    const char *names[3];
};

/* Makes the next move of the pouring cycle and says which it was. */
static int step(const struct direction *d, int *source, int *target) {
    if (*source == 0) {
        *source = d->from;
        return FILL;
    }
    if (*target == d->to) {
        *target = 0;
        return EMPTY;
    }
    int amount = *source < d->to - *target ? *source : d->to - *target;
    *source -= amount;
    *target += amount;
    return POUR;
}

static int length(const struct direction *d, int C) {
    int source = 0, target = 0, moves = 0;
    for (; source != C && target != C; moves++) step(d, &source, &target);
    return moves;
}

static void print(const struct direction *d, int C, int source, int target) {
    volatile char frame[FRAME];
    if (source == C || target == C) return;
    for (int i = 0; i < FRAME; i += 4096) frame[i] = 1;
    puts(d->names[step(d, &source, &target)]);
    print(d, C, source, target);
    frame[0] = frame[4096]; /* keeps the call above from becoming a jump */
}

int main(void) {
    int A, B, C;
    while (scanf("%d %d %d", &A, &B, &C) == 3) {
        struct direction from_a = {A, B, {"fill A", "empty B", "pour A B"}};
        struct direction from_b = {B, A, {"fill B", "empty A", "pour B A"}};
        print(length(&from_a, C) <= length(&from_b, C) ? &from_a : &from_b, C, 0, 0);
        puts("success");
    }
    return 0;
}
