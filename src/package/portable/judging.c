/* ---- Messages ---- */

enum verdict { AC, WA, PE, FAIL };

struct result {
    enum verdict verdict;
    long case_number, line; /* from 1; 0 where there is none */
    char message[320];      /* one line of printable ASCII */
};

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

static void quote(struct result *result, const struct line *line) {
    size_t i;
    say(result, "\"");
    for (i = 0; i < line->length && i < sizeof line->text; i++) {
        const unsigned char byte = (unsigned char)line->text[i];
        say(result, byte >= ' ' && byte <= '~' ? "%c" : "\\x%02x", byte);
    }
    say(result, "%s\"", line->length > sizeof line->text ? "..." : "");
}

static void quote_current_line(struct result *result, struct reader *in) {
    while (in->line.length <= sizeof in->line.text && peek(in) != EOF && peek(in) != '\n') take(in);
    quote(result, &in->line);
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
        if (output->line.number > output->token_line) say(&result, "half of one and then ");
        quote_current_line(&result, output);
        say(&result, ", with A=%ld B=%ld", jugs.a, jugs.b);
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
        say(&result, "input line %ld: %s", input.line.number,
            status < 0 ? "expected three numbers A B C" : "the case has no answer");
    } else if (task.number == 0) {
        result = conclude(FAIL, "the input has no cases");
    } else if (output_file && next_token(&output) != END) {
        result = wrong_at(&task, output.token_line);
        say(&result, "the output goes on after the last case: ");
        quote_current_line(&result, &output);
    } else if (output_file && !rules->lenient && output.layout_fault.number) {
        result = conclude(PE, "");
        result.case_number = smaller(output.layout_fault.case_number, task.number);
        result.line = output.layout_fault.number;
        say(&result, "case %ld, line %ld: the moves are right, but ", result.case_number, result.line);
        quote(&result, &output.layout_fault);
        say(&result, " is not exactly one instruction, spelled as in the statement");
    } else {
        result = conclude(AC, "");
        say(&result, "%ld case%s", task.number, task.number == 1 ? "" : "s");
    }
    return result;
}

static int restart(FILE *input, FILE *answer) {
    return fseek(input, 0, SEEK_SET) == 0 && (!answer || fseek(answer, 0, SEEK_SET) == 0);
}

/* The verdict on `output`. `answer` may be NULL; it and `input` are read twice. */
static struct result judge(const struct rules *rules, FILE *input, FILE *output, FILE *answer) {
    struct rules jury_rules = *rules;
    struct result result;
    jury_rules.exact = 0;
    jury_rules.lenient = 1;
    if (!restart(input, answer)) return conclude(FAIL, "the jury's files must be regular files");
    /* A fault of the jury's outranks the contestant's, so look for those first. */
    result = judge_pass(&jury_rules, input, answer, NULL);
    if (result.verdict == WA) {
        const struct result cause = result;
        result = conclude(FAIL, "the jury's answer is wrong: ");
        say(&result, "%s", cause.message);
    } else if (result.verdict == AC) {
        if (!restart(input, answer)) return conclude(FAIL, "a file cannot be read twice");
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
        }
        result = judge(&rules, input, output, blank ? NULL : answer);
    }
    if (input) fclose(input);
    if (output) fclose(output);
    if (answer) fclose(answer);
    return result;
}
