//! The all-time scores.

use serde::{Serialize, Serializer};

use super::screen::Message;
use crate::ids::PlayerId;
use crate::name::Name;
use crate::text::Column::{Left, Right};
use crate::text::{Ink, Text, shortened};

/// With its heading, its last lines and the prompt, a table of this many rows fits 24 lines.
pub(super) const SCREEN_ROWS: usize = 18;
/// What the other columns leave of 80.
pub(super) const MAX_NAME_WIDTH: usize = 32;

/// A row of a table of points.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ranked {
    pub rank: u32,
    pub name: Name,
    pub points: u32,
    pub boards: u32,
    /// Higher wins, so a cost such as guesses is negative. It is shown and sent without its sign.
    #[serde(serialize_with = "without_sign")]
    pub tiebreak: i32,
    #[serde(skip)]
    pub player: PlayerId,
}

fn without_sign<S: Serializer>(number: &i32, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_u32(number.unsigned_abs())
}

impl Ranked {
    fn cells(&self) -> Vec<String> {
        vec![
            self.rank.to_string(),
            shortened(self.name.as_str(), MAX_NAME_WIDTH),
            self.points.to_string(),
            self.boards.to_string(),
            self.tiebreak.unsigned_abs().to_string(),
        ]
    }
}

/// Numbers rows that are in order. What is tied shares a rank: 1, 2, 2, 4.
pub fn number_ranks(rows: &mut [Ranked]) {
    let mut rank = 1;
    for tied in rows.chunk_by_mut(|a, b| (a.points, a.tiebreak) == (b.points, b.tiebreak)) {
        for row in tied.iter_mut() {
            row.rank = rank;
        }
        rank += tied.len() as u32;
    }
}

/// One game's all-time table.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename = "scores")]
pub struct Scores {
    pub game: &'static str,
    pub bots: bool,
    pub rows: Vec<Ranked>,
    #[serde(skip)]
    pub title: &'static str,
    #[serde(rename = "tiebreak")]
    pub tiebreak_heading: &'static str,
    #[serde(skip)]
    pub tiebreak_rule: String,
    /// How many of each player's latest boards count.
    #[serde(skip)]
    pub boards_counted: usize,
    #[serde(skip)]
    pub reader: PlayerId,
}

impl Message for Scores {
    fn write(&self, text: &mut Text<'_>) {
        let title = self.title;
        let whose = if self.bots { "bot" } else { "player" };
        if self.rows.is_empty() {
            return text.line(format_args!(
                "{title}: no {whose} has a game that counts for these scores yet."
            ));
        }
        text.line(format_args!(
            "{title}, adding up each {whose}'s latest {} games that count:",
            self.boards_counted
        ));
        let columns =
            [Right("Rank"), Left("Player"), Right("Points"), Right("Boards"), Right("Tiebreak")];
        let cells: Vec<Vec<String>> = self.rows.iter().map(Ranked::cells).collect();
        text.table(&columns, &cells, self.rows.iter().position(|row| row.player == self.reader));
        text.wrap(Ink::Faint, "", format_args!("Tiebreak: {}.", self.tiebreak_rule));
    }
}
