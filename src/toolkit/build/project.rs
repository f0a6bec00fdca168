//! A program as a set of files, and the choice of the file in which it starts.
//!
//! No build script is ever run, so the choice rests on the text of the sources.
//! docs/projects.md states the rule.

use super::language::Language;
use crate::text::decoded;
use regex_lite::Regex;
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

const HEADER_EXTENSIONS: [&str; 10] =
    ["h", "hh", "hpp", "hxx", "h++", "inc", "inl", "ipp", "tpp", "tcc"];
const ENTRY_NAMES: [&str; 4] = ["main", "__main__", "index", "app"];
const UNIT_TEST: &str = r"(?:^|/)(?:(?i:tests?|__tests__|spec)/|(?i:tests?[_.])[^/]*$|Test[A-Z][^/]*$|[^/]*(?:(?i:[_.-](?:tests?|spec))|Tests?)\.\w+$)";

/// The files of one program.
#[derive(Debug, PartialEq, Eq)]
pub struct Project {
    /// What messages call it. It is not yet safe to show.
    pub name: String,
    /// The paths of the unit tests, which are not built.
    pub unit_tests: Vec<String>,
    /// The folder that messages put before the path of each of its files.
    pub(super) folder: PathBuf,
    /// The entry point comes first, and then the others, from the nearest folder to the farthest.
    pub(super) files: Vec<Member>,
    pub(super) language: &'static Language,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Member {
    /// A relative path without `..`, with `/` between its parts.
    pub path: String,
    pub bytes: Vec<u8>,
    /// Whether a program could start in it.
    pub can_start: bool,
}

impl Project {
    /// Whether a file of this name is a source or a header.
    pub fn is_code(name: &str) -> bool {
        Language::of(name.as_ref()).is_some() || is_header(name)
    }

    /// `None` if none of `files` is a source. Their paths must be relative and without `..`.
    pub fn new(name: String, folder: PathBuf, files: Vec<(String, Vec<u8>)>) -> Option<Project> {
        let sources =
            Vec::from_iter(files.iter().filter(|it| Language::of(it.0.as_ref()).is_some()));
        let (starts, unit_tests) = match sources[..] {
            [(path, _)] => (vec![path.clone()], Vec::new()),
            _ => choose(&files),
        };
        let (entry, can_start) = (starts.first()?, HashSet::<_>::from_iter(&starts));
        let tests = HashSet::<_>::from_iter(&unit_tests);
        let files = files.into_iter().filter(|it| !tests.contains(&it.0));
        let mut files = Vec::from_iter(files.map(|(path, bytes)| Member {
            can_start: can_start.contains(&path),
            path,
            bytes,
        }));
        files.sort_by_cached_key(|it| {
            let shared =
                it.path.split('/').zip(entry.split('/')).take_while(|(x, y)| x == y).count();
            (!Project::is_code(&it.path), Reverse(shared), it.path.matches('/').count())
        });
        Some(Project { name, unit_tests, folder, files, language: Language::of(entry.as_ref())? })
    }

    /// The path of the file in which the program starts.
    pub fn entry(&self) -> &str {
        &self.files[0].path
    }

    /// The other files in which it could have started.
    pub fn rivals(&self) -> impl Iterator<Item = &str> {
        self.files[1..].iter().filter(|it| it.can_start).map(|it| it.path.as_str())
    }
}

pub(super) fn is_header(path: &str) -> bool {
    let extension = Path::new(path).extension().unwrap_or_default();
    HEADER_EXTENSIONS.iter().any(|it| extension.eq_ignore_ascii_case(it))
}

/// The folder of `path` with its final `/`, and the name in it.
pub(super) fn split(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |at| at + 1))
}

/// The name of a file without its extension.
pub(super) fn stem(path: &str) -> &str {
    let name = split(path).1;
    name.rsplit_once('.').map_or(name, |it| it.0)
}

/// The patterns that show what part a file plays in a program of these languages.
struct Signs {
    languages: &'static [&'static str],
    /// Matches a comment. It also matches a string, as group 1, so that a `//` in one is no
    /// comment.
    comment: Regex,
    /// Matches a `main` function or its like.
    start: Regex,
    /// Matches code that reads standard input.
    input: Regex,
    /// Matches an import, in a language where any file that nothing imports could be the start.
    import: Option<Regex>,
}

