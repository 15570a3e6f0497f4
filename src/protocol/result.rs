//! The `result` message: the part that every game shares.

use serde::Serialize;
use serde_json::{Map, Value};

use super::codes::Ending;
use super::screen::Message;
use crate::name::Name;
use crate::text::{Ink, Text, count};

/// What the hall knows of a result, and the board does not.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Verdict {
    pub ending: Ending,
    pub saved: bool,
}

/// `Reveal` is the game's own message, which shows the secret.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename = "result")]
pub struct BoardResult<Reveal> {
    pub game: &'static str,
    pub points: u32,
    #[serde(flatten)]
    pub verdict: Verdict,
    #[serde(flatten)]
    pub reveal: Reveal,
    /// This is false where a handout fixes the text to the last byte.
    #[serde(skip)]
    pub footer: bool,
}

impl<Reveal: Message> Message for BoardResult<Reveal> {
    fn write(&self, text: &mut Text<'_>) {
        self.reveal.write(text);
        if text.is_for_watcher() {
            return;
        }
        let ending = match self.verdict.ending {
            Ending::Finished if !self.footer => return,
            Ending::Finished => "",
            Ending::Abandoned => "You left this game. ",
            Ending::CutShort => "This game was stopped early. ",
        };
        let saved = if self.verdict.saved { " Result saved." } else { "" };
        text.line(format_args!("{ending}Points: {}.{saved}", self.points));
    }
}

/// How a board ended for the player whom the reader is watching.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename = "watched_result")]
pub struct WatchedResult {
    pub player: Name,
    /// The fields of the `result` that the player got.
    #[serde(flatten)]
    #[cfg_attr(test, ts(skip))]
    pub result: Map<String, Value>,
    #[serde(skip)]
    pub summary: String,
    #[serde(skip)]
    pub points: u32,
}

impl Message for WatchedResult {
    fn write(&self, text: &mut Text<'_>) {
        let Self { player, summary, .. } = self;
        let points = count(self.points as usize, "point");
        text.wrap(
            Ink::Bold,
            "",
            format_args!("That board is over for {player}: {summary}, {points}."),
        );
    }
}
