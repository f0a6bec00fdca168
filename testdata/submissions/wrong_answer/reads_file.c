/* Wrong: always reads a named file instead of standard input, so on a judge it prints nothing. */
#include <stdio.h>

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
    FILE *in = fopen("jugs_local_input.txt", "r");
    if (!in) return 0;
    int A, B, C;
    while (fscanf(in, "%d %d %d", &A, &B, &C) == 3) solve(A, B, C);
    fclose(in);
    return 0;
}
