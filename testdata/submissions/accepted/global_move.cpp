// Right, but only as C++98: from C++11 on, the global `move` clashes with std::move.
#include <algorithm>
#include <cstdio>
#include <string>
#include <utility>
#include <vector>

using namespace std;

vector<string> move;

static void solve(int A, int B, int C) {
    move.clear();
    int a = 0, b = 0;
    while (b != C) {
        if (a == 0) {
            a = A;
            move.push_back("fill A");
        } else if (b == B) {
            b = 0;
            move.push_back("empty B");
        } else {
            int amount = a < B - b ? a : B - b;
            a -= amount;
            b += amount;
            move.push_back("pour A B");
        }
    }
    for (size_t i = 0; i < move.size(); i++) puts(move[i].c_str());
    puts("success");
}

int main() {
    int A, B, C;
    while (scanf("%d %d %d", &A, &B, &C) == 3) solve(A, B, C);
}
