//! What is said in and about a room.

use serde::Serialize;

use super::codes::Mode;
use super::screen::Message;
use crate::ids::{MatchId, RoomCode};
use crate::name::Name;
use crate::text::{Ink, Text, list};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename = "room")]
pub struct RoomView {
    pub code: RoomCode,
    pub host: Option<Name>,
    /// Whether the reader may run a match here.
    pub hosting: bool,
    pub players: usize,
    /// A few of the others who are here. Like the menu, it is empty for a player who is in a game.
    #[serde(skip)]
    pub others: Vec<Name>,
    /// What to type, and what that does. It is empty for a player who is in a game.
    #[serde(skip)]
    pub menu: Vec<(String, String)>,
}

impl Message for RoomView {
    fn write(&self, text: &mut Text<'_>) {
        let mut sentences = vec![match &self.host {
            Some(host) => format!("You are in {}, which {host} hosts.", self.code.described()),
            None => format!("You are in {}.", self.code.described()),
        }];
        if !self.others.is_empty() {
            let names = list(&self.others);
            sentences.push(match self.players.saturating_sub(1 + self.others.len()) {
                0 => format!("Also here: {names}."),
                more => format!("Also here: {names} and {more} more."),
            });
        }
        if !self.menu.is_empty() {
            if self.code != RoomCode::Lobby {
                sentences.push(format!("Friends come in with join {}.", self.code));
            }
            sentences.push("Type one of these:".to_owned());
        }
        text.end_line();
        text.prose(sentences.join(" "));
        for (command, does) in &self.menu {
            text.entry(command, does);
        }
    }
}

/// Another player asks the reader to a match, or into a room.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename = "invitation")]
pub struct Invitation {
    pub from: Name,
    #[serde(flatten)]
    pub kind: InvitationKind,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum InvitationKind {
    Challenge {
        game: &'static str,
        mode: Mode,
        boards: u32,
        #[serde(skip)]
        description: String,
        #[serde(skip)]
        is_rematch: bool,
    },
    Room,
}

impl Message for Invitation {
    fn write(&self, text: &mut Text<'_>) {
        let from = &self.from;
        let (news, purpose) = match &self.kind {
            InvitationKind::Challenge { description, is_rematch: true, .. } => {
                (format!("{from} wants a rematch! {description}."), "play")
            }
            InvitationKind::Challenge { description, .. } => {
                (format!("{from} challenges you! {description}."), "play")
            }
            InvitationKind::Room => (format!("{from} invites you to a room."), "go there"),
        };
        text.wrap(Ink::Green, "", news);
        let accept = text.ink(Ink::Bold, "accept");
        text.line(format_args!("Type {accept} to {purpose}, or decline."));
    }
}

/// A match that the reader could enter.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename = "match")]
pub struct Announcement {
    pub id: MatchId,
    pub room: RoomCode,
    pub game: &'static str,
    pub mode: Mode,
    pub boards: u32,
    pub practice: bool,
    pub seconds_left: Option<u64>,
    #[serde(skip)]
    pub description: String,
    /// The reader is being taken to their board, and need not type anything.
    #[serde(skip)]
    pub is_entering: bool,
}

impl Message for Announcement {
    fn write(&self, text: &mut Text<'_>) {
        let Self { id, description, .. } = self;
        let room = self.room.described();
        text.wrap(Ink::Green, "", format_args!("Match {id} is on in {room}: {description}."));
        if !self.is_entering {
            text.line("Players: type play to enter.");
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename = "say")]
pub struct Said<'a> {
    pub player: &'a Name,
    pub text: &'a str,
    pub teacher: bool,
}

impl Message for Said<'_> {
    /// Neither a name nor a player's words can show a square bracket. So nobody can pass for the
    /// teacher, wherever a terminal breaks the line.
    fn write(&self, text: &mut Text<'_>) {
        if self.teacher {
            text.wrap(Ink::Yellow, "  ", format_args!("[Teacher] {}", self.text));
        } else {
            let words = self
                .text
                .replace(['[', '［', '⁅', '⟦', '〚', '【', '〔', '﹇'], "(")
                .replace([']', '］', '⁆', '⟧', '〛', '】', '〕', '﹈'], ")");
            text.wrap(Ink::Bold, "  ", format_args!("{} says: {words}", self.player));
        }
    }
}
