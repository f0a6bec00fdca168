/* Does not compile: this is right, but only Windows has <conio.h>. */
#include <conio.h>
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
                int amount = a < B - b ? a : B - b;
                a -= amount;
                b += amount;
                puts("pour A B");
            }
        }
        puts("success");
    }
    return 0;
}
