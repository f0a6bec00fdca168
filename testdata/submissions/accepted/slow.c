/* Right, but burns about 4 ms of CPU time on every case. */
#include <stdio.h>
#include <time.h>

static void burn(void) {
    clock_t end = clock() + CLOCKS_PER_SEC / 250;
    while (clock() < end) {
        for (volatile int i = 0; i < 10000; i++) continue;
    }
}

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
        burn();
        solve(A, B, C);
    }
    return 0;
}
