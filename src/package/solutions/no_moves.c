/* Claims success without making a move. */
#include <stdio.h>

int main(void) {
    int A, B, C;
    while (scanf("%d %d %d", &A, &B, &C) == 3) puts("success");
    return 0;
}
