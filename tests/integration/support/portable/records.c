#include <stdlib.h>

/* Reads "LENGTH:BYTES" from standard input, and returns the bytes as a file in memory. They last
   until the third call after this one, as a record has at most three files. */
static FILE *next_file(void) {
    static char files[3][1 << 20];
    static int count;
    char *bytes = files[count++ % 3];
    size_t length;
    FILE *file;
    if (scanf("%zu:", &length) != 1 || length > sizeof files[0]) abort();
    if (fread(bytes, 1, length, stdin) != length) abort();
    /* Not every C library opens a file of no bytes in memory. */
    file = length > 0 ? fmemopen(bytes, length, "rb") : fopen("/dev/null", "rb");
    if (!file) abort();
    return file;
}
