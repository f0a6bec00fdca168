#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum verdict { AC, WA, PE, FAIL };

struct rules {
    int goal_b, shortest, exact, lenient;
};

struct result {
    enum verdict verdict;
    long case_number, line; /* from 1; 0 where there is none */
    char message[320];      /* one line of printable ASCII */
};

/* ---- The problem ---- */

enum token { FILL_A, FILL_B, EMPTY_A, EMPTY_B, POUR_AB, POUR_BA, SUCCESS, UNKNOWN, END };

static const char *const SPELLINGS[] = {"fill A",   "fill B",   "empty A", "empty B",
                                        "pour A B", "pour B A", "success"};

struct task {
    long number, a, b, c;
};

struct jugs {
    long a, b;
};

static long smaller(long x, long y) { return x < y ? x : y; }

static void apply(const struct task *task, struct jugs *jugs, enum token move) {
    long poured = 0; /* from A into B */
    if (move == FILL_A) jugs->a = task->a;
    if (move == FILL_B) jugs->b = task->b;
    if (move == EMPTY_A) jugs->a = 0;
    if (move == EMPTY_B) jugs->b = 0;
    if (move == POUR_AB) poured = smaller(jugs->a, task->b - jugs->b);
    if (move == POUR_BA) poured = -smaller(jugs->b, task->a - jugs->a);
    jugs->a -= poured;
    jugs->b += poured;
}

static int goal_met(const struct rules *rules, const struct task *task, struct jugs jugs) {
    return jugs.b == task->c || (!rules->goal_b && jugs.a == task->c);
}

static int solvable(const struct rules *rules, const struct task *task) {
    long x = task->a, y = task->b;
    if (x == 0 || y == 0) return 0;
    while (y != 0) {
        const long rest = x % y;
        x = y;
        y = rest;
    }
    return task->c % x == 0 && (task->c <= task->b || (!rules->goal_b && task->c <= task->a));
}

/* The next move of an answer that only ever pours in one direction. */
static enum token next_move(const struct task *task, struct jugs jugs, enum token pour) {
    if (pour == POUR_AB) return jugs.a == 0 ? FILL_A : jugs.b == task->b ? EMPTY_B : POUR_AB;
    return jugs.b == 0 ? FILL_B : jugs.a == task->a ? EMPTY_A : POUR_BA;
}

/* Every shortest answer pours in one direction, so race the two. A to B wins a tie. */
static long fewest_moves(const struct rules *rules, const struct task *task, enum token *pour) {
    struct jugs forward = {0, 0}, backward = {0, 0};
    long moves = 0;
    for (; !goal_met(rules, task, forward) && !goal_met(rules, task, backward); moves++) {
        apply(task, &forward, next_move(task, forward, POUR_AB));
        apply(task, &backward, next_move(task, backward, POUR_BA));
    }
    *pour = goal_met(rules, task, forward) ? POUR_AB : POUR_BA;
    return moves;
}

/* ---- Reading, in constant memory ---- */

struct place {
    long line, case_number;
};

struct reader {
    FILE *file;
    unsigned char buffer[16384];
    size_t start, end;  /* the unread bytes */
    struct place place; /* of the current line, as it began */
    char text[32];      /* the start of the current line */
    size_t length;      /* of the current line so far */
    long successes, token_line, last_word_line;
    struct place first_empty, layout_fault; /* line 0 until there is one */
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
    in->place.line = in->place.case_number = 1;
    if (peek(in) == 0xEF && memcmp(in->buffer, "\xEF\xBB\xBF", 3) == 0) in->start = 3;
}

/* In strict layout each line is exactly one instruction, but for empty lines at the very end. */
static void check_layout(struct reader *in, size_t length) {
    int token;
    if (in->layout_fault.line) return;
    if (length == 0) {
        if (!in->first_empty.line) in->first_empty = in->place;
    } else if (in->first_empty.line) {
        in->layout_fault = in->first_empty;
    } else {
        for (token = FILL_A; token <= SUCCESS; token++) {
            const char *spelling = SPELLINGS[token];
            if (strlen(spelling) == length && memcmp(spelling, in->text, length) == 0) return;
        }
        in->layout_fault = in->place;
    }
}

