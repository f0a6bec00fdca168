// Wrong: a grid search whose `pour B A` tests for overflow against B's capacity instead of A's.
#include <algorithm>
#include <cstdio>
#include <vector>

const char *const NAMES[] = {"fill A", "fill B", "empty A", "empty B", "pour A B", "pour B A"};

struct Node {
    int a, b, move, parent;
};

// The fault lets the search believe in up to B units in jug A, and up to 2B in jug B.
bool seen[1001][2001];

void print(const std::vector<Node> &nodes, int i) {
    if (i == 0) return;
    print(nodes, nodes[i].parent);
    std::puts(NAMES[nodes[i].move]);
}

void solve(int A, int B, int C) {
    std::vector<Node> nodes{{0, 0, -1, -1}};
    seen[0][0] = true;
    for (int i = 0; i < int(nodes.size()); i++) {
        const int a = nodes[i].a, b = nodes[i].b;
        if (a == C || b == C) {
            print(nodes, i);
            break;
        }
        const int ab = std::min(a, B - b);
        const int ba = b >= B - a ? A - a : b;
        const int next[6][2] = {{A, b}, {a, B}, {0, b}, {a, 0}, {a - ab, b + ab}, {a + ba, b - ba}};
        for (int m = 0; m < 6; m++) {
            bool &cell = seen[next[m][0]][next[m][1]];
            if (!cell) nodes.push_back({next[m][0], next[m][1], m, i});
            cell = true;
        }
    }
    std::puts("success");
    for (const Node &node : nodes) seen[node.a][node.b] = false;
}

int main() {
    int A, B, C;
    while (std::scanf("%d %d %d", &A, &B, &C) == 3) solve(A, B, C);
}
