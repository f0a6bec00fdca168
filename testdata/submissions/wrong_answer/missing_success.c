/* Wrong: prints `success` when C ends in jug B, but forgets it when C ends in jug A. */
#include <stdio.h>

static void solve(int A, int B, int C) {
    int a = 0, b = 0;
    for (;;) {
        if (a == 0) {
            a = A;
            puts("fill A");
        } else {
            b = 0;
            puts("empty B");
        }
        int amount = a < B - b ? a : B - b;
        a -= amount;
        b += amount;
        puts("pour A B");
        if (b == C) {
            puts("success");
            return;
        }
        if (a == C) return; /* the fault */
    }
}

int main(void) {
    int A, B, C;
    while (scanf("%d %d %d", &A, &B, &C) == 3) solve(A, B, C);
    return 0;
}
