//! The ways to break strict layout, and how to detect them in answers that end with a terminator.

use super::Excerpt;

/// A line that breaks the strict layout, although its words are right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LayoutFault {
    pub untidiness: Untidiness,
    /// The line's text or, if the line holds many moves, only the words around the fault.
    pub text: Excerpt,
}

/// One way to break the strict layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Untidiness {
    LoneCr,
    BlankLine,
    LeadingSpace,
    TrailingSpace,
    LetterCase,
    Spacing,
    LongSpace,
    SplitInstruction,
    SplitAnswer,
    SharedLine,
    MissingLineBreak,
}

impl Untidiness {
    pub fn describe(self) -> &'static str {
        self.wording().0
    }

    /// What the program should do instead.
    pub fn remedy(self) -> &'static str {
        self.wording().1
    }

    fn wording(self) -> (&'static str, &'static str) {
        use Untidiness::*;
        match self {
            LoneCr => ("a CR without LF", "end each line with a line feed"),
            BlankLine => ("a blank line", "print no blank lines, not even between answers"),
            LeadingSpace => ("leading white space", "print no space at the start of a line"),
            TrailingSpace => ("trailing white space", "print no space at the end of a line"),
            LetterCase => ("wrong letter case", "use capitals just as the statement does"),
            Spacing => ("not a single space between words", "print one space between words"),
            LongSpace => ("a long run of white space", "print one space between words"),
            SplitInstruction => ("an instruction split over lines", "print it on one line"),
            SplitAnswer => ("an answer split over lines", "print each answer on one line"),
            SharedLine => ("several instructions on one line", "end the line after each one"),
            MissingLineBreak => ("a missing line break", "end the line between these two"),
        }
    }
}

/// Watches the lines of an output go by, and remembers the first that is not exactly one
/// instruction. Empty lines at the very end are allowed.
pub(super) struct LineWatcher {
    instructions: [&'static str; 7],
    /// An empty line becomes a fault only once something follows it.
    first_empty_line: Option<u64>,
    first_untidy_line: Option<(u64, Excerpt)>,
}

impl LineWatcher {
    pub fn new(instructions: [&'static str; 7]) -> LineWatcher {
        LineWatcher { instructions, first_empty_line: None, first_untidy_line: None }
    }

    /// Notes a line that has been read to its end, which is a line feed or the end of the file.
    pub fn line_ended(&mut self, line: u64, text: &Excerpt, by_line_feed: bool) {
        if self.first_untidy_line.as_ref().is_some_and(|(first, _)| *first < line) {
            return;
        }
        let content = match text.bytes().strip_suffix(b"\r") {
            Some(content) if by_line_feed => content,
            _ => text.bytes(),
        };
        if content.is_empty() {
            self.first_empty_line.get_or_insert(line);
        } else if let Some(empty_line) = self.first_empty_line {
            self.first_untidy_line = Some((empty_line, Excerpt::default()));
        } else if !self.instructions.iter().any(|known| known.as_bytes() == content) {
            let text = if by_line_feed { text.without_final_cr() } else { text.clone() };
            self.first_untidy_line = Some((line, text));
        }
    }

    /// Notes that a second instruction follows on `line`. This cannot wait for the end of the line:
    /// if the first instruction is `success`, the fault would by then be blamed on a later case.
    /// `line_ended` fills in the line's text afterwards.
    pub fn line_shared(&mut self, line: u64) {
        let first = self.first_empty_line.unwrap_or(line);
        self.first_untidy_line.get_or_insert((first, Excerpt::default()));
    }

    pub fn first_untidy_line(&self) -> Option<(u64, &Excerpt)> {
        self.first_untidy_line.as_ref().map(|(line, text)| (*line, text))
    }

    /// The first untidy line, and what is wrong with it.
    pub fn fault(&self) -> Option<(u64, LayoutFault)> {
        let (line, text) = self.first_untidy_line()?;
        Some((line, LayoutFault { untidiness: self.untidiness_of(text), text: text.clone() }))
    }

    fn untidiness_of(&self, line: &Excerpt) -> Untidiness {
        let text = line.bytes();
        let blank = |byte: &u8| matches!(byte, b' ' | b'\t');
        let words: Vec<_> = text.split(blank).filter(|word| !word.is_empty()).collect();
        let phrase = words.join(&b' ').to_ascii_lowercase();
        let instructions = self.instructions.map(|known| known.as_bytes().to_ascii_lowercase());
        if text.contains(&b'\r') {
            Untidiness::LoneCr
        } else if words.is_empty() && !line.is_cut() {
            Untidiness::BlankLine
        } else if text.first().is_some_and(blank) {
            Untidiness::LeadingSpace
        } else if instructions.contains(&phrase) {
            if text.last().is_some_and(blank) {
                Untidiness::TrailingSpace
            } else if text.eq_ignore_ascii_case(&phrase) {
                Untidiness::LetterCase
            } else {
                Untidiness::Spacing
            }
        } else if instructions.iter().any(|known| known.starts_with(&phrase)) {
            // The rest of the instruction is on a later line, or beyond the end of the excerpt.
            if line.is_cut() { Untidiness::LongSpace } else { Untidiness::SplitInstruction }
        } else {
            Untidiness::SharedLine
        }
    }
}
