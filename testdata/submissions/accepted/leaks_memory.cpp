// Right, but keeps 1 MiB for every case: within 256 MiB for 100 cases, not for 1,000.
#include <cstdio>

// Blocks stay reachable, so a leak checker has nothing to say; only the memory limit does.
struct Block {
    Block *previous;
    volatile char bytes[1 << 20];
};

Block *newest;

static void leak() {
    Block *block = new Block;
    for (unsigned i = 0; i < sizeof block->bytes; i += 4096) block->bytes[i] = 1;
    block->previous = newest;
    newest = block;
}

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
    int A, B, C;
    while (std::scanf("%d %d %d", &A, &B, &C) == 3) {
        leak();
        solve(A, B, C);
    }
}
