//! The likely causes of a rejection, and their wording. `likely_cause.rs` finds them.

use crate::edition::Edition;
use crate::simulator::Move;

/// Who reads a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// An online judge, which takes only ASCII.
    Judge,
    /// Whoever typed the command. Text of any script is quoted as it is.
    User,
    /// The author of a graded program, who cannot change our flags and is not told of them.
    Student,
}

/// What probably went wrong in the program. A variant that names a move holds the edition, which
/// says how to spell it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    #[error("C is in the other jug")]
    OtherJug,
    #[error("C was held after move {number} (line {line}) and then lost")]
    HeldAndLost { number: u64, line: u64 },
    #[error("success is missing after line {0}")]
    MissingSuccess(u64),
    #[error("success is doubled")]
    DoubledSuccess,
    #[error("success is doubled, or this answer has no moves")]
    BareSuccess,
    #[error("the output is empty")]
    EmptyOutput,
    #[error(
        "only the first case is answered; start each case afresh, and read cases until the input ends"
    )]
    OneCaseOnly,
    #[error("there are more answers than cases; check the test for the end of the input")]
    ExtraAnswer,
    #[error("did you mean \"{}\"?", .0.join("\" or \""))]
    NearInstruction(Vec<&'static str>),
    #[error("it holds {0}")]
    Character(&'static str),
    #[error("the input was echoed, or the files are swapped")]
    EchoedInput,
    #[error("it looks like a prompt or a heading before the {0}; print only the answers")]
    Prompt(&'static str),
    #[error("it looks like a label for the case; print only the answers")]
    CaseLabel,
    #[error("it looks like a trace line, with the levels in the jugs; print only the answers")]
    TraceLine,
    #[error("{} changes nothing{}", place(*.edition, *.step, *.number, *.line), remedy(*.edition, *.repair))]
    IdleMove { step: Move, number: u64, line: u64, repair: Option<Repair>, edition: Edition },
    #[error("{} wipes out a measured amount{}", place(*.edition, *.step, *.number, *.line), remedy(*.edition, *.repair))]
    WastefulMove { step: Move, number: u64, line: u64, repair: Option<Repair>, edition: Edition },
    #[error("one more move, {}, would reach it", quoted(*.1, *.0))]
    OneMoveShort(Move, Edition),
    #[error("the goal is already met after move {number} (line {line})")]
    GoesOn { number: u64, line: u64 },
    #[error("starting with {} is shorter", quoted(*.1, *.0))]
    OtherDirection(Move, Edition),
    #[error("this case has two shortest answers, which --tie-free data avoids")]
    Tie,
    #[error("case {0} has two shortest answers, and gets a second one; print only one")]
    SecondAnswer(u64),
    #[error("the count is missing before the moves")]
    MissingCount,
    #[error("this answer starts on the line of the one before it")]
    StartsOnSharedLine,
    #[error("the output is in the format of {}; try --edition {}", .0.definition().title, .0)]
    OtherEdition(Edition),
}

/// A one-move change, at or just before a needless move, that makes a wrong answer measure C.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repair {
    /// Make this move in place of the needless one.
    Replace(Move),
    /// Make this move before the needless one.
    Insert(Move),
    /// Make this move in place of the one before the needless one.
    ReplacePrevious(Move),
    /// Leave the needless move out.
    Remove,
}

fn quoted(edition: Edition, step: Move) -> String {
    format!("\"{}\"", edition.definition().answer.name_of(step))
}

/// Names a move for a message: by its line or, where a whole answer is on one line, by its number.
fn place(edition: Edition, step: Move, number: u64, line: u64) -> String {
    match edition.definition().answer.separator {
        '\n' => format!("{} on line {line}", quoted(edition, step)),
        _ => format!("move {number}, {},", quoted(edition, step)),
    }
}

fn remedy(edition: Edition, repair: Option<Repair>) -> String {
    let change = match repair {
        None => return String::new(),
        Some(Repair::Remove) => "without it".to_owned(),
        Some(Repair::Replace(step)) => format!("with {} in its place", quoted(edition, step)),
        Some(Repair::Insert(step)) => format!("with {} before it", quoted(edition, step)),
        Some(Repair::ReplacePrevious(step)) => {
            format!("with {} in place of the move before it", quoted(edition, step))
        }
    };
    format!(", and {change} the moves would measure C")
}

impl Cause {
    /// The same text as `Display`, except that a student is not told of our flags.
    pub fn describe(&self, audience: Audience) -> String {
        match (self, audience) {
            (Cause::Tie, Audience::Student) => {
                "this case has two shortest answers, and only one of them is expected".to_owned()
            }
            (Cause::EchoedInput, Audience::Student) => {
                "the input was echoed; print only the answers".to_owned()
            }
            (Cause::OtherEdition(edition), Audience::Student) => {
                let title = edition.definition().title;
                format!("the output is in the format of {title}, another version of this problem")
            }
            _ => self.to_string(),
        }
    }

    /// A short label for this cause, if it names the mistake better than the broken rule does.
    pub(super) fn kind(&self) -> Option<&'static str> {
        Some(match self {
            Cause::OtherJug => "C is in the other jug",
            Cause::HeldAndLost { .. } => "C was held and then lost",
            Cause::MissingSuccess(_) => "success is missing",
            Cause::DoubledSuccess => "success is doubled",
            Cause::BareSuccess => "success is doubled, or an answer has no moves",
            Cause::EmptyOutput => "no output",
            Cause::OneCaseOnly => "only the first case is answered",
            Cause::NearInstruction(_) => "a misspelt instruction",
            Cause::Character(_) => "an invisible or look-alike character",
            Cause::EchoedInput => "the input was echoed",
            Cause::Prompt(_) => "a prompt or a heading",
            Cause::CaseLabel => "a label for each case",
            Cause::TraceLine => "a trace line",
            Cause::SecondAnswer(_) => "two answers to one case",
            Cause::MissingCount => "the count is missing",
            Cause::OtherEdition(_) => "the format of another edition",
            _ => return None,
        })
    }
}
