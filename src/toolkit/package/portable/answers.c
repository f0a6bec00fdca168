/* ---- Judging the answer to one case ----

   Each function that returns an int returns 1 if it found nothing wrong. Otherwise it has put the
   rejection in `result`. */

/* What has been read of an answer. */
struct answer {
    struct task task;
    struct progress played;
    long count;          /* the number of moves that it starts with, or -1 */
    long count_line;     /* where that count stands */
    long last_line;      /* where its last word stands */
    long differs_at;     /* the first line that is not as in the jury's answer, or 0 */
    enum token expected; /* what the jury's answer has there */
    /* Where moves are numbers, a wrong count shows only as some later fault. If the lines disagree
       with the count, this says how, and explains a rejection better. */
    const char *miscount;
    int starts_line;  /* whether its count is the first word of its line */
    int only_differs; /* whether it is rejected only for not being the jury's */
};

static const struct answer NO_ANSWER = {{0, 0, 0, 0}, {{0, 0}, 0, -1}, -1, 0, 0, 0, END, NULL, 0, 0};

static int reject_count(const struct task *task, const struct answer *answer, const char *comparison,
                        struct result *result) {
    *result = wrong_at(task, answer->count_line);
    say(result, "the count is %ld, but the answer has %s moves", answer->count, comparison);
    return 0;
}

/* Reads the count, or the word for a case without an answer, that an answer starts with. */
static int read_count(const struct task *task, int can_be_solved, struct reader *output,
                      struct answer *answer, struct result *result) {
    const enum token token = next_token(output, '\n');
    answer->count = output->count;
    answer->count_line = answer->last_line = output->token_line;
    if (can_be_solved ? answer->count >= 0 : token == IMPOSSIBLE) return 1;
    *result = wrong_at(task, output->token_line);
    if (token == END) {
        say(result, "the output ends before this case's answer");
    } else if (token == IMPOSSIBLE) {
        say(result, "\"%s\", but the case has an answer", IMPOSSIBLE_TEXT);
    } else if (answer->count >= 0) {
        say(result, "a count of %ld, but the case has no answer", answer->count);
    } else {
        say(result, "expected a count of moves, found ");
        quote_current_line(result, output);
    }
    return 0;
}

/* The jury's answer, which the exact rule compares with. */
struct model {
    struct reader *file;      /* NULL if our own shortest answer stands in */
    struct shortest shortest; /* for a file with counts, `moves` is its count */
};

static enum token next_of_model(const struct model *model, const struct task *task,
                                const struct progress *played) {
    if (model->file && !COUNTED_ANSWERS) return next_token(model->file, SEPARATOR[0]);
    if (played->moves == model->shortest.moves) return TERMINATOR;
    return model->file ? next_token(model->file, SEPARATOR[0])
                       : next_move(task, played->jugs, model->shortest.pour);
}

/* Plays the moves up to the terminator, or as many as the count says. */
static int read_moves(const struct rules *rules, const struct task *task, const struct model *model,
                      struct reader *output, struct answer *answer, struct result *result) {
    struct progress *const played = &answer->played;
    enum token token;
    for (;;) {
        const int is_complete = COUNTED_ANSWERS && played->moves == answer->count;
        answer->last_line = output->token_line;
        token = is_complete ? TERMINATOR : next_token(output, SEPARATOR[0]);
        if (rules->exact && !answer->differs_at) {
            answer->expected = next_of_model(model, task, played);
            if (token != answer->expected) answer->differs_at = output->token_line;
        }
        if (token > POUR_BA) break;
        if (SEPARATOR[0] == ' ' && played->moves > 0 && answer->last_line == answer->count_line &&
            output->token_line > answer->count_line) {
            answer->miscount = "fewer";
        }
        play(played, task, rules->goal_b, token);
        if (!rules->exact) play_usual_moves(output, played, task, rules->goal_b, answer->count);
    }
    if (token == TERMINATOR) {
        answer->last_line = output->token_line;
        return 1;
    }
    if (COUNTED_ANSWERS) {
        const int starts_an_answer =
            (token == IMPOSSIBLE || output->count >= 0) && output->token_line > answer->last_line;
        if (token == END || starts_an_answer || answer->miscount) {
            return reject_count(task, answer, "fewer", result);
        }
    }
    *result = wrong_at(task, output->token_line);
    if (token == END) {
        say(result, "the output ends before \"%s\"", TERMINATOR_TEXT);
    } else {
        say(result, "expected an instruction, found ");
        if (output->line.number > output->token_line) say(result, "half of one and then ");
        quote_current_line(result, output);
    }
    say(result, ", with A=%ld B=%ld", played->jugs.a, played->jugs.b);
    return 0;
}

