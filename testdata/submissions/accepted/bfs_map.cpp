// Right: breadth-first search on a std::map; shortest, with C in either jug.
#include <algorithm>
#include <iostream>
#include <map>
#include <queue>
#include <utility>
#include <vector>

using State = std::pair<int, int>;

struct Step {
    State from;
    int move;
};

const char *const NAMES[] = {"fill A", "fill B", "empty A", "empty B", "pour A B", "pour B A"};

std::vector<int> solve(int A, int B, int C) {
    const State start{0, 0};
    std::map<State, Step> reached{{start, {start, -1}}};
    std::queue<State> queue;
    queue.push(start);
    while (queue.front().first != C && queue.front().second != C) {
        const State state = queue.front();
        queue.pop();
        const int a = state.first, b = state.second;
        const int ab = std::min(a, B - b), ba = std::min(b, A - a);
        const State next[] = {{A, b}, {a, B}, {0, b}, {a, 0}, {a - ab, b + ab}, {a + ba, b - ba}};
        for (int m = 0; m < 6; m++) {
            if (reached.insert({next[m], {state, m}}).second) queue.push(next[m]);
        }
    }
    std::vector<int> moves;
    for (State state = queue.front(); state != start;) {
        const Step step = reached.at(state);
        moves.push_back(step.move);
        state = step.from;
    }
    std::reverse(moves.begin(), moves.end());
    return moves;
}

int main() {
    std::ios::sync_with_stdio(false);
    int A, B, C;
    while (std::cin >> A >> B >> C) {
        for (int m : solve(A, B, C)) std::cout << NAMES[m] << '\n';
        std::cout << "success\n";
    }
}
