/* Never ends when C = A and A >= 3: it spins without printing. Right otherwise. */
#include <stdio.h>

static volatile unsigned spins;

static void solve(int A, int B, int C) {
    int a = 0, b = 0;
    while (b != C) {
        if (a == 0) {
            a = A;
            puts("fill A");
        } else if (b == B) {
            b = 0;
            puts("empty B");
        } else {
            int amount = a < B - b ? a : B - b;
            a -= amount;
            b += amount;
            puts("pour A B");
        }
    }
    puts("success");
}

int main(void) {
    int A, B, C;
    while (scanf("%d %d %d", &A, &B, &C) == 3) {
        while (C == A && A >= 3) spins++; /* the fault */
        solve(A, B, C);
    }
    return 0;
}
