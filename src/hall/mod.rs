//! All the state that connections share. Nothing here waits, or reads a clock.
//!
//! Four types each own part of it: [`Players`], [`Rooms`], [`Connections`] and [`Journal`]. None of
//! them knows the others. Whatever changes several at once is a function in one of the modules
//! below, each of which uses only those above it in the list.

mod connections;
mod journal;
mod outbox;
mod players;
mod rooms;

pub mod activity;
pub mod views;

mod broadcast;
pub mod saving;

mod match_events;
pub mod membership;

pub mod hosting;
pub mod play;
pub mod presence;

pub mod deadlines;
pub mod moderation;

use std::task::Waker;

pub use self::connections::Connections;
pub use self::journal::Journal;
pub use self::players::{Players, Role};
pub use self::rooms::{Room, Rooms};

use crate::clock::Now;
use crate::config::Config;
use crate::ids::{MatchId, PlayerId};
use crate::protocol::Screen;
use crate::rng::Rng;
use crate::secret::Secret;

/// What a hall starts from.
pub struct Startup {
    pub key: Secret,
    pub last_player: PlayerId,
    pub last_match: MatchId,
    pub board_rng: Rng,
    /// For codes and names, so it is never made from the configured seed.
    pub secret_rng: Rng,
    /// Woken when there is something to save.
    pub writer: Waker,
}

/// What the teacher has switched on and off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Policy {
    /// No new names are let in.
    pub locked: bool,
    /// Players may `say` things in rooms.
    pub chat: bool,
}

/// The owner of all shared state. The server keeps it behind one mutex.
///
/// Call [`Hall::set_time`] first, and then any functions of this module's submodules. Each leaves
/// the hall consistent when it returns. Outside this module the parts can be read, and only the
/// connections can be changed directly.
pub struct Hall {
    config: Config,
    key: Secret,
    policy: Policy,
    now: Now,
    players: Players,
    rooms: Rooms,
    connections: Connections,
    journal: Journal,
    board_rng: Rng,
    secret_rng: Rng,
    is_stopping: bool,
}

impl Hall {
    /// A hall with nobody in it.
    pub fn new(config: Config, startup: Startup, now: Now) -> Self {
        Self {
            config,
            key: startup.key,
            policy: Policy { locked: false, chat: true },
            now,
            players: Players::new(startup.last_player),
            rooms: Rooms::new(startup.last_match),
            connections: Connections::default(),
            journal: Journal::new(startup.writer),
            board_rng: startup.board_rng,
            secret_rng: startup.secret_rng,
            is_stopping: false,
        }
    }

    /// Sets the time of whatever is done next. No deadline is looked at until `deadlines::tick`.
    pub fn set_time(&mut self, now: Now) {
        self.now = now;
    }

    /// The time that was last set.
    pub fn now(&self) -> Now {
        self.now
    }

    /// The settings that the server started with.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// The teacher's key.
    pub fn key(&self) -> &Secret {
        &self.key
    }

    /// The lock and the chat setting.
    pub fn policy(&self) -> Policy {
        self.policy
    }

    /// Everyone who is in memory, connected or not.
    pub fn players(&self) -> &Players {
        &self.players
    }

    /// The rooms, their members and their matches.
    pub fn rooms(&self) -> &Rooms {
        &self.rooms
    }

    /// The changes that are not on disk yet.
    pub fn journal(&self) -> &Journal {
        &self.journal
    }

    /// The open connections.
    pub fn connections(&self) -> &Connections {
        &self.connections
    }

    /// The open connections, for a session to write to its own.
    pub fn connections_mut(&mut self) -> &mut Connections {
        &mut self.connections
    }

    /// Where to write to a player. What is written for one who is not connected goes nowhere.
    pub fn screen(&mut self, player: PlayerId) -> &mut Screen {
        self.connections.screen_of(player)
    }
}
