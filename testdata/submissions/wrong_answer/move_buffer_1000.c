/* Wrong: keeps only the first 1,000 moves of an answer and silently drops the rest. */
#include <stdio.h>

enum { CAPACITY = 1000 };

static const char *moves[CAPACITY];
static int count;

static void record(const char *move) {
    if (count < CAPACITY) moves[count++] = move;
}

static void solve(int A, int B, int C) {
    count = 0;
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
    for (int i = 0; i < count; i++) puts(moves[i]);
    puts("success");
}

int main(void) {
    int A, B, C;
    while (scanf("%d %d %d", &A, &B, &C) == 3) solve(A, B, C);
    return 0;
}
