//! A page with a heading, and a player for any number of replays.

use super::player_data::PlayerData;
use super::replay::Replay;
use super::{Section, script_data};
use crate::check::Code;
use askama::Template;
use serde::Serialize;

/// The room for the shortest answers that are shown beside the replays.
const SHORTEST_BYTES: u64 = 1_000_000;

#[derive(Default, Template)]
#[template(path = "report/html/templates/replay.html")]
pub struct ReplayPage<'a> {
    pub code: Option<Code>,
    pub title: String,
    pub subject: String,
    pub message: String,
    pub cause: Option<String>,
    pub sections: Vec<Section>,
    pub replays: &'a [Replay],
}

/// scripts/replay.js reads this JSON.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PageData<'a> {
    player_data: PlayerData,
    replays: &'a [Replay],
}

impl ReplayPage<'_> {
    pub const SCRIPT: &'static str = include_str!("scripts/replay.js");

    pub fn data(&self) -> String {
        let player_data = PlayerData::new(self.replays.iter(), SHORTEST_BYTES);
        script_data(&PageData { player_data, replays: self.replays })
    }
}
