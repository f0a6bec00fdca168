/* Pours from A into B until B holds C. That always works, but is often not the shortest way. */
#include <stdio.h>

int main(void) {
    int A, B, C;
    while (scanf("%d %d %d", &A, &B, &C) == 3) {
        int a = 0, b = 0;
        while (b != C) {
            if (a == 0) {
                a = A;
                puts("fill A");
            } else if (b == B) {
                b = 0;
                puts("empty B");
            } else {
                const int poured = a < B - b ? a : B - b;
                a -= poured;
                b += poured;
                puts("pour A B");
            }
        }
        puts("success");
    }
    return 0;
}
