//! What the tests of packages share.

use crate::support::command::{Folder, GEN};

pub const JUDGES: [&str; 10] =
    ["kattis", "icpc", "domjudge", "dmoj", "plain", "hydro", "hustoj", "qduoj", "luogu", "uoj"];

/// `cycle.c` fails only the last group.
pub const GROUPS: &str = "format = 1\nmax = 12\nseed = 987654321\nlenient = true\n\
    [[group]]\nname = \"小 *one*\"\npoints = 30\nmax = 4\n\
    [[group]]\nname = \"large\"\npoints = 50\n\
    [[group]]\nname = \"shortest\"\npoints = 20\nshortest = true\n";

pub fn with_problem(toml: &str) -> Folder {
    let folder = Folder::new();
    folder.write("jugs.toml", toml);
    folder
}

/// Exports to the folder `p`.
pub fn export(arguments: &str) -> Folder {
    let folder = Folder::new();
    folder.run(GEN, &format!("package {arguments} --out p")).exits(0);
    folder
}

/// The files whose paths start with `prefix`, without that prefix.
pub fn below(folder: &Folder, prefix: &str) -> Vec<String> {
    let files = folder.names().into_iter().filter(|name| folder.path(name).is_file());
    files.filter_map(|name| name.strip_prefix(prefix).map(Into::into)).collect()
}

/// The contents of all files whose paths start with `prefix`.
pub fn all_text(folder: &Folder, prefix: &str) -> String {
    let read = |name: &String| std::fs::read(folder.path(&format!("{prefix}{name}"))).unwrap();
    let bytes: Vec<u8> = below(folder, prefix).iter().flat_map(read).collect();
    String::from_utf8_lossy(&bytes).into_owned()
}

#[track_caller]
pub fn assert_says(folder: &Folder, file: &str, phrases: &[&str]) {
    let text = folder.read(file);
    for phrase in phrases {
        assert!(text.contains(phrase), "no {phrase:?} in {file}:\n{text:.4000}");
    }
}
