/* ---- Reading, in constant memory ---- */

#ifndef BUFFER_SIZE
#define BUFFER_SIZE 16384
#endif

struct line {
    long number, case_number; /* the case in which it began */
    char text[32];            /* its start */
    size_t length;
};

struct reader {
    FILE *file;
    unsigned char buffer[BUFFER_SIZE];
    size_t start, end; /* the unread bytes */
    struct line line;  /* the current one, so far */
    long successes, token_line, last_word_line;
    struct line first_empty, layout_fault; /* number 0 until there is one */
};

static int peek(struct reader *in) {
    if (in->start == in->end && !feof(in->file) && !ferror(in->file)) {
        in->start = 0;
        in->end = fread(in->buffer, 1, sizeof in->buffer, in->file);
    }
    return in->start < in->end ? in->buffer[in->start] : EOF;
}

static void start_reading(struct reader *in, FILE *file) {
    memset(in, 0, sizeof *in);
    in->file = file;
    in->line.number = in->line.case_number = 1;
    if (peek(in) == 0xEF && memcmp(in->buffer, "\xEF\xBB\xBF", 3) == 0) in->start = 3;
}

/* In strict layout each line is exactly one instruction, but for empty lines at the very end. */
static void check_layout(struct reader *in) {
    const size_t length = in->line.length;
    int token;
    if (in->layout_fault.number) return;
    if (length == 0) {
        if (!in->first_empty.number) in->first_empty = in->line;
    } else if (in->first_empty.number) {
        in->layout_fault = in->first_empty;
    } else {
        for (token = FILL_A; token <= SUCCESS; token++) {
            const char *spelling = SPELLINGS[token];
            if (strlen(spelling) == length && memcmp(spelling, in->line.text, length) == 0) return;
        }
        in->layout_fault = in->line;
    }
}

/* Consumes the byte that peek returned. */
static void take(struct reader *in) {
    const char byte = (char)in->buffer[in->start++];
    const size_t length = in->line.length;
    if (byte == '\n') {
        if (length > 0 && length <= sizeof in->line.text && in->line.text[length - 1] == '\r') {
            in->line.length--;
        }
        check_layout(in);
        in->line.length = 0;
        in->line.number++;
        in->line.case_number = in->successes + 1;
    } else {
        if (length < sizeof in->line.text) in->line.text[length] = byte;
        in->line.length++;
    }
}

static int is_space(int byte) { return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n'; }

static int lower(int byte) { return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte; }

static int skip_space(struct reader *in) {
    while (is_space(peek(in))) take(in);
    return peek(in);
}

/* Reads an instruction as words, in any letter case and with any white space between them. */
static enum token next_token(struct reader *in) {
    char phrase[16];
    size_t length = 0;
    if (skip_space(in) == EOF) {
        check_layout(in);
        in->token_line = in->last_word_line + 1;
        return END;
    }
    in->token_line = in->line.number;
    for (;;) {
        int token, begun = 0;
        for (; peek(in) != EOF && !is_space(peek(in)); take(in)) {
            if (length == sizeof phrase - 1 || peek(in) == 0) return UNKNOWN;
            phrase[length++] = (char)lower(peek(in));
        }
        for (token = FILL_A; token <= SUCCESS; token++) {
            const char *spelling = SPELLINGS[token];
            size_t same = 0;
            while (same < length && phrase[same] == lower(spelling[same])) same++;
            if (same == length && spelling[same] == '\0') {
                in->last_word_line = in->line.number;
                in->successes += token == SUCCESS;
                return (enum token)token;
            }
            if (same == length && spelling[same] == ' ') begun = 1;
        }
        if (!begun || skip_space(in) == EOF) return UNKNOWN;
        phrase[length++] = ' ';
    }
}

/* Reads the next line of three numbers. Returns 1 for a case, 0 at the end, -1 for all else. */
static int next_task(struct reader *in, struct task *task) {
    long numbers[3] = {0, 0, 0};
    int count = 0;
    if (skip_space(in) == EOF) return 0;
    for (; count < 3 && peek(in) >= '0' && peek(in) <= '9'; count++) {
        for (; peek(in) >= '0' && peek(in) <= '9'; take(in)) {
            numbers[count] = numbers[count] * 10 + (peek(in) - '0');
            if (numbers[count] > MAX_CAPACITY) return -1;
        }
        while (peek(in) == ' ' || peek(in) == '\t') take(in);
    }
    if (count < 3 || (peek(in) != EOF && !is_space(peek(in)))) return -1;
    task->number++;
    task->a = numbers[0];
    task->b = numbers[1];
    task->c = numbers[2];
    return 1;
}
