//! `who`: the room for a player, and the whole class for the teacher.

use serde::Serialize;

use super::screen::Message;
use crate::ids::{PlayerId, RoomCode};
use crate::name::Name;
use crate::text::{Ink, Text, count, lines_for_columns, list};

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
    // These two only head groups in the text. In JSON they are fields beside the state.
    IgnoringHints,
    Stuck,
    Dropped,
}

impl Status {
    fn label(self) -> &'static str {
        match self {
            Self::Teacher => "teaching",
            Self::Finished => "finished",
            Self::Playing => "playing",
            Self::Solo => "playing alone",
            Self::Idle => "at the menu",
            Self::Out => "out of the match",
            Self::Away => "away from their board",
            Self::NotStarted => "not started",
            Self::IgnoringHints => "ignoring hints",
            Self::Stuck => "not moved for a while",
            Self::Dropped => "disconnected",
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
    /// Only the teacher is told these.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub stuck: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub ignoring_hints: bool,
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
    /// For the teacher: the listed students who are not here.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub absent: Vec<NamedPlayer>,
    /// How many dropped names are left out, because they seem to come from a bot's loop.
    #[serde(skip_serializing_if = "is_zero")]
    pub brief_names: usize,
    /// The text lists everyone. Otherwise it fits one screen.
    #[serde(skip)]
    pub in_full: bool,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

impl RosterEntry {
    /// The heading that the teacher's list has the player under.
    pub fn group(&self) -> Status {
        match (self.stuck, self.ignoring_hints) {
            (true, _) => Status::Stuck,
            (_, true) => Status::IgnoringHints,
            _ => self.state,
        }
    }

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
        // This leaves a 24-line screen room for the command, the last lines and the prompt.
        const SCREEN_LINES: usize = 18;
        let in_words = text.in_words();
        let cells = |entries: &[RosterEntry]| -> Vec<String> {
            let shown =
                if self.in_full { entries.len() } else { entries.len().min(8 * SCREEN_LINES) };
            entries[..shown].iter().map(|entry| entry.cell(self.room.is_none(), in_words)).collect()
        };
        let budget =
            |spare: usize| if self.in_full { usize::MAX } else { SCREEN_LINES + 2 - spare };
        if let Some(code) = self.room {
            text.line(format_args!("{} in {}:", count(self.total, "player"), code.described()));
            let shown = text.columns(&cells(&self.players), budget(0));
            if self.total > shown {
                text.line(format_args!("  and {} more", self.total - shown));
            }
            return;
        }

        let present = self.players.chunk_by(|a, b| a.group() == b.group());
        let mut groups: Vec<_> =
            present.map(|group| (group[0].group().label(), group.len(), cells(group))).collect();
        if !self.absent.is_empty() {
            groups.push((
                "absent",
                self.absent.len(),
                self.absent.iter().map(NamedPlayer::cell).collect(),
            ));
        }
        let wanted: Vec<usize> =
            groups.iter().map(|(.., cells)| lines_for_columns(cells)).collect();
        // The longest groups are shortened until all of them fit.
        let lines = |cap: usize| wanted.iter().map(|&wanted| wanted.min(cap)).sum::<usize>();
        let spare = groups.len() + usize::from(self.brief_names > 0);
        let longest = wanted.iter().copied().max().unwrap_or(0);
        let cap = (1..=longest).rfind(|&cap| lines(cap) <= budget(spare)).unwrap_or(1);
        let mut is_whole = self.brief_names == 0;
        for (label, size, cells) in &groups {
            text.line(text.ink(Ink::Bold, format_args!("{size} {label}:")));
            is_whole &= text.columns(cells, cap) == *size;
        }
        if self.brief_names > 0 {
            text.line(format_args!(
                "{} more joined and left within seconds, probably a student's program.",
                self.brief_names
            ));
        }
        let more = if is_whole { "" } else { " Type who all to list everyone." };
        text.prose(format_args!(
            "In all: {}.{more}",
            list(groups.iter().map(|(label, size, _)| format!("{size} {label}")))
        ));
    }
}

/// The players whom the teacher has removed.
#[derive(Serialize)]
#[serde(tag = "type", rename = "kicked")]
pub struct KickedList {
    pub players: Vec<NamedPlayer>,
}

#[derive(Serialize)]
pub struct NamedPlayer {
    pub number: PlayerId,
    pub name: Name,
}

impl NamedPlayer {
    fn cell(&self) -> String {
        format!("#{} {}", self.number, self.name)
    }
}

impl Message for KickedList {
    fn write(&self, text: &mut Text<'_>) {
        let Some(first) = self.players.first() else { return text.line("Nobody is kicked.") };
        let cells: Vec<String> = self.players.iter().map(NamedPlayer::cell).collect();
        text.columns(&cells, usize::MAX);
        text.line(format_args!(
            "To let one back in, type admit and the number: admit #{}",
            first.number
        ));
    }
}
