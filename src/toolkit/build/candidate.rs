//! One way of building a project.

use super::errors::Caveat;
use super::language::{Language, Standard};
use super::layout::{BuildFile, FOLDER, Layout};
use super::paths::{distance, extension, file_name, folded, folder, is_header, stem};
use super::project::{Project, to_utf8};
use super::source::{OwnFile, SourceLine};
use super::synopsis::{Tokenized, captures};
use super::tokens::{Token, tokenize};
use encoding_rs::Encoding;
use std::fmt;
use std::sync::Arc;

/// How many bytes of a non-code file are decoded as text. Any manifest fits in this size.
const LARGEST_MANIFEST: usize = 32 * 1024;

/// One way of building a project. `Display` gives its name, which must be escaped to be shown.
#[derive(Clone, Debug)]
pub struct Candidate {
    /// The files that it is built from.
    pub project: Arc<Project>,
    /// The sources that the compiler is given, beginning with the entry point.
    pub sources: Vec<String>,
    /// The class to start, in a language that starts a class.
    pub class: Option<String>,
    /// The language that it is built as.
    pub language: &'static Language,
    /// The language standard that it is built under, or `None` for the default.
    pub standard: Option<Standard>,
}

impl Candidate {
    /// A candidate whose only source is `text`, for small programs that we write ourselves.
    pub(super) fn of_text(language: &'static Language, text: &str) -> Candidate {
        let path = format!("main.{}", language.extensions[0]);
        let project = Project::new(String::new(), "".into(), vec![(path.clone(), text.into())]);
        let project = Arc::new(project.expect("it is a source"));
        Candidate { project, sources: vec![path], class: None, language, standard: None }
    }

    /// The path of the source in which the program starts.
    pub fn entry(&self) -> &str {
        &self.sources[0]
    }

    /// Whether `other` has the same entry point and class.
    pub(super) fn starts_like(&self, other: &Candidate) -> bool {
        self.entry() == other.entry() && self.class == other.class
    }

    /// Whether `other` is the same program, under whatever standard.
    pub(super) fn has_sources_of(&self, other: &Candidate) -> bool {
        self.sources == other.sources && self.class == other.class
    }

    /// The same candidate, with other bytes in the file at `path`.
    #[must_use]
    pub fn with_file(&self, path: &str, bytes: Vec<u8>) -> Candidate {
        let mut edited = self.clone();
        Arc::make_mut(&mut edited.project).files.insert(path.into(), bytes.into());
        edited
    }

    /// Finds the first `phrase` (tokens separated by spaces) in the sources or headers. Returns its
    /// line, and this candidate with `replacement` for the phrase's first token.
    pub fn replace(&self, phrase: &str, replacement: &str) -> Option<(SourceLine, Candidate)> {
        let wanted = Vec::from_iter(phrase.split(' ').map(str::as_bytes));
        let headers = self.project.files.keys().filter(|path| is_header(path));
        self.sources.iter().chain(headers).find_map(|path| {
            let mut bytes = to_utf8(&self.project.files[path], None);
            let tokens = tokenize(&bytes, &self.language.syntax);
            let is_phrase = |tokens: &&[Token]| {
                tokens.iter().map(|token| &bytes[token.span.clone()]).eq(wanted.iter().copied())
            };
            let span = tokens.windows(wanted.len()).find(is_phrase)?[0].span.clone();
            let line = bytes[..span.start].split(|&byte| byte == b'\n').count();
            let text = String::from_utf8_lossy(&bytes).lines().nth(line - 1)?.into();
            bytes.splice(span, replacement.bytes());
            Some((
                SourceLine { file: self.project.folder.join(path), line, text },
                self.with_file(path, bytes),
            ))
        })
    }

    /// The files of this candidate, laid out for building. Sources that are not Unicode are read in
    /// `encoding`, if one is given.
    pub fn layout(&self, encoding: Option<&'static Encoding>) -> Layout {
        let (all, entry) = (&self.project.files, self.entry());
        let mut others = Vec::from_iter(all.keys().filter(|path| !self.sources.contains(path)));
        others.sort_by_cached_key(|path| (!Project::is_code(path), distance(entry, path)));
        let files = self.sources.iter().chain(others).map(|path| self.build_file(path, encoding));
        let flags = self.standard.iter().flat_map(|standard| standard.flags);
        let mut layout = Layout {
            files: files.collect(),
            flags: flags.map(|&flag| flag.to_owned()).collect(),
            start: self.class.clone().map(|class| vec![class]),
            ..Layout::default()
        };
        // A lone source is renamed to `main`, because its own name could confuse a tool:
        // `random.py` would hide a standard module, and `-o a.c` looks like a flag.
        if all.keys().filter(|path| self.language.takes(path.as_ref())).count() == 1 {
            let path = &mut layout.files[0].path;
            let folder = if all.len() == 1 { "" } else { folder(path) };
            *path = format!("{folder}main{}", extension(path));
        }
        (self.language.lay_out)(&mut layout);
        layout.drop_conflicts();
        layout
    }

    fn build_file(&self, own_path: &str, encoding: Option<&'static Encoding>) -> BuildFile {
        let saved = &self.project.files[own_path];
        let (bytes, text) = if Project::is_code(own_path) {
            self.for_compiler(saved, encoding)
        } else {
            let start = to_utf8(&saved[..saved.len().min(LARGEST_MANIFEST)], None);
            (saved.to_vec(), String::from_utf8_lossy(&start).into())
        };
        // Tools know a source by an extension in lower case, and GCC takes `.C` for C++.
        let path = match self.language.takes(own_path.as_ref()) {
            true => {
                [folder(own_path), stem(own_path), &extension(own_path).to_lowercase()].concat()
            }
            false => own_path.to_owned(),
        };
        let is_source = self.sources.iter().any(|source| source == own_path);
        BuildFile {
            own_path: own_path.into(),
            path: format!("{FOLDER}{path}"),
            bytes,
            text,
            is_source,
        }
    }

