//! The rooms: who is in each, who hosts it, and its match.

pub mod challenges;
pub mod hosting;
pub mod invitations;
pub(super) mod match_events;
pub mod membership;
pub(super) mod watches;
pub mod watching;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::clock::{Now, Uptime};
use crate::ids::{MatchId, PlayerId, RoomCode};
use crate::matches::{Match, Plan, Summary};
use crate::records::changed::Changed;
use crate::records::{Change, Rematch, Renaming, SavedRoom, Tallies};
use crate::rng::Rng;

/// About two thirds of the possible codes, so that a free one is always found in a few tries.
const MAX_ROOMS: usize = 20_000;
/// A larger room is not told of arrivals and finishes.
const MAX_SMALL_ROOM: usize = 12;
/// How many kinds of match a room remembers of each section, for its debriefs to compare with.
const MAX_SUMMARIES: usize = 12;
/// A host who disconnects and is back within this time is still the host.
const HOST_TIMEOUT: Duration = Duration::from_secs(120);

#[derive(Default)]
pub struct Room {
    /// The running match, or else the last one.
    latest_match: Option<Match>,
    /// The latest ended match of each kind, oldest first.
    summaries: Vec<Summary>,
    /// How to start the latest match again.
    rematch: Option<Rematch>,
    /// Like an invitation, this is not stored.
    asking_for_rematch: BTreeSet<PlayerId>,
    /// The lobby has none: any teacher hosts it.
    host: Option<PlayerId>,
    /// When the host disconnected, while they are away.
    host_away_since: Option<Uptime>,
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
        self.latest_match.as_ref()
    }

    pub fn running_match(&self) -> Option<&Match> {
        self.latest_match().filter(|contest| contest.is_running())
    }

    pub(super) fn rematch(&self) -> Option<&Rematch> {
        self.latest_match.as_ref().and(self.rematch.as_ref())
    }

    /// Its running match, if that is a challenge.
    fn running_challenge(&self) -> Option<&Match> {
        self.running_match().filter(|contest| contest.is_challenge())
    }

    /// Whether its latest match was a challenge, which is now over.
    fn has_finished_challenge(&self) -> bool {
        self.latest_match().is_some_and(|contest| contest.is_challenge() && !contest.is_running())
    }

    /// The members who have asked its host for a rematch.
    pub(super) fn asking_for_rematch(&self) -> &BTreeSet<PlayerId> {
        &self.asking_for_rematch
    }

    /// The last match that ended here, of those that a section took part in. `None` is any section.
    pub fn last_summary(&self, section: Option<&str>) -> Option<&Summary> {
        let took_part = |it: &&Summary| section.is_none() || it.is_for(None) || it.is_for(section);
        self.summaries.iter().rfind(took_part)
    }

    /// The sums of the latest match here that a new one of this kind can be compared with.
    pub(super) fn comparable(&self, plan: &Plan, section: Option<&str>) -> Option<Tallies> {
        let mut earlier = self.summaries.iter().filter(|summary| summary.has_figures());
        let latest = earlier.rfind(|summary| summary.is_like(&*plan.rules, plan.mode, section));
        latest.map(|summary| summary.tallies.clone())
    }

    fn save(&self) -> SavedRoom {
        SavedRoom {
            host: self.host,
            rematch: self.rematch.clone(),
            latest_match: self.latest_match().map(Match::id),
            ended_matches: self.summaries.iter().map(|summary| summary.id).collect(),
        }
    }

    /// The connected members, the longest present first.
    pub fn present(&self) -> impl ExactSizeIterator<Item = PlayerId> + DoubleEndedIterator {
        self.present.values().copied()
    }

    /// Whether so few are present that each is told what the others do.
    pub(super) fn is_small(&self) -> bool {
        self.present.len() <= MAX_SMALL_ROOM
    }
}

#[derive(Clone, Copy)]
struct Membership {
    room: RoomCode,
    /// Orders the members of a room. A rejoin keeps it.
    arrival: u64,
    /// The room that a challenge took the player from.
    came_from: Option<RoomCode>,
}

/// The lobby always exists. A player is a member of at most one room, and that room exists.
pub struct Rooms {
    rooms: BTreeMap<RoomCode, Room>,
    memberships: FxHashMap<PlayerId, Membership>,
    changed: Changed<RoomCode>,
    /// The rooms whose latest match has changed.
    changed_matches: Changed<RoomCode>,
    arrivals: u64,
    last_match: MatchId,
}

