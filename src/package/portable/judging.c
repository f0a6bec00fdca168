/* ---- Judging ---- */

struct rules {
    int goal_b, shortest, exact, lenient;
};

/* Judges the answer to one case. Under the exact rule its moves must be those in `jury`, or if that
   is NULL, those of our own shortest answer. Returns 1 if it is right, and else fills `result`. */
static int judge_case(const struct rules *rules, const struct task *task, struct reader *output,
                      struct reader *jury, struct result *result) {
    struct progress played = {{0, 0}, 0, -1};
    struct shortest shortest = {0, POUR_AB, 0};
    enum token token, expected = END;
    long differs_at = 0;
    if (rules->shortest || rules->exact) shortest = find_shortest(task, rules->goal_b);
    if (goal_met(task, rules->goal_b, played.jugs)) played.met_after = 0;
    for (;;) {
        token = next_token(output, SEPARATOR[0]);
        if (rules->exact && !differs_at) {
            expected = jury                            ? next_token(jury, SEPARATOR[0])
                       : played.moves < shortest.moves ? next_move(task, played.jugs, shortest.pour)
                                                       : TERMINATOR;
            if (token != expected) differs_at = output->token_line;
        }
        if (token > POUR_BA) break;
        play(&played, task, rules->goal_b, token);
        if (!rules->exact) play_usual_moves(output, &played, task, rules->goal_b);
    }
    output->answers++;
    if (token == UNKNOWN) {
        *result = wrong_at(task, output->token_line);
        say(result, "expected an instruction, found ");
        if (output->line.number > output->token_line) say(result, "half of one and then ");
        quote_current_line(result, output);
        say(result, ", with A=%ld B=%ld", played.jugs.a, played.jugs.b);
    } else if (token == END) {
        *result = wrong_at(task, output->token_line);
        say(result, "the output ends before \"success\", with A=%ld B=%ld", played.jugs.a, played.jugs.b);
    } else if (played.met_after != played.moves) {
        *result = wrong_at(task, output->token_line);
        say(result, "\"success\" with A=%ld B=%ld, but %s must hold %ld", played.jugs.a, played.jugs.b,
            rules->goal_b ? "jug B" : "one jug", task->c);
        if (played.jugs.a == task->c) {
            say(result, "; it is in the other jug");
        } else if (played.met_after > 0) {
            say(result, "; it was held after move %ld and then lost", played.met_after);
        }
    } else if (rules->shortest && played.moves > shortest.moves) {
        *result = wrong_at(task, output->token_line);
        say(result, "%ld moves, but the shortest answer has %ld", played.moves, shortest.moves);
    } else if (differs_at) {
        *result = wrong_at(task, differs_at);
        say(result, "valid, but the jury's answer has \"%s\" here",
            expected <= TERMINATOR ? SPELLINGS[expected] : "nothing");
    } else {
        return 1;
    }
    return 0;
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
    while ((status = next_task(&input, &task)) == 1) {
        if (task.a == 0 || task.b == 0 || !solvable(&task, rules->goal_b)) break;
        if (!output_file) continue;
        if (!judge_case(rules, &task, &output, jury_file ? &jury : NULL, &result)) return result;
    }
    if (status != 0) {
        result = conclude(FAIL, "");
        say(&result, "input line %ld: %s", input.line.number,
            status < 0 ? "expected three numbers A B C" : "the case has no answer");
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
            blank = skip_space(&probe, '\n') == EOF && !ferror(answer);
        }
        result = judge(&rules, input, output, blank ? NULL : answer);
    }
    if (input) fclose(input);
    if (output) fclose(output);
    if (answer) fclose(answer);
    return result;
}