#[rustfmt::skip]
static SIGNS: LazyLock<[Signs; 7]> = LazyLock::new(|| {
    const LIKE_C: &str = r#"//.*|/\*(?s:.*?)\*/|("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])')"#;
    let regex = |pattern: &str| Regex::new(pattern).expect("the pattern is valid");
    let signs = |languages, [comment, start, input]: [&str; 3], import: Option<&str>| Signs {
        languages, comment: regex(comment), start: regex(start), input: regex(input), import: import.map(regex),
    };
    [
        signs(&["C", "C++"], [LIKE_C, r#"\bmain\s*\([^;"{]*\)[^;"{]*\{"#, r"\b(?:cin|scanf|getchar|stdin)\b"], None),
        signs(&["Rust"], [LIKE_C, r"(?m)^\s*(?:pub\s+)?fn\s+main\s*\(", r"\bstdin\b"], None),
        signs(&["Java"], [LIKE_C, r"\bvoid\s+main\s*\(", r"\bSystem\s*\.\s*in\b"], None),
        signs(&["Go"], [LIKE_C, r"\bfunc\s+main\s*\(", r"\bos\.Stdin\b|\bfmt\.Scan"], None),
        signs(&["Pascal"], [r"//.*|\{[^}]*\}|\(\*(?s:.*?)\*\)|('[^'\n]*')", r"(?i)\A\s*(?:program|uses|var|const|type|label|procedure|function|begin)\b", r"(?i)\bread(?:ln)?\b"], None),
        signs(&["Python"], [r#"#.*|"""(?s:.*?)"""|("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')"#, r#"['"]__main__['"]"#, r"\bstdin\b|input\s*\(|\bopen\s*\(\s*0"], Some(r"(?m)^[ \t]*(?:from|import)[ \t](?:.*\([^)]*\)|.*)")),
        signs(&["JavaScript"], [LIKE_C, r"\brequire\.main\b", r"\bstdin\b|\breadFileSync\s*\(\s*0"], Some(r#"\b(?:require|import|from)[\s(]*["']\.[^"'\n]*"#)),
    ]
});

/// What those patterns find in one source or header.
struct Reading<'a> {
    path: &'a str,
    is_source: bool,
    has_start: bool,
    is_script: bool,
    reads_input: bool,
    /// The names of the other files that it imports or, in a compiled language, mentions.
    uses: HashSet<&'a str>,
}

impl<'a> Reading<'a> {
    fn of(path: &'a str, bytes: &[u8], names: &HashSet<&'a str>) -> Option<Reading<'a>> {
        let language = Language::of(path.as_ref()).map(|it| it.name);
        let signs = SIGNS.iter().find(|it| it.languages.contains(&language.unwrap_or("C")))?;
        let mut text = Vec::new();
        decoded(bytes).read_to_end(&mut text).ok()?;
        let code = signs.comment.replace_all(&String::from_utf8_lossy(&text), " $1").into_owned();
        let naming = match &signs.import {
            Some(import) => Vec::from_iter(import.find_iter(&code).map(|it| it.as_str())),
            None => vec![code.as_str()],
        };
        let words = naming
            .into_iter()
            .flat_map(|it| it.split(|it: char| !it.is_alphanumeric() && !"_-".contains(it)));
        // Every compiled program has the word `main`, so that is no sign of using `main.c`.
        let is_other =
            |word: &&str| *word != module_name(path) && (*word != "main" || signs.import.is_some());
        Some(Reading {
            path,
            is_source: language.is_some(),
            has_start: signs.start.is_match(&code),
            is_script: signs.import.is_some(),
            reads_input: signs.input.is_match(&code),
            uses: words.filter(is_other).filter_map(|it| names.get(it).copied()).collect(),
        })
    }
}

/// The name by which other files would speak of this one.
fn module_name(path: &str) -> &str {
    match (split(path).0.strip_suffix('/'), stem(path)) {
        (Some(folder), "index" | "__init__" | "mod") => split(folder).1,
        (_, stem) => stem,
    }
}

/// The files in which the program could start, the likeliest first, and the unit tests.
fn choose(files: &[(String, Vec<u8>)]) -> (Vec<String>, Vec<String>) {
    static IS_TEST: LazyLock<Regex> = LazyLock::new(|| Regex::new(UNIT_TEST).expect("it is valid"));
    let code = || files.iter().filter(|it| Project::is_code(&it.0));
    let names = code().map(|it| module_name(&it.0)).collect();
    let readings = code().filter_map(|(path, bytes)| Reading::of(path, bytes, &names));
    let (mut tests, mut own): (Vec<_>, Vec<_>) =
        readings.partition(|it| it.is_source && IS_TEST.is_match(it.path));
    // A file that is named like a test may be needed after all: some students call their program
    // `test.cpp`, and some have a class `GoalTest`.
    let is_all_tests = !own.iter().any(|it| it.is_source);
    let lacks_input = !own.iter().any(|it| it.reads_input);
    let used = HashSet::<&str>::from_iter(own.iter().flat_map(|it| it.uses.iter().copied()));
    own.extend(tests.extract_if(.., |it| {
        is_all_tests
            || (lacks_input && it.reads_input)
            || (!it.has_start && used.contains(module_name(it.path)))
    }));

    let mut imported = HashSet::from(["__init__"]);
    imported.extend(own.iter().filter(|it| it.is_script).flat_map(|it| it.uses.iter().copied()));
    let is_imported = |it: &Reading| {
        [module_name(it.path), stem(it.path)].iter().any(|name| imported.contains(name))
    };
    let sources = own.iter().filter(|it| it.is_source);
    let (mut starts, mut helpers): (Vec<_>, Vec<_>) =
        sources.partition(|it| it.has_start || (it.is_script && !is_imported(it)));
    // In Go, a file uses the others of its folder without naming them.
    let mut helper_reads = HashMap::new();
    helpers
        .iter()
        .filter(|it| it.path.ends_with(".go"))
        .for_each(|it| *helper_reads.entry(split(it.path).0).or_default() |= it.reads_input);
    // If no file has a `main`, the likeliest is built anyway, so that the compiler says what is
    // wrong.
    let most = if starts.is_empty() { 1 } else { usize::MAX };
    if starts.is_empty() {
        starts.append(&mut helpers);
    }
    let rank = |it: &Reading| {
        let does_work = it.reads_input
            || !it.uses.is_empty()
            || helper_reads.get(split(it.path).0) == Some(&true);
        let is_named = ENTRY_NAMES.iter().any(|name| name.eq_ignore_ascii_case(stem(it.path)));
        (
            Reverse((does_work, is_named, it.reads_input, !is_imported(it))),
            it.path.matches('/').count(),
        )
    };
    starts.sort_by(|x, y| {
        rank(x).cmp(&rank(y)).then_with(|| natord::compare_ignore_case(x.path, y.path))
    });
    (
        starts.iter().take(most).map(|it| it.path.into()).collect(),
        tests.iter().map(|it| it.path.into()).collect(),
    )
}
