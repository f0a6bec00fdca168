//! The fast path of [`InstructionReader`](super::InstructionReader): guessing the next lines.
//!
//! Parsing words byte by byte is slow, and confirming a guess takes one comparison of memory. Two
//! things make good guesses possible:
//!
//! - A program spells an instruction in the same way every time. So each line that the parser has
//!   understood is remembered as it was written, with any CR or trailing space.
//! - Nearly every answer pours in one direction throughout. It is a series of *rounds*: fill the
//!   source if it is dry and otherwise empty the target, and then pour. The water in the jugs
//!   decides every round to come, so their text can be predicted.
//!
//! A wrong guess costs only time: the parser then reads those lines as it would have anyway.

use super::padded::PaddedText;
use crate::simulator::{Case, Direction, Move, State};

/// How many rounds are predicted and compared at once, while the answer goes on that long.
const ROUNDS_AT_ONCE: usize = 8;

/// Some consecutive rounds as a number: a leading 1, and then a bit for each round, which is 1 if
/// the round fills the source.
type Pattern = usize;
const PATTERNS: usize = 2 << ROUNDS_AT_ONCE;

/// Moves that went on pouring as predicted, each on a line of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Predicted {
    direction: Direction,
    /// The water in both jugs before the first of these moves.
    total_before: u32,
    /// How many moves there are.
    pub moves: u64,
    /// The levels after the last move.
    pub end: State,
}

impl Predicted {
    pub fn iter(self, case: Case) -> impl Iterator<Item = Move> {
        self.direction.walk(case, self.total_before).take(self.moves as usize)
    }
}

pub(super) struct Predictor {
    /// How the program last wrote each instruction: the moves in the order of [`Move::ALL`], and
    /// then the terminator.
    lines: [PaddedText; 7],
    /// For each direction, the text of each pattern. Each table and each text stays empty until it
    /// is first needed.
    texts: [Vec<Vec<u8>>; 2],
}

impl Predictor {
    /// Starts by expecting the clean spelling of each instruction.
    pub fn new(instructions: [&str; 7]) -> Predictor {
        let line = |text: &str| PaddedText::new(text.as_bytes(), b"\n");
        let lines = instructions.map(|text| line(text).expect("instructions are short"));
        Predictor { lines, texts: Default::default() }
    }

    /// Notes that a line with just this `text` turned out to be the instruction with this `index`.
    pub fn learn(&mut self, index: usize, text: &[u8]) {
        if let Some(line) = PaddedText::new(text, b"\n")
            && line != self.lines[index]
        {
            self.lines[index] = line;
            self.texts.iter_mut().flatten().for_each(Vec::clear);
        }
    }

    /// If `unread` starts with a known line: the index of its instruction, and its length.
    #[inline(always)]
    pub fn known_line(&self, unread: &[u8]) -> Option<(usize, usize)> {
        let window = unread.first_chunk()?;
        let index = self.lines.iter().position(|line| line.starts(window))?;
        Some((index, self.lines[index].len.into()))
    }

    /// After a pour that left `state`, finds how far `unread` goes on pouring the same way. Returns
    /// those moves, and how many bytes they take.
    #[inline]
    pub fn pouring(
        &mut self,
        unread: &[u8],
        direction: Direction,
        case: Case,
        state: State,
    ) -> (Predicted, usize) {
        let (mut rest, mut total) = (unread, state.total());
        let rounds = self.confirm::<ROUNDS_AT_ONCE>(&mut rest, &mut total, direction, case)
            + self.confirm::<1>(&mut rest, &mut total, direction, case);
        let end = direction.levels(case, total);
        let predicted =
            Predicted { direction, total_before: state.total(), moves: 2 * rounds, end };
        (predicted, unread.len() - rest.len())
    }

    /// Moves `rest` and `total` past groups of `ROUNDS` rounds, for as long as each group is as
    /// predicted. Returns the number of rounds.
    #[inline(always)]
    fn confirm<const ROUNDS: usize>(
        &mut self,
        rest: &mut &[u8],
        total: &mut u32,
        direction: Direction,
        case: Case,
    ) -> u64 {
        let texts = &mut self.texts[direction as usize];
        texts.resize(PATTERNS, Vec::new());
        let (source, target) = direction.orient(case.a, case.b);
        let mut rounds = 0;
        loop {
            let (mut pattern, mut next_total) = (1, *total);
            for _ in 0..ROUNDS {
                let fills;
                (fills, next_total) = Direction::next_round(source, target, next_total);
                pattern = 2 * pattern + Pattern::from(fills);
            }
            if texts[pattern].is_empty() {
                spell(pattern, direction, &self.lines, &mut texts[pattern]);
            }
            let Some(after) = rest.strip_prefix(&texts[pattern][..]) else { return rounds };
            (*rest, *total, rounds) = (after, next_total, rounds + ROUNDS as u64);
        }
    }
}

/// Appends two lines to `text` for each round in `pattern`: a fill or an empty, and then a pour.
#[cold]
fn spell(pattern: Pattern, direction: Direction, lines: &[PaddedText; 7], text: &mut Vec<u8>) {
    let [fill, empty, pour] = direction.moves().map(|step| lines[step as usize].text());
    for bit in (0..pattern.ilog2()).rev() {
        text.extend_from_slice(if pattern >> bit & 1 == 1 { fill } else { empty });
        text.extend_from_slice(pour);
    }
}
