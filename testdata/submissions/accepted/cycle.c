/* Right: pours from A into B until B holds C, with buffered output; often not shortest. */
#include <stdio.h>
#include <string.h>

static char buffer[1 << 16];
static size_t used;

static void flush(void) {
    fwrite(buffer, 1, used, stdout);
    used = 0;
}

static inline void emit(const char *line) {
    size_t length = strlen(line);
    if (used + length > sizeof buffer) flush();
    memcpy(buffer + used, line, length);
    used += length;
}

int main(void) {
    int A, B, C;
    while (scanf("%d %d %d", &A, &B, &C) == 3) {
        int a = 0, b = 0;
        while (b != C) {
            if (a == 0) {
                a = A;
                emit("fill A\n");
            } else if (b == B) {
                b = 0;
                emit("empty B\n");
            } else {
                int amount = a < B - b ? a : B - b;
                a -= amount;
                b += amount;
                emit("pour A B\n");
            }
        }
        emit("success\n");
    }
    flush();
    return 0;
}