/* Consumes the byte that peek returned. */
static void take(struct reader *in) {
    const char byte = (char)in->buffer[in->start++];
    const size_t length = in->length;
    if (byte == '\n') {
        const int crlf = length > 0 && length <= sizeof in->text && in->text[length - 1] == '\r';
        check_layout(in, crlf ? length - 1 : length);
        in->length = 0;
        in->place.line++;
        in->place.case_number = in->successes + 1;
    } else {
        if (length < sizeof in->text) in->text[length] = byte;
        in->length++;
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
        check_layout(in, in->length);
        in->token_line = in->last_word_line + 1;
        return END;
    }
    in->token_line = in->place.line;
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
                in->last_word_line = in->place.line;
                in->successes += token == SUCCESS;
                return (enum token)token;
            }
            begun |= same == length && spelling[same] == ' ';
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

/* ---- Messages ---- */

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

static struct result wrong_at(const struct task *task, long line) {
    struct result result = conclude(WA, "");
    result.case_number = task->number;
    result.line = line;
    say(&result, "case %ld (%ld %ld %ld), line %ld: ", task->number, task->a, task->b, task->c, line);
    return result;
}

static void quote_line(struct result *result, struct reader *in) {
    size_t i;
    while (in->length <= sizeof in->text && peek(in) != EOF && peek(in) != '\n') take(in);
    say(result, "\"");
    for (i = 0; i < in->length && i < sizeof in->text; i++) {
        const unsigned char byte = (unsigned char)in->text[i];
        if (byte >= ' ' && byte <= '~') {
            say(result, "%c", byte);
        } else {
            say(result, "\\x%02x", byte);
        }
    }
    say(result, "%s\"", in->length > sizeof in->text ? "..." : "");
}

/* ---- Judging ---- */

/* Judges one case. Under the exact rule the moves must be the jury's, or without a jury our own. */
static struct result judge_case(const struct rules *rules, const struct task *task,
                                struct reader *output, struct reader *jury) {
    struct jugs jugs = {0, 0};
    enum token token, pour = POUR_AB, expected = END;
    const long fewest = rules->shortest || rules->exact ? fewest_moves(rules, task, &pour) : 0;
    long moves = 0, met_after = -1, differs_at = 0;
    struct result result;
    for (;; moves++) {
        token = next_token(output);
        if (goal_met(rules, task, jugs)) met_after = moves;
        if (rules->exact && !differs_at) {
            expected = jury ? next_token(jury) : moves < fewest ? next_move(task, jugs, pour) : SUCCESS;
            if (token != expected) differs_at = output->token_line;
        }
        if (token >= SUCCESS) break;
        apply(task, &jugs, token);
    }
    result = wrong_at(task, output->token_line);
    if (token == UNKNOWN) {
        say(&result, "expected an instruction, found ");
        if (output->place.line > output->token_line) say(&result, "half of one and then ");
        quote_line(&result, output);
    } else if (token == END) {
        say(&result, "the output ends before \"success\", with A=%ld B=%ld", jugs.a, jugs.b);
    } else if (met_after != moves) {
        say(&result, "\"success\" with A=%ld B=%ld, but %s must hold %ld", jugs.a, jugs.b,
            rules->goal_b ? "jug B" : "one jug", task->c);
        if (jugs.a == task->c) {
            say(&result, "; it is in the other jug");
        } else if (met_after > 0) {
            say(&result, "; it was held after move %ld and then lost", met_after);
        }
    } else if (rules->shortest && moves > fewest) {
        say(&result, "%ld moves, but the shortest answer has %ld", moves, fewest);
    } else if (differs_at) {
        result = wrong_at(task, differs_at);
        say(&result, "valid, but the jury's answer has \"%s\" here",
            expected <= SUCCESS ? SPELLINGS[expected] : "nothing");
    } else {
        return conclude(AC, "");
    }
    return result;
}

