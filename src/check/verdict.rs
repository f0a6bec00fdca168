//! Verdicts as data.

use super::rejection::Rejection;
use crate::text::counted;
use std::fmt;

/// A verdict without its evidence. `Display` gives the abbreviation.
///
/// Codes are ordered by precedence: where several apply to one test, the greatest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Code {
    /// `AC`
    Accepted,
    /// `PE`
    PresentationError,
    /// `WA`
    WrongAnswer,
    /// `RE`
    RuntimeError,
    /// `TLE`
    TimeLimitExceeded,
    /// `OLE`
    OutputLimitExceeded,
    /// `MLE`
    MemoryLimitExceeded,
    /// `CE`
    CompileError,
    /// `FAIL`: not the contestant's fault.
    Fail,
}

impl Code {
    /// The verdict in words, such as `wrong answer`.
    pub fn name(self) -> &'static str {
        self.spellings().1
    }

    /// The index of the test that gives a submission its verdict, unless all are accepted. It is
    /// the first that fails, but PE counts only if nothing is worse. A FAIL anywhere decides,
    /// because it may hide an earlier failure.
    #[doc(hidden)]
    pub fn deciding(tests: &[Code]) -> Option<usize> {
        let first_above = |code| tests.iter().position(|&test| test > code);
        [Code::CompileError, Code::PresentationError, Code::Accepted]
            .into_iter()
            .find_map(first_above)
    }

    fn spellings(self) -> (&'static str, &'static str) {
        match self {
            Code::Accepted => ("AC", "accepted"),
            Code::PresentationError => ("PE", "presentation error"),
            Code::WrongAnswer => ("WA", "wrong answer"),
            Code::RuntimeError => ("RE", "run-time error"),
            Code::TimeLimitExceeded => ("TLE", "time limit exceeded"),
            Code::OutputLimitExceeded => ("OLE", "output limit exceeded"),
            Code::MemoryLimitExceeded => ("MLE", "memory limit exceeded"),
            Code::CompileError => ("CE", "compile error"),
            Code::Fail => ("FAIL", "judging failed"),
        }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.spellings().0)
    }
}

#[doc(hidden)]
impl serde::Serialize for Code {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// What the checker decided, and why. `Display` gives the reason as one line of ASCII.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Every case is answered rightly.
    Accepted(Summary),
    /// The instructions are right, but their layout is not.
    PresentationError(Rejection),
    /// Some case is not answered rightly.
    WrongAnswer(Rejection),
    /// The output could not be judged.
    Fail(Failure),
}

impl Verdict {
    /// Which verdict this is.
    pub fn code(&self) -> Code {
        match self {
            Verdict::Accepted(_) => Code::Accepted,
            Verdict::PresentationError(_) => Code::PresentationError,
            Verdict::WrongAnswer(_) => Code::WrongAnswer,
            Verdict::Fail(_) => Code::Fail,
        }
    }

    /// The evidence for WA or PE.
    pub fn rejection(&self) -> Option<&Rejection> {
        match self {
            Verdict::PresentationError(rejection) | Verdict::WrongAnswer(rejection) => {
                Some(rejection)
            }
            Verdict::Accepted(_) | Verdict::Fail(_) => None,
        }
    }

    /// The number, from 1, of the rejected case.
    pub fn case(&self) -> Option<u64> {
        self.rejection().map(|rejection| rejection.number)
    }

    /// The offending line of the output, from 1.
    pub fn line(&self) -> Option<u64> {
        self.rejection().map(|rejection| rejection.line)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Verdict::Accepted(summary) => {
                write!(f, "{}, {}", counted(summary.cases, "case"), counted(summary.moves, "move"))
            }
            Verdict::PresentationError(rejection) | Verdict::WrongAnswer(rejection) => {
                rejection.fmt(f)
            }
            Verdict::Fail(failure) => failure.fmt(f),
        }
    }
}

/// What an accepted output did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// How many cases it answered.
    pub cases: u64,
    /// The total number of moves, not counting `success`. In an edition that prints only lengths,
    /// this is the sum of the lengths.
    pub moves: u64,
    /// Whether jug B held C at the end of every answer. In an edition that prints only lengths:
    /// whether each length is enough to bring C into jug B.
    pub all_in_b: bool,
}

/// One of the checker's three files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The cases.
    Input,
    /// The contestant's answers.
    Output,
    /// The jury's answers.
    Answer,
}

/// Why an output could not be judged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    role: Option<Role>,
    file_name: Option<String>,
    reason: String,
}

#[doc(hidden)]
impl Failure {
    /// A failure that is no file's fault.
    pub fn new(reason: impl fmt::Display) -> Failure {
        Failure { role: None, file_name: None, reason: reason.to_string() }
    }

    /// A failure of the file that has `role`.
    pub fn of(role: Role, reason: impl fmt::Display) -> Failure {
        Failure { role: Some(role), ..Failure::new(reason) }
    }

    /// Names the file at fault.
    pub fn name_file(&mut self, name_of: impl FnOnce(Role) -> Option<String>) {
        self.file_name = self.role.and_then(name_of);
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let role = self.role.map(|role| match role {
            Role::Input => "INPUT",
            Role::Output => "OUTPUT",
            Role::Answer => "ANSWER",
        });
        let text = match (role, &self.file_name) {
            (Some(role), Some(name)) => format!("{role} {name}: {}", self.reason),
            (Some(role), None) => format!("{role}: {}", self.reason),
            (None, _) => self.reason.clone(),
        };
        text.chars().try_for_each(|character| match character {
            ' '..='~' => write!(f, "{character}"),
            _ => write!(f, "{}", character.escape_default()),
        })
    }
}
