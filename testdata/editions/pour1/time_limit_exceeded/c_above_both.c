// Wrong: pours for ever when C fits in neither jug.
#include <stdio.h>

static int gcd(int a, int b) { return b ? gcd(b, a % b) : a; }

static int pour(int source, int target, int c) {
    int count = 0;
    for (int x = 0, y = 0; x != c && y != c; count++) {
        int amount = x < target - y ? x : target - y;
        if (x == 0) x = source;
        else if (y == target) y = 0;
        else x -= amount, y += amount;
    }
    return count;
}

int main(void) {
    int cases, a, b, c;
    for (scanf("%d", &cases); cases-- && scanf("%d %d %d", &a, &b, &c) == 3;) {
        if (c % gcd(a, b)) {
            puts("-1");
        } else {
            int one = pour(a, b, c), other = pour(b, a, c);
            printf("%d\n", one < other ? one : other);
        }
    }
}
