/* Crashes on a null pointer when C = B and B >= 7, losing the buffered answers to earlier cases. */
#include <stdio.h>

static char buffer[1 << 20];
static volatile int *volatile nowhere;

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
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
    int A, B, C;
    while (scanf("%d %d %d", &A, &B, &C) == 3) {
        if (C == B && B >= 7) *nowhere = 1; /* the fault */
        solve(A, B, C);
    }
    return 0;
}
