//! The paths within a project. They are relative, with `/` between their parts.

use std::cmp::Reverse;
use unicode_normalization::UnicodeNormalization;

const HEADER_EXTENSIONS: [&str; 10] =
    ["h", "hh", "hpp", "hxx", "h++", "inc", "inl", "ipp", "tpp", "tcc"];

/// The folder of `path`, with its final `/`. It is empty at the top of the project.
pub fn folder(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

pub fn file_name(path: &str) -> &str {
    &path[folder(path).len()..]
}

/// The name of a file without its extension.
pub fn stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// The extension of a file with its dot, or nothing.
pub fn extension(path: &str) -> &str {
    &file_name(path)[stem(path).len()..]
}

pub fn is_header(path: &str) -> bool {
    let own = extension(path).trim_start_matches('.');
    HEADER_EXTENSIONS.iter().any(|extension| own.eq_ignore_ascii_case(extension))
}

/// The folders that hold `path`, from the innermost to the empty one.
pub fn folders_above(path: &str) -> impl Iterator<Item = &str> {
    path.rmatch_indices('/').map(|(slash, _)| &path[..=slash]).chain([""])
}

/// A sort key that puts the files nearest to `entry` first. Ties go to the shorter name, since a
/// copy usually has a longer name than its original.
pub fn distance(entry: &str, path: &str) -> impl Ord + use<> {
    let shared = folders_above(path).filter(|folder| entry.starts_with(folder)).count();
    (Reverse(shared), path.matches('/').count(), path.len())
}

/// Normalises `path` for comparing as Windows and macOS do: without regard to letter case, to the
/// direction of slashes, or to how accents are stored.
pub fn folded(path: &str) -> String {
    path.replace('\\', "/").to_lowercase().nfc().collect()
}

/// The path that `relative` stands for in `folder`, unless it leaves the project.
pub fn joined(folder: &str, relative: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(relative.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}
