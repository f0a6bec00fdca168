//! What some wrong text was probably meant to be: an instruction, or a file of another edition.

use super::decoding::decoded;
use super::is_space;
use crate::edition::{AnswerFormat, Edition, Framing, InputFormat};
use std::io::{self, Read};

/// The instructions of `format` that `text` is most like, if it is like any.
pub fn nearest_instructions(text: &str, format: &AnswerFormat) -> Vec<&'static str> {
    const LEAST_LIKENESS: f64 = 0.55;
    let text = text.to_lowercase();
    let likeness =
        |phrase: &str| strsim::normalized_damerau_levenshtein(&text, &phrase.to_lowercase());
    // Instructions that are numbers are left out, because a wrong number is not a misspelling.
    let phrases = || format.instructions().filter(|phrase| phrase.contains(char::is_alphabetic));
    let best = phrases().map(likeness).fold(LEAST_LIKENESS, f64::max);
    phrases().filter(|phrase| likeness(phrase) == best).collect()
}

/// The editions whose case files start with rows of `row_lengths` numbers. Empty if `expected` is
/// such an edition. Of editions that share a format, only the first is listed.
pub fn editions_of_input(row_lengths: &[usize], expected: Edition) -> Vec<Edition> {
    let fits = |input: InputFormat| match *row_lengths {
        [1, second] => input.counted && second == input.numbers_per_line(),
        [3] => !input.counted,
        [3, 3] => !input.counted && !input.one_case,
        _ => false,
    };
    let format = |edition: &Edition| edition.definition().input;
    if fits(format(&expected)) {
        return Vec::new();
    }
    let mut editions: Vec<_> =
        Edition::ALL.iter().copied().filter(|edition| fits(format(edition))).collect();
    editions.dedup_by_key(|edition| format(edition));
    editions
}

/// Passes an output through and keeps its first bytes, to tell later which edition it is in.
pub struct OutputStart<R> {
    source: R,
    start: Vec<u8>,
}

impl<R: Read> OutputStart<R> {
    const BYTES: usize = 4096;

    pub fn new(source: R) -> Self {
        OutputStart { source, start: Vec::new() }
    }

    /// The edition whose format the output matches, as answers to `cases` cases. `None` if it
    /// matches the format of `expected`. This first reads on until it has `BYTES` bytes or the end.
    pub fn other_edition(mut self, cases: u64, expected: Edition) -> Option<Edition> {
        let missing = (Self::BYTES - self.start.len()) as u64;
        self.source.take(missing).read_to_end(&mut self.start).ok()?;
        edition_of_output(&self.start, self.start.len() == Self::BYTES, cases, expected)
    }
}

impl<R: Read> Read for OutputStart<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.source.read(buffer)?;
        self.start.extend_from_slice(&buffer[..len.min(Self::BYTES - self.start.len())]);
        Ok(len)
    }
}

/// `start` is the whole output or, if `is_cut`, its first bytes.
fn edition_of_output(start: &[u8], is_cut: bool, cases: u64, expected: Edition) -> Option<Edition> {
    let mut text = Vec::new();
    decoded(start).read_to_end(&mut text).ok()?;
    let mut words: Vec<_> = text.split(|&byte| is_space(byte)).collect();
    if is_cut {
        // The cut may have gone through the last word.
        words.pop();
    }
    words.retain(|word| !word.is_empty());
    let fits = |edition: &Edition| {
        let answers = answers_in(&words, &edition.definition().answer);
        answers.is_some_and(|(whole, is_unfinished)| match is_cut {
            true => whole + u64::from(is_unfinished) <= cases,
            false => whole == cases && !is_unfinished,
        })
    };
    // A program may just use the wrong word for "impossible", so that word alone proves no edition.
    let says_impossible = |word: &[u8]| {
        Edition::ALL.iter().any(|edition| edition.definition().answer.says_impossible(word))
    };
    let has_such_a_word = expected.definition().answer.impossible.is_some();
    let is_no_evidence = |word: &&[u8]| has_such_a_word && says_impossible(word);
    if words.iter().all(is_no_evidence) || fits(&expected) {
        return None;
    }
    // A program for another edition may be wrong as well, or stop after one case. The spelling of
    // its moves still shows the edition, unless the moves are numbers.
    let own_words = |edition: &Edition| {
        let format = &edition.definition().answer;
        let is_own = |word: &[u8]| word[0].is_ascii_alphabetic() && is_word_of(format, word);
        words.iter().filter(|word| is_own(word) && !is_no_evidence(word)).count()
    };
    let is_mostly_in =
        |edition: &Edition| own_words(&expected) == 0 && 2 * own_words(edition) >= words.len();
    let editions = || Edition::ALL.iter().copied();
    editions().find(fits).or_else(|| editions().find(is_mostly_in))
}

fn is_word_of(format: &AnswerFormat, word: &[u8]) -> bool {
    let mut vocabulary = format.instructions().flat_map(|phrase| phrase.split(' '));
    vocabulary.any(|known| word.eq_ignore_ascii_case(known.as_bytes()))
}

/// If `words` are answers in `format`, right or wrong: how many are whole, and whether an
/// unfinished one follows them.
fn answers_in(words: &[&[u8]], format: &AnswerFormat) -> Option<(u64, bool)> {
    let is = |word: &[u8], other: &str| word.eq_ignore_ascii_case(other.as_bytes());
    if let Framing::Terminator(terminator) = format.framing {
        let known = words.iter().all(|word| is_word_of(format, word));
        let whole = words.iter().filter(|word| is(word, terminator)).count() as u64;
        return known.then_some((whole, words.last().is_some_and(|last| !is(last, terminator))));
    }
    let (mut answers, mut moves_to_come) = (0, 0);
    for word in words {
        if moves_to_come > 0 {
            format.move_in(word)?;
            moves_to_come -= 1;
        } else {
            let count = if format.says_impossible(word) { 0 } else { format.count_in(word)? };
            moves_to_come = if format.moves.is_some() { count } else { 0 };
        }
        answers += u64::from(moves_to_come == 0);
    }
    Some((answers, moves_to_come > 0))
}
