//! Hints for a command line that looks meant for another command.

use jugs::toolkit::build::Language;
use jugs::toolkit::files::shown;
use jugs::toolkit::process::Shell;
use std::path::PathBuf;

const SUBCOMMANDS: [&str; 4] = ["judge", "stress", "fix", "grade"];

/// A hint if `word`, the first argument, looks like a misspelt subcommand.
pub fn for_subcommand(word: &str) -> Option<String> {
    let near = |name: &&str| {
        let most_slips = (name.len() / 2).min(2);
        *name != word && strsim::damerau_levenshtein(name, &word.to_lowercase()) <= most_slips
    };
    SUBCOMMANDS
        .into_iter()
        .find(near)
        .map(|name| format!("hint: did you mean `jugs-check {name}`?"))
}

/// A hint if the `files` of a plain check that did not end in AC look meant for a subcommand.
pub fn for_files(files: &[PathBuf]) -> Option<String> {
    let word = files.first().filter(|path| !path.exists()).and_then(|path| path.to_str());
    if let Some(word) = word.filter(|word| SUBCOMMANDS.contains(word)) {
        return Some(format!(
            "hint: flags go after the subcommand: `jugs-check {word} PROGRAM [FLAGS]`"
        ));
    }
    word.and_then(for_subcommand).or_else(|| {
        let path =
            files.iter().take(2).find(|path| Language::of(path).is_some() || path.is_dir())?;
        let name = shown(path);
        let command = format!("`jugs-check judge {}`", Shell::of_user().quote(name.as_ref()));
        Some(match path.is_dir() {
            true => format!("hint: {name} is a folder; {command} judges the programs in it"),
            false => format!("hint: {name} looks like source code; {command} compiles and runs it"),
        })
    })
}
