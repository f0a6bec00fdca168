//! Self-contained pages: the replay of an answer, and the report on a class.
//!
//! The templates give a page its text. Its replays go along as JSON, with every level worked out
//! by the simulator, and the scripts only draw them. docs/pages.md states the limits.

mod budget;
mod class;
mod explanations;
mod finding;
mod replay;
mod route;
mod shared;
mod solutions;

pub use class::class_page;
pub use finding::{VerdictPage, diagnosis_sections, examination_page};
pub use solutions::Solutions;

use crate::text::printable;
use askama::Template;
use serde::Serialize;

const STYLES: &str = concat!(include_str!("styles/page.css"), include_str!("styles/player.css"));

/// These share one scope, and each uses only those before it.
const SCRIPTS: &str = concat!(
    include_str!("scripts/dom.js"),
    include_str!("scripts/frames.js"),
    include_str!("scripts/jugs.js"),
    include_str!("scripts/grid.js"),
    include_str!("scripts/listing.js"),
    include_str!("scripts/player.js"),
);

fn render(page: &impl Template) -> String {
    page.render().expect("writing to a string cannot fail")
}

/// JSON that cannot end the `<script>` element around it.
fn script_data(data: &impl Serialize) -> String {
    serde_json::to_string(data).expect("the keys are strings").replace('<', "\\u003c")
}

/// A titled block of text, such as the end of standard error.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
struct Section {
    title: String,
    text: String,
}

impl Section {
    /// `None` if there is no text.
    fn new(title: &str, text: &str, bytes: usize) -> Option<Section> {
        let lines: Vec<_> = text.trim_end().lines().map(printable).collect();
        let text = clipped(&lines.join("\n"), bytes);
        (!text.is_empty()).then(|| Section { title: printable(title), text })
    }
}

/// The start of `text` that takes at most `bytes` of a page, and `…` if there is more.
fn clipped(text: &str, bytes: usize) -> String {
    const LONGEST_ESCAPE: usize = "\\u003c".len();
    let mut used = 0;
    let end = text.find(|character: char| {
        let escaped = matches!(character, '<' | '>' | '&' | '"' | '\'' | '\\' | '\n');
        used += if escaped { LONGEST_ESCAPE } else { character.len_utf8() };
        used > bytes
    });
    end.map_or_else(|| text.to_owned(), |end| format!("{}…", &text[..end]))
}
