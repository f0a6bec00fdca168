//! The small markup of the statements' sources, and its three translations.
//!
//! Each line is a paragraph, a `- ` list item or a `| a | b |` table row. Within a line there is
//! `` `code` ``, `$mathematics$` and `**bold**`. Users' text never passes through here.

use quick_xml::escape::partial_escape;

/// What a statement is written in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Html,
    Latex,
    /// With the mark that the judge wants around mathematics.
    Markdown(char),
}

/// Translates the lines of one section.
pub fn render(lines: &[String], format: Format) -> String {
    let same_block = |x: &String, y: &String| {
        ["- ", "| "].iter().any(|mark| x.starts_with(mark) && y.starts_with(mark))
    };
    let blocks = lines.chunk_by(same_block).map(|block| match block[0].get(..2) {
        Some("- ") => list(block.iter().map(|item| inline(&item[2..], format)), format),
        Some("| ") => table(block, format),
        _ if format == Format::Html => format!("<p>{}</p>\n", inline(&block[0], format)),
        _ => inline(&block[0], format) + "\n",
    });
    blocks.collect::<Vec<_>>().join("\n")
}

fn list(items: impl Iterator<Item = String>, format: Format) -> String {
    let (open, before, after, close) = match format {
        Format::Html => ("<ul>\n", "<li>", "</li>", "</ul>\n"),
        Format::Latex => ("\\begin{itemize}\n", "\\item ", "", "\\end{itemize}\n"),
        Format::Markdown(_) => ("", "- ", "", ""),
    };
    let items: String = items.map(|item| format!("{before}{item}{after}\n")).collect();
    format!("{open}{items}{close}")
}

/// A header and rows, of one column of text and two of numbers.
fn table(rows: &[String], format: Format) -> String {
    let row = |line: &String, before: &str, between: &str, after: &str| {
        let cells = line.trim_matches('|').split('|').map(|cell| inline(cell.trim(), format));
        format!("{before}{}{after}\n", cells.collect::<Vec<_>>().join(between))
    };
    let body = |before, between, after| -> String {
        rows[1..].iter().map(|line| row(line, before, between, after)).collect()
    };
    match format {
        Format::Html => format!(
            "<table border=\"1\" cellpadding=\"4\">\n{}{}</table>\n",
            row(&rows[0], "<tr><th>", "</th><th>", "</th></tr>"),
            body("<tr><td>", "</td><td>", "</td></tr>"),
        ),
        // The ties keep the columns apart in problemtools' HTML, whose cells have no padding.
        Format::Latex => format!(
            "\\begin{{center}}\n\\begin{{tabular}}{{lrr}}\n{}\\hline\n{}\\end{{tabular}}\n\\end{{center}}\n",
            row(&rows[0], "", " & ~~~", " \\\\"),
            body("", " & ~~~", " \\\\"),
        ),
        Format::Markdown(_) => {
            row(&rows[0], "| ", " | ", " |") + "|---|--:|--:|\n" + &body("| ", " | ", " |")
        }
    }
}

fn inline(line: &str, format: Format) -> String {
    match format {
        Format::Html => {
            let line = spans(&partial_escape(line), "$", html_mathematics);
            let line = spans(&line, "`", |code| format!("<code>{code}</code>"));
            spans(&line, "**", |bold| format!("<strong>{bold}</strong>"))
        }
        Format::Latex => {
            let line = spans(line, "`", |code| format!("\\texttt{{{}}}", code.replace(' ', "~")));
            let line = spans(&line, "**", |bold| format!("\\textbf{{{bold}}}"));
            // Without a package for Chinese, TeX breaks lines only at white space.
            let clauses = line.split_inclusive(['，', '。', '；', '：']);
            clauses.collect::<Vec<_>>().join("\\allowbreak{}")
        }
        Format::Markdown(mark) => spans(line, "$", |formula| format!("{mark}{formula}{mark}")),
    }
}

/// Needs no script, which a judge's page might not run.
fn html_mathematics(formula: &str) -> String {
    let symbols = formula.split(' ').map(|symbol| match symbol {
        "\\le" => "&le;".to_owned(),
        "A" | "B" | "C" => format!("<i>{symbol}</i>"),
        _ => symbol.to_owned(),
    });
    symbols.collect::<Vec<_>>().join("&nbsp;")
}

/// Replaces each stretch between a pair of `mark`s.
fn spans(line: &str, mark: &str, replace: impl Fn(&str) -> String) -> String {
    let parts = line.split(mark).enumerate();
    parts
        .map(|(index, part)| if index % 2 == 1 { replace(part) } else { part.to_owned() })
        .collect()
}

/// A line of users' text, written so that it stays text.
pub fn escape(text: &str, format: Format) -> String {
    let escaped = text.chars().map(|character| match (format, character) {
        (Format::Latex, '#' | '$' | '%' | '&' | '_' | '{' | '}') => format!("\\{character}"),
        (Format::Latex, '\\') => "\\textbackslash{}".to_owned(),
        (Format::Latex, '~') => "\\textasciitilde{}".to_owned(),
        (Format::Latex, '^') => "\\textasciicircum{}".to_owned(),
        (Format::Latex, '<') => "\\textless{}".to_owned(),
        (Format::Latex, '>') => "\\textgreater{}".to_owned(),
        (Format::Latex, '|') => "\\textbar{}".to_owned(),
        (Format::Latex, '"') => "\\textquotedbl{}".to_owned(),
        (Format::Latex, '`') => "\\mbox{`}".to_owned(),
        (Format::Html, '<' | '>' | '&' | '"' | '\'')
        | (Format::Markdown(_), '<' | '>' | '&' | '\\' | '`' | '*' | '_' | '[' | ']')
        | (Format::Markdown(_), '#' | '$' | '~' | '|') => format!("&#{};", u32::from(character)),
        _ => character.to_string(),
    });
    let escaped: String = escaped.collect();
    match format {
        // TeX joins these pairs into dashes and double quotes. Twice, because matches do not overlap.
        Format::Latex => [("--", r"-\mbox{}-"), (",,", r",\mbox{},"), ("''", r"'\mbox{}'")]
            .repeat(2)
            .iter()
            .fold(escaped, |text, (pair, apart)| text.replace(pair, apart)),
        _ => escaped,
    }
}
