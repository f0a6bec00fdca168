/* Wrong: the moves are right, but it echoes each case and ends with a timing line. */
#include <stdio.h>
#include <time.h>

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
        printf("%d %d %d\n", A, B, C);
        solve(A, B, C);
    }
    printf("Time used = %.2f\n", (double)clock() / CLOCKS_PER_SEC);
    return 0;
}
