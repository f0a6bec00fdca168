//! GCC's `bits/stdc++.h`, compiled once for a whole class. Parsing that header takes most of the
//! time of a small program's build.
//!
//! It must never change what compiles. So it is used only where that header is the very first thing
//! in the only source, and a source that is rejected with it is compiled again without it.

use super::source::Source;
use super::{Language, Project, Submission};
use regex_lite::Regex;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{LazyLock, OnceLock};

/// With fewer programs, compiling the header would take longer than it saves.
const LEAST_PROGRAMS: usize = 6;
/// GCC reads `HEADER.gch` in place of `HEADER`, if it was made with the same flags.
pub(super) const HEADER: &str = "everything.h";

#[derive(Debug, Default)]
pub(super) struct Precompiled {
    /// Whether the next build that could use the header should compile it first.
    is_due: AtomicBool,
    folder: OnceLock<PathBuf>,
}

impl Precompiled {
    /// If enough of `submissions` could use the header, it is compiled when the first one is built.
    pub fn expect<'a>(&self, submissions: impl Iterator<Item = &'a Submission>) {
        let could_use_it =
            submissions.filter(|it| it.language().is_some_and(is_for)).filter(|it| match it {
                Submission::Project(project) => begins_with_it(&project.files[0].bytes),
                Submission::File(file) => start_of(file).is_ok_and(|it| begins_with_it(&it)),
                Submission::Command(_) => false,
            });
        if could_use_it.take(LEAST_PROGRAMS).count() == LEAST_PROGRAMS {
            self.is_due.store(true, Relaxed);
        }
    }

    /// The folder of the compiled header, if `source` may use it. While one thread runs `make`, the
    /// others build without the header and do not wait.
    pub fn folder_for(
        &self,
        source: &Source,
        make: impl FnOnce(&Source) -> Option<PathBuf>,
    ) -> Option<&Path> {
        // A folder that is searched before the system's may hold the student's own `bits/stdc++.h`.
        let words =
            source.layout.tries[0].iter().filter(|it| !it.starts_with("-idirafter")).count();
        if !is_for(source.language) || words != 1 || !begins_with_it(&source.parts[0].text) {
            return None;
        }
        if self.is_due.swap(false, Relaxed) && self.folder.get().is_none() {
            let project = Project::new(
                String::new(),
                PathBuf::new(),
                vec![("main.cpp".into(), b"#include <bits/stdc++.h>\n".into())],
            )?;
            let mut header = Source::new(&project, None);
            (header.parts[0].place, header.layout.tries) =
                (HEADER.into(), vec![vec!["-xc++-header".into(), HEADER.into()]]);
            self.folder.set(make(&header)?).ok();
        }
        self.folder.get().map(PathBuf::as_path)
    }
}

fn is_for(language: &Language) -> bool {
    language.name == "C++"
}

fn start_of(file: &Path) -> std::io::Result<Vec<u8>> {
    let mut start = Vec::new();
    crate::toolkit::files::open_regular(file)?.take(4096).read_to_end(&mut start)?;
    Ok(start)
}

/// Whether only comments come before the header. A comment with a backslash, or with the trigraph
/// for one, does not count, because it may swallow the next line.
fn begins_with_it(text: &[u8]) -> bool {
    static START: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"\A\u{feff}?(?:\s|//[^\r\n]*\r?\n|/\*(?:[^*]|\*+[^*/])*\*+/)*#[ \t]*include[ \t]*<bits/stdc\+\+\.h>";
        Regex::new(pattern).expect("the pattern is valid")
    });
    START
        .find(&String::from_utf8_lossy(text))
        .is_some_and(|it| !it.as_str().contains('\\') && !it.as_str().contains("??/"))
}
