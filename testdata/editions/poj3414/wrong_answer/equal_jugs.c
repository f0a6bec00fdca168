// Wrong: takes it that one of two equal jugs can always be filled to C.
#include <stdio.h>

#define MOST 400
static const char *ways[2][MOST];
static const char *names[2][3] = {{"FILL(1)", "DROP(2)", "POUR(1,2)"}, {"FILL(2)", "DROP(1)", "POUR(2,1)"}};

static int gcd(int a, int b) { return b ? gcd(b, a % b) : a; }

static int pour(int way, int source, int target, int c) {
    int count = 0;
    for (int x = 0, y = 0; x != c && y != c; count++) {
        int move = x == 0 ? 0 : y == target ? 1 : 2, amount = x < target - y ? x : target - y;
        if (move == 0) x = source;
        if (move == 1) y = 0;
        if (move == 2) x -= amount, y += amount;
        ways[way][count % MOST] = names[way][move];
    }
    return count;
}

int main(void) {
    int a, b, c;
    scanf("%d %d %d", &a, &b, &c);
    if (a == b) return puts("1\nFILL(1)") < 0;
    if (c % gcd(a, b)) return puts("impossible") < 0;
    int counts[2] = {pour(0, a, b, c), pour(1, b, a, c)}, way = counts[1] < counts[0];
    printf("%d\n", counts[way]);
    for (int i = 0; i < counts[way]; i++) puts(ways[way][i % MOST]);
}
