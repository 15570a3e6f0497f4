//! `who`: the room for a player, and the whole class for the teacher.

use serde::Serialize;

use super::class::PlayerKind;
use super::screen::Message;
use crate::ids::{PlayerId, RoomCode};
use crate::name::Name;
use crate::text::{Ink, Text, count, lines_for_columns, list};

/// What a player is doing, in the order of the teacher's list. Those who need help come last,
/// because the end of a long list is what stays on the screen.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
    Disconnected,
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
            Self::Disconnected => "disconnected",
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RosterEntry {
    pub number: PlayerId,
    pub name: Name,
    pub room: RoomCode,
    pub host: bool,
    pub state: Status,
    /// Only the teacher is told these.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kind: Option<PlayerKind>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stuck: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ignoring_hints: bool,
    /// In a running match.
    #[serde(flatten)]
    #[cfg_attr(test, ts(skip))]
    pub progress: Option<Progress>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Progress {
    pub boards_done: u32,
    pub boards: u32,
    pub points: u32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename = "who")]
pub struct Roster {
    /// `None` for the teacher's list of every room.
    pub room: Option<RoomCode>,
    pub total: usize,
    pub players: Vec<RosterEntry>,
    /// For a player in the lobby: those who are in rooms.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub elsewhere: Option<Vec<Elsewhere>>,
    /// For the teacher: the listed students who are not here.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub absent: Vec<NamedPlayer>,
    /// For the teacher: the section whose lesson it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub section: Option<String>,
    /// How many connected students of other sections are left out.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub other_sections: usize,
    /// How many disconnected names are left out, because they seem to come from a bot's loop.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub brief_names: usize,
    /// The text lists everyone. Otherwise it fits one screen.
    #[serde(skip)]
    pub in_full: bool,
}

/// Someone in a room. Its code is for its members to give out, so it is not here.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Elsewhere {
    pub name: Name,
    pub number: PlayerId,
    pub doing: String,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

impl RosterEntry {
    /// The heading that the teacher's list has the player under.
    pub fn group(&self) -> Status {
        if self.stuck {
            Status::Stuck
        } else if self.ignoring_hints {
            Status::IgnoringHints
        } else {
            self.state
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
        if for_teacher && self.room != RoomCode::Lobby {
            notes.push(self.room.to_string());
        }
        if self.host {
            notes.push("host".to_owned());
        }
        if !for_teacher && self.state == Status::Teacher {
            notes.push("teacher".to_owned());
        }
        if !for_teacher && self.state == Status::Solo {
            notes.push(self.state.label().to_owned());
        }
        let notes = if notes.is_empty() { String::new() } else { format!(" ({})", list(notes)) };
        format!("#{} {}{notes}", self.number, self.name)
    }
}

/// This leaves a 24-line screen room for the command, the last lines and the prompt.
const SCREEN_LINES: usize = 20;

/// The players under one heading of the teacher's list.
struct Group {
    label: &'static str,
    cells: Vec<String>,
}

impl Group {
    /// "3 playing".
    fn heading(&self) -> String {
        format!("{} {}", self.cells.len(), self.label)
    }
}

impl Message for Roster {
    fn write(&self, text: &mut Text<'_>) {
        match self.room {
            Some(code) => self.write_room(code, text),
            None => self.write_class(text),
        }
    }
}

impl Roster {
    fn cells(&self, entries: &[RosterEntry], in_words: bool) -> Vec<String> {
        let for_teacher = self.room.is_none();
        entries.iter().map(|entry| entry.cell(for_teacher, in_words)).collect()
    }

    fn write_room(&self, code: RoomCode, text: &mut Text<'_>) {
        let elsewhere = self.elsewhere.iter().flatten();
        let elsewhere: Vec<String> =
            elsewhere.map(|it| format!("#{} {} ({})", it.number, it.name, it.doing)).collect();
        let max_lines = match (self.in_full, elsewhere.is_empty()) {
            (true, _) => usize::MAX,
            (false, true) => SCREEN_LINES,
            (false, false) => SCREEN_LINES / 2 - 1,
        };
        let write_cells = |text: &mut Text<'_>, cells: &[String], total: usize| {
            let shown = text.columns(cells, max_lines);
            if total > shown {
                text.line(format_args!("  and {} more", total - shown));
            }
        };
        text.line(format_args!("{} in {}:", count(self.total, "player"), code.described()));
        write_cells(text, &self.cells(&self.players, text.in_words()), self.total);
        if !elsewhere.is_empty() {
            text.line("In rooms:");
            write_cells(text, &elsewhere, elsewhere.len());
        }
    }

    fn write_class(&self, text: &mut Text<'_>) {
        let groups = self.groups(text.in_words());
        let max_lines = self.lines_for_each(&groups);
        let mut is_whole = self.brief_names == 0;
        for group in &groups {
            text.line(text.ink(Ink::Bold, format_args!("{}:", group.heading())));
            let shown = text.columns(&group.cells, max_lines);
            is_whole &= shown == group.cells.len();
        }
        if self.brief_names > 0 {
            text.line(format_args!(
                "{} more joined and left within seconds, probably a student's program.",
                self.brief_names
            ));
        }
        match (&self.section, self.other_sections) {
            (None, _) => {}
            (Some(section), 0) => text.prose(format_args!("This is {section}.")),
            (Some(section), others) => text.prose(format_args!(
                "This is {section}. Not listed: {others} from other sections."
            )),
        }
        let totals = list(groups.iter().map(Group::heading));
        let more = if is_whole { "" } else { " Type who all to list everyone." };
        text.prose(format_args!("In all: {totals}.{more}"));
    }

    fn groups(&self, in_words: bool) -> Vec<Group> {
        let mut groups = Vec::new();
        for entries in self.players.chunk_by(|a, b| a.group() == b.group()) {
            let label = entries[0].group().label();
            groups.push(Group { label, cells: self.cells(entries, in_words) });
        }
        if !self.absent.is_empty() {
            let cells = self.absent.iter().map(NamedPlayer::cell).collect();
            groups.push(Group { label: "absent", cells });
        }
        groups
    }

    /// The most lines that any one group may take, if all of them are to fit on the screen.
    fn lines_for_each(&self, groups: &[Group]) -> usize {
        if self.in_full {
            return usize::MAX;
        }
        // One line is for the status of the teacher's match.
        let mut free = SCREEN_LINES - 1 - groups.len();
        if self.brief_names > 0 {
            free -= 1;
        }
        if self.section.is_some() {
            free -= 1;
        }
        let wanted: Vec<_> = groups.iter().map(|group| lines_for_columns(&group.cells)).collect();
        let total = |cap: usize| wanted.iter().map(|&lines| lines.min(cap)).sum::<usize>();
        (1..=free).rfind(|&cap| total(cap) <= free).unwrap_or(1)
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NamedPlayer {
    pub number: PlayerId,
    pub name: Name,
}

impl NamedPlayer {
    fn cell(&self) -> String {
        format!("#{} {}", self.number, self.name)
    }
}
