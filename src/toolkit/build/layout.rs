//! Where a program's files are put for its compiler, and which of them the compiler is given.

use super::Caveat;
use super::java::Classes;
use super::language::{EXECUTABLE, Language};
use super::project::{Member, Project, is_header, split, stem};
use regex_lite::Regex;
use std::collections::HashSet;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::sync::Arc;

/// The files of a project go into this folder, so that none can overwrite a file that we put beside
/// it.
const FOLDER: &str = "project/";
/// The most files that are put there. It leaves room within `Limits::FILES` for the compiler's
/// output.
const MOST_FILES: usize = 600;
const MOST_SEARCHED_FOLDERS: usize = 100;

/// How one program is built.
#[derive(Debug, Default)]
pub(super) struct Layout {
    /// For each of the project's files, its path in the build, unless it is left out.
    pub places: Vec<Option<String>>,
    /// The words for `{source}` in the compiler's command. If the compiler rejects the first list,
    /// it is given the next, because a stale copy among the files must not fail a student.
    pub tries: Vec<Vec<String>>,
    /// The words for `{source}` that compile the project's own library, which is done first.
    pub library: Option<Vec<String>>,
    /// The class to start, for Java.
    pub class: String,
    /// The module to start, if Python must not run the entry point as a script.
    pub module: Option<String>,
    /// A variable that lists folders to search, and those folders within the build.
    pub search_path: Option<(&'static str, Vec<String>)>,
    pub caveats: Vec<Caveat>,
}

/// A project with the text of each file.
#[derive(Clone, Copy)]
struct Files<'a> {
    project: &'a Project,
    texts: &'a [Arc<str>],
}

impl<'a> Files<'a> {
    fn all(self) -> impl Iterator<Item = (usize, &'a Member)> {
        self.project.files.iter().enumerate()
    }

    /// The indices of the sources in these languages, except for the entry point.
    fn sources(self, languages: &[&str]) -> Vec<usize> {
        let is_one = |it: &Member| {
            Language::of(it.path.as_ref()).is_some_and(|it| languages.contains(&it.name))
        };
        self.all().skip(1).filter(|it| is_one(it.1)).map(|it| it.0).collect()
    }

    /// Those of `sources` that belong to no other program. That excludes a file with its own
    /// `main`, and the files in the folder of such a file, which may be an older version of the
    /// homework.
    fn helpers(self, sources: &[usize]) -> Vec<usize> {
        let folders = self.project.rivals().map(|it| split(it).0);
        let foreign =
            HashSet::<_>::from_iter(folders.filter(|it| !self.project.entry().starts_with(it)));
        let is_helper =
            |it: &Member| !it.can_start && !folders_above(&it.path).any(|it| foreign.contains(it));
        sources.iter().copied().filter(|&it| is_helper(&self.project.files[it])).collect()
    }

    /// The folder and the text of the nearest file called `name` beside or above the entry point.
    fn manifest(self, name: &str) -> Option<(&'a str, &'a str)> {
        folders_above(self.project.entry())
            .find_map(|folder| Some((folder, self.text_of(&format!("{folder}{name}"))?)))
    }

    fn text_of(self, path: &str) -> Option<&'a str> {
        self.all().find(|it| it.1.path == path).map(|(index, _)| &*self.texts[index])
    }
}

impl Layout {
    pub fn of(project: &Project, texts: &[Arc<str>]) -> Layout {
        let (files, language) = (Files { project, texts }, project.language.name);
        let folder = if project.files.len() > 1 { FOLDER } else { "" };
        let places = project.files.iter().map(|it| Some(format!("{folder}{}", it.path)));
        let mut layout = Layout { places: places.collect(), ..Layout::default() };
        // A lone source is renamed to `main`, because its own name could confuse a tool:
        // `random.py` would hide a standard module, and `-o a.c` looks like a flag.
        let (own_folder, name) = split(project.entry());
        let own_folder = if folder.is_empty() { "" } else { own_folder };
        let own_stem = if files.sources(&[language]).is_empty() { "main" } else { stem(name) };
        let extension = name[stem(name).len()..].to_ascii_lowercase();
        layout.places[0] = Some(format!("{folder}{own_folder}{own_stem}{extension}"));
        match language {
            "C" => layout.c_family(files, &["C"]),
            "C++" => layout.c_family(files, &["C", "C++"]),
            "Rust" => layout.rust(files),
            "Python" => layout.python(files),
            "Java" => layout.java(files, folder),
            "Go" => layout.go(files),
            "Pascal" => layout.pascal(files),
            _ => layout.add_try(&[], &[]),
        }
        layout
    }

