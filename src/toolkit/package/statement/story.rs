//! Reading the setter's own Markdown: its comments are removed and its pictures are loaded.
//!
//! Whatever a package cannot show as the setter meant it gets a warning with its file and line.

use super::formula::Formula;
use super::markup::{is_chinese, is_in_latex_fonts};
use crate::text::{counted, printable};
use crate::toolkit::files::{self, shown};
use crate::toolkit::package::site::Site;
use crate::toolkit::problem::Problem;
use crate::toolkit::process::MIB;
use anyhow::{Context, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use imagesize::ImageType;
use itertools::Itertools;
use pulldown_cmark::{Event, OffsetIter, Options, Parser, Tag, TagEnd};
use regex_lite::Regex;
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;
use std::fs;
use std::io::BufReader;
use std::ops::Range;
use std::path::Path;
use std::sync::LazyLock;

/// The limit on all pictures together. HTML embeds a copy for each use, so each use counts.
const MOST_PICTURE_MIB: u64 = 32;
const MOST_WARNINGS: usize = 20;
/// LaTeX refuses lists and quotations that are nested deeper than this.
pub const MOST_NESTED_BLOCKS: usize = 4;

/// A dollar sign that is not escaped, the start of a formula in LaTeX, or a LaTeX command.
static STRAY_LATEX: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\\[\\$]|(\$|\\\(|\\[a-zA-Z]+)").expect("the pattern is valid"));

/// A displayed formula whose `$$` marks stand on lines of their own.
static DISPLAY: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^\$\$ *\n((?:.+\n)*?.+)\n\$\$ *$").expect("the pattern is valid")
});

/// The events of the Markdown that a statement may use, each with its range in `source`.
pub fn parse(source: &str) -> OffsetIter<'_> {
    Parser::new_ext(source, Options::ENABLE_TABLES | Options::ENABLE_MATH).into_offset_iter()
}

pub fn is_web_address(address: &str) -> bool {
    address.starts_with("https://") || address.starts_with("http://")
}

/// A PNG or JPEG file, which are the two formats that both browsers and LaTeX show.
pub struct Picture {
    /// Made from a hash of the bytes, so it is safe in any markup and any judge's file names.
    pub name: String,
    pub bytes: Vec<u8>,
    pub width: usize,
    pub height: usize,
    media_type: &'static str,
}

impl Picture {
    /// Loads the picture at `address`. A problem may come from a stranger, so the picture must lie
    /// below the problem file's folder. Otherwise an export could publish any picture of the user's.
    fn load(address: &str, story: &Path, root: &Path, most_bytes: u64) -> anyhow::Result<Picture> {
        let decoded = percent_encoding::percent_decode_str(address).decode_utf8_lossy();
        let path = story.with_file_name(decoded.replace('\\', "/")).canonicalize();
        let path = path
            .ok()
            .context("there is no such file; its path starts at the statement's folder")?;
        ensure!(path.starts_with(root.canonicalize()?), "it is outside the problem file's folder");
        let mut file = BufReader::new(files::open_regular(&path)?);
        let (extension, media_type) = match imagesize::reader_type(&mut file) {
            Ok(ImageType::Png) => ("png", "image/png"),
            Ok(ImageType::Jpeg) => ("jpg", "image/jpeg"),
            _ => bail!("it is neither PNG nor JPEG; save it as one of those"),
        };
        ensure!(
            path.metadata()?.len() <= most_bytes,
            "the pictures together are above the limit of {MOST_PICTURE_MIB} MiB"
        );
        let size = imagesize::size(&path).ok().filter(|size| size.width.min(size.height) > 0);
        let size = size.context("it is damaged")?;
        let bytes = fs::read(&path)?;
        let digest = Sha256::digest(&bytes);
        let name = format!("picture-{:02x}.{extension}", digest[..8].iter().format(""));
        Ok(Picture { name, bytes, width: size.width, height: size.height, media_type })
    }

    pub fn base64(&self) -> String {
        BASE64_STANDARD.encode(&self.bytes)
    }

    pub fn data_url(&self) -> String {
        format!("data:{};base64,{}", self.media_type, self.base64())
    }
}

pub struct Story {
    /// The Markdown without comments. A link to a picture that was loaded is rewritten to that
    /// picture's key in `pictures`.
    pub source: String,
    /// The pictures, by their names.
    pub pictures: BTreeMap<String, Picture>,
    pub warnings: Vec<String>,
}

