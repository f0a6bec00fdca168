/* ---- Reading, byte by byte and in constant memory ----

   An answer is read as words, in any letter case and with any white space between them. Along the
   way the reader notes the first line that strict layout forbids. That line matters only if the
   answer turns out to be right. */

#ifndef BUFFER_SIZE
#define BUFFER_SIZE 65536
#endif

/* Indexed by `enum token`. What the edition lacks is spelled "", which matches no word. */
static const char *const SPELLINGS[] = {FILL_A_TEXT,  FILL_B_TEXT,  EMPTY_A_TEXT,    EMPTY_B_TEXT,
                                        POUR_AB_TEXT, POUR_BA_TEXT, TERMINATOR_TEXT, IMPOSSIBLE_TEXT};

struct line {
    long number;      /* from 1; 0 stands for no line at all */
    long case_number; /* of the case in whose answer it began */
    char text[32];    /* its first bytes, to quote in a message */
    size_t length;    /* which may be more than `text` holds */
    int untidy;       /* whether it breaks strict layout */
};

struct reader {
    FILE *file;
    unsigned char buffer[BUFFER_SIZE];
    size_t start, end;        /* the unread part of the buffer */
    struct line line;         /* the current line, as far as it has been read */
    struct line first_empty;  /* the first empty line; a fault if any text follows it */
    struct line layout_fault; /* the first line that breaks strict layout */
    long answers;             /* how many answers have been read to their end */
    long token_line;          /* where the last token began */
    long last_word_line;      /* where the last word that made sense stood */
    enum token token;         /* the last token */
    long count;               /* the last token as a count of moves, or -1 if it cannot be one */
    int unread;               /* whether `next_token` is to return the last token again */
};

/* The next byte, which stays unread, or EOF. */
static inline int peek(struct reader *in) {
    if (in->start == in->end && !feof(in->file) && !ferror(in->file)) {
        in->start = 0;
        in->end = fread(in->buffer, 1, sizeof in->buffer, in->file);
    }
    return in->start < in->end ? in->buffer[in->start] : EOF;
}

/* Skips the byte-order mark of UTF-8, if there is one. */
static void start_reading(struct reader *in, FILE *file) {
    memset(in, 0, sizeof *in);
    in->file = file;
    in->line.number = in->line.case_number = 1;
    if (peek(in) == 0xEF && memcmp(in->buffer, "\xEF\xBB\xBF", 3) == 0) in->start = 3;
}

/* Called when the current line is complete. */
static void check_layout(struct reader *in) {
    if (in->layout_fault.number) return;
    if (in->line.length == 0) {
        if (!in->first_empty.number) in->first_empty = in->line;
    } else if (in->first_empty.number) {
        in->layout_fault = in->first_empty;
    } else if (in->line.untidy) {
        in->layout_fault = in->line;
    }
}

static void end_line(struct reader *in) {
    const size_t length = in->line.length;
    if (length > 0 && length <= sizeof in->line.text && in->line.text[length - 1] == '\r') {
        in->line.length--; /* the CR of a CRLF is no part of the line */
    }
    check_layout(in);
    in->line.length = 0;
    in->line.untidy = 0;
    in->line.number++;
    in->line.case_number = in->answers + 1;
}

/* Consumes the byte that `peek` returned. */
static inline void take(struct reader *in) {
    const char byte = (char)in->buffer[in->start++];
    if (byte == '\n') {
        end_line(in);
    } else {
        if (in->line.length < sizeof in->line.text) in->line.text[in->line.length] = byte;
        in->line.length++;
    }
}

