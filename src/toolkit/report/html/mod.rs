//! Self-contained pages: the replay of an answer, and the report on a class.
//!
//! The templates hold a page's text. Its replays are embedded as JSON, in which the simulator has
//! worked out every water level, so the scripts only draw. docs/pages.md states what a page leaves
//! out to stay small.

mod answers;
mod class;
mod explanations;
mod feedback;
mod finding;
mod player_data;
mod replay;
mod replay_page;
mod route;

pub use answers::AnswersPage;
pub use class::{class_page, course_page};
pub use feedback::feedback_page;
pub use finding::{VerdictPage, blamed_moves, diagnosis_sections, examination_page};

use crate::text::printable;
use askama::Template;
use serde::Serialize;

/// The most of a page that a message or a name may take.
const LINE_BYTES: usize = 2_000;

const STYLES: &str = concat!(include_str!("styles/page.css"), include_str!("styles/player.css"));

/// The scripts are joined into one, so each may use what the scripts before it declare.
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
