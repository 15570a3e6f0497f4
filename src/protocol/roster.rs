//! `who`: the room for a player, and the whole class for the teacher.

use serde::Serialize;

use super::screen::Message;
use crate::ids::{PlayerId, RoomCode};
use crate::name::Name;
use crate::text::{Ink, Text, count, list};

/// What a player is doing, in the order of the teacher's list. Those who need help come last,
/// because the end of a long list is what stays on the screen.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Teacher,
    Finished,
    Playing,
    Solo,
    Idle,
    Out,
    Away,
    NotStarted,
    Dropped,
}

impl Status {
    fn label(self) -> &'static str {
        match self {
            Self::Teacher => "teaching",
            Self::Finished => "finished",
            Self::Playing => "playing",
            Self::Solo => "playing alone",
            Self::Idle => "at the prompt",
            Self::Out => "out of the match",
            Self::Away => "away from their board",
            Self::NotStarted => "not started",
            Self::Dropped => "dropped",
        }
    }
}

#[derive(Serialize)]
pub struct RosterEntry {
    pub number: PlayerId,
    pub name: Name,
    pub room: RoomCode,
    pub host: bool,
    pub state: Status,
    /// In a running match.
    #[serde(flatten)]
    pub progress: Option<Progress>,
}

#[derive(Serialize)]
pub struct Progress {
    pub boards_done: u32,
    pub boards: u32,
    pub points: u32,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "who")]
pub struct Roster {
    /// `None` for the teacher's list of every room.
    pub room: Option<RoomCode>,
    pub total: usize,
    pub players: Vec<RosterEntry>,
}

impl RosterEntry {
    fn cell(&self, for_teacher: bool, in_words: bool) -> String {
        let mut notes = Vec::new();
        if let Some(Progress { boards_done, boards, points }) = self.progress {
            notes.push(if in_words {
                format!("{boards_done} of {boards} boards, {}", count(points as usize, "point"))
            } else {
                format!("{boards_done}/{boards} {points}pt")
            });
        }
        notes.extend((for_teacher && self.room != RoomCode::Lobby).then(|| self.room.to_string()));
        notes.extend(self.host.then(|| "host".to_owned()));
        notes.extend((!for_teacher && self.state == Status::Teacher).then(|| "teacher".to_owned()));
        let notes = if notes.is_empty() { String::new() } else { format!(" ({})", list(notes)) };
        format!("#{} {}{notes}", self.number, self.name)
    }
}

impl Message for Roster {
    fn write(&self, text: &mut Text<'_>) {
        let in_words = text.in_words();
        let cells = |entries: &[RosterEntry]| -> Vec<String> {
            entries.iter().map(|entry| entry.cell(self.room.is_none(), in_words)).collect()
        };
        if let Some(code) = self.room {
            text.line(format_args!("{} in {}:", count(self.total, "player"), code.described()));
            text.columns(&cells(&self.players));
            if self.total > self.players.len() {
                text.line(format_args!("  and {} more", self.total - self.players.len()));
            }
            return;
        }
        let groups = self.players.chunk_by(|a, b| a.state == b.state);
        let heading = |group: &[RosterEntry]| format!("{} {}", group.len(), group[0].state.label());
        for group in groups.clone() {
            text.line(text.ink(Ink::Bold, format_args!("{}:", heading(group))));
            text.columns(&cells(group));
        }
        text.prose(format_args!("In all: {}.", list(groups.map(heading))));
    }
}
