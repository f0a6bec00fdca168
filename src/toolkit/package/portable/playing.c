/* ---- Playing moves, with a fast path ----

   Nearly every move of a real answer is spelled exactly as in the statement and follows the usual
   separator. Such moves are recognised straight in the buffer. Anything else is left to
   `next_token`, which would read the usual moves in the same way, only slower. */

/* Defining this as 0 turns the fast path off, so that tests can compare the two. */
#ifndef FAST_PATH
#define FAST_PATH 1
#endif

/* An answer, as far as it has been played. */
struct progress {
    struct jugs jugs;
    long moves;
    long met_after; /* the last number of moves after which the goal was met, or -1 */
};

static inline void play(struct progress *progress, const struct task *task, int goal_b,
                        enum token move) {
    progress->jugs = apply(task, progress->jugs, move);
    progress->moves++;
    if (goal_met(task, goal_b, progress->jugs)) progress->met_after = progress->moves;
}

/* More bytes than any move takes with a CRLF on both sides. */
#define LOOKAHEAD 20

/* Moves the reader up to `end`, past `moves` moves that the fast path has recognised. */
static void pass_moves(struct reader *in, size_t end, long moves) {
    if (SEPARATOR[0] == '\n') {
        /* Only the first and the last line need to go through `take`. Those between are tidy. */
        while (in->line.length > 0) take(in);
        in->line.number += moves - 1;
        for (in->start = end; in->buffer[in->start - 1] != '\n';) in->start--;
    }
    while (in->start < end) take(in);
    in->token_line = in->last_word_line = in->line.number;
}

/* If `text` comes next, with `gap` on both sides, plays the move and goes on with the loop. The
   second gap proves that the word ends there, and is left for the next move. This is a macro so
   that `memcmp` gets a constant length, which compilers turn into a few comparisons of numbers. */
#define PLAY_IF_NEXT(gap, text, move)                              \
    if (memcmp(at, gap text gap, sizeof(gap text gap) - 1) == 0) { \
        at += sizeof(gap text) - 1;                                \
        play(&now, &copy, goal_b, move);                           \
        continue;                                                  \
    }

/* Every other move is a pour, so those are tried first. */
#define PLAY_ANY_MOVE(gap)                   \
    PLAY_IF_NEXT(gap, POUR_AB_TEXT, POUR_AB) \
    PLAY_IF_NEXT(gap, POUR_BA_TEXT, POUR_BA) \
    PLAY_IF_NEXT(gap, FILL_A_TEXT, FILL_A)   \
    PLAY_IF_NEXT(gap, FILL_B_TEXT, FILL_B)   \
    PLAY_IF_NEXT(gap, EMPTY_A_TEXT, EMPTY_A) \
    PLAY_IF_NEXT(gap, EMPTY_B_TEXT, EMPTY_B)

/* Plays the usual moves that come next in the buffer. The reader must stand right after a word.
   Where answers have a count, it stops once the answer has `count` moves. */
static void play_usual_moves(struct reader *in, struct progress *progress, const struct task *task,
                             int goal_b, long count) {
    /* Local copies can stay in registers throughout the loop. */
    const struct task copy = *task;
    struct progress now = *progress;
    const unsigned char *at = in->buffer + in->start, *const end = in->buffer + in->end;
    while (FAST_PATH && end - at >= LOOKAHEAD && (!COUNTED_ANSWERS || now.moves < count)) {
        if (SEPARATOR[0] == '\n' && *at == '\r') {
            PLAY_ANY_MOVE("\r\n")
        } else {
            PLAY_ANY_MOVE(SEPARATOR)
        }
        break;
    }
    if (now.moves > progress->moves) {
        pass_moves(in, (size_t)(at - in->buffer), now.moves - progress->moves);
    }
    *progress = now;
}
