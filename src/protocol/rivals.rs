//! How a player has done in challenges against each opponent.

use std::cmp::Ordering;

use serde::Serialize;

use super::ranks::MAX_NAME_WIDTH;
use super::screen::Message;
use crate::name::Name;
use crate::text::Column::{Left, Right};
use crate::text::{Text, count, shortened};

/// The challenges between two players, as one of them sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct HeadToHead {
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
}

impl HeadToHead {
    /// As the other player sees it.
    pub fn reversed(self) -> Self {
        Self { wins: self.losses, losses: self.wins, ..self }
    }

    pub fn matches(self) -> u32 {
        self.wins + self.losses + self.draws
    }
}

/// An opponent, and the reader's record against them.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Rivalry {
    pub name: Name,
    #[serde(flatten)]
    pub record: HeadToHead,
}

impl Rivalry {
    /// Such as "You lead 3 to 1 against Ben."
    pub fn sentence(&self) -> String {
        let Self { name, record: HeadToHead { wins, losses, draws } } = self;
        let score = match wins.cmp(losses) {
            Ordering::Greater => format!("You lead {wins} to {losses} against {name}"),
            Ordering::Less => format!("{name} leads {losses} to {wins} against you"),
            Ordering::Equal => format!("You and {name} are level at {wins} to {losses}"),
        };
        match draws {
            0 => format!("{score}."),
            _ => format!("{score}, with {}.", count(*draws as usize, "draw")),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename = "rivals")]
pub struct Rivals {
    /// The latest opponent first.
    pub rows: Vec<Rivalry>,
}

impl Message for Rivals {
    fn write(&self, text: &mut Text<'_>) {
        if self.rows.is_empty() {
            return text
                .line("You have not finished a challenge yet. Type challenge to start one.");
        }
        let cells = |Rivalry { name, record }: &Rivalry| {
            vec![
                shortened(name.as_str(), MAX_NAME_WIDTH),
                record.wins.to_string(),
                record.losses.to_string(),
                record.draws.to_string(),
            ]
        };
        let rows: Vec<Vec<String>> = self.rows.iter().map(cells).collect();
        let columns = [Left("Rival"), Right("You won"), Right("You lost"), Right("Drawn")];
        text.line("Your challenges, the latest rival first:");
        text.table(&columns, &rows, None);
    }
}
