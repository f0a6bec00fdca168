//! How each judge calls a checker and reads its verdict.

use crate::check::{Answer, Code, Examination, Failure, Role, Rules, Verdict, examine};
use crate::files::{is_standard_stream, open, shown};
use crate::text::CaseReader;
use quick_xml::escape::escape;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// A judge's way of calling a checker.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Protocol {
    /// INPUT OUTPUT [ANSWER [REPORT [-appes]]]; exits with 0 AC, 1 WA, 2 PE, 3 FAIL
    #[default]
    Testlib,
    /// INPUT ANSWER FEEDBACK_DIR < OUTPUT; exits with 42 AC, 43 WA or PE, 3 FAIL
    Kattis,
    /// INPUT ANSWER OUTPUT; exits with 0 AC, 1 WA, 2 PE, 3 FAIL
    Hustoj,
    /// INPUT OUTPUT; exits with 0 AC, 1 WA or PE, 255 FAIL
    Qduoj,
}

/// The files of one call.
#[derive(Clone, Copy, Debug)]
pub struct Call<'a> {
    protocol: Protocol,
    /// The cases.
    pub input: &'a Path,
    /// The contestant's answers.
    pub output: &'a Path,
    answer: Option<&'a Path>,
    /// testlib's report file, or Kattis's feedback folder.
    feedback: Option<&'a Path>,
}

impl Protocol {
    /// The exit status that this judge reads as `code`, or as the nearest that it knows.
    pub fn exit_status(self, code: Code) -> u8 {
        let [accepted, wrong, presentation, fail] = match self {
            Protocol::Testlib | Protocol::Hustoj => [0, 1, 2, 3],
            Protocol::Kattis => [42, 43, 43, 3],
            Protocol::Qduoj => [0, 1, 1, 255],
        };
        match code {
            Code::Accepted => accepted,
            Code::PresentationError => presentation,
            Code::Fail => fail,
            _ => wrong,
        }
    }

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

    fn usage(self) -> &'static str {
        match self {
            Protocol::Testlib => "2 to 4 files, INPUT OUTPUT [ANSWER [REPORT]]",
            Protocol::Kattis => "3 paths, INPUT ANSWER FEEDBACK_DIR",
            Protocol::Hustoj => "3 files, INPUT ANSWER OUTPUT",
            Protocol::Qduoj => "2 files, INPUT OUTPUT",
        }
    }
}

/// Kattis passes on words meant for its default checker, which mean nothing here. But to ignore
/// `shortest` would judge by other rules than the setter meant.
fn refuse_flags_without_dashes(words: &[&Path]) -> Result<(), Failure> {
    let flags = ["goal", "shortest", "exact", "lenient", "strict"];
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
            // Other protocols have a file in this place, and would have their jury's answer judged.
            (Protocol::Kattis, Some(folder)) if folder.is_file() => {
                Err(Failure::new(format!("FEEDBACK_DIR {} is a file", shown(folder))))
            }
            _ => Ok(()),
        }
    }

    /// Opens the files and judges the output.
    pub fn examine(&self, rules: Rules) -> Examination {
        let open = |role, path| open(path).map_err(|why| Failure::of(role, why));
        let opened = || -> Result<_, Failure> {
            let cases =
                CaseReader::for_edition(open(Role::Input, self.input)?, rules.edition, rules.goal);
            let output = open(Role::Output, self.output)?;
            let mut jury = self.answer.map(|path| open(Role::Answer, path)).transpose()?;
            let answer = match (&mut jury, self.protocol) {
                (None, _) => Answer::None,
                (Some(file), Protocol::Testlib) => Answer::Given(file),
                (Some(file), _) => Answer::UnlessEmpty(file),
            };
            Ok(examine(cases, output, answer, rules))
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

    /// Writes the files in which the judge expects the message. `xml` is testlib's `-appes`.
    pub fn leave_feedback(&self, verdict: &Verdict, xml: bool, force: bool) -> io::Result<()> {
        let Some(path) = self.feedback else { return Ok(()) };
        if self.protocol == Protocol::Kattis {
            fs::write(path.join("judgemessage.txt"), first_line(verdict) + "\n")?;
            // A team must not learn the secret cases.
            let hint = verdict
                .rejection()
                .map(|it| fs::write(path.join("teammessage.txt"), format!("{}\n", it.kind())));
            hint.unwrap_or(Ok(()))
        } else if !force && holds_other_text(path) {
            Err(io::Error::other(format!(
                "{} is no earlier report; --force replaces it",
                shown(path)
            )))
        } else if xml {
            let (outcome, message) = (testlib_words(verdict.code()).1, escape(verdict.to_string()));
            fs::write(
                path,
                format!(
                    "<?xml version=\"1.0\" encoding=\"UTF-8\"?><result outcome=\"{outcome}\">{message}</result>\n"
                ),
            )
        } else {
            fs::write(path, verdict.to_string())
        }
    }
}

/// Whether writing a report to `path` would destroy something other than an earlier report, as
/// after `jugs-check *.c`.
fn holds_other_text(path: &Path) -> bool {
    const LONGEST_REPORT: u64 = 4096;
    let is_report = |text: String| {
        let mut words = text.split([' ', ':']);
        let starts_so = matches!(
            [words.next(), words.next()],
            [Some("case" | "INPUT" | "OUTPUT" | "ANSWER" | "<?xml"), _]
                | [_, Some("case," | "cases,")]
        );
        starts_so && text.lines().count() == 1
    };
    let size = fs::metadata(path).ok().filter(fs::Metadata::is_file).map_or(0, |it| it.len());
    size > LONGEST_REPORT || (size > 0 && !fs::read_to_string(path).is_ok_and(is_report))
}

/// The prefix on standard error and the outcome in an XML report.
fn testlib_words(code: Code) -> (&'static str, &'static str) {
    match code {
        Code::Accepted => ("ok", "accepted"),
        Code::PresentationError => ("wrong output format", "presentation-error"),
        Code::Fail => ("FAIL", "fail"),
        _ => ("wrong answer", "wrong-answer"),
    }
}

/// testlib's prefix and the message, which is where several judges read the verdict from.
pub fn first_line(verdict: &Verdict) -> String {
    format!("{} {verdict}", testlib_words(verdict.code()).0)
}
