//! What every page is made of: the styles, the scripts that play a replay, the data that the
//! scripts read, and an explanation cut to fit.

use crate::simulator::{Case, Goal, Move};
use crate::solve::{Shortest, shortest};
use crate::toolkit::report::explanation::Explanation;
use crate::toolkit::report::replay::{MOST_MOVES, Replay, Route};
use crate::toolkit::report::terminal::plain_listing;
use askama::Template;
use serde::Serialize;
use serde_json::json;
use std::collections::BTreeMap;

/// The most bytes of a page for a message, and for a block of text such as standard error.
pub const LINE_BYTES: usize = 2_000;
const SECTION_BYTES: usize = 20_000;

/// The room for the shortest answers beside the replays, on a page that is no class report.
const SHORTEST_BYTES: u64 = 1_000_000;
/// About how many bytes a `Route` takes in a page, not counting its moves.
const BYTES_PER_ROUTE: u64 = 80;

/// How many moves before the offending line are listed on paper.
const MOVES_ON_PAPER: usize = 20;

pub const STYLES: &str =
    concat!(include_str!("styles/page.css"), include_str!("styles/player.css"));

/// The scripts are joined into one, so each may use what the scripts before it declare.
pub const SCRIPTS: &str = concat!(
    include_str!("scripts/dom.js"),
    include_str!("scripts/frames.js"),
    include_str!("scripts/jugs.js"),
    include_str!("scripts/grid.js"),
    include_str!("scripts/listing.js"),
    include_str!("scripts/player.js"),
);

/// The script of a page that is no class report.
pub const REPLAY_SCRIPT: &str = include_str!("scripts/replay.js");

pub fn render(page: &impl Template) -> String {
    page.render().expect("writing to a string cannot fail")
}

/// JSON that cannot end the `<script>` element around it.
pub fn script_data(data: &impl Serialize) -> String {
    serde_json::to_string(data).expect("the keys are strings").replace('<', "\\u003c")
}

/// The start of `text` that takes at most `bytes` of a page, and `…` if there is more.
pub fn clipped(text: &impl ToString, bytes: usize) -> String {
    const LONGEST_ESCAPE: usize = "\\u003c".len();
    let (text, mut used) = (text.to_string(), 0);
    let end = text.find(|character: char| {
        let escaped = matches!(character, '<' | '>' | '&' | '"' | '\'' | '\\' | '\n');
        used += if escaped { LONGEST_ESCAPE } else { character.len_utf8() };
        used > bytes
    });
    end.map(|end| format!("{}…", &text[..end])).unwrap_or(text)
}

/// An explanation as a page holds it. templates/explanation.html and scripts/class.js lay it out.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PageExplanation {
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<String>,
    /// Titles with blocks of text.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sections: Vec<(&'static str, String)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replay: Option<Replay>,
    /// Whether there was an answer to replay, but no room for it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub no_room: bool,
    /// The moves up to the offending line, for paper, where the replay's list cannot scroll.
    #[serde(skip)]
    pub listing: Option<String>,
}

impl PageExplanation {
    /// The explanation in as much detail as fits on a page of its own.
    pub fn whole(explanation: &Explanation) -> PageExplanation {
        let listing = plain_listing(explanation, MOVES_ON_PAPER);
        PageExplanation { listing, ..PageExplanation::cut(explanation, MOST_MOVES, SECTION_BYTES) }
    }

    /// Keeps at most `moves` moves of the replay, and at most `bytes` bytes of each text.
    pub fn cut(explanation: &Explanation, moves: u64, bytes: usize) -> PageExplanation {
        let sections = explanation.sections().into_iter();
        let replay = explanation.replay(moves.max(2));
        PageExplanation {
            message: clipped(&explanation.message_without_cause(), bytes.min(LINE_BYTES)),
            cause: explanation.cause.clone(),
            sections: sections.map(|(title, text)| (title, clipped(&text, bytes))).collect(),
            no_room: moves == 0 && replay.is_some(),
            replay: replay.filter(|_| moves > 0),
            listing: None,
        }
    }
}

/// The JSON that scripts/replay.js reads, unless there is nothing to replay.
pub fn replay_data<'a>(replays: impl IntoIterator<Item = &'a Replay>) -> Option<String> {
    let replays = Vec::from_iter(replays);
    replays.first()?;
    let player_data = PlayerData::new(&replays, SHORTEST_BYTES);
    Some(script_data(&json!({ "playerData": player_data, "replays": replays })))
}

/// What all the replays of one page have in common. scripts/frames.js reads this JSON.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PlayerData {
    /// In the order of [`Move::ALL`].
    instructions: [String; 6],
    /// The word that ends an answer, if the edition has one.
    terminator: Option<&'static str>,
    /// Whether an answer has moves, and is not only their number.
    lists_moves: bool,
    /// A shortest answer to each solvable case, unless its replay shows the reference answer
    /// already. The key is the case, followed by ` B` if C must end in jug B.
    shortest: BTreeMap<String, Route>,
}

impl PlayerData {
    /// If the shortest answers would take more than `bytes`, the longest of them lose their
    /// middles.
    pub fn new(replays: &[&Replay], bytes: u64) -> PlayerData {
        let mut answers = BTreeMap::new();
        for &&Replay { case, only_b, .. } in replays.iter().filter(|replay| !replay.is_reference) {
            let (goal, suffix) = if only_b { (Goal::B, " B") } else { (Goal::Either, "") };
            if let Ok(answer) = shortest(case, goal) {
                answers.insert(format!("{case}{suffix}"), (case, answer));
            }
        }
        let fits = |limit| answers.values().map(|answer| size(answer, limit)).sum::<u64>() <= bytes;
        // The first and the last move are always kept.
        let mut limits = (0..).map(|halvings| MOST_MOVES >> halvings);
        let limit = limits.find(|&limit| limit <= 2 || fits(limit)).unwrap_or_default();
        let routes = answers.into_iter().map(|(key, (case, answer))| {
            (key, Route::played(case, answer.pouring.iter(case), answer.moves, limit))
        });
        let edition = replays.first().map(|replay| replay.edition).unwrap_or_default();
        let format = &edition.definition().answer;
        PlayerData {
            instructions: Move::ALL.map(|step| format.name_of(step)),
            terminator: format.terminator(),
            lists_moves: format.moves.is_some(),
            shortest: routes.collect(),
        }
    }
}

/// The most bytes that `limit` moves of an answer take. Each is a digit and two levels with commas.
fn size((case, answer): &(Case, Shortest), limit: u64) -> u64 {
    let digits = u64::from(case.a.ilog10() + case.b.ilog10() + 2);
    BYTES_PER_ROUTE + answer.moves.min(limit) * (digits + 3)
}
