//! What the hall itself says.

use std::time::{Duration, Instant};

use serde::Serialize;

use super::RoomCode;
use super::rooms::place;
use crate::games::CATALOGUE;
use crate::matches::{Match, Plan};
use crate::message::Message;
use crate::name::Name;
use crate::records::{MatchId, Mode, PlayerId, Profile};
use crate::text::{Ink, Text, time};

#[derive(Serialize)]
#[serde(tag = "type", rename = "welcome")]
pub struct Welcome<'a> {
    pub name: &'a Name,
    pub rejoin_code: &'a str,
    pub number: PlayerId,
    pub rejoined: bool,
}

impl Message for Welcome<'_> {
    fn write(&self, text: &mut Text<'_>) {
        let (name, code) = (self.name, text.ink(Ink::Bold, self.rejoin_code));
        if self.rejoined {
            text.line(format_args!("Welcome back, {name}!"));
        } else {
            text.line(format_args!("Welcome, {name}! Your rejoin code is {code}."));
            text.prose(
                "Keep it to yourself: with your name, it brings you back to where you were.",
            );
        }
    }
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "code")]
pub struct Code<'a> {
    pub name: &'a Name,
    pub rejoin_code: &'a str,
}

impl Message for Code<'_> {
    fn write(&self, text: &mut Text<'_>) {
        let (name, code) = (self.name, text.ink(Ink::Bold, self.rejoin_code));
        text.line(format_args!("The rejoin code for {name} is {code}."));
    }
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "room")]
pub struct RoomView {
    pub code: RoomCode,
    pub host: Option<Name>,
    /// Whether the reader may run a match here.
    pub hosting: bool,
    pub players: usize,
    /// A player in a game gets their board instead.
    #[serde(skip)]
    pub with_menu: bool,
}

impl Message for RoomView {
    fn write(&self, text: &mut Text<'_>) {
        let host =
            self.host.as_ref().map(|host| format!(", which {host} hosts")).unwrap_or_default();
        text.put(format_args!("\nYou are in {}{host}.", place(self.code)));
        if !self.with_menu {
            return text.end_line();
        }
        if self.code != RoomCode::Lobby {
            text.put(format_args!("\nFriends come in with join {}.", self.code));
        }
        text.line(" Type one of these:");
        let games = CATALOGUE.map(|game| game.about());
        if self.hosting {
            for about in games {
                text.entry(
                    &format!("start {}", about.id),
                    &format!("A {} race for the room (or add turns, or swap)", about.title),
                );
            }
        }
        for (command, does) in games.iter().flat_map(|about| about.menu) {
            text.entry(command, does);
        }
        match self.code {
            RoomCode::Lobby => text.entry("create", "Make a room, to play with friends"),
            RoomCode::Created(_) => text.entry("say TEXT", "Talk to the room"),
        }
        text.entry("help", "See every command");
    }
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "match")]
pub struct Announcement {
    id: MatchId,
    room: RoomCode,
    game: &'static str,
    mode: Mode,
    boards: u32,
    practice: bool,
    seconds_left: Option<u64>,
    #[serde(skip)]
    plan: Plan,
}

impl Announcement {
    pub fn of(contest: &Match, room: RoomCode, now: Instant) -> Self {
        let plan = Plan { limit: contest.time_left(now), ..contest.plan() };
        let Plan { game, mode, boards, limit, practice } = plan;
        let seconds_left = limit.map(|left| left.as_secs());
        Self {
            id: contest.id(),
            room,
            game: game.about().id,
            mode,
            boards,
            practice,
            seconds_left,
            plan,
        }
    }
}

impl Message for Announcement {
    fn write(&self, text: &mut Text<'_>) {
        let news = format_args!("Match {} is on in {}: {}.", self.id, place(self.room), self.plan);
        text.wrap(Ink::Green, "", news);
        text.line("Players: type play to enter.");
    }
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "say")]
pub struct Said<'a> {
    pub player: &'a Name,
    pub text: &'a str,
    pub teacher: bool,
}

impl Message for Said<'_> {
    /// No name holds a bracket, and later lines are indented, so nobody can pass for the teacher.
    fn write(&self, text: &mut Text<'_>) {
        if self.teacher {
            text.wrap(Ink::Yellow, "  ", format_args!("[Teacher] {}", self.text));
        } else {
            text.wrap(None, "  ", format_args!("{} says: {}", self.player, self.text));
        }
    }
}

/// Why the server closes a connection.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(into = "&str")]
pub enum Farewell {
    Quit,
    Replaced,
    Kicked,
    Idle,
    NoName,
    WrongTries,
    Garbled,
    Full,
    CrowdedAddress,
    Shutdown,
}

impl Farewell {
    fn id_and_sentence(self) -> (&'static str, &'static str) {
        match self {
            Self::Quit => ("quit", "Goodbye!"),
            Self::Replaced => (
                "replaced",
                "You have rejoined from somewhere else, so this connection is closing.",
            ),
            Self::Kicked => ("kicked", "The teacher has removed you from this server."),
            Self::Idle => {
                ("idle", "Nothing was typed for a long time, so this connection is closing.")
            }
            Self::NoName => {
                ("no_name", "No name was given in time, so this connection is closing.")
            }
            Self::WrongTries => {
                ("wrong_tries", "That is too many wrong tries, so this connection is closing.")
            }
            Self::Garbled => {
                ("garbled", "Your client sent more than this server can make sense of. Goodbye.")
            }
            Self::Full => ("full", "Sorry, this server is full. Try again in a little while."),
            Self::CrowdedAddress => (
                "full",
                "Sorry, this server is full: there are too many connections from your address.",
            ),
            Self::Shutdown => ("shutdown", "The server is shutting down. Goodbye!"),
        }
    }
}

impl From<Farewell> for &str {
    fn from(farewell: Farewell) -> Self {
        farewell.id_and_sentence().0
    }
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "goodbye")]
pub struct Goodbye {
    reason: Farewell,
    message: String,
    rejoin_code: Option<String>,
}

impl Goodbye {
    pub fn new(reason: Farewell) -> Self {
        Self { reason, message: reason.id_and_sentence().1.to_owned(), rejoin_code: None }
    }

    pub(super) fn add_way_back(&mut self, profile: &Profile, held: Option<Duration>) {
        let (name, code) = (&profile.name, profile.code.reveal());
        self.message += &format!(" You are {name}, and your rejoin code is {code}.");
        self.message
            .extend(held.map(|held| format!(" Your place is kept for up to {}.", time(held))));
        self.rejoin_code = Some(code.to_owned());
    }
}

impl Message for Goodbye {
    fn write(&self, text: &mut Text<'_>) {
        text.prose(&self.message);
    }
}
