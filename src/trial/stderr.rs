//! What a program or its compiler said before it ended, cut down and made safe to print.

use crate::text::printable;

const LINES: usize = 12;
const LINE_CHARACTERS: usize = 200;

/// What runtimes say when an allocation fails, or when their heap, which is sized from the memory
/// limit, is full.
const OUT_OF_MEMORY: [&str; 8] = [
    "java.lang.OutOfMemoryError",
    "JavaScript heap out of memory",
    "std::bad_alloc",
    "MemoryError",
    "memory allocation of",
    "runtime: out of memory",
    "AddressSanitizer: allocator is out of memory",
    "Runtime error 203",
];

/// These open a report whose first lines say more than its last.
const OPENINGS: [&str; 8] = [
    "ERROR: AddressSanitizer",
    ": runtime error: ",
    "Exception in thread ",
    " panicked at ",
    "panic: ",
    "fatal error: ",
    "Runtime error ",
    "An unhandled exception occurred",
];

/// The runtime's words, if it gave up for lack of memory.
pub fn out_of_memory(stderr: &str) -> Option<&'static str> {
    OUT_OF_MEMORY.into_iter().find(|words| stderr.contains(words))
}

/// What the dynamic loader said, if it could not start the program.
pub fn missing_library(stderr: &str) -> Option<String> {
    let (_, reason) =
        stderr.lines().next()?.split_once("error while loading shared libraries: ")?;
    Some(shown(reason))
}

/// The one line that names the error, where a runtime or sanitizer printed one.
pub fn headline(stderr: &str) -> Option<String> {
    let lines: Vec<_> = stderr.lines().map(str::trim).collect();
    let after = |label: &str| lines.iter().rev().find_map(|it| Some(it.split_once(label)?.1));
    let opening = || {
        let index = opening_of(&lines)?;
        // Rust and Pascal give the place first, and the reason on the next line.
        lines.get(index + usize::from(lines[index].ends_with(':'))).copied()
    };
    let exception = || {
        let is_name = |word: &str| word.ends_with("Error") && !word.contains(' ');
        lines.iter().rev().copied().find(|line| line.split(':').next().is_some_and(is_name))
    };
    let line = after("SUMMARY: AddressSanitizer: ").or_else(opening).or_else(exception);
    let assertion = || lines.iter().rev().find_map(|it| Some(&it[it.find("Assertion ")?..]));
    let line = line.or_else(|| after("what():")).or_else(assertion)?;
    Some(shown(line.trim().trim_end_matches(['.', ':'])))
}

/// The last lines, or the first lines of a crash report that ends the text.
pub fn last_words(stderr: &str) -> String {
    let lines: Vec<_> = stderr.lines().filter(|line| !line.trim().is_empty()).collect();
    let first = opening_of(&lines).unwrap_or(usize::MAX).min(lines.len().saturating_sub(LINES));
    first_lines(&lines[first..], LINES)
}

/// The line of a compiler's message that names its first error.
pub fn first_error(lines: &[&str]) -> String {
    let labels = ["error:", "error[", "fatal:", "undefined reference"];
    let labelled = |line: &&&str| labels.iter().any(|it| line.to_ascii_lowercase().contains(it));
    // Go labels nothing, and begins with the package's name.
    let line = lines.iter().find(labelled).or_else(|| lines.iter().find(|it| !it.starts_with('#')));
    shown(line.unwrap_or(&"").trim_start())
}

/// At most `count` of `lines`, with `...` for the rest.
pub fn first_lines(lines: &[&str], count: usize) -> String {
    let more = (lines.len() > count).then(|| "...".to_owned());
    lines.iter().take(count).map(|line| shown(line)).chain(more).collect::<Vec<_>>().join("\n")
}

fn opening_of(lines: &[&str]) -> Option<usize> {
    lines.iter().rposition(|line| OPENINGS.iter().any(|words| line.contains(words)))
}

/// One line, shortened and escaped.
pub fn shown(line: &str) -> String {
    let line = line.trim_end();
    let end = line.char_indices().nth(LINE_CHARACTERS).map_or(line.len(), |(index, _)| index);
    printable(&line[..end].replace('\t', "    ")) + if end < line.len() { "..." } else { "" }
}
