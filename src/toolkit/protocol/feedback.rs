//! A verdict in the words and the files from which judges read it.

use super::{Call, Protocol};
use crate::check::{Code, Verdict};
use crate::toolkit::build::Language;
use crate::toolkit::files::shown;
use quick_xml::escape::escape;
use quick_xml::events::Event;
use std::path::Path;
use std::{fs, io};

/// A report holds one message, which is far shorter than this.
const LONGEST_REPORT: u64 = 4096;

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

impl Call<'_> {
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

    /// Whether the file at `path` may be overwritten with a report. Judges use one REPORT for every
    /// test, so an earlier report may be. But a slip such as `jugs-check *.c` puts one of the
    /// user's files in that position, and that file must survive.
    fn may_replace(&self, path: &Path) -> bool {
        let size = fs::metadata(path).ok().filter(fs::Metadata::is_file).map_or(0, |it| it.len());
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
            || ["in", "ans", "out"].iter().any(|it| extension.eq_ignore_ascii_case(it))
            || checked.any(|other| same_file::is_same_file(path, other).unwrap_or(false))
    }
}

/// The judges get the whole message. The team gets only the kind of mistake, because the message
/// quotes a secret case.
fn write_for_kattis(folder: &Path, verdict: &Verdict) -> io::Result<()> {
    fs::write(folder.join("judgemessage.txt"), first_line(verdict) + "\n")?;
    let Some(rejection) = verdict.rejection() else { return Ok(()) };
    fs::write(folder.join("teammessage.txt"), format!("{}\n", rejection.kind()))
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
