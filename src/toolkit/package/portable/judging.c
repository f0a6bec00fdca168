/* ---- Judging a whole output ---- */

/* One pass over the input, judging `output_file` if there is one. */
static struct result judge_pass(const struct rules *rules, FILE *input_file, FILE *output_file,
                                FILE *jury_file) {
    struct reader input, output, jury;
    struct task task = {0, 0, 0, 0};
    struct answer previous = NO_ANSWER;
    struct result result;
    int status;
    start_reading(&input, input_file);
    if (output_file) start_reading(&output, output_file);
    if (jury_file) start_reading(&jury, jury_file);
    while ((status = next_task(&input, &task)) == 1) {
        if (task.a == 0 || task.b == 0) break;
        if (IMPOSSIBLE_TEXT[0] == '\0' && !solvable(&task, rules->goal_b)) break;
        if (!output_file) continue;
        if (!judge_case(rules, &task, &output, jury_file ? &jury : NULL, &previous, &result)) {
            return result;
        }
    }
    if (status != 0) {
        result = conclude(FAIL, "");
        say(&result, "input line %ld: %s", input.line.number,
            status > 0      ? "the case has no answer"
            : COUNTED_INPUT ? "expected a count, and three numbers for each case"
                            : "expected three numbers A B C");
    } else if (task.number == 0) {
        result = conclude(FAIL, "the input has no cases");
    } else if (output_file && next_token(&output, '\n') != END) {
        result = wrong_at(&task, output.token_line);
        say(&result, "the output goes on after the last case: ");
        quote_current_line(&result, &output);
    } else if (output_file && !rules->lenient && output.layout_fault.number) {
        result = conclude(PE, "");
        result.case_number = smaller(output.layout_fault.case_number, task.number);
        result.line = output.layout_fault.number;
        say(&result, "case %ld, line %ld: the answer is right, but ", result.case_number, result.line);
        quote(&result, &output.layout_fault);
        say(&result, " is not spelled and laid out as in the statement");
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

/* The rules for `input`: its own if it is a known test, or else the #defines at the top. */
static struct rules rules_for(FILE *input) {
    const struct rules usual = {GOAL_B, SHORTEST, EXACT, LENIENT};
    const struct rules *known;
    struct fingerprint print = {0, 0};
    struct task task = {0, 0, 0, 0};
    struct reader in;
    if (sizeof KNOWN_TESTS == sizeof *KNOWN_TESTS) return usual;
    start_reading(&in, input);
    while (next_task(&in, &task) == 1) add_to_fingerprint(&print, &task);
    known = rules_of_known_test(print);
    return known ? *known : usual;
}

/* Judges files by name. A NULL output is standard input. */
static struct result judge_files(const char *input_path, const char *output_path,
                                 const char *answer_path) {
    FILE *input = fopen(input_path, "rb");
    FILE *output = output_path ? fopen(output_path, "rb") : stdin;
    FILE *answer = answer_path ? fopen(answer_path, "rb") : NULL;
    struct result result;
    if (!input || !output || (answer_path && !answer)) {
        result = conclude(FAIL, "cannot open ");
        say(&result, "%s", !input ? "the input" : !output ? "the output" : "the jury's answer");
    } else {
        const struct rules rules = rules_for(input);
        int blank = 0;
        if (answer && BLANK_ANSWER_OK) {
            struct reader probe;
            start_reading(&probe, answer);
            blank = skip_space(&probe, '\n') == EOF && !ferror(answer);
        }
        result = judge(&rules, input, output, blank ? NULL : answer);
        if (HIDE_REASON && (result.verdict == WA || result.verdict == PE)) {
            result.message[0] = '\0';
            say(&result, "case %ld, line %ld", result.case_number, result.line);
        }
    }
    if (input) fclose(input);
    if (output) fclose(output);
    if (answer) fclose(answer);
    return result;
}
