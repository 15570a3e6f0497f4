//! The teacher's lists of sections, and of players who may have left.

use std::collections::BTreeMap;

use serde::Serialize;

use super::screen::Message;
use crate::ids::PlayerId;
use crate::name::Name;
use crate::text::{Text, list};

/// Says which rows of a table are for one section. A column of sections' names would not fit.
pub(super) fn write_by_section<'a>(
    rows: impl Iterator<Item = (&'a Option<String>, i64)>,
    text: &mut Text<'_>,
) {
    let mut numbers: BTreeMap<&str, Vec<i64>> = BTreeMap::new();
    for (section, number) in rows {
        if let Some(section) = section {
            numbers.entry(section).or_default().push(number);
        }
    }
    let sentences: Vec<String> = numbers
        .iter()
        .map(|(name, rows)| format!("Only for {name}: no. {}.", list(rows)))
        .collect();
    if !sentences.is_empty() {
        text.prose(sentences.join(" "));
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename = "sections")]
pub struct SectionList {
    /// Whose lesson it is. `None` is everyone's.
    pub current: Option<String>,
    pub sections: Vec<SectionEntry>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SectionEntry {
    pub name: String,
    pub students: u32,
}

impl Message for SectionList {
    fn write(&self, text: &mut Text<'_>) {
        for SectionEntry { name, students } in &self.sections {
            text.prose(format_args!("{students:>4} in {name}"));
        }
        match (&self.current, self.sections.first()) {
            (Some(current), _) => text.prose(format_args!(
                "This lesson is for {current}. Type section all to include everyone."
            )),
            (None, Some(first)) => text.prose(format_args!(
                "This lesson is for everyone. To choose one, type: section {}",
                first.name
            )),
            (None, None) => text.line("There is no class list with sections."),
        }
    }
}

/// The players whose names hold some letters, whether or not they are here.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename = "players")]
pub struct PlayerList {
    pub players: Vec<FoundPlayer>,
    /// Others were found too.
    pub more: bool,
}

/// What the teacher is told of any player.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FoundPlayer {
    pub number: PlayerId,
    pub name: Name,
    /// They are on the class list.
    pub listed: bool,
    pub kind: PlayerKind,
    pub kicked: bool,
    pub section: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum PlayerKind {
    Guest,
    Listed,
    Dropped,
    Bot,
}

impl FoundPlayer {
    fn cell(&self) -> String {
        let note = match self.kind {
            PlayerKind::Listed => " (listed)",
            PlayerKind::Dropped => " (dropped)",
            PlayerKind::Guest | PlayerKind::Bot => "",
        };
        format!("#{} {}{note}", self.number, self.name)
    }
}

impl Message for PlayerList {
    fn write(&self, text: &mut Text<'_>) {
        if self.players.is_empty() {
            return text.line("No player has a name like that.");
        }
        let cells: Vec<String> = self.players.iter().map(FoundPlayer::cell).collect();
        text.columns(&cells, usize::MAX);
        if self.more {
            text.line("There are more. Type players and more of the name.");
        }
    }
}

/// The players whom the teacher has removed.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename = "kicked")]
pub struct KickedList {
    pub players: Vec<FoundPlayer>,
}

impl Message for KickedList {
    fn write(&self, text: &mut Text<'_>) {
        let Some(first) = self.players.first() else { return text.line("Nobody is kicked.") };
        let cells: Vec<String> = self.players.iter().map(FoundPlayer::cell).collect();
        text.columns(&cells, usize::MAX);
        text.line(format_args!(
            "To let one back in, type admit and the number: admit #{}",
            first.number
        ));
    }
}
