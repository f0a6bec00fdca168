// Reads one case, and ends without a final newline.
#include <cstdio>
#include <queue>
#include <string>
using namespace std;

const char *NAMES[] = {"FILL(1)", "FILL(2)", "DROP(1)", "DROP(2)", "POUR(1,2)", "POUR(2,1)"};
struct Node { int x, y; string path; };
bool seen[101][101];

int main() {
    int a, b, c;
    scanf("%d %d %d", &a, &b, &c);
    queue<Node> open;
    open.push(Node{0, 0, ""});
    seen[0][0] = true;
    while (!open.empty()) {
        Node at = open.front();
        open.pop();
        if (at.x == c || at.y == c) {
            printf("%d", (int)at.path.size());
            for (char move : at.path) printf("\n%s", NAMES[move - '0']);
            return 0;
        }
        int toB = min(at.x, b - at.y), toA = min(at.y, a - at.x);
        int xs[] = {a, at.x, 0, at.x, at.x - toB, at.x + toA};
        int ys[] = {at.y, b, at.y, 0, at.y + toB, at.y - toA};
        for (int move = 0; move < 6; move++) {
            if (seen[xs[move]][ys[move]]) continue;
            seen[xs[move]][ys[move]] = true;
            open.push(Node{xs[move], ys[move], at.path + char('0' + move)});
        }
    }
    printf("impossible");
}
