//! What an experiment starts from, and what it finds.

use crate::check::Code;
use crate::edition::Edition;
use crate::simulator::{Case, Move};
use crate::toolkit::attempt::{FailingInput, InputEnd, Runner};
use crate::toolkit::build::{Array, BuildError, Program, SourceLine, Variant};
use crate::toolkit::problem::Problem;
use crate::toolkit::process::Accesses;
use std::cell::OnceCell;

/// What an experiment has shown. Its texts are untrusted, and must be escaped before display.
#[derive(Clone, Debug)]
pub struct Diagnosis {
    pub kind: Kind,
    /// One line.
    pub message: String,
    /// The message reworded for a student, where `message` names a command-line flag.
    pub for_student: Option<String>,
    /// The line of the user's code that the diagnosis is about.
    pub source_line: Option<SourceLine>,
    /// The moves that the program gets wrong, which a replay marks.
    pub blamed_moves: Vec<Move>,
    /// The array that the program overruns.
    pub array: Option<Array>,
    /// The largest size that passes: a capacity, an answer's moves or bytes, or a number of cases.
    pub threshold: Option<u64>,
    /// The end of the input that the program expects, if that is not the usual one.
    pub input_end: Option<InputEnd>,
    /// The edition with another format whose sample the program answers rightly.
    pub written_for: Option<Edition>,
    /// Whether passing cases show this fault too. If so, it is listed after the other diagnoses.
    pub may_be_harmless: bool,
}

/// The kinds of diagnosis, which docs/diagnoses.md describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Kind {
    Dialect,
    ReadsAFile,
    ReadsNoInput,
    EndOfInput,
    OtherRules,
    OtherEdition,
    WrongMove,
    WrongCount,
    MemoryError,
    Recursion,
    Exception,
    EndlessOutput,
    Threshold,
    History,
    SecondFault,
}

impl Kind {
    /// The kind's name in JSON and CSV, and a short phrase that is true of every program with this
    /// kind of diagnosis.
    pub fn name_and_meaning(self) -> (&'static str, &'static str) {
        match self {
            Kind::Dialect => ("dialect", "another version of the language"),
            Kind::ReadsAFile => ("reads-a-file", "uses a file of its own"),
            Kind::ReadsNoInput => ("reads-no-input", "reads no input"),
            Kind::EndOfInput => ("end-of-input", "misses the end of the input"),
            Kind::OtherRules => ("other-rules", "passes under other rules"),
            Kind::OtherEdition => ("other-edition", "solves another edition"),
            Kind::WrongMove => ("wrong-move", "one move works wrongly"),
            Kind::WrongCount => ("wrong-count", "miscounts in a regular way"),
            Kind::MemoryError => ("memory-error", "memory error or undefined behaviour"),
            Kind::Recursion => ("recursion", "recursion too deep"),
            Kind::Exception => ("exception", "uncaught exception"),
            Kind::EndlessOutput => ("endless-output", "repeats moves for ever"),
            Kind::Threshold => ("threshold", "fails from some size on"),
            Kind::History => ("history", "passes each case only alone"),
            Kind::SecondFault => ("second-fault", "has a second fault"),
        }
    }

    /// Whether a message of this kind may repeat text that the program chose while it ran. A
    /// program could leak a secret test that way.
    pub fn may_quote_the_program(self) -> bool {
        match self {
            Kind::Dialect
            | Kind::ReadsAFile
            | Kind::MemoryError
            | Kind::Recursion
            | Kind::Exception
            | Kind::EndlessOutput => true,
            Kind::ReadsNoInput
            | Kind::EndOfInput
            | Kind::OtherRules
            | Kind::OtherEdition
            | Kind::WrongMove
            | Kind::WrongCount
            | Kind::Threshold
            | Kind::History
            | Kind::SecondFault => false,
        }
    }
}

impl Diagnosis {
    pub fn new(kind: Kind, message: impl Into<String>) -> Diagnosis {
        Diagnosis {
            kind,
            message: message.into(),
            for_student: None,
            source_line: None,
            blamed_moves: Vec::new(),
            array: None,
            threshold: None,
            input_end: None,
            written_for: None,
            may_be_harmless: false,
        }
    }

    #[must_use]
    pub fn at(self, source_line: Option<SourceLine>) -> Diagnosis {
        Diagnosis { source_line, ..self }
    }

    /// The message for someone who cannot pass flags to the judge.
    pub fn student_message(&self) -> &str {
        self.for_student.as_ref().unwrap_or(&self.message)
    }

    /// Whether both diagnoses blame the same line in the same way or, without a line, say the same.
    pub fn is_same_fault(&self, other: &Diagnosis) -> bool {
        self.kind == other.kind
            && self.source_line == other.source_line
            && (self.source_line.is_some() || self.message == other.message)
    }

    /// Begins the message with the `condition` under which the experiment was made.
    pub(super) fn qualify(&mut self, condition: &str) {
        for message in std::iter::once(&mut self.message).chain(&mut self.for_student) {
            *message = format!("{condition}, {message}");
        }
    }
}

/// What is known of a failure before the experiments.
#[derive(Clone, Copy)]
pub(super) struct Evidence<'a> {
    /// The tests that the program must pass.
    pub tests: &'a [&'a [Case]],
    /// The input that fails. It has been cut down to one case if some case fails alone.
    pub failing: &'a FailingInput,
    /// Whether the input has several cases, each of which passes in a run of its own.
    pub each_passes_alone: bool,
    /// The files that the program tried to use.
    pub accesses: &'a Accesses,
    /// The build with the sanitizers, once an experiment has asked for it.
    pub sanitized: &'a OnceCell<Result<Program, BuildError>>,
}

impl<'a> Evidence<'a> {
    /// The verdict that is to be explained.
    pub fn code(&self) -> Code {
        self.failing.attempt.code()
    }

    /// The case that fails alone, if one does.
    pub fn case(&self) -> Option<Case> {
        match self.failing.cases[..] {
            [case] => Some(case),
            _ => None,
        }
    }

    /// The failing input and then every test. The failing input goes first, as it rules out most
    /// hypotheses in one run.
    pub fn all_inputs(&self) -> impl Iterator<Item = Vec<Case>> + Send + use<'a> {
        let tests = self.tests.iter().map(|test| test.to_vec());
        std::iter::once(self.failing.cases.clone()).chain(tests)
    }
}

/// `runner` with the program as built with the sanitizers, if its language has them. The result of
/// the build is kept in `built`.
pub(super) fn with_sanitizers<'a>(
    runner: Runner<'a>,
    built: &'a OnceCell<Result<Program, BuildError>>,
) -> Option<Runner<'a>> {
    let candidate =
        runner.program.candidate().filter(|candidate| candidate.language.has_sanitizers())?;
    let build = || runner.setup.builder.build(candidate, Variant::Sanitized, runner.setup.cancel);
    Some(Runner { program: built.get_or_init(build).as_ref().ok()?, ..runner })
}

/// Two small cases with nothing special about them, or one if the edition allows only one in a run.
/// With a single case, a doubled `success` would look like an extra answer at the end.
pub(super) fn ordinary_cases(problem: &Problem) -> Vec<Case> {
    let count = problem.most_cases_in_a_run().map_or(2, |most| most.min(2));
    let usual = [Case { a: 3, b: 5, c: 4 }, Case { a: 5, b: 7, c: 3 }];
    let valid = usual.into_iter().filter(|&case| problem.domain.contains(case));
    valid.chain(problem.domain.smallest_first()).take(count).collect()
}
