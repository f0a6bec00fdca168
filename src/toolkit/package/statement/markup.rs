//! Translates Markdown into HTML, LaTeX or a judge's own Markdown.
//!
//! Our text and the setter's go through the same translation. Everything is written out anew from
//! the parser's events, so raw HTML and LaTeX commands in the source end up as plain text.

use super::escape::{escape, formula};
use pulldown_cmark::{Alignment, Event, Options, Parser, Tag};

/// What a statement is written in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Markup {
    Html,
    Latex,
    Markdown(Dialect),
}

/// The ways in which judges' Markdown differs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Common,
    /// A formula stands between tildes.
    Dmoj,
    /// Samples need named fences, and equal neighbours in a table are merged.
    Hydro,
}

/// LaTeX refuses lists and quotations that are nested deeper, so those are flattened.
const DEEPEST_NESTING: usize = 4;

impl Markup {
    /// The one of three spellings that belongs to this markup.
    pub fn choose<T>(self, html: T, latex: T, markdown: T) -> T {
        match self {
            Markup::Html => html,
            Markup::Latex => latex,
            Markup::Markdown(_) => markdown,
        }
    }
}

/// Translates the Markdown `source`.
pub fn render(source: &str, markup: Markup) -> String {
    // The elements that are still open, each with its children so far. The first is the whole text.
    let mut open: Vec<(Tag, Vec<String>)> = vec![(Tag::Paragraph, Vec::new())];
    let nests = |tag: &Tag| usize::from(matches!(tag, Tag::List(_) | Tag::BlockQuote(_)));
    let mut nesting = 0;
    for event in Parser::new_ext(source, Options::ENABLE_TABLES | Options::ENABLE_MATH) {
        let is_in_code = matches!(open.last(), Some((Tag::CodeBlock(_), _)));
        let child = match event {
            Event::Start(tag) => {
                nesting += nests(&tag);
                open.push((tag, Vec::new()));
                continue;
            }
            Event::End(_) => {
                let (tag, children) = open.pop().expect("every end has its start");
                let is_too_deep = nests(&tag) == 1 && nesting > DEEPEST_NESTING;
                nesting -= nests(&tag);
                let index = open.last().map_or(0, |(_, siblings)| siblings.len());
                match is_too_deep {
                    true => children.join(" "),
                    false => element(&tag, &children, index, markup),
                }
            }
            Event::Text(code) if is_in_code => code.into_string(),
            Event::Text(it) | Event::Html(it) | Event::InlineHtml(it) => text(&it, markup),
            Event::Code(code) => inline_code(&code, markup),
            Event::InlineMath(it) | Event::DisplayMath(it) => {
                formula(&it, markup).unwrap_or_else(|| text(&format!("${it}$"), markup))
            }
            Event::HardBreak => markup.choose("<br>\n", "\\newline\n", "  \n").to_owned(),
            Event::Rule => markup.choose("\n<hr>\n", "\n\n\\bigskip\n", "\n\n---\n").to_owned(),
            _ => "\n".to_owned(),
        };
        open.last_mut().expect("the whole text stays open").1.push(child);
    }
    open[0].1.concat().trim_start().to_owned()
}

/// An element around its translated `children`. `index` is its place among its siblings. A block
/// starts and ends with a line feed, which leaves a blank line between two of them.
fn element(tag: &Tag, children: &[String], index: usize, markup: Markup) -> String {
    let body = children.concat();
    let wrap = |html, latex, markdown| {
        let (before, after): (&str, &str) = markup.choose(html, latex, markdown);
        format!("{before}{}{after}", body.trim_matches('\n'))
    };
    match tag {
        Tag::Paragraph | Tag::HtmlBlock => wrap(("\n<p>", "</p>\n"), ("\n", "\n"), ("\n", "\n")),
        Tag::Heading { .. } => {
            wrap(("\n<h3>", "</h3>\n"), ("\n\\subsection*{", "}\n"), ("\n### ", "\n"))
        }
        Tag::Strong => wrap(("<strong>", "</strong>"), ("\\textbf{", "}"), ("**", "**")),
        Tag::Emphasis => wrap(("<em>", "</em>"), ("\\emph{", "}"), ("*", "*")),
        Tag::BlockQuote(_) => markup.choose(
            format!("\n<blockquote>{body}</blockquote>\n"),
            format!("\n\\begin{{quote}}{body}\\end{{quote}}\n"),
            format!("\n> {}\n", body.trim().replace('\n', "\n> ")),
        ),
        Tag::CodeBlock(_) => code_block(&body, "", markup),
        Tag::List(first) => list(*first, children, markup),
        Tag::Table(columns) => table(columns, children, markup),
        Tag::TableHead | Tag::TableRow => table_row(children, index, markup),
        // A package carries no files for a statement, and a PDF is often printed. So the address of
        // a link or a picture is spelled out.
        Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => match text(dest_url, markup) {
            address if address == body => body,
            address => format!("{body} ({address})"),
        },
        _ => body,
    }
}

