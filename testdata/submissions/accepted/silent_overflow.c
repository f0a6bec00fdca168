/* Prints right answers, but overruns a 1,000-entry array on long ones; only a sanitizer shows it. */
#include <stdio.h>

/* The overrun lands in `padding`, and `volatile` keeps the optimiser from relying on the bound. */
static volatile struct {
    int count;
    const char *moves[1000];
    const char *padding[4000];
} answer;

static void record(const char *move) {
    answer.moves[answer.count++] = move; /* the fault */
}

static void solve(int A, int B, int C) {
    answer.count = 0;
    int a = 0, b = 0;
    while (b != C) {
        if (a == 0) {
            a = A;
            record("fill A");
        } else if (b == B) {
            b = 0;
            record("empty B");
        } else {
            int amount = a < B - b ? a : B - b;
            a -= amount;
            b += amount;
            record("pour A B");
        }
    }
    for (volatile int i = 0; i < answer.count; i++) puts(answer.moves[i]);
    puts("success");
}

int main(void) {
    int A, B, C;
    while (scanf("%d %d %d", &A, &B, &C) == 3) solve(A, B, C);
    return 0;
}
