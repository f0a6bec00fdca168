// Right: pours from one jug until B holds C, then from the other, and prints the shorter answer.
#include <stdio.h>

static int codes[2][4100];

static int pour(int from, const int size[2], int c) {
    int level[2] = {0, 0}, to = 1 - from, count = 0;
    while (level[1] != c) {
        int room = size[to] - level[to], amount = level[from] < room ? level[from] : room;
        if (level[from] == 0) level[from] = size[from], codes[from][count++] = 1 + from;
        else if (room == 0) level[to] = 0, codes[from][count++] = 3 + to;
        else level[from] -= amount, level[to] += amount, codes[from][count++] = 6 - from;
    }
    return count;
}

static void print(const int *way, int count) {
    printf("%d", count);
    for (int i = 0; i < count; i++) printf(" %d", way[i]);
    puts("");
}

int main(void) {
    int cases, size[2], c;
    for (scanf("%d", &cases); cases-- && scanf("%d %d %d", size, size + 1, &c) == 3;) {
        int one = pour(0, size, c), other = pour(1, size, c);
        if (one <= other) print(codes[0], one);
        else print(codes[1], other);
    }
}
