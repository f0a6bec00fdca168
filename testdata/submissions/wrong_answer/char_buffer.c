/* Wrong: builds each answer in a 10,000-byte buffer and cuts off what does not fit. */
#include <stdio.h>

static char text[10000];
static size_t used;

static void append(const char *line) {
    while (*line && used < sizeof text) text[used++] = *line++;
}

static void solve(int A, int B, int C) {
    used = 0;
    int a = 0, b = 0;
    while (b != C) {
        if (a == 0) {
            a = A;
            append("fill A\n");
        } else if (b == B) {
            b = 0;
            append("empty B\n");
        } else {
            int amount = a < B - b ? a : B - b;
            a -= amount;
            b += amount;
            append("pour A B\n");
        }
    }
    append("success\n");
    fwrite(text, 1, used, stdout);
}

int main(void) {
    int A, B, C;
    while (scanf("%d %d %d", &A, &B, &C) == 3) solve(A, B, C);
    return 0;
}
