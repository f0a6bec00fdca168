//! `reads-a-file`: the program uses a file of its own in place of standard input or output.

use super::{Diagnosis, Established, Lab, found};
use crate::toolkit::build::SourceLine;
use crate::toolkit::files::distinct_name;
use crate::toolkit::process::{Access, Mode};
use std::fmt;
use std::path::{Path, PathBuf};

#[derive(Debug)]
struct OwnFiles {
    input: Option<PathBuf>,
    output: Option<PathBuf>,
    place: Option<SourceLine>,
}

pub(super) fn experiment(lab: &Lab) -> Option<Diagnosis> {
    let (attempt, accesses) = (&lab.failing.attempt, lab.accesses);
    let tried = |mode| {
        let is_it = |it: &&Access| it.mode == mode && is_for_data(&it.path);
        accesses.by_program.iter().find(is_it).map(|it| it.path.clone())
    };
    // Many programs look for a file and fall back on standard input, and some keep a log.
    let input = tried(Mode::Read).filter(|_| !accesses.read_its_input);
    let is_silent = attempt.output_bytes == 0 && (attempt.run_failure.is_none() || input.is_some());
    let output = tried(Mode::Write).filter(|_| is_silent);
    input.as_ref().or(output.as_ref())?;
    found(OwnFiles { input, output, place: attempt.crash.as_ref().and_then(|it| it.place.clone()) })
}

/// Whether `path` looks like a program's own input or output file. Runtimes look for many files
/// too, but not in the working folder and not with these extensions.
fn is_for_data(path: &Path) -> bool {
    let extensions = ["txt", "in", "inp", "out", "dat"];
    let is_named_so =
        path.extension().is_some_and(|it| extensions.iter().any(|x| it.eq_ignore_ascii_case(x)));
    // Python also tries to open names such as `<string>`, to quote them in a traceback.
    let is_a_name = path.file_name().is_some_and(|it| !it.as_encoded_bytes().starts_with(b"<"));
    is_named_so || (path.is_relative() && is_a_name)
}

impl Established for OwnFiles {
    fn kind(&self) -> &'static str {
        "reads-a-file"
    }

    fn place(&self) -> Option<&SourceLine> {
        self.place.as_ref()
    }
}

impl fmt::Display for OwnFiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let uses =
            [(&self.input, "reading standard input"), (&self.output, "writing to standard output")];
        let uses = uses.into_iter().filter_map(|(file, stream)| {
            Some(format!("`{}` instead of {stream}", distinct_name(file.as_ref()?)))
        });
        write!(f, "it opens {}", Vec::from_iter(uses).join(", and "))
    }
}
