//! The files that a judge names when it calls the checker.

use super::Protocol;
use crate::check::{
    AnswerFile, Examination, Failure, Role, Rules, Trail, Verdict, examine_watching,
};
use crate::text::CaseReader;
use crate::toolkit::files::{is_standard_stream, open, shown};
use std::path::{Path, PathBuf};

/// The files of one call.
#[derive(Clone, Copy, Debug)]
pub struct Call<'a> {
    pub(super) protocol: Protocol,
    /// The cases.
    pub input: &'a Path,
    /// The contestant's answers.
    pub output: &'a Path,
    /// The jury's answers.
    pub(super) answer: Option<&'a Path>,
    /// testlib's report file, or Kattis's feedback folder.
    pub(super) feedback: Option<&'a Path>,
}

impl Protocol {
    /// Gives each argument its role.
    pub fn call(self, arguments: &[PathBuf]) -> Result<Call<'_>, Failure> {
        let paths: Vec<_> = arguments.iter().map(PathBuf::as_path).collect();
        let (input, output, answer, feedback) = match (self, &paths[..]) {
            (Protocol::Testlib, &[input, output, ref rest @ ..]) if rest.len() <= 2 => {
                (input, output, rest.first().copied(), rest.get(1).copied())
            }
            (Protocol::Kattis, &[input, answer, folder, ref words @ ..]) => {
                refuse_flags_without_dashes(words)?;
                (input, Path::new("-"), Some(answer), Some(folder))
            }
            (Protocol::Hustoj, &[input, answer, output]) => (input, output, Some(answer), None),
            (Protocol::Qduoj, &[input, output]) => (input, output, None, None),
            _ => {
                let (usage, count) = (self.usage(), paths.len());
                return Err(Failure::new(format!("expected {usage}, but got {count}; see --help")));
            }
        };
        let call = Call { protocol: self, input, output, answer, feedback };
        call.check_paths().map(|()| call)
    }
}

/// Kattis passes a problem's validator flags on as plain words. Most are meant for its default
/// checker and are ignored here. The name of one of our own flags is refused instead, because
/// ignoring it would judge by other rules than the setter meant.
fn refuse_flags_without_dashes(words: &[&Path]) -> Result<(), Failure> {
    let flags = ["edition", "goal", "shortest", "exact", "lenient", "strict"];
    match flags.into_iter().find(|flag| words.contains(&Path::new(flag))) {
        Some(flag) => Err(Failure::new(format!("write the argument {flag} as --{flag}"))),
        None => Ok(()),
    }
}

impl Call<'_> {
    fn check_paths(&self) -> Result<(), Failure> {
        let read = [Some(self.input), Some(self.output), self.answer].into_iter().flatten();
        if read.filter(|path| is_standard_stream(path)).count() > 1 {
            return Err(Failure::new("only one file can be standard input"));
        }
        match (self.protocol, self.feedback) {
            // A file in third place means that the judge follows another protocol. Going on would
            // judge the wrong stream.
            (Protocol::Kattis, Some(folder)) if folder.is_file() => {
                Err(Failure::new(format!("FEEDBACK_DIR {} is a file", shown(folder))))
            }
            _ => Ok(()),
        }
    }

    /// Opens the files and judges the output. `watch` is shown each right answer.
    pub fn examine(&self, rules: Rules, watch: &mut dyn FnMut(&Trail)) -> Examination {
        let open = |role, path| open(path).map_err(|why| Failure::of(role, why));
        let mut opened = || -> Result<_, Failure> {
            let cases =
                CaseReader::for_edition(open(Role::Input, self.input)?, rules.edition, rules.goal);
            let output = open(Role::Output, self.output)?;
            let mut jury = self.answer.map(|path| open(Role::Answer, path)).transpose()?;
            let answer = match (&mut jury, self.protocol) {
                (None, _) => AnswerFile::None,
                // Under testlib an empty ANSWER is FAIL, because it may really be an empty
                // submission that was passed in the wrong place.
                (Some(file), Protocol::Testlib) => AnswerFile::Given(file),
                (Some(file), _) => AnswerFile::UnlessEmpty(file),
            };
            Ok(examine_watching(cases, output, answer, rules, watch))
        };
        let mut examination = opened().unwrap_or_else(Examination::from);
        if let Verdict::Fail(failure) = &mut examination.verdict {
            failure.name_file(|role| match role {
                Role::Input => Some(shown(self.input)),
                Role::Output => Some(shown(self.output)),
                Role::Answer => self.answer.map(shown),
            });
        }
        examination
    }
}
