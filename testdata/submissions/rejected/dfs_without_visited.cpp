// Wrong: depth-first search without a visited set, so it fills and empties A until memory runs out.
#include <algorithm>
#include <cstdio>
#include <vector>

const char *const NAMES[] = {"fill A", "empty A", "fill B", "empty B", "pour A B", "pour B A"};

int A, B, C;
std::vector<int> path;

bool search(int a, int b) {
    if (a == C || b == C) return true;
    const int ab = std::min(a, B - b), ba = std::min(b, A - a);
    const int next[6][2] = {{A, b}, {0, b}, {a, B}, {a, 0}, {a - ab, b + ab}, {a + ba, b - ba}};
    for (int m = 0; m < 6; m++) {
        if (next[m][0] == a && next[m][1] == b) continue;
        path.push_back(m);
        if (search(next[m][0], next[m][1])) return true;
        path.pop_back();
    }
    return false;
}

int main() {
    while (std::scanf("%d %d %d", &A, &B, &C) == 3) {
        path.clear();
        search(0, 0);
        for (int m : path) std::puts(NAMES[m]);
        std::puts("success");
    }
}
