/* Wrong: overruns a 100-entry array on the stack; how it then fails depends on the compiler. */
#include <stdio.h>

static void solve(int A, int B, int C) {
    const char *volatile moves[100];
    int count = 0;
    int a = 0, b = 0;
    while (b != C) {
        if (a == 0) {
            a = A;
            moves[count++] = "fill A";
        } else if (b == B) {
            b = 0;
            moves[count++] = "empty B";
        } else {
            int amount = a < B - b ? a : B - b;
            a -= amount;
            b += amount;
            moves[count++] = "pour A B";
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
