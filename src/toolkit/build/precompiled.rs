//! GCC's `bits/stdc++.h`, compiled once for a whole class. Parsing that header takes most of the
//! time of a small program's build.
//!
//! Precompiling must never change which sources compile. So it applies only where the header is the
//! very first thing in the only source, and a source that then fails is compiled again without it.

use super::candidate::Candidate;
use super::compile::{Compiler, HEADER};
use super::language::Language;
use super::layout::Layout;
use super::project::Submission;
use super::synopsis::regex;
use crate::toolkit::process::Cancel;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

/// With fewer programs, compiling the header would take longer than it saves.
const LEAST_PROGRAMS: usize = 6;

#[derive(Debug, Default)]
pub(super) struct Precompiled {
    /// Whether the next build that could use the header should compile it first.
    is_due: AtomicBool,
    folder: OnceLock<PathBuf>,
}

impl Precompiled {
    /// If enough of `submissions` could use the header, marks it to be compiled on first use.
    pub fn plan_for<'a>(&self, submissions: impl Iterator<Item = &'a Submission>) {
        let could_use_it = |(path, bytes): (&String, &Arc<[u8]>)| {
            Language::of(path.as_ref()).is_some_and(|language| language.precompiles)
                && begins_with_it(bytes)
        };
        let projects = submissions.filter_map(|submission| submission.project().ok()?);
        let mut users = projects.filter(|project| project.files.iter().any(could_use_it));
        if users.nth(LEAST_PROGRAMS - 1).is_some() {
            self.is_due.store(true, Relaxed);
        }
    }

    /// The folder of the compiled header, if `layout` may use it. While one thread compiles the
    /// header, the others build without it and do not wait.
    pub fn folder_for(&self, layout: &Layout, compiler: Compiler, cancel: Cancel) -> Option<&Path> {
        // Any extra flag or source rules the header out. Another standard needs another header, and
        // an `-I` folder may hold the student's own `bits/stdc++.h`.
        let words = layout.words().iter().filter(|word| !word.starts_with("-idirafter")).count();
        if words != 1 || !begins_with_it(&layout.entry().bytes) {
            return None;
        }
        if self.is_due.swap(false, Relaxed) && self.folder.get().is_none() {
            let text = "#include <bits/stdc++.h>\n";
            let mut header = Candidate::of_text(compiler.language, text).layout(None);
            header.files[0].path = HEADER.into();
            header.flags.push("-xc++-header".into());
            self.folder.set(compiler.precompile(&header, cancel)?).ok();
        }
        self.folder.get().map(PathBuf::as_path)
    }
}

/// Whether `text` includes `bits/stdc++.h` with only comments before it. A comment with a backslash
/// or its trigraph `??/` makes this false, because it may swallow the next line.
fn begins_with_it(text: &[u8]) -> bool {
    const START: &str = r"\A\u{feff}?(?:\s|//[^\r\n]*\r?\n|/\*(?:[^*]|\*+[^*/])*\*+/)*#[ \t]*include[ \t]*<bits/stdc\+\+\.h>";
    regex(START)
        .find(&String::from_utf8_lossy(&text[..text.len().min(4096)]))
        .is_some_and(|start| !start.as_str().contains('\\') && !start.as_str().contains("??/"))
}
