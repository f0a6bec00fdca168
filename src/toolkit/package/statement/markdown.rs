//! Translates Markdown into HTML, LaTeX or a judge's own Markdown.
//!
//! Our text and the setter's go through the same translation. Everything is written out anew from
//! the parser's events, so raw HTML and LaTeX commands in the source end up as plain text.

use super::formula::Formula;
use super::markup::{Dialect, Markup, escape};
use super::story::{MOST_NESTED_BLOCKS, Picture, is_web_address, parse};
use itertools::Itertools;
use pulldown_cmark::{Alignment, Event, Tag};

/// Each open element copies its content once more, so this bound keeps the translation linear.
const MOST_OPEN_ELEMENTS: usize = 16;
/// A picture of this many pixels fills the width of a printed page.
const PAGE_PIXELS: f64 = 640.0;

/// Finds a packaged picture by its name, and gives the address at which the statement can load it.
pub type FindPicture<'a> = &'a dyn Fn(&str) -> Option<(&'a Picture, String)>;

/// An element that has started, with the translation of its children so far.
struct OpenElement<'a> {
    tag: Tag<'a>,
    children: Vec<String>,
}

/// Translates the Markdown `source`.
pub fn render(source: &str, markup: Markup, find_picture: FindPicture) -> String {
    // The first element stands for the whole text.
    let mut open = vec![OpenElement { tag: Tag::Paragraph, children: Vec::new() }];
    // For each element that has started, whether only its content is kept.
    let mut flattened = Vec::new();
    for (event, _) in parse(source) {
        let is_within =
            |is_wanted: fn(&Tag) -> bool| open.iter().any(|outer| is_wanted(&outer.tag));
        let is_in_picture = is_within(|tag| matches!(tag, Tag::Image { .. }));
        let child = match event {
            Event::Start(tag) => {
                let is_flat =
                    is_in_picture || is_too_deep(&tag, &open, flattened.last() == Some(&true));
                flattened.push(is_flat);
                match tag {
                    // An item of a list that is too deep still starts on a line of its own.
                    Tag::Item if is_flat => markup.choose("<br>\n", "\n\n", "\n\n").to_owned(),
                    _ if is_flat => continue,
                    _ => {
                        open.push(OpenElement { tag, children: Vec::new() });
                        continue;
                    }
                }
            }
            Event::End(_) if flattened.last() == Some(&true) => {
                flattened.pop();
                continue;
            }
            Event::End(_) => {
                flattened.pop();
                let ended = open.pop().expect("every end has its start");
                let index = open.last().map_or(0, |parent| parent.children.len());
                element(&ended, index, markup, find_picture)
            }
            // A picture's description is plain text.
            Event::Code(content) | Event::InlineMath(content) | Event::DisplayMath(content)
                if is_in_picture =>
            {
                text(&content, markup)
            }
            Event::HardBreak if is_in_picture => " ".to_owned(),
            Event::Text(code) if is_within(|tag| matches!(tag, Tag::CodeBlock(_))) => {
                code.into_string()
            }
            // The setter escaped the dot of `1\.`, which would otherwise start a list.
            Event::Text(content) if content.starts_with(['.', ')']) && follows_a_number(&open) => {
                markup.choose("", "", "\\").to_owned() + &text(&content, markup)
            }
            Event::Text(content) | Event::Html(content) | Event::InlineHtml(content) => {
                text(&content, markup)
            }
            Event::Code(code) => inline_code(&code, markup),
            Event::InlineMath(source) => formula(&source, "$", false, markup),
            Event::DisplayMath(source) => {
                // A heading, a table cell or an emphasis cannot hold a formula on its own line.
                let parent = open.last().map(|parent| &parent.tag);
                formula(&source, "$$", matches!(parent, Some(Tag::Paragraph | Tag::Item)), markup)
            }
            Event::HardBreak => markup.choose("<br>\n", "\\newline\n", "  \n").to_owned(),
            Event::Rule => markup.choose("\n<hr>\n", "\n\n\\bigskip\n", "\n\n---\n").to_owned(),
            _ => "\n".to_owned(),
        };
        open.last_mut().expect("the whole text stays open").children.push(child);
    }
    open[0].children.concat().trim_start().to_owned()
}

fn follows_a_number(open: &[OpenElement]) -> bool {
    let previous = open.last().and_then(|parent| parent.children.last());
    previous.is_some_and(|text| text.parse::<u32>().is_ok())
}

fn is_too_deep(tag: &Tag, open: &[OpenElement], parent_is_flat: bool) -> bool {
    let nests = |tag: &Tag| matches!(tag, Tag::List(_) | Tag::BlockQuote(_));
    match tag {
        Tag::Item => parent_is_flat,
        Tag::Emphasis | Tag::Strong => open.len() >= MOST_OPEN_ELEMENTS,
        _ => {
            nests(tag)
                && open.iter().filter(|outer| nests(&outer.tag)).count() >= MOST_NESTED_BLOCKS
        }
    }
}

