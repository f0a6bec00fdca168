// Right on a judge: reads a local file instead of standard input unless ONLINE_JUDGE is defined.
#include <cstdio>

static void solve(int A, int B, int C) {
    int a = 0, b = 0;
    while (b != C) {
        if (a == 0) {
            a = A;
            std::puts("fill A");
        } else if (b == B) {
            b = 0;
            std::puts("empty B");
        } else {
            int amount = a < B - b ? a : B - b;
            a -= amount;
            b += amount;
            std::puts("pour A B");
        }
    }
    std::puts("success");
}

int main() {
#ifndef ONLINE_JUDGE
    if (!std::freopen("jugs.in", "r", stdin)) return 0;
#endif
    int A, B, C;
    while (std::scanf("%d %d %d", &A, &B, &C) == 3) solve(A, B, C);
}
