#include <stdlib.h>

/* Copies "LENGTH:BYTES" from standard input to a new file. */
static FILE *next_file(void) {
    FILE *file = tmpfile();
    long length;
    if (!file || scanf("%ld:", &length) != 1) abort();
    for (; length > 0; length--) putc(getchar(), file);
    if (fseek(file, 0, SEEK_SET) != 0) abort();
    return file;
}
