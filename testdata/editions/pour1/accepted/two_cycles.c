// Right: pours from one jug until C appears, then from the other, and prints the smaller count.
#include <stdio.h>

static int gcd(int a, int b) { return b ? gcd(b, a % b) : a; }

static int moves(int source, int target, int c) {
    int count = 0, x = 0, y = 0;
    while (x != c && y != c) {
        int amount = x < target - y ? x : target - y;
        if (x == 0) x = source;
        else if (y == target) y = 0;
        else x -= amount, y += amount;
        count++;
    }
    return count;
}

int main(void) {
    int cases, a, b, c;
    if (scanf("%d", &cases) != 1) return 1;
    while (cases-- && scanf("%d %d %d", &a, &b, &c) == 3) {
        if ((c > a && c > b) || c % gcd(a, b) != 0) {
            puts("-1");
        } else {
            int one = moves(a, b, c), other = moves(b, a, c);
            printf("%d\n", one < other ? one : other);
        }
    }
}
