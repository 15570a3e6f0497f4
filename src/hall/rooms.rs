//! The rooms: who is in each, who hosts it, and its match.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::ids::{MatchId, PlayerId, RoomCode};
use crate::matches::{Match, Tally};
use crate::protocol::Debrief;
use crate::rng::Rng;

/// A quarter of the possible codes, so that a free one is always found at once.
const MAX_ROOMS: usize = 40_000;
/// A larger room is not told of arrivals and finishes.
const MAX_SMALL_ROOM: usize = 12;

#[derive(Default)]
pub struct Room {
    /// The running match, or else the last one.
    pub(super) latest_match: Option<Box<Match>>,
    pub(super) debrief: Option<Box<Debrief>>,
    /// The latest match of each game, for the next debrief to compare with.
    pub(super) tallies: BTreeMap<&'static str, Tally>,
    /// The lobby has none: any teacher hosts it.
    host: Option<PlayerId>,
    /// The connected members, by order of arrival.
    present: BTreeMap<u64, PlayerId>,
    /// How many members it has, connected or not.
    members: usize,
}

impl Room {
    pub fn host(&self) -> Option<PlayerId> {
        self.host
    }

    pub fn latest_match(&self) -> Option<&Match> {
        self.latest_match.as_deref()
    }

    pub fn running_match(&self) -> Option<&Match> {
        self.latest_match().filter(|contest| contest.is_running())
    }

    /// The connected members, the longest present first.
    pub fn present(&self) -> impl ExactSizeIterator<Item = PlayerId> {
        self.present.values().copied()
    }

    /// Whether its members are told of each other's comings and goings. The lobby never is.
    pub(super) fn is_small(&self) -> bool {
        self.host.is_some() && self.present.len() <= MAX_SMALL_ROOM
    }

    pub(super) fn is_empty(&self) -> bool {
        self.members == 0
    }
}

#[derive(Clone, Copy)]
struct Membership {
    room: RoomCode,
    /// Orders the members of a room. A rejoin keeps it.
    arrival: u64,
}

/// The lobby always exists. A player is a member of at most one room, and that room exists.
pub struct Rooms {
    rooms: FxHashMap<RoomCode, Room>,
    memberships: FxHashMap<PlayerId, Membership>,
    arrivals: u64,
    last_match: MatchId,
}

impl Rooms {
    pub(super) fn new(last_match: MatchId) -> Self {
        let rooms = [(RoomCode::Lobby, Room::default())].into_iter().collect();
        Self { rooms, memberships: FxHashMap::default(), arrivals: 0, last_match }
    }

    pub fn get(&self, code: RoomCode) -> Option<&Room> {
        self.rooms.get(&code)
    }

    pub fn iter(&self) -> impl Iterator<Item = (RoomCode, &Room)> {
        self.rooms.iter().map(|(&code, room)| (code, room))
    }

    /// The player's room. It is the lobby for a player who is in none.
    pub fn code_of(&self, player: PlayerId) -> RoomCode {
        self.memberships.get(&player).map_or(RoomCode::Lobby, |membership| membership.room)
    }

    pub fn room_of(&self, player: PlayerId) -> &Room {
        &self.rooms[&self.code_of(player)]
    }

    pub fn running_match(&self, code: RoomCode) -> Option<&Match> {
        self.get(code)?.running_match()
    }

    /// The rooms that have a running match.
    pub(super) fn playing(&self) -> Vec<RoomCode> {
        self.iter()
            .filter(|(_, room)| room.running_match().is_some())
            .map(|(code, _)| code)
            .collect()
    }

    pub(super) fn get_mut(&mut self, code: RoomCode) -> Option<&mut Room> {
        self.rooms.get_mut(&code)
    }

    pub(super) fn next_match_id(&mut self) -> MatchId {
        self.last_match.advance()
    }

    /// Makes an empty room, which its host must then enter. `None` means that there are too many.
    pub(super) fn create(&mut self, host: PlayerId, rng: &mut Rng) -> Option<RoomCode> {
        if self.rooms.len() > MAX_ROOMS {
            return None;
        }
        let mut codes = std::iter::repeat_with(|| RoomCode::random(rng));
        let code = codes.find(|code| !self.rooms.contains_key(code))?;
        self.rooms.insert(code, Room { host: Some(host), ..Room::default() });
        Some(code)
    }

    /// Removes a created room that is empty.
    pub(super) fn remove(&mut self, code: RoomCode) {
        self.rooms.remove(&code);
    }

    /// Makes a player who is in no room a member of this one, though not yet present in it.
    pub(super) fn add_member(&mut self, player: PlayerId, code: RoomCode) {
        self.arrivals += 1;
        self.memberships.insert(player, Membership { room: code, arrival: self.arrivals });
        self.rooms.entry(code).or_default().members += 1;
    }

    pub(super) fn remove_member(&mut self, player: PlayerId) {
        self.set_present(player, false);
        let membership = self.memberships.remove(&player);
        if let Some(room) = membership.and_then(|membership| self.rooms.get_mut(&membership.room)) {
            room.members -= 1;
        }
    }

    /// Notes that a member has connected, or dropped.
    pub(super) fn set_present(&mut self, player: PlayerId, is_present: bool) {
        let Some(&Membership { room, arrival }) = self.memberships.get(&player) else { return };
        let present = &mut self.rooms.entry(room).or_default().present;
        if is_present {
            present.insert(arrival, player)
        } else {
            present.remove(&arrival)
        };
    }

    /// Gives a created room whose host is not present to its longest-present member, and returns
    /// that member.
    pub(super) fn replace_absent_host(&mut self, code: RoomCode) -> Option<PlayerId> {
        let room = self.rooms.get_mut(&code)?;
        let (host, eldest) = (self.memberships.get(&room.host?), room.present().next()?);
        if host.is_some_and(|host| room.present.contains_key(&host.arrival)) {
            return None;
        }
        room.host = Some(eldest);
        room.host
    }
}
