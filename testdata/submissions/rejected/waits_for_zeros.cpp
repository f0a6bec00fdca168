// Wrong: stops only at a line `0 0 0`, which never comes, and so repeats its last answer for ever.
#include <cstdio>

int main() {
    int A, B, C;
    for (;;) {
        std::scanf("%d %d %d", &A, &B, &C);
        if (A == 0) return 0;
        for (int b = 0; b != C;) {
            std::puts("fill A\npour A B");
            b += A;
            if (b > B) {
                std::puts("empty B\npour A B");
                b -= B;
            }
        }
        std::puts("success");
    }
}