impl Rooms {
    pub(super) fn new(last_match: MatchId) -> Self {
        let rooms = BTreeMap::from([(RoomCode::Lobby, Room::default())]);
        Self {
            rooms,
            memberships: FxHashMap::default(),
            changed: Changed::default(),
            changed_matches: Changed::default(),
            arrivals: 0,
            last_match,
        }
    }

    pub fn get(&self, code: RoomCode) -> Option<&Room> {
        self.rooms.get(&code)
    }

    pub(super) fn len(&self) -> usize {
        self.rooms.len()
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

    pub fn latest_match(&self, code: RoomCode) -> Option<&Match> {
        self.get(code)?.latest_match()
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

    /// The match with this number, if it is still the latest in its room.
    pub fn find_match(&self, id: MatchId) -> Option<&Match> {
        self.rooms.values().filter_map(Room::latest_match).find(|contest| contest.id() == id)
    }

    /// A room's latest match, which is marked as changed.
    pub(super) fn match_mut(&mut self, code: RoomCode) -> Option<&mut Match> {
        let contest = self.rooms.get_mut(&code)?.latest_match.as_mut()?;
        self.changed_matches.updated(code);
        Some(contest)
    }

    /// Lets time pass in a room's match, and says whether that changed it.
    pub(super) fn tick_match(&mut self, code: RoomCode, now: Now) -> bool {
        let contest = self.rooms.get_mut(&code).and_then(|room| room.latest_match.as_mut());
        contest.is_some_and(|contest| contest.tick(now))
    }

    /// Gives a room another match, or none. Returns the old one, if the store is behind with it.
    pub(super) fn replace_match(&mut self, code: RoomCode, next: Option<Match>) -> Option<Match> {
        let room = self.rooms.get_mut(&code)?;
        if room.latest_match.is_none() && next.is_none() {
            return None;
        }
        self.changed.updated(code);
        let is_behind = self.changed_matches.forget(&code);
        if next.is_some() {
            self.changed_matches.updated(code);
        }
        let old = std::mem::replace(&mut room.latest_match, next);
        if is_behind { old } else { None }
    }

    fn set_rematch(&mut self, code: RoomCode, rematch: Rematch) {
        if let Some(room) = self.rooms.get_mut(&code) {
            room.rematch = Some(rematch);
            room.asking_for_rematch.clear();
            self.changed.updated(code);
        }
    }

    /// Remembers a match that has ended in a room, in place of the last one like it.
    pub(super) fn add_summary(&mut self, code: RoomCode, new: Summary) {
        let Some(Room { summaries, .. }) = self.rooms.get_mut(&code) else { return };
        let section = new.section.as_deref();
        summaries.retain(Summary::has_figures);
        if new.has_figures() {
            summaries.retain(|old| !old.is_like(&*new.rules, new.mode, section));
        }
        let own: Vec<usize> =
            (0..summaries.len()).filter(|&at| summaries[at].is_for(section)).collect();
        if own.len() >= MAX_SUMMARIES {
            summaries.remove(own[0]);
        }
        summaries.push(new);
        self.changed.updated(code);
    }

    /// The store is told of this separately, for all its matches at once.
    pub(super) fn rename_section(&mut self, renaming: &Renaming) {
        for room in self.rooms.values_mut() {
            if let Some(contest) = &mut room.latest_match {
                contest.rename_section(renaming);
            }
            for summary in &mut room.summaries {
                renaming.apply(&mut summary.section);
            }
        }
    }

    /// Fills in a room from the store, after its members. Its host has the usual time to come back,
    /// counted from when the first member does.
    pub(super) fn restore(
        &mut self,
        code: RoomCode,
        saved: SavedRoom,
        latest: Option<Match>,
        summaries: Vec<Summary>,
    ) {
        let room = self.rooms.entry(code).or_default();
        room.host = saved.host;
        room.rematch = saved.rematch;
        room.latest_match = latest;
        room.summaries = summaries;
        // A running match has just been paused.
        if room.running_match().is_some() {
            self.changed_matches.updated(code);
        }
        // Where a player came from is not stored. But only its host keeps an empty room open.
        if let Some(host) = room.host.filter(|_| room.members == 0) {
            self.set_came_from(host, code);
        }
    }

    pub(super) fn has_changes(&self) -> bool {
        !self.changed.is_empty() || !self.changed_matches.is_empty()
    }

    /// Adds the rows of the rooms, matches and seats that have changed.
    pub(super) fn take_changes(&mut self, changes: &mut Vec<Change>) {
        while let Some(code) = self.changed.pop() {
            changes.push(Change::Room(code, self.rooms.get(&code).map(Room::save)));
        }
        while let Some(code) = self.changed_matches.pop() {
            let contest = self.rooms.get_mut(&code).and_then(|room| room.latest_match.as_mut());
            if let Some(contest) = contest {
                changes.extend(contest.take_changes(code));
            }
        }
    }

    /// A player's room, and their place in its order of arrival.
    pub fn membership(&self, player: PlayerId) -> Option<(RoomCode, u64)> {
        self.memberships.get(&player).map(|membership| (membership.room, membership.arrival))
    }

    pub(super) fn last_match_id(&self) -> MatchId {
        self.last_match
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
        self.changed.created(code);
        Some(code)
    }

    /// Whether a room's host is away at a challenge, and is to come back to it.
    fn awaits_host(&self, code: RoomCode) -> bool {
        let host = self.get(code).and_then(Room::host);
        host.is_some_and(|host| self.came_from(host) == Some(code))
    }

    /// Removes a created room that is empty, and has no match.
    pub(super) fn remove(&mut self, code: RoomCode) {
        self.changed.removed(code);
        self.rooms.remove(&code);
    }

    /// Makes a player who is in no room a member of this one, though not yet present in it.
    pub(super) fn add_member(&mut self, player: PlayerId, code: RoomCode) {
        self.restore_member(player, code, self.arrivals + 1);
    }

    /// As [`Rooms::add_member`], at a given place in the order of arrival.
    pub(super) fn restore_member(&mut self, player: PlayerId, code: RoomCode, arrival: u64) {
        self.arrivals = self.arrivals.max(arrival);
        self.memberships.insert(player, Membership { room: code, arrival, came_from: None });
        self.rooms.entry(code).or_default().members += 1;
    }

    /// Says whether that changed anything.
    fn set_asking_for_rematch(&mut self, player: PlayerId, is_asking: bool) -> bool {
        let code = self.code_of(player);
        let asking = &mut self.rooms.entry(code).or_default().asking_for_rematch;
        if is_asking { asking.insert(player) } else { asking.remove(&player) }
    }

    /// Where `leave` takes a player: back to the room that a challenge took them from, if that is
    /// still there, and otherwise to the lobby.
    pub fn way_back(&self, player: PlayerId) -> RoomCode {
        let came_from = self.came_from(player);
        came_from.filter(|code| self.rooms.contains_key(code)).unwrap_or(RoomCode::Lobby)
    }

    fn came_from(&self, player: PlayerId) -> Option<RoomCode> {
        self.memberships.get(&player)?.came_from
    }

    fn set_came_from(&mut self, player: PlayerId, code: RoomCode) {
        if let Some(membership) = self.memberships.get_mut(&player) {
            membership.came_from = Some(code).filter(|&code| code != membership.room);
        }
    }

    pub(super) fn remove_member(&mut self, player: PlayerId) {
        self.set_asking_for_rematch(player, false);
        self.set_present(player, false);
        let membership = self.memberships.remove(&player);
        if let Some(room) = membership.and_then(|membership| self.rooms.get_mut(&membership.room)) {
            room.members -= 1;
        }
    }

    /// Notes that a member has connected, or disconnected.
    pub(super) fn set_present(&mut self, player: PlayerId, is_present: bool) {
        let Some(&Membership { room, arrival, .. }) = self.memberships.get(&player) else { return };
        let present = &mut self.rooms.entry(room).or_default().present;
        if is_present {
            present.insert(arrival, player);
        } else {
            present.remove(&arrival);
        }
    }

    /// The created rooms whose host has been away for too long.
    pub(super) fn hostless(&self, now: Uptime) -> Vec<RoomCode> {
        let is_overdue =
            |room: &Room| room.host_away_since.is_some_and(|since| now - since >= HOST_TIMEOUT);
        self.iter()
            .filter(|(_, room)| is_overdue(room) && !room.present.is_empty())
            .map(|(code, _)| code)
            .collect()
    }

    /// Gives a created room to its longest-present member, if its host has left it or has been away
    /// for too long. Returns the new host.
    pub(super) fn replace_absent_host(&mut self, code: RoomCode, now: Uptime) -> Option<PlayerId> {
        let room = self.rooms.get_mut(&code)?;
        let membership = self.memberships.get(&room.host?);
        if let Some(host) = membership.filter(|host| host.room == code) {
            if room.present.contains_key(&host.arrival) {
                room.host_away_since = None;
                return None;
            }
            let away_since = *room.host_away_since.get_or_insert(now);
            if now - away_since < HOST_TIMEOUT {
                return None;
            }
        }
        let eldest = room.present().next()?;
        room.host = Some(eldest);
        room.host_away_since = None;
        self.changed.updated(code);
        room.host
    }
}
