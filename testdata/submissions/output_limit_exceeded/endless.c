/* Never ends: prints moves for ever. */
#include <stdio.h>

int main(void) {
    for (;;) fputs("fill A\npour A B\nempty B\nfill B\npour B A\nempty A\nempty B\n", stdout);
}
