//! `who`: the room for a player, and the whole class for the teacher.

use serde::Serialize;

use super::people::Presence;
use super::rooms::place;
use super::{Hall, Player, RoomCode};
use crate::matches::SeatState;
use crate::message::Message;
use crate::name::Name;
use crate::records::PlayerId;
use crate::text::{Ink, Text, count, list};

/// A player's list stops here. The teacher's does not.
const MOST_LISTED: usize = 200;

/// In the order of the teacher's list, which ends with those who need help, where the eye is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
enum State {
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

impl State {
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
struct Entry {
    number: PlayerId,
    name: Name,
    room: RoomCode,
    host: bool,
    state: State,
    /// In a running match.
    #[serde(flatten)]
    progress: Option<Progress>,
}

#[derive(Serialize)]
struct Progress {
    boards_done: u32,
    boards: u32,
    points: u32,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "who")]
struct Roster {
    /// `None` for the teacher's list of every room.
    room: Option<RoomCode>,
    total: usize,
    players: Vec<Entry>,
}

impl Hall {
    pub fn who(&mut self, id: PlayerId) {
        let roster = if self.player(id).is_teacher {
            let members =
                self.people.players.values().filter(|player| player.presence != Presence::Gone);
            let mut players: Vec<Entry> = members.map(|player| self.entry(player)).collect();
            players.sort_by_key(|entry| (entry.state, entry.number));
            Roster { room: None, total: players.len(), players }
        } else {
            let room = self.room_of(id);
            let players =
                room.members().take(MOST_LISTED).map(|member| self.entry(self.player(member)));
            Roster {
                room: Some(self.player(id).room),
                total: room.present.len(),
                players: players.collect(),
            }
        };
        self.screen(id).show(&roster);
    }

    fn entry(&self, player: &Player) -> Entry {
        let id = player.profile.id;
        let contest = self.match_on_offer(id).map(|(_, contest)| contest);
        let seat = contest.and_then(|contest| contest.seat(id)).filter(|_| !player.is_teacher);
        let state = match seat.map(|seat| (seat.state, seat.entered)) {
            _ if player.is_teacher => State::Teacher,
            Some((SeatState::Finished, _)) => State::Finished,
            _ if player.link().is_none() => State::Dropped,
            Some((SeatState::Playing, true))
                if player.solo.is_none() && self.game_of(id).is_some() =>
            {
                State::Playing
            }
            Some((SeatState::Playing, true)) => State::Away,
            _ if self.way_in(id).is_ok() => State::NotStarted,
            Some(_) => State::Out,
            None if player.solo.is_some() => State::Solo,
            None => State::Idle,
        };
        let progress =
            contest.zip(seat.filter(|seat| seat.entered)).map(|(contest, seat)| Progress {
                boards_done: seat.boards,
                boards: contest.plan().boards,
                points: seat.points,
            });
        let (name, host) = (player.profile.name.clone(), self.room_of(id).host == Some(id));
        Entry { number: id, name, room: player.room, host, state, progress }
    }
}

impl Entry {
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
        notes.extend((!for_teacher && self.state == State::Teacher).then(|| "teacher".to_owned()));
        let notes = if notes.is_empty() { String::new() } else { format!(" ({})", list(notes)) };
        format!("#{} {}{notes}", self.number, self.name)
    }
}

impl Message for Roster {
    fn write(&self, text: &mut Text<'_>) {
        let in_words = text.in_words();
        let cells = |entries: &[Entry]| -> Vec<String> {
            entries.iter().map(|entry| entry.cell(self.room.is_none(), in_words)).collect()
        };
        if let Some(code) = self.room {
            text.line(format_args!("{} in {}:", count(self.total, "player"), place(code)));
            text.columns(&cells(&self.players));
            if self.total > self.players.len() {
                text.line(format_args!("  and {} more", self.total - self.players.len()));
            }
            return;
        }
        let groups = self.players.chunk_by(|a, b| a.state == b.state);
        let heading = |group: &[Entry]| format!("{} {}", group.len(), group[0].state.label());
        for group in groups.clone() {
            text.line(text.ink(Ink::Bold, format_args!("{}:", heading(group))));
            text.columns(&cells(group));
        }
        text.prose(format_args!("In all: {}.", list(groups.map(heading))));
    }
}