    /// The path of the entry point in the build.
    pub fn entry(&self) -> &str {
        self.places[0].as_deref().expect("the entry point is never left out")
    }

    /// Adds a try with `flags`, the entry point and the files with the indices `others`.
    fn add_try(&mut self, flags: &[String], others: &[usize]) {
        // If two files would get the same path, the one that is nearer to the entry point keeps it.
        let mut taken = HashSet::new();
        for place in &mut self.places {
            place.take_if(|it| taken.len() >= MOST_FILES || !taken.insert(it.clone()));
        }
        let files = [0].iter().chain(others).filter_map(|&it| self.places[it].clone());
        let words = Vec::from_iter(flags.iter().cloned().chain(files));
        if !self.tries.contains(&words) {
            self.tries.push(words);
        }
    }

    /// The folders of the files that are `wanted`, and those above them.
    fn folders(&self, wanted: impl Fn(&str) -> bool) -> Vec<String> {
        let (files, mut seen) =
            (self.places.iter().flatten().filter(|it| wanted(it)), HashSet::new());
        let folders = files.flat_map(|it| folders_above(it)).filter_map(|it| it.strip_suffix('/'));
        folders.filter(|it| seen.insert(*it)).take(MOST_SEARCHED_FOLDERS).map(Into::into).collect()
    }

