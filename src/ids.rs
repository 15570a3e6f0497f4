//! Identifiers. Each is a type of its own, so that one cannot be passed for another.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::input::keyboard::normalise_code;
use crate::rng::Rng;
use crate::secret;

macro_rules! numeric_id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        pub struct $name(pub i64);

        impl $name {
            /// Moves a counter on, and returns the new id.
            pub fn advance(&mut self) -> Self {
                self.0 += 1;
                *self
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

numeric_id! {
    /// The number that `who` shows, and that `#12` means.
    PlayerId
}

impl PlayerId {
    /// Holds the computer's seat in any match. No player has this number, and no result either.
    pub const COMPUTER: Self = Self(-1);
}

numeric_id! {
    /// The number in a match's announcement and its standings.
    MatchId
}

numeric_id! {
    /// The number in `homework 1`.
    HomeworkId
}

/// Also the session's id in the log.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ConnectionId(pub u64);

/// What `join` takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(test, derive(ts_rs::TS), ts(as = "String"))]
pub enum RoomCode {
    Lobby,
    Created([u8; 4]),
}

impl RoomCode {
    pub fn random(rng: &mut Rng) -> Self {
        Self::Created(secret::code(rng))
    }

    pub fn parse(typed: &str) -> Option<Self> {
        let typed = normalise_code(typed);
        if typed == "LOBBY" {
            return Some(Self::Lobby);
        }
        typed.as_bytes().try_into().ok().map(Self::Created)
    }

    /// Whether a created room could have this code.
    pub fn is_well_formed(&self) -> bool {
        matches!(self, Self::Created(code) if secret::is_code(code))
    }

    /// "the lobby" or "room CDFG", for use in a sentence.
    pub fn described(self) -> String {
        if self == Self::Lobby { "the lobby".to_owned() } else { format!("room {self}") }
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Lobby => f.write_str("lobby"),
            Self::Created(code) => f.write_str(&String::from_utf8_lossy(code)),
        }
    }
}

impl Serialize for RoomCode {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
