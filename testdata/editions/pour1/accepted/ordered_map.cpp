// A search that keeps its states in an ordered map, and prints an empty line after each answer.
#include <iostream>
#include <map>
#include <queue>
using namespace std;
typedef pair<int, int> Levels;

int search(int a, int b, int c) {
    map<Levels, int> steps{{{0, 0}, 0}};
    queue<Levels> open;
    for (open.push({0, 0}); !open.empty(); open.pop()) {
        int x = open.front().first, y = open.front().second, count = steps[open.front()];
        if (x == c || y == c) return count;
        int toB = min(x, b - y), toA = min(y, a - x);
        for (Levels to : {Levels(a, y), {x, b}, {0, y}, {x, 0}, {x - toB, y + toB}, {x + toA, y - toA}})
            if (steps.emplace(to, count + 1).second) open.push(to);
    }
    return -1;
}

int main() {
    int cases, a, b, c;
    for (cin >> cases; cases--;) {
        cin >> a >> b >> c;
        cout << search(a, b, c) << "\n" << endl;
    }
}