/// The translation of an element that has ended. `index` is its position among its siblings. A
/// block starts and ends with a line feed, which leaves a blank line between two blocks.
fn element(
    element: &OpenElement,
    index: usize,
    markup: Markup,
    find_picture: FindPicture,
) -> String {
    let OpenElement { tag, children } = element;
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
        Tag::Image { dest_url, .. } => match (find_picture(dest_url), markup) {
            (Some((found, address)), _) => picture(found, &address, &body, markup),
            (None, Markup::Markdown(_)) if is_web_address(dest_url) => {
                let is_unsafe = |letter: char| " <>()\\\"".contains(letter) || letter.is_control();
                let letters = dest_url.chars().map(|letter| match is_unsafe(letter) {
                    true => format!("%{:02X}", u32::from(letter)),
                    false => letter.to_string(),
                });
                format!("![{body}]({})", letters.collect::<String>())
            }
            (None, _) => with_address(body, dest_url, markup),
        },
        Tag::Link { dest_url, .. } => with_address(body, dest_url, markup),
        _ => body,
    }
}

/// Translates a formula. One that cannot be rendered stays plain text, between its `delimiter`s.
fn formula(source: &str, delimiter: &str, is_displayed: bool, markup: Markup) -> String {
    match Formula::parse(source, is_displayed) {
        Ok(formula) if markup != Markup::Latex || formula.command_that_latex_lacks().is_none() => {
            formula.render(markup)
        }
        _ => text(&format!("{delimiter}{source}{delimiter}"), markup),
    }
}

/// A statement is often printed, so the address of a link is spelled out.
fn with_address(label: String, address: &str, markup: Markup) -> String {
    let address = text(address, markup);
    if address == label { label } else { format!("{label} ({address})") }
}

fn picture(picture: &Picture, address: &str, description: &str, markup: Markup) -> String {
    let (width, height) = (picture.width as f64, picture.height as f64);
    // On paper a picture is at most as wide, and at most as high, as a line is long.
    let share_of_line = (width / PAGE_PIXELS.max(width).max(height)).max(0.01);
    markup.choose(
        format!("<img src=\"{address}\" alt=\"{description}\" style=\"max-width: 100%\">"),
        format!("\\includegraphics[width={:.2}\\linewidth]{{{address}}}", share_of_line.min(0.95)),
        format!("![{description}]({address})"),
    )
}

fn text(text: &str, markup: Markup) -> String {
    let escaped = escape(text, markup);
    if markup != Markup::Latex {
        return escaped;
    }
    // Without a package for Chinese, TeX breaks lines only at white space.
    escaped.split_inclusive(['，', '。', '；', '：']).join("\\allowbreak{}")
}

/// A run of at least `least` backticks that is longer than any run in `code`.
fn fence(code: &str, least: usize) -> String {
    let longest = code.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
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

/// `code` as a block that keeps its spaces and line breaks. `name` is the block's label, such as
/// `input1`. Only Markdown shows it, after the opening fence.
pub fn code_block(code: &str, name: &str, markup: Markup) -> String {
    let code = code.trim_end_matches('\n');
    match markup {
        Markup::Html => format!("\n<pre>{}\n</pre>\n", escape(code, markup)),
        // LaTeX's `verbatim` is not used, because code that holds `\end{verbatim}` would end it, and
        // the rest would be run as LaTeX.
        Markup::Latex => {
            let mut lines =
                code.lines().map(|line| format!("\\mbox{{{}}}", inline_code(line, markup)));
            format!("\n\\begin{{flushleft}}\n{}\n\\end{{flushleft}}\n", lines.join("\\\\\n"))
        }
        Markup::Markdown(_) => format!("\n{0}{name}\n{code}\n{0}\n", fence(code, 3)),
    }
}

/// `first` is the number of the first item, if the items are numbered.
fn list(first: Option<u64>, items: &[String], markup: Markup) -> String {
    let (tag, environment) = match first {
        None => ("ul", "itemize"),
        Some(1) => ("ol", "enumerate"),
        // problemtools' HTML numbers every `enumerate` from 1, whatever its labels or its counter.
        Some(_) => ("ol", "description"),
    };
    let unusual_start = first.filter(|&first| first != 1);
    let items = (0..).zip(items).map(|(index, item)| {
        let marker = first.map_or("- ".to_owned(), |first| format!("{}. ", first + index));
        let (item, indent) = (item.trim(), format!("\n{}", " ".repeat(marker.len())));
        let label = unusual_start.map(|first| format!("[{}.]", first + index)).unwrap_or_default();
        markup.choose(
            format!("<li>{item}</li>\n"),
            format!("\\item{label} {item}\n"),
            format!("{marker}{}\n", item.replace('\n', &indent)),
        )
    });
    let items: String = items.collect();
    let start = unusual_start.map(|first| format!(" start=\"{first}\"")).unwrap_or_default();
    markup.choose(
        format!("\n<{tag}{start}>\n{items}</{tag}>\n"),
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
