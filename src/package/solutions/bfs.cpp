// Breadth-first search over what the two jugs hold, which finds a shortest answer.
#include <algorithm>
#include <cstdio>
#include <vector>

const bool EITHER_JUG = true;
const char *const MOVES[] = {"fill A", "fill B", "empty A", "empty B", "pour A B", "pour B A"};

struct Node {
    int a, b, move, parent;
};

// One jug is always empty or full, so the states can be numbered from 0 to 2(A + B) + 1.
static int number(const Node &node, int A, int B) {
    const int way_round = node.a + node.b;
    return node.a == 0 || node.b == B ? way_round : A + B + 1 + way_round;
}

static void solve(int A, int B, int C) {
    const Node start = {0, 0, 0, 0};
    std::vector<Node> queue(1, start);
    const int states = 2 * (A + B + 1);
    std::vector<bool> seen(states);
    queue.reserve(states);
    seen[0] = true;
    int at = 0;
    for (; queue[at].b != C && !(EITHER_JUG && queue[at].a == C); at++) {
        const int a = queue[at].a, b = queue[at].b;
        const int ab = std::min(a, B - b), ba = std::min(b, A - a);
        const int next[6][2] = {{A, b}, {a, B}, {0, b}, {a, 0}, {a - ab, b + ab}, {a + ba, b - ba}};
        for (int move = 0; move < 6; move++) {
            const Node node = {next[move][0], next[move][1], move, at};
            if (!seen[number(node, A, B)]) queue.push_back(node);
            seen[number(node, A, B)] = true;
        }
    }
    std::vector<int> path;
    for (; at != 0; at = queue[at].parent) path.push_back(queue[at].move);
    for (; !path.empty(); path.pop_back()) std::puts(MOVES[path.back()]);
    std::puts("success");
}

int main() {
    int A, B, C;
    while (std::scanf("%d %d %d", &A, &B, &C) == 3) solve(A, B, C);
    return 0;
}