    fn c_family(&mut self, files: Files, languages: &[&str]) {
        // A student's header may be named like a system header, such as `string.h`. It should win
        // only in a folder that the student's own build would have passed with `-I`.
        let flags = self.folders(is_header).into_iter().map(|it| match split(&it).1 {
            "include" | "includes" | "inc" | "headers" => format!("-I{it}"),
            _ => format!("-idirafter{it}"),
        });
        let (flags, mut sources) = (Vec::from_iter(flags), files.sources(languages));
        if !sources.is_empty() {
            let include = regex(r#"(?m)^[ \t]*#[ \t]*include[ \t]*["<](.+?)[">]"#);
            let ours = files.all().filter(|(index, it)| *index == 0 || !it.can_start);
            let lines = ours.flat_map(|(index, _)| include.captures_iter(&files.texts[index]));
            let included =
                HashSet::<_>::from_iter(lines.filter_map(|it| Some(split(it.get(1)?.as_str()).1)));
            sources.retain(|&it| !included.contains(split(&files.project.files[it].path).1));
        }
        let helpers = files.helpers(&sources);
        let headers = HashSet::<_>::from_iter(
            files.all().filter(|it| is_header(&it.1.path)).map(|it| stem(&it.1.path)),
        );
        let has_header = |&index: &usize| headers.contains(stem(&files.project.files[index].path));
        let with_headers = Vec::from_iter(helpers.iter().copied().filter(has_header));
        // The last try has every source, because `#ifdef` may turn off the `main` of another file.
        for others in [&helpers, &with_headers, &Vec::new(), &sources] {
            self.add_try(&flags, others);
        }
    }

    fn rust(&mut self, files: Files) {
        let (folder, manifest) = files.manifest("Cargo.toml").unwrap_or_default();
        let value = |pattern| Some(regex(pattern).captures(manifest)?.get(1)?.as_str());
        let edition =
            format!("--edition={}", value(r#"\bedition\s*=\s*"(\d+)""#).unwrap_or("2021"));
        let mut flags =
            Vec::from([&edition, "--crate-name=main", "-o", EXECUTABLE].map(str::to_owned));
        let name = value(r#"\[lib\][^\[]*\bname\s*=\s*"([\w-]+)""#)
            .or(value(r#"\bname\s*=\s*"([\w-]+)""#));
        let library = format!("{folder}src/lib.rs");
        if let Some(name) = name.map(|it| it.replace('-', "_"))
            && files.text_of(&library).is_some()
            && library != files.project.entry()
        {
            // It is a shared library, because the compiler makes a static one by a rename between
            // folders, which the sandbox refuses.
            let file = format!("{DLL_PREFIX}own{DLL_SUFFIX}");
            let shared = ["-Cprefer-dynamic", "-Crpath"].map(str::to_owned);
            let own = [
                edition,
                "--crate-type=dylib".into(),
                format!("--crate-name={name}"),
                format!("-o{file}"),
                format!("{FOLDER}{library}"),
            ];
            self.library = Some([&shared[..], &own].concat());
            flags.extend(shared.into_iter().chain([format!("--extern={name}={file}")]));
        }
        self.add_try(&flags, &[]);
    }

    fn python(&mut self, files: Files) {
        self.add_try(&[], &[]);
        if files.sources(&["Python"]).is_empty() {
            return;
        }
        // Editors run a file with the top of its project on the path, and imports rely on that.
        let entry = self.entry().to_owned();
        let mut folders = Vec::from_iter(folders_above(&entry).map(str::to_owned));
        let is_package =
            |folder: &&String| self.places.contains(&Some(format!("{folder}__init__.py")));
        let packages = folders.iter().take_while(is_package).count();
        let is_relative = regex(r"(?m)^[ \t]*from[ \t]*\.").is_match(&files.texts[0]);
        let module = &entry[folders[packages.max(1)].len()..entry.len() - ".py".len()];
        self.module = ((packages > 0 || is_relative) && !module.contains('.'))
            .then(|| module.replace('/', "."));
        folders.reverse();
        self.search_path = Some(("PYTHONPATH", folders));
    }

    /// Each file is moved and renamed to match its package and its public class, as `javac`
    /// demands.
    fn java(&mut self, files: Files, folder: &str) {
        let sources = files.sources(&["Java"]);
        for index in [0].into_iter().chain(sources.iter().copied()) {
            let (classes, path) =
                (Classes::of(&files.texts[index]), &files.project.files[index].path);
            let place = match sources.is_empty() {
                true => classes.file_stem().to_owned(),
                false => classes.path(stem(path)),
            };
            self.places[index] = Some(format!("{folder}{place}.java"));
            if index == 0 {
                let (class, is_a_guess) = classes.to_start(path.as_ref());
                self.caveats.extend(is_a_guess.then(|| Caveat::Started(class.clone())));
                self.class = class;
            }
        }
        // `-sourcepath` lets the compiler find a needed class by itself, in the file of that name.
        let flags =
            if folder.is_empty() { Vec::new() } else { vec!["-sourcepath".into(), folder.into()] };
        for others in [&files.helpers(&sources), &Vec::new(), &sources] {
            self.add_try(&flags, others);
        }
    }

    /// A module is laid out as Go's older `GOPATH` wants it. Its `go.mod` then need not be read by
    /// a toolchain that may be older than the student's, and nothing is ever fetched.
    fn go(&mut self, files: Files) {
        let (folder, manifest) = files.manifest("go.mod").unwrap_or_default();
        if let Some(module) = regex(r#"(?m)^module\s+"?(\w[\w.~-]{0,99}(?:/\w[\w.~-]{0,99}){0,9})"#)
            .captures(manifest)
        {
            for (place, file) in self.places.iter_mut().zip(&files.project.files) {
                let path = file.path.strip_prefix(folder).filter(|it| *it != "go.mod");
                *place = path.map(|path| format!("src/{}/{path}", &module[1]));
            }
            self.search_path = Some(("GOPATH", vec![String::new()]));
        }
        let mut helpers = files.helpers(&files.sources(&["Go"]));
        helpers
            .retain(|&it| split(&files.project.files[it].path).0 == split(files.project.entry()).0);
        self.add_try(&[], &helpers);
        self.add_try(&[], &[]);
    }

    /// Pascal ignores letter case, and looks for a unit's file in lower case.
    fn pascal(&mut self, files: Files) {
        for index in files.sources(&["Pascal"]) {
            let (folder, name) = split(&files.project.files[index].path);
            self.places[index] = Some(format!("{FOLDER}{folder}{}", name.to_lowercase()));
        }
        let flags = self
            .folders(Project::is_code)
            .into_iter()
            .flat_map(|it| [format!("-Fu{it}"), format!("-Fi{it}")]);
        self.add_try(&Vec::from_iter(flags), &[]);
    }
}

/// The folders that hold `path`, from the innermost to the empty one, each with its final `/`.
fn folders_above(path: &str) -> impl Iterator<Item = &str> {
    path.rmatch_indices('/').map(|(at, _)| &path[..=at]).chain([""])
}

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}