fn text(text: &str, markup: Markup) -> String {
    let escaped = escape(text, markup);
    if markup != Markup::Latex {
        return escaped;
    }
    // Without a package for Chinese, TeX breaks lines only at white space.
    let clauses = escaped.split_inclusive(['，', '。', '；', '：']);
    clauses.collect::<Vec<_>>().join("\\allowbreak{}")
}

/// A run of backticks that is longer than any in `code`.
fn fence(code: &str, least: usize) -> String {
    let longest = code.split(|it| it != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}

fn inline_code(code: &str, markup: Markup) -> String {
    let fence = fence(code, 1);
    let gap = if fence.len() > 1 { " " } else { "" };
    markup.choose(
        format!("<code>{}</code>", escape(code, markup)),
        format!("\\texttt{{{}}}", escape(code, markup).replace(' ', "~")),
        format!("{fence}{gap}{code}{gap}{fence}"),
    )
}

/// Lines that keep their layout. In Markdown, `name` follows the opening fence.
pub fn code_block(code: &str, name: &str, markup: Markup) -> String {
    let code = code.trim_end_matches('\n');
    // LaTeX's `verbatim` is not used, because code that holds `\end{verbatim}` would end it, and
    // the rest would be run as LaTeX.
    let lines = code.lines().map(|line| format!("\\mbox{{{}}}", inline_code(line, Markup::Latex)));
    let fence = fence(code, 3);
    markup.choose(
        format!("\n<pre>{}\n</pre>\n", escape(code, markup)),
        format!(
            "\n\\begin{{flushleft}}\n{}\n\\end{{flushleft}}\n",
            Vec::from_iter(lines).join("\\\\\n")
        ),
        format!("\n{fence}{name}\n{code}\n{fence}\n"),
    )
}

/// `first` is the number of the first item, if the items are numbered.
fn list(first: Option<u64>, items: &[String], markup: Markup) -> String {
    let (tag, environment) = if first.is_some() { ("ol", "enumerate") } else { ("ul", "itemize") };
    let items = (0..).zip(items).map(|(index, item)| {
        let marker = first.map_or("- ".to_owned(), |first| format!("{}. ", first + index));
        let (item, indent) = (item.trim(), format!("\n{}", " ".repeat(marker.len())));
        markup.choose(
            format!("<li>{item}</li>\n"),
            format!("\\item {item}\n"),
            format!("{marker}{}\n", item.replace('\n', &indent)),
        )
    });
    let items: String = items.collect();
    markup.choose(
        format!("\n<{tag}>\n{items}</{tag}>\n"),
        format!("\n\\begin{{{environment}}}\n{items}\\end{{{environment}}}\n"),
        format!("\n{items}"),
    )
}

fn table(columns: &[Alignment], rows: &[String], markup: Markup) -> String {
    let (head, body) = (&rows[0], rows[1..].concat());
    let alignments = columns.iter().map(|column| match column {
        Alignment::Right => markup.choose("", "r", "--:|"),
        Alignment::Center => markup.choose("", "c", ":-:|"),
        Alignment::Left | Alignment::None => markup.choose("", "l", "---|"),
    });
    let alignments: String = alignments.collect();
    markup.choose(
        format!("\n<table border=\"1\" cellpadding=\"4\">\n{head}{body}</table>\n"),
        format!(
            "\n\\begin{{center}}\n\\begin{{tabular}}{{{alignments}}}\n{head}\\hline\n{body}\
             \\end{{tabular}}\n\\end{{center}}\n"
        ),
        format!("\n{head}|{alignments}\n{body}"),
    )
}

/// Row 0 is the header.
fn table_row(cells: &[String], row: usize, markup: Markup) -> String {
    let cells = cells.iter().enumerate().map(|(column, cell)| match markup {
        Markup::Html if row == 0 => format!("<th>{cell}</th>"),
        Markup::Html => format!("<td>{cell}</td>"),
        // The `~` spaces keep the columns apart in problemtools' HTML, whose cells have no padding.
        Markup::Latex => format!("{}{cell}", if column > 0 { " & ~~~" } else { "" }),
        Markup::Markdown(dialect) => {
            // Hydro merges equal neighbouring cells, so every other cell gets a zero-width space.
            let is_marked = dialect == Dialect::Hydro && (row + column) % 2 == 1;
            format!(" {}{} |", cell.replace('|', "\\|"), if is_marked { "&#8203;" } else { "" })
        }
    });
    let (before, after) = markup.choose(("<tr>", "</tr>"), ("", " \\\\"), ("|", ""));
    format!("{before}{}{after}\n", cells.collect::<String>())
}