impl Story {
    /// `None` if the setter wrote no story.
    pub fn read(problem: &Problem, site: Site) -> Option<Story> {
        let path = problem.statement_path.as_deref()?;
        let mut reader = Reader {
            path,
            root: &problem.folder,
            site,
            line_ends: Vec::new(),
            pictures: BTreeMap::new(),
            picture_bytes_left: MOST_PICTURE_MIB * MIB,
            warnings: Vec::new(),
        };
        let text = reader.remove_comments(problem.statement.as_deref()?);
        let source = reader.read(&with_displays_on_one_line(&text));

        reader.warnings.sort_by_key(|(offset, _)| *offset);
        let line_of = |offset| reader.line_ends.partition_point(|end| end <= offset) + 1;
        let mut by_line =
            reader.warnings.iter().map(|(offset, text)| (line_of(offset), text)).dedup();
        let path = shown(&problem.path_to_show(path));
        let mut warnings = (by_line.by_ref().take(MOST_WARNINGS))
            .map(|(line, text)| format!("{path}: line {line}: {}", printable(text)))
            .collect_vec();
        if let more @ 1.. = by_line.count() {
            warnings.push(format!("{path}: and {}", counted(more as u64, "more warning")));
        }
        Some(Story { source, pictures: reader.pictures, warnings })
    }

    /// The text of the heading with which the story begins, if any, and the Markdown without it.
    pub fn split_heading(&self) -> Option<(String, String)> {
        let mut events = parse(&self.source);
        let (Event::Start(Tag::Heading { .. }), range) = events.next()? else { return None };
        let mut heading = String::new();
        for (event, _) in events {
            match event {
                Event::Text(text) | Event::Code(text) | Event::InlineHtml(text) => heading += &text,
                Event::Start(Tag::Image { .. }) | Event::InlineMath(_) => return None,
                Event::End(TagEnd::Heading(_)) => break,
                _ => {}
            }
        }
        Some((heading, [&self.source[..range.start], &self.source[range.end..]].concat()))
    }
}

/// What has been found in a story so far. Offsets are into the text without comments.
struct Reader<'a> {
    path: &'a Path,
    /// The problem file's folder.
    root: &'a Path,
    site: Site,
    /// The offset after each line of the file. Lines that end within a comment share one offset.
    line_ends: Vec<usize>,
    pictures: BTreeMap<String, Picture>,
    picture_bytes_left: u64,
    warnings: Vec<(usize, String)>,
}

