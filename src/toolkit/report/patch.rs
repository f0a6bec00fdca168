//! A fix in words: its patch, its edits and any doubt about it.

use super::escape;
use super::explanation::QuotedLine;
use crate::toolkit::build::SourceLine;
use crate::toolkit::fix::{Doubt, Fix, LineEdit};
use itertools::Itertools;
use serde::Serialize;
use std::ops::Range;

/// A fix as it is shown. The names of the fields are JSON keys.
#[derive(Clone, Debug, Default, Serialize)]
pub struct FixReport {
    /// The unified diff. It is the source's own text, and so is not safe to print.
    pub patch: Option<String>,
    /// False if the diff has bytes that are not UTF-8, for which `patch` has U+FFFD.
    pub patch_is_exact: Option<bool>,
    pub edits: Vec<EditReport>,
    /// Why the fix might merely disable the faulty code instead of repairing it.
    pub doubt: Option<String>,
}

/// One change. `old` and `new` are not safe to print.
#[derive(Clone, Debug, Serialize)]
pub struct EditReport {
    #[serde(flatten)]
    pub line: QuotedLine,
    old: String,
    new: String,
    /// Where `old` is in the text of `line`, unless it goes past the end of that text.
    #[serde(skip)]
    pub part: Option<Range<usize>>,
}

impl FixReport {
    /// The paths in the patch start with `folder`.
    pub fn new(fix: &Fix, folder: &str) -> FixReport {
        let diff = fix.patch.unified(folder);
        let report = |LineEdit { line, before, old, new }: &LineEdit| {
            let shown = |text| QuotedLine::new(Some(&SourceLine { text, ..line.clone() })).text;
            let (to_end, part) = (shown(format!("{before}{old}").into()), escape::line(old));
            let line = QuotedLine::new(Some(line));
            let is_shown =
                !old.is_empty() && line.text.starts_with(&to_end) && to_end.ends_with(&part);
            let part = is_shown.then(|| to_end.len() - part.len()..to_end.len());
            EditReport { line, old: old.clone(), new: new.clone(), part }
        };
        FixReport {
            patch: Some(String::from_utf8_lossy(&diff).into()),
            patch_is_exact: Some(str::from_utf8(&diff).is_ok()),
            edits: fix.patch.edits.iter().map(report).collect(),
            doubt: fix.doubt.map(of_doubt),
        }
    }

    /// The patch as it may be shown.
    pub fn shown_patch(&self) -> String {
        escape::lines(self.patch.as_deref().unwrap_or_default(), 100)
    }
}

impl EditReport {
    /// A phrase such as ``replace `B` with `A` ``.
    pub fn action(&self) -> String {
        let [old, new] = [&self.old, &self.new].map(|text| {
            let more = if text.lines().count() > 1 { " ..." } else { "" };
            format!("`{}{more}`", escape::line(text.lines().next().unwrap_or_default()))
        });
        match (self.old.is_empty(), self.new.is_empty()) {
            (true, _) => format!(
                "insert {} before this line",
                self.new.trim_end().lines().map(|line| format!("`{line}`")).join(" and ")
            ),
            (_, true) => format!("delete {old}"),
            _ => format!("replace {old} with {new}"),
        }
    }
}

fn of_doubt(doubt: Doubt) -> String {
    let evidence = match doubt {
        Doubt::Deletes => return "this only switches the faulty code off".into(),
        Doubt::LikeDeleting => "the answers are the same as without the whole statement".into(),
        Doubt::Lengthens => "answers that were right become longer".into(),
        Doubt::LosesMove(name) => format!("the program no longer prints `{name}` on small cases"),
    };
    format!("this may only switch the faulty code off, as {evidence}")
}
