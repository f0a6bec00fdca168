/* Precedes a C or C++ source, and reads the number of its edit from JUGS_EDITS. It includes no
   header, whose names could clash with the program's. */
#ifndef JUGS_QUOTE
#define JUGS_QUOTE(text) #text
#define JUGS_SYMBOL(prefix, name) JUGS_QUOTE(prefix) name
extern char *jugs_getenv(const char *) __asm__(JUGS_SYMBOL(__USER_LABEL_PREFIX__, "getenv"));
static int jugs_edit;
__attribute__((constructor(101))) static void jugs_choose(void) {
    const char *digit = jugs_getenv("JUGS_EDITS");
    while (*digit >= '0') jugs_edit = jugs_edit * 10 + *digit++ - '0';
}
#endif