impl Reader<'_> {
    /// Removes everything from `<!--` to `-->`, except in code. The Markdown parser cannot find
    /// them all: a comment that starts within a paragraph and holds a blank line is text to the
    /// parser, and a note for the jury would then be published.
    fn remove_comments(&mut self, source: &str) -> String {
        let mut text = String::new();
        let mut code = code_ranges(source).peekable();
        let mut copied = 0;
        for (start, _) in source.match_indices("<!--") {
            // Backticks within a comment that was removed do not open any code.
            while code.next_if(|range| range.end <= start || range.start < copied).is_some() {}
            let is_in_code = code.peek().is_some_and(|range| range.contains(&start));
            if start < copied || is_in_code || source[..start].ends_with('\\') {
                continue;
            }
            self.keep(&source[copied..start], &mut text);
            let Some(length) = source[start + "<!".len()..].find("-->") else {
                let warning = "this comment has no `-->`, so the rest of the file is left out";
                self.warn(text.len(), warning.into());
                return text;
            };
            copied = start + "<!".len() + length + "-->".len();
            self.line_ends.extend(source[start..copied].matches('\n').map(|_| text.len()));
        }
        self.keep(&source[copied..], &mut text);
        text
    }

    fn keep(&mut self, piece: &str, text: &mut String) {
        self.line_ends.extend(piece.match_indices('\n').map(|(offset, _)| text.len() + offset + 1));
        *text += piece;
    }

    /// Returns `text` with the address of each picture replaced by the picture's name.
    fn read(&mut self, text: &str) -> String {
        let (mut renamed, mut copied) = (String::new(), 0);
        let (mut events, mut open_blocks) = (parse(text), 0);
        while let Some((event, range)) = events.next() {
            let mut skip_children = || {
                let mut depth = 0;
                let children = events.by_ref().take_while(|(event, _)| {
                    depth += i32::from(matches!(event, Event::Start(_)));
                    depth -= i32::from(matches!(event, Event::End(_)));
                    depth >= 0
                });
                children.map(|(_, child)| child.end).max()
            };
            match event {
                Event::Start(Tag::Image { dest_url, .. }) => {
                    let description_end = skip_children().unwrap_or(range.start + "![".len());
                    if let Some(name) = self.add_picture(&dest_url, range.start) {
                        renamed += &format!("{}]({name})", &text[copied..description_end]);
                        copied = range.end;
                    }
                    continue;
                }
                Event::Start(Tag::List(_) | Tag::BlockQuote(_)) => {
                    if open_blocks == MOST_NESTED_BLOCKS {
                        let warning = format!(
                            "lists and quotations nest at most {MOST_NESTED_BLOCKS} deep, so this \
                             one is shown as plain paragraphs"
                        );
                        self.warn(range.start, warning);
                    }
                    open_blocks += 1;
                    continue;
                }
                Event::End(TagEnd::List(_) | TagEnd::BlockQuote(_)) => {
                    open_blocks -= 1;
                    continue;
                }
                Event::Start(Tag::CodeBlock(_)) => _ = skip_children(),
                Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_) => {
                    let html = excerpt(&text[range.clone()]);
                    self.warn(range.start, format!("`{html}` is HTML, which is shown as text"));
                    continue;
                }
                Event::InlineMath(source) | Event::DisplayMath(source) => {
                    self.check_formula(&source, range.start);
                }
                Event::Text(_) => self.check_for_stray_latex(text, range.clone()),
                Event::Code(_) | Event::Html(_) => {}
                _ => continue,
            }
            self.check_fonts(text, range);
        }
        renamed + &text[copied..]
    }

    /// Returns the picture's name in the package, unless it cannot be packaged.
    fn add_picture(&mut self, address: &str, offset: usize) -> Option<String> {
        let picture = match is_web_address(address) {
            true if self.site.has_only_markdown_statement() => return None,
            true => Err(anyhow::anyhow!("it is on the web; save it beside the statement")),
            false => Picture::load(address, self.path, self.root, self.picture_bytes_left),
        };
        let picture = picture.inspect_err(|why| {
            let address = excerpt(address);
            self.warn(offset, format!("the picture {address} is left out: {why}"));
        });
        let picture = picture.ok()?;
        let name = picture.name.clone();
        if matches!(self.site, Site::Dmoj | Site::Luogu | Site::Uoj) {
            let judge = self.site.name();
            let warning = format!(
                "{judge} has no place for the picture {address}. It is beside statement.md as \
                 {name}: upload it, and put its address in place of that name"
            );
            self.warn(offset, warning);
        }
        self.picture_bytes_left =
            self.picture_bytes_left.saturating_sub(picture.bytes.len() as u64);
        self.pictures.insert(name.clone(), picture);
        Some(name)
    }

    fn check_formula(&mut self, source: &str, offset: usize) {
        let quoted = excerpt(source);
        match Formula::parse(source, true).map(|formula| formula.command_that_latex_lacks()) {
            Err(why) => self.warn(offset, format!("`{quoted}` is shown as text: {why}")),
            Ok(Some(command)) if self.site.has_latex_statement() => self.warn(
                offset,
                format!(
                    "`{quoted}` is shown as text in LaTeX, whose usual packages lack `{command}`"
                ),
            ),
            Ok(_) => {}
        }
    }

    fn check_for_stray_latex(&mut self, text: &str, range: Range<usize>) {
        // The range of an escaped character starts after its backslash.
        let before = &text[..range.start];
        let is_escaped = before.ends_with('\\') && !before.ends_with(r"\\");
        let start = range.start - usize::from(is_escaped);
        let mut matches = STRAY_LATEX.captures_iter(&text[start..range.end]);
        if let Some(stray) = matches.find_map(|captures| captures.get(1)) {
            let warning = format!(
                "`{}` is shown as text. Write a formula as $x$ or $$x$$, and a dollar sign as \\$",
                excerpt(stray.as_str())
            );
            self.warn(start + stray.start(), warning);
        }
    }

    fn check_fonts(&mut self, text: &str, range: Range<usize>) {
        let mut characters = text[range.clone()].char_indices();
        let lacking =
            characters.find(|&(_, letter)| !is_in_latex_fonts(letter) && !is_chinese(letter));
        if let Some((offset, letter)) = lacking.filter(|_| self.site.has_latex_statement()) {
            let warning = format!(
                "LaTeX's usual fonts have no `{letter}`. For a PDF, choose a font in the .tex file \
                 and use LuaLaTeX"
            );
            self.warn(range.start + offset, warning);
        }
    }

    fn warn(&mut self, offset: usize, warning: String) {
        self.warnings.push((offset, warning));
    }
}

/// The ranges of inline code and of code blocks, in order.
fn code_ranges(source: &str) -> impl Iterator<Item = Range<usize>> {
    let events = parse(source);
    let code = events
        .filter(|(event, _)| matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_))));
    code.map(|(_, range)| range)
}

/// Joins the lines of each displayed formula, because Markdown would take a line that starts with
/// `+` or `-` for a list. Every offset stays the same.
fn with_displays_on_one_line(text: &str) -> String {
    let mut joined = text.to_owned();
    let mut code = code_ranges(text).peekable();
    for formula in DISPLAY.captures_iter(text).filter_map(|captures| captures.get(1)) {
        while code.next_if(|range| range.end <= formula.start()).is_some() {}
        if code.peek().is_none_or(|range| range.start >= formula.end()) {
            let lines = formula.start() - 1..formula.end();
            joined.replace_range(lines.clone(), &text[lines].replace('\n', " "));
        }
    }
    joined
}

/// The start of `text` on one line, to quote in a warning.
fn excerpt(text: &str) -> String {
    const MOST_CHARACTERS: usize = 60;
    let line = text.split_whitespace().join(" ");
    match line.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("{}...", &line[..end]),
        None => line,
    }
}
