//! How each judge calls a checker and reads its verdict. docs/judges.md has the table.

use crate::check::{
    AnswerFile, Code, Examination, Failure, Role, Rules, Trail, Verdict, examine_watching,
};
use crate::text::CaseReader;
use crate::toolkit::build::Language;
use crate::toolkit::files::{is_standard_stream, open, shown};
use quick_xml::escape::escape;
use quick_xml::events::Event;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// A report holds one message, which is far shorter than this.
const LONGEST_REPORT: u64 = 4096;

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

impl Protocol {
    /// The exit status that this judge reads as `code`. A judge without that verdict gets the
    /// nearest one that is not AC.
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

    /// The arguments that this judge passes, for the message about a wrong number of arguments.
    fn usage(self) -> &'static str {
        match self {
            Protocol::Testlib => "2 to 4 files, INPUT OUTPUT [ANSWER [REPORT]]",
            Protocol::Kattis => "3 paths, INPUT ANSWER FEEDBACK_DIR",
            Protocol::Hustoj => "3 files, INPUT ANSWER OUTPUT",
            Protocol::Qduoj => "2 files, INPUT OUTPUT",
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

/// The files of one call.
#[derive(Clone, Copy, Debug)]
pub struct Call<'a> {
    protocol: Protocol,
    pub input: &'a Path,
    pub output: &'a Path,
    /// The jury's answers.
    answer: Option<&'a Path>,
    /// testlib's report file, or Kattis's feedback folder.
    feedback: Option<&'a Path>,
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

    /// Writes the files in which the judge expects the message, if the call names any. `xml` is
    /// testlib's `-appes`, and `force` lets a report replace any file.
    pub fn leave_feedback(&self, verdict: &Verdict, xml: bool, force: bool) -> io::Result<()> {
        match self.feedback {
            None => Ok(()),
            Some(folder) if self.protocol == Protocol::Kattis => write_for_kattis(folder, verdict),
            Some(path) if !force && !self.may_replace(path) => Err(io::Error::other(format!(
                "{} is no earlier report; --force replaces it",
                shown(path)
            ))),
            Some(path) if xml => fs::write(path, xml_report(verdict)),
            Some(path) => fs::write(path, verdict.to_string()),
        }
    }

    /// Whether the file at `path` may be overwritten with a report. Judges reuse one REPORT path
    /// for every test, so an earlier report may be replaced. But a slip such as `jugs-check *.c`
    /// puts one of the user's files in that position, and that file must survive.
    fn may_replace(&self, path: &Path) -> bool {
        let size =
            fs::metadata(path).ok().filter(fs::Metadata::is_file).map_or(0, |file| file.len());
        if size == 0 || size > LONGEST_REPORT {
            return size == 0;
        }
        let Ok(text) = fs::read_to_string(path) else { return false };
        // A plain report is one line without a line feed. Few other files look like that, and those
        // few are recognised by their names.
        let is_one_bare_line = text.bytes().all(|byte| matches!(byte, b' '..=b'~'));
        is_xml_report(&text) || (is_one_bare_line && !self.is_named_as_users_file(path))
    }

    /// Whether `path` is a source file, test data, or one of the files being checked.
    fn is_named_as_users_file(&self, path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default();
        let mut checked = [self.input, self.output].into_iter().chain(self.answer);
        Language::of(path).is_some()
            || ["in", "ans", "out"].iter().any(|usual| extension.eq_ignore_ascii_case(usual))
            || checked.any(|other| same_file::is_same_file(path, other).unwrap_or(false))
    }
}

/// testlib's prefix and then the message. Several judges take the verdict from that prefix.
pub fn first_line(verdict: &Verdict) -> String {
    format!("{} {verdict}", testlib_words(verdict.code()).0)
}

/// testlib's two names for a verdict: the prefix on standard error, and the outcome in XML.
fn testlib_words(code: Code) -> (&'static str, &'static str) {
    match code {
        Code::Accepted => ("ok", "accepted"),
        Code::PresentationError => ("wrong output format", "presentation-error"),
        Code::Fail => ("FAIL", "fail"),
        _ => ("wrong answer", "wrong-answer"),
    }
}

/// The judges get the whole message. The team gets only the kind of mistake, because the message
/// quotes a secret case.
fn write_for_kattis(folder: &Path, verdict: &Verdict) -> io::Result<()> {
    fs::write(folder.join("judgemessage.txt"), first_line(verdict) + "\n")?;
    let for_team = folder.join("teammessage.txt");
    match verdict.rejection() {
        Some(rejection) => fs::write(for_team, format!("{}\n", rejection.kind())),
        // A judge that uses the folder again would show the previous run's mistake.
        None if for_team.exists() => fs::remove_file(for_team),
        None => Ok(()),
    }
}

fn xml_report(verdict: &Verdict) -> String {
    let (outcome, message) = (testlib_words(verdict.code()).1, escape(verdict.to_string()));
    let declaration = r#"<?xml version="1.0" encoding="UTF-8"?>"#;
    format!("{declaration}<result outcome=\"{outcome}\">{message}</result>\n")
}

/// Whether `text` is in testlib's XML format: a declaration, and directly after it a `result`.
fn is_xml_report(text: &str) -> bool {
    let mut xml = quick_xml::Reader::from_str(text);
    matches!(xml.read_event(), Ok(Event::Decl(_)))
        && matches!(xml.read_event(), Ok(Event::Start(root)) if root.name() == quick_xml::name::QName("result"))
}
