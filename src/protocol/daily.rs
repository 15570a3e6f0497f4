//! The day's table, which a player gets once they have played the daily path.

use serde::Serialize;

use super::ranks::MAX_NAME_WIDTH;
use super::screen::Message;
use crate::name::Name;
use crate::text::Column::{Left, Right};
use crate::text::{Ink, Text, count, shortened};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename = "daily")]
pub struct Daily {
    /// By the server's clock, such as `2026-09-01`.
    pub date: String,
    /// The days in a row on which the reader has finished it, today included.
    pub streak: u32,
    pub points: u32,
    /// A line to paste, which says nothing of the path.
    pub share: String,
    /// The leaders, and then the reader if they are not among them.
    pub rows: Vec<DailyRow>,
    /// How many have finished it so far.
    pub players: u32,
    #[serde(skip)]
    pub own_row: usize,
    #[serde(skip)]
    pub tiebreak_rule: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DailyRow {
    pub rank: u32,
    pub name: Name,
    pub points: u32,
}

impl Message for Daily {
    fn write(&self, text: &mut Text<'_>) {
        let players = count(self.players as usize, "player");
        text.line(format_args!("The daily path of {}, with {players} so far:", self.date));
        let cells = |row: &DailyRow| {
            let name = shortened(row.name.as_str(), MAX_NAME_WIDTH);
            vec![row.rank.to_string(), name, row.points.to_string()]
        };
        let rows: Vec<Vec<String>> = self.rows.iter().map(cells).collect();
        text.table(&[Right("Rank"), Left("Player"), Right("Points")], &rows, Some(self.own_row));
        let mut pairs = self.rows.iter().zip(self.rows.iter().skip(1));
        if pairs.any(|(a, b)| a.points == b.points && a.rank != b.rank) {
            text.wrap(Ink::Faint, "", format_args!("Tiebreak: {}.", self.tiebreak_rule));
        }
        let streak = count(self.streak as usize, "day");
        text.line(format_args!("Your streak is {streak}. Come back tomorrow! A line to share:"));
        text.wrap(Ink::Bold, "", &self.share);
    }
}
