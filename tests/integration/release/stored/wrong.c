/* Pours from A into B until B holds C, but gives up after twelve moves. */
#include <stdio.h>

int main(void) {
    int capacity_a, capacity_b, c;
    while (scanf("%d %d %d", &capacity_a, &capacity_b, &c) == 3) {
        int a = 0, b = 0, moves = 0;
        while (b != c && moves++ < 12) {
            if (b == capacity_b) {
                puts("empty B");
                b = 0;
            } else if (a == 0) {
                puts("fill A");
                a = capacity_a;
            } else {
                int poured = a < capacity_b - b ? a : capacity_b - b;
                puts("pour A B");
                a -= poured;
                b += poured;
            }
        }
        puts("success");
    }
    return 0;
}