    /// Converts a source or header to the bytes for the compiler and the text to show to people.
    fn for_compiler(
        &self,
        saved: &[u8],
        encoding: Option<&'static Encoding>,
    ) -> (Vec<u8>, Arc<str>) {
        let mut bytes = to_utf8(saved, encoding);
        if str::from_utf8(&bytes).is_err() {
            bytes = without_trailing_backslashes(&bytes).unwrap_or(bytes);
            if self.language.needs_utf8 {
                bytes = spelled_in_ascii(&bytes);
            }
        }
        let text: Arc<str> = String::from_utf8_lossy(&bytes).into();
        let declared =
            self.language.encoding_declaration.and_then(|pattern| captures(pattern, &text).pop());
        let Some(declared) = declared.filter(|name| !name.to_lowercase().starts_with("utf")) else {
            return (bytes, text);
        };
        // The tool decodes the source in its declared encoding, so the bytes must be valid in that.
        let unmarked = to_utf8(saved, None);
        let is_misnamed = Encoding::for_label(declared.as_bytes())
            .is_some_and(|declared| declared.decode(&unmarked).2);
        (if is_misnamed { spelled_in_ascii(&bytes) } else { unmarked }, text)
    }

    /// The sources and headers of `layout`, under each name that a tool's message may use for them.
    pub fn own_files(&self, layout: &Layout) -> Vec<OwnFile> {
        let mut own_files = Vec::new();
        for file in layout.files.iter().filter(|file| Project::is_code(&file.own_path)) {
            let bare = Some(file_name(&file.path))
                .filter(|name| self.language.omits_folders && *name != file.path);
            own_files.extend([&file.path[..]].into_iter().chain(bare).map(|alias| OwnFile {
                path: self.project.folder.join(&file.own_path),
                name: file.own_path.clone(),
                alias: alias.into(),
                text: file.text.clone(),
            }));
        }
        own_files
    }

    /// What may have caused a rejection on our side: an undecoded source, or a file left out.
    pub(super) fn caveats(
        &self,
        layout: &Layout,
        encoding: Option<&'static Encoding>,
    ) -> Vec<Caveat> {
        let code = || layout.files.iter().filter(|file| Project::is_code(&file.own_path));
        let is_undecoded = |file: &BuildFile| {
            str::from_utf8(&to_utf8(&self.project.files[&file.own_path], encoding)).is_err()
                && self
                    .language
                    .encoding_declaration
                    .is_none_or(|pattern| captures(pattern, &file.text).is_empty())
        };
        let is_named = |path: &&String| code().any(|file| file.text.contains(file_name(path)));
        let missing = self.project.left_out.iter().find(is_named);
        let not_utf8 = code().any(is_undecoded).then_some(Caveat::NotUtf8);
        let beside = self.import_beside(layout.entry()).map(Caveat::Beside);
        [not_utf8, missing.cloned().map(Caveat::LeftOut), beside].into_iter().flatten().collect()
    }

    /// The name of a file that `entry` imports and that lies beside it, if `entry` is built alone.
    fn import_beside(&self, entry: &BuildFile) -> Option<String> {
        let Candidate { project, language, .. } = self;
        if project.files.len() > 1 {
            return None;
        }
        let code = Tokenized::new(&entry.own_path, &entry.text, &language.syntax);
        let imports = (language.synopsis)(&code).imports.into_iter();
        let names = imports.flat_map(|name| [name.clone() + extension(code.path), name]);
        // The synopsis of C has its includes in lower case, so they are compared in that form.
        names.filter(|name| Project::is_code(name) && folded(name) != folded(code.path)).find_map(
            |name| {
                let entries = project.folder.join(".").join(folder(&name)).read_dir().ok()?;
                let mut own =
                    entries.flatten().filter_map(|entry| entry.file_name().into_string().ok());
                let own = own.find(|own| folded(own) == folded(file_name(&name)))?;
                Some(format!("{}{own}", folder(&name)))
            },
        )
    }
}

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sources.join(" + "))?;
        // The class is shown only if its name differs from the file's.
        let is_obvious = |class: &&String| class.rsplit('.').next() == Some(stem(self.entry()));
        if let Some(class) = self.class.as_ref().filter(|class| !is_obvious(class)) {
            write!(f, " (class {class})")?;
        }
        self.standard.map_or(Ok(()), |standard| write!(f, " as {}", standard.name))
    }
}

/// In Big5, GBK and Shift JIS, the second byte of a character may be that of a backslash. It would
/// join a comment to the next line or escape a closing quote, so it becomes `_`. Returns `None` if
/// `text` is not made of such two-byte characters, as with Latin-1.
fn without_trailing_backslashes(text: &[u8]) -> Option<Vec<u8>> {
    let mut mended = text.to_vec();
    let mut bytes = mended.iter_mut();
    while bytes.any(|byte| !byte.is_ascii()) {
        match bytes.next()? {
            ..0x40 => return None,
            second @ b'\\' => *second = b'_',
            _ => {}
        }
    }
    Some(mended)
}

/// Replaces each byte outside ASCII by `xNN`, for a source in an unknown encoding. This is safe
/// because a right answer prints only ASCII. Comments stay comments, and different names stay
/// different.
fn spelled_in_ascii(text: &[u8]) -> Vec<u8> {
    let mut ascii = Vec::with_capacity(text.len());
    for &byte in text {
        match byte {
            ..0x80 => ascii.push(byte),
            _ => ascii.extend(format!("x{byte:02x}").bytes()),
        }
    }
    ascii
}