/* Looks at the word after an answer's last move. If it is a move that cannot be the next answer's
   count, the count was too small. */
static int expect_no_more_moves(const struct task *task, struct reader *output,
                                struct answer *answer, struct result *result) {
    const enum token token = next_token(output, '\n');
    output->unread = 1;
    if (token > POUR_BA) return 1;
    if (output->count < 0) return reject_count(task, answer, "more", result);
    if (output->token_line == answer->count_line) answer->miscount = "more";
    return 1;
}

/* Once all moves are played, checks that the answer meets the goal and the other rules. */
static int judge_moves(const struct rules *rules, const struct task *task, long fewest_moves,
                       struct answer *answer, struct result *result) {
    const struct progress played = answer->played;
    const int misses_goal = played.met_after != played.moves;
    const int is_too_long = rules->shortest && played.moves > fewest_moves;
    if (answer->miscount && (misses_goal || is_too_long)) {
        return reject_count(task, answer, answer->miscount, result);
    } else if (misses_goal) {
        *result = wrong_at(task, answer->last_line);
        say(result, "%s with A=%ld B=%ld, but %s must hold %ld",
            COUNTED_ANSWERS ? "the moves end" : "\"" TERMINATOR_TEXT "\"", played.jugs.a,
            played.jugs.b, rules->goal_b ? "jug B" : "one jug", task->c);
        if (played.jugs.a == task->c) {
            say(result, "; it is in the other jug");
        } else if (played.met_after > 0) {
            say(result, "; it was held after move %ld and then lost", played.met_after);
        }
    } else if (is_too_long) {
        *result = wrong_at(task, COUNTED_ANSWERS ? answer->count_line : answer->last_line);
        say(result, "%ld moves, but the shortest answer has %ld", played.moves, fewest_moves);
    } else if (answer->differs_at) {
        const char *expected = answer->expected <= TERMINATOR ? SPELLINGS[answer->expected] : "";
        answer->only_differs = 1;
        *result = wrong_at(task, answer->differs_at);
        say(result, "valid, but the jury's answer %s%s%s here", *expected ? "has \"" : "ends",
            expected, *expected ? "\"" : "");
    } else {
        return 1;
    }
    return 0;
}

/* Under the exact rule the moves must be those in `jury` or, if that is NULL, those of our own
   shortest answer. */
static int judge_answer(const struct rules *rules, const struct task *task, struct reader *output,
                        struct reader *jury, struct answer *answer, struct result *result) {
    const int can_be_solved = solvable(task, rules->goal_b);
    struct model model = {NULL, {0, POUR_AB, 0}};
    long fewest_moves;
    if (can_be_solved && (rules->shortest || rules->exact || !LISTS_MOVES)) {
        model.shortest = find_shortest(task, rules->goal_b);
    }
    fewest_moves = model.shortest.moves;
    model.file = jury;
    if (COUNTED_ANSWERS && jury) {
        next_token(jury, '\n');
        model.shortest.moves = jury->count;
    }
    if (COUNTED_ANSWERS && !read_count(task, can_be_solved, output, answer, result)) return 0;
    if (!can_be_solved || !LISTS_MOVES) {
        output->answers++;
        if (!can_be_solved || answer->count == fewest_moves) return 1;
        *result = wrong_at(task, answer->count_line);
        say(result, "the output says %ld, but the shortest answer has %ld moves", answer->count,
            fewest_moves);
        return 0;
    }
    if (goal_met(task, rules->goal_b, answer->played.jugs)) answer->played.met_after = 0;
    if (!read_moves(rules, task, &model, output, answer, result)) return 0;
    output->answers++;
    if (COUNTED_ANSWERS && !expect_no_more_moves(task, output, answer, result)) return 0;
    return judge_moves(rules, task, fewest_moves, answer, result);
}

/* Judges the answer to `task`, and leaves it in `previous` for the next call. An answer that passed
   with a wrong count puts the next one out of step, and is then the one to blame. An output that is
   all on one line gives no sign of that. */
static int judge_case(const struct rules *rules, const struct task *task, struct reader *output,
                      struct reader *jury, struct answer *previous, struct result *result) {
    struct answer answer = NO_ANSWER;
    const int is_right = judge_answer(rules, task, output, jury, &answer, result);
    const long latest_line = output->token == END ? output->last_word_line : output->token_line;
    answer.task = *task;
    answer.starts_line = answer.count_line > previous->last_line;
    if (!is_right && !answer.only_differs && !answer.starts_line && previous->miscount &&
        previous->starts_line && latest_line > 1) {
        return reject_count(&previous->task, previous, previous->miscount, result);
    }
    *previous = answer;
    return is_right;
}
