/* Right, shortest for jug B, and quick: counts both pouring directions and prints into one buffer. */
#include <stdio.h>
#include <string.h>

static char buffer[1 << 16];
static size_t used;

static void flush(void) {
    fwrite(buffer, 1, used, stdout);
    used = 0;
}

/* Each text is padded to 24 bytes, so that copying it takes no loop. */
static const char texts[5][24] = {"empty B\npour A B\n", "fill A\npour A B\n", "empty A\npour B A\n",
                                  "fill B\npour B A\n", "success\n"};

static void print(const char *text, size_t length) {
    if (used > sizeof buffer - 24) flush();
    memcpy(buffer + used, text, 24);
    used += length;
}

/* One round of pouring: returns 1 if it began by filling the source. */
static int pour(int *source, int *target, int source_size, int target_size) {
    int dry = *source == 0;
    int total = dry ? source_size + *target : *source;
    *target = total < target_size ? total : target_size;
    *source = total - *target;
    return dry;
}

int main(void) {
    int a, b, c;
    while (scanf("%d %d %d", &a, &b, &c) == 3) {
        int a1 = 0, b1 = 0, a2 = 0, b2 = 0, rounds = 0, source = 0, target = 0;
        if (c == b) {
            print(texts[3], 7);
        } else {
            for (; b1 != c && b2 != c; rounds++) {
                pour(&a1, &b1, a, b);
                pour(&b2, &a2, b, a);
            }
            int from_a = b1 == c;
            while (rounds-- > 0) {
                int dry = pour(&source, &target, from_a ? a : b, from_a ? b : a);
                print(texts[(from_a ? 0 : 2) + dry], 17 - dry);
            }
        }
        print(texts[4], 8);
    }
    flush();
    return 0;
}