/* One pass over the input, judging `output_file` if there is one. */
static struct result judge_pass(const struct rules *rules, FILE *input_file, FILE *output_file,
                                FILE *jury_file) {
    struct reader input, output, jury;
    struct task task = {0, 0, 0, 0};
    struct result result;
    int status;
    start_reading(&input, input_file);
    if (output_file) start_reading(&output, output_file);
    if (jury_file) start_reading(&jury, jury_file);
    while ((status = next_task(&input, &task)) == 1 && solvable(rules, &task)) {
        if (!output_file) continue;
        result = judge_case(rules, &task, &output, jury_file ? &jury : NULL);
        if (result.verdict != AC) return result;
    }
    if (status != 0) {
        result = conclude(FAIL, "");
        say(&result, "input line %ld: %s", input.place.line,
            status < 0 ? "expected three numbers A B C" : "the case has no answer");
    } else if (task.number == 0) {
        result = conclude(FAIL, "the input has no cases");
    } else if (output_file && next_token(&output) != END) {
        result = wrong_at(&task, output.token_line);
        say(&result, "the output goes on after the last case: ");
        quote_line(&result, &output);
    } else if (output_file && !rules->lenient && output.layout_fault.line) {
        result = conclude(PE, "");
        result.case_number = smaller(output.layout_fault.case_number, task.number);
        result.line = output.layout_fault.line;
        say(&result, "case %ld, line %ld: the moves are right, but each line must be exactly one "
            "instruction, spelled as in the statement", result.case_number, result.line);
    } else {
        result = conclude(AC, "");
        say(&result, "%ld case%s", task.number, task.number == 1 ? "" : "s");
    }
    return result;
}

/* The verdict on `output`. `answer` may be NULL; it and `input` are read twice. */
static struct result judge(const struct rules *rules, FILE *input, FILE *output, FILE *answer) {
    struct rules jury_rules = *rules;
    struct result result;
    jury_rules.exact = 0;
    jury_rules.lenient = 1;
    /* A fault of the jury's outranks the contestant's, so look for those first. */
    result = judge_pass(&jury_rules, input, answer, NULL);
    if (result.verdict == WA) {
        const struct result cause = result;
        result = conclude(FAIL, "the jury's answer is wrong: ");
        say(&result, "%s", cause.message);
    } else if (result.verdict == AC) {
        if (fseek(input, 0, SEEK_SET) != 0 || (answer && fseek(answer, 0, SEEK_SET) != 0)) {
            return conclude(FAIL, "the input and the jury's answer must be regular files");
        }
        result = judge_pass(rules, input, output, rules->exact ? answer : NULL);
    }
    if (ferror(input) || ferror(output) || (answer && ferror(answer))) {
        return conclude(FAIL, "a file cannot be read");
    }
    return result;
}

/* Judges files by name, under the settings at the top. A NULL output is standard input.
   A blank answer counts as none, unless `blank_answer_fails`. */
static struct result judge_files(const char *input_path, const char *output_path,
                                 const char *answer_path, int blank_answer_fails) {
    const struct rules rules = {GOAL_B, SHORTEST, EXACT, LENIENT};
    FILE *input = fopen(input_path, "rb");
    FILE *output = output_path ? fopen(output_path, "rb") : stdin;
    FILE *answer = answer_path ? fopen(answer_path, "rb") : NULL;
    struct result result;
    if (!input || !output || (answer_path && !answer)) {
        result = conclude(FAIL, "cannot open ");
        say(&result, "%s", !input ? "the input" : !output ? "the output" : "the jury's answer");
    } else {
        int blank = 0;
        if (answer && !blank_answer_fails) {
            struct reader probe;
            start_reading(&probe, answer);
            blank = skip_space(&probe) == EOF && !ferror(answer);
            rewind(answer);
        }
        result = judge(&rules, input, output, blank ? NULL : answer);
    }
    if (input) fclose(input);
    if (output) fclose(output);
    if (answer) fclose(answer);
    return result;
}
