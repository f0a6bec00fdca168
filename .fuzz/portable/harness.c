/* libFuzzer harness for the packaged checker and validator. The data is one byte of flags, then
   INPUT, OUTPUT and perhaps ANSWER, with '|' between them. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier): it declares fmemopen */
#include <assert.h>
#include <stdint.h>

/* So that the buffer ends within every kind of word, and still has room for the fast path. */
#define BUFFER_SIZE 37

/* The exported checker of one edition, which the build puts on the include path. */
#define main checker_main
#include "checker.cpp"
#undef main

/* The validator's settings. The harness passes limits as values instead. */
enum { MAX_NUMBER, MAX_CASES, ALLOW_ZERO, TIE_FREE, MAX_TOTAL, EXIT_VALID, EXIT_INVALID };
#define main validator_main
#include "../../src/toolkit/package/portable/validating.c"

struct part {
    const uint8_t *bytes;
    size_t size;
};

/* Takes the bytes before the first '|' off `rest`. Returns no bytes at all after the last part. */
static struct part next_part(struct part *rest) {
    const uint8_t *bar = rest->bytes ? memchr(rest->bytes, '|', rest->size) : NULL;
    const struct part part = {rest->bytes, bar ? (size_t)(bar - rest->bytes) : rest->size};
    rest->bytes = bar ? bar + 1 : NULL;
    rest->size = bar ? rest->size - part.size - 1 : 0;
    return part;
}

static FILE *open_part(struct part part) {
    FILE *file = fmemopen(part.bytes ? (void *)part.bytes : "", part.size, "rb");
    assert(file);
    return file;
}

static enum verdict verdict_of(struct rules rules, const struct part parts[3]) {
    FILE *input = open_part(parts[0]), *output = open_part(parts[1]), *answer = open_part(parts[2]);
    const struct result result = judge(&rules, input, output, parts[2].bytes ? answer : NULL);
    const int rejected = result.verdict == WA || result.verdict == PE;
    assert(result.message[0] && strlen(result.message) < sizeof result.message - 1);
    for (const char *at = result.message; *at; at++) assert(*at >= ' ' && *at <= '~');
    assert(rejected == (result.case_number > 0) && rejected == (result.line > 0));
    fclose(input);
    fclose(output);
    fclose(answer);
    return result.verdict;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0) return 0;
    const int flags = data[0];
    struct part rest = {data + 1, size - 1}, parts[3];
    for (int i = 0; i < 3; i++) parts[i] = next_part(&rest);

    struct rules rules = {flags & 1, flags & 2, flags & 4, 0};
    const enum verdict strict = verdict_of(rules, parts);
    rules.lenient = 1;
    const enum verdict lenient = verdict_of(rules, parts);
    assert(lenient == (strict == PE ? AC : strict));
    if (lenient == AC) {
        /* Under another goal, other cases may be impossible and other lengths the shortest. */
        const struct rules loosest = {COUNTED_ANSWERS && rules.goal_b, 0, 0, 1};
        assert(verdict_of(loosest, parts) == AC);
    }

    const struct limits limits = {1000, 5, flags & 8, flags & 16, flags & 1, 3000};
    FILE *input = open_part(parts[0]);
    if (!validate(&limits, input).why && !parts[2].bytes) assert(strict != FAIL);
    fclose(input);
    return 0;
}
