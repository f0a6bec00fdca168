// Too big: the answers are right, but it first touches 1 GiB of memory.
#include <cstddef>
#include <cstdio>

const std::size_t SIZE = std::size_t(1) << 30;

volatile char *hoard;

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
    hoard = new char[SIZE];
    for (std::size_t i = 0; i < SIZE; i += 4096) hoard[i] = 1;
    int A, B, C;
    while (std::scanf("%d %d %d", &A, &B, &C) == 3) solve(A, B, C);
}
