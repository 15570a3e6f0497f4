//! A room: its code, its members and its match.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Serialize, Serializer};

use crate::matches::{Debrief, Match, Tally};
use crate::records::PlayerId;

/// A larger room is not told of arrivals and finishes.
const LARGEST_SMALL_ROOM: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RoomCode {
    Lobby,
    Created([u8; 4]),
}

impl RoomCode {
    pub fn parse(typed: &str) -> Option<Self> {
        if typed.eq_ignore_ascii_case("lobby") {
            return Some(Self::Lobby);
        }
        typed.to_ascii_uppercase().as_bytes().try_into().ok().map(Self::Created)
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

#[derive(Default)]
pub struct Room {
    /// The lobby has none: any teacher hosts it.
    pub host: Option<PlayerId>,
    /// The connected members, by order of arrival.
    pub present: BTreeMap<u64, PlayerId>,
    /// How many members have dropped, and may come back.
    pub held: usize,
    /// The running match, or else the last one.
    pub contest: Option<Match>,
    pub debrief: Option<Debrief>,
    /// The latest match of each game, for the next debrief to compare with.
    pub tallies: BTreeMap<&'static str, Tally>,
}

impl Room {
    pub fn running(&self) -> Option<&Match> {
        self.contest.as_ref().filter(|contest| contest.is_running())
    }

    pub fn members(&self) -> impl Iterator<Item = PlayerId> {
        self.present.values().copied()
    }

    /// The lobby, which has no host of its own, is never small.
    pub fn is_small(&self) -> bool {
        self.host.is_some() && self.present.len() <= LARGEST_SMALL_ROOM
    }
}
