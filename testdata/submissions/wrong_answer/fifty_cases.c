/* Wrong: reads at most 50 cases. */
#include <stdio.h>

#ifndef MOST
#define MOST 50
#endif

int main(void) {
    int A, B, C;
    for (int n = 0; n < MOST && scanf("%d %d %d", &A, &B, &C) == 3; n++) {
        for (int b = 0; b != C;) {
            puts("fill A\npour A B");
            b += A;
            if (b > B) {
                puts("empty B\npour A B");
                b -= B;
            }
        }
        puts("success");
    }
    return 0;
}