static int is_space(int byte) { return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n'; }

static int is_digit(int byte) { return byte >= '0' && byte <= '9'; }

static int lower(int byte) { return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte; }

/* Skips white space and returns the byte after it. In strict layout, that white space is one space
   if `separator` is a space, and otherwise nothing but line ends. */
static int skip_space(struct reader *in, int separator) {
    int byte;
    if (separator == ' ' && peek(in) == ' ') take(in);
    while (is_space(byte = peek(in))) {
        if (separator == ' ' || byte == ' ' || byte == '\t') in->line.untidy = 1;
        take(in);
        if (byte == '\r' && peek(in) != '\n') in->line.untidy = 1;
    }
    return byte;
}

/* Whether `spelling` starts with the `length` bytes of `phrase`, in any letter case. */
static int starts_with(const char *spelling, const char *phrase, size_t length) {
    size_t same = 0;
    while (same < length && lower(phrase[same]) == lower(spelling[same])) same++;
    return same == length;
}

/* The count that a word spells in plain digits without a leading zero, or -1. */
static long count_in(const char *word, size_t length) {
    long count = 0;
    size_t i;
    if (length > MOST_COUNT_DIGITS || (length > 1 && word[0] == '0')) return -1;
    for (i = 0; i < length; i++) {
        if (!is_digit(word[i])) return -1;
        count = count * 10 + (word[i] - '0');
    }
    return count;
}

static enum token read_token(struct reader *in, int separator) {
    char phrase[16];
    size_t length = 0;
    in->count = -1;
    if (skip_space(in, separator) == EOF) {
        check_layout(in);
        in->token_line = in->last_word_line + 1;
        return END;
    }
    in->token_line = in->line.number;
    for (;;) {
        int byte, token, begun = 0;
        for (; (byte = peek(in)) != EOF && !is_space(byte); take(in)) {
            if (length == sizeof phrase - 1 || byte == 0) return UNKNOWN;
            phrase[length++] = (char)byte;
        }
        if (COUNTED_ANSWERS) in->count = count_in(phrase, length);
        if (in->count >= 0) in->last_word_line = in->line.number;
        for (token = FILL_A; token <= IMPOSSIBLE; token++) {
            const char *spelling = SPELLINGS[token];
            if (!starts_with(spelling, phrase, length)) continue;
            if (spelling[length] == '\0') {
                if (memcmp(spelling, phrase, length) != 0) in->line.untidy = 1;
                in->last_word_line = in->line.number;
                return (enum token)token;
            }
            if (spelling[length] == ' ') begun = 1;
        }
        if (!begun || skip_space(in, ' ') == EOF) return UNKNOWN;
        phrase[length++] = ' ';
    }
}

/* Reads the next instruction, which may be several words. In strict layout, `separator` comes
   before it. A number that is no move is UNKNOWN, but still sets `in->count`. */
static enum token next_token(struct reader *in, int separator) {
    if (!in->unread) in->token = read_token(in, separator);
    in->unread = 0;
    return in->token;
}

/* Reads a number of the input, or returns -1. */
static long next_number(struct reader *in, long max) {
    long number = 0;
    if (!is_digit(peek(in))) return -1;
    for (; is_digit(peek(in)); take(in)) {
        number = number * 10 + (peek(in) - '0');
        if (number > max) return -1;
    }
    return peek(in) == EOF || is_space(peek(in)) ? number : -1;
}

/* Reads the next case into `task`, which holds the one before. Returns 1 for a case, 0 at the end,
   and -1 for all else. In an input that starts with a count, line ends are like any white space. */
static int next_task(struct reader *in, struct task *task) {
    long numbers[3];
    int i;
    if (COUNTED_INPUT && task->number == 0) {
        skip_space(in, '\n');
        in->count = next_number(in, MAX_CASE_COUNT);
    }
    if (skip_space(in, '\n') == EOF) return COUNTED_INPUT && task->number != in->count ? -1 : 0;
    for (i = 0; i < 3; i++) {
        while (COUNTED_INPUT ? is_space(peek(in)) : peek(in) == ' ' || peek(in) == '\t') take(in);
        numbers[i] = next_number(in, MAX_CAPACITY);
        if (numbers[i] < 0) return -1;
    }
    while (peek(in) == ' ' || peek(in) == '\t') take(in);
    if (!COUNTED_INPUT && peek(in) != EOF && !is_space(peek(in))) return -1;
    task->number++;
    task->a = numbers[0];
    task->b = numbers[1];
    task->c = numbers[2];
    return 1;
}
