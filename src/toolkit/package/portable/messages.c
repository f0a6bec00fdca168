/* ---- Messages ---- */

enum verdict { AC, WA, PE, FAIL };

struct result {
    enum verdict verdict;
    long case_number, line; /* from 1; 0 where there is none */
    char message[320];      /* one line of printable ASCII */
};

/* Appends to the message, as `printf` would. */
#ifdef __GNUC__
__attribute__((format(printf, 2, 3)))
#endif
static void say(struct result *result, const char *format, ...) {
    const size_t used = strlen(result->message);
    va_list values;
    va_start(values, format);
    vsnprintf(result->message + used, sizeof result->message - used, format, values);
    va_end(values);
}

static struct result conclude(enum verdict verdict, const char *message) {
    struct result result = {AC, 0, 0, ""};
    result.verdict = verdict;
    say(&result, "%s", message);
    return result;
}

/* A wrong answer whose message so far gives only its place. */
static struct result wrong_at(const struct task *task, long line) {
    struct result result = conclude(WA, "");
    result.case_number = task->number;
    result.line = line;
    say(&result, "case %ld (%ld %ld %ld), line %ld: ", task->number, task->a, task->b, task->c, line);
    return result;
}

static void quote(struct result *result, const struct line *line) {
    size_t i;
    say(result, "\"");
    for (i = 0; i < line->length && i < sizeof line->text; i++) {
        const unsigned char byte = (unsigned char)line->text[i];
        say(result, byte >= ' ' && byte <= '~' ? "%c" : "\\x%02x", byte);
    }
    say(result, "%s\"", line->length > sizeof line->text ? "..." : "");
}

/* Quotes the current line. It reads on first, so that the quotation does not stop at the fault. */
static void quote_current_line(struct result *result, struct reader *in) {
    while (in->line.length <= sizeof in->line.text && peek(in) != EOF && peek(in) != '\n') take(in);
    quote(result, &in->line);
}
