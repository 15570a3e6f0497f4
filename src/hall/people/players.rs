//! The players who are in memory: those who are connected, and those who may be back.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::ops::Index;
use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::clock::Uptime;
use crate::hall::saving::journal::Ticket;
use crate::ids::{HomeworkId, MatchId, PlayerId, RoomCode};
use crate::name::{Name, NameKey};
use crate::records::changed::Changed;
use crate::records::{Found, Key, Kind, Profile, Record, Search};

#[derive(Clone, Copy, PartialEq)]
pub enum Presence {
    Connected,
    /// Disconnected since then. The player keeps their room, their game and their seats.
    Held(Uptime),
    /// In no room, and in memory only until the store has all that is theirs.
    Gone,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Student,
    /// A named player who has given the key. That lasts only as long as their connection.
    Teacher,
    /// Someone who gave the key in place of a name. Nothing of theirs is stored.
    NamelessTeacher,
}

pub struct Player {
    pub last_result: Option<Arc<Record>>,
    /// The rooms whose match gave the player a seat.
    pub(in crate::hall) seats: Vec<RoomCode>,
    pub(in crate::hall) unread: Unread,
    /// The name is new, and has never stayed connected for more than a few seconds. That is how the
    /// names of a bot's loop look.
    pub(in crate::hall) is_brief: bool,
    /// How many boards of each assignment the player has finished.
    pub(in crate::hall) homework_done: BTreeMap<HomeworkId, u32>,
    /// When the player last connected, or started or moved in a solo game.
    pub(in crate::hall) last_solo_move: Uptime,
    /// Whether the store has this player, or is about to.
    pub(in crate::hall) is_stored: bool,
    /// The player's latest change.
    pub(in crate::hall) ticket: Ticket,
    // These are stored, so they change only through `Players`.
    profile: Profile,
    entered: Option<MatchId>,
    role: Role,
    presence: Presence,
}

/// News that a dead connection may have lost: the player has typed nothing since it was sent.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Unread {
    /// The server has been restarted.
    pub restart: bool,
    pub result: bool,
    pub standings: Option<RoomCode>,
}

impl Player {
    pub fn id(&self) -> PlayerId {
        self.profile.id
    }

    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// The match that the player went into, and has not left with `menu`.
    pub(in crate::hall) fn entered(&self) -> Option<MatchId> {
        self.entered
    }

    pub fn name(&self) -> &Name {
        &self.profile.name
    }

    /// What another player types after `challenge` to mean this one. It is the name, unless that
    /// starts with one of the command's own words.
    pub fn handle(&self) -> String {
        let first_word = self.name().as_str().split(' ').next().unwrap_or_default();
        if ["computer", "anyone"].iter().any(|word| word.eq_ignore_ascii_case(first_word)) {
            format!("#{}", self.id())
        } else {
            self.name().to_string()
        }
    }

    pub fn role(&self) -> Role {
        self.role
    }

    pub fn is_teacher(&self) -> bool {
        self.role != Role::Student
    }

    pub(in crate::hall) fn homework_done(&self, id: HomeworkId) -> u32 {
        self.homework_done.get(&id).copied().unwrap_or(0)
    }

    pub(in crate::hall) fn add_homework_done(&mut self, id: HomeworkId, boards: u32) {
        *self.homework_done.entry(id).or_default() += boards;
    }

    pub(in crate::hall) fn presence(&self) -> Presence {
        self.presence
    }
}

/// No two players here have the same name, and each player's keys, presence and role are indexed.
/// So those change only through these methods.
///
/// Indexing by an id that is not here panics. Connections, rooms and open seats all let go of a
/// player before this does.
#[derive(Default)]
pub struct Players {
    /// A table keeps many empty slots, so large values are boxed.
    players: FxHashMap<PlayerId, Box<Player>>,
    /// Each named player, under every key that finds them.
    by_key: BTreeSet<(Key, PlayerId)>,
    /// The names that have been retired since the server started.
    retired: HashMap<NameKey, PlayerId>,
    /// Those who have been merged or forgotten since then, whom a late answer must not bring back.
    erased: HashSet<PlayerId>,
    /// The latest change of any player who has left memory.
    last_unloaded: Ticket,
    /// The held players, the longest gone first.
    held: BTreeSet<(Uptime, PlayerId)>,
    gone: BTreeSet<PlayerId>,
    teachers: BTreeSet<PlayerId>,
    changed: Changed<PlayerId>,
    last_id: PlayerId,
}

impl Index<PlayerId> for Players {
    type Output = Player;

    fn index(&self, id: PlayerId) -> &Player {
        &self.players[&id]
    }
}

impl Players {
    pub(in crate::hall) fn new(last_id: PlayerId) -> Self {
        Self { last_id, ..Self::default() }
    }

    pub fn get(&self, id: PlayerId) -> Option<&Player> {
        self.players.get(&id).map(Box::as_ref)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Player> {
        self.players.values().map(Box::as_ref)
    }

    /// The players here whom a search finds, in the order of its keys. The store may have others.
    pub fn find(&self, search: &Search) -> Found<PlayerId> {
        let mut seen = BTreeSet::new();
        let holders = search.0.iter().flat_map(|key| self.holders(key.clone()));
        Found {
            players: holders.filter(|&id| seen.insert(id)).collect(),
            is_retired: search.name_key().is_some_and(|name| self.retired.contains_key(name)),
        }
    }

    fn holders(&self, key: Key) -> impl Iterator<Item = PlayerId> {
        let numbered = if let Key::Number(id) = key { self.get(id) } else { None };
        let numbered = numbered.filter(|player| player.role != Role::NamelessTeacher);
        let first = (key.clone(), PlayerId(i64::MIN));
        let indexed = self.by_key.range(first..=(key, PlayerId(i64::MAX))).map(|&(_, id)| id);
        indexed.chain(numbered.map(Player::id))
    }

    pub fn named(&self, name: &Name) -> Option<PlayerId> {
        self.holders(Key::Name(name.key())).next()
    }

    /// Every named player with the key of their name, which is too slow to make for a crowd.
    pub fn with_keys(&self) -> impl Iterator<Item = (&NameKey, &Player)> {
        self.by_key.iter().filter_map(|(key, id)| match key {
            Key::Name(name) => Some((name, &self[*id])),
            _ => None,
        })
    }

    /// An answer that the store gave before it had this batch may be out of date about a player.
    pub fn last_unloaded(&self) -> Ticket {
        self.last_unloaded
    }

    /// Whether the store's row for this player is the one to go by.
    pub(in crate::hall) fn is_only_stored(&self, id: PlayerId) -> bool {
        !self.players.contains_key(&id) && !self.erased.contains(&id)
    }

    /// Those who have been merged or forgotten since the server started.
    pub(in crate::hall) fn erased(&self) -> impl Iterator<Item = PlayerId> {
        self.erased.iter().copied()
    }

    /// Those of a player's bots that are here.
    pub(in crate::hall) fn bots_of(&self, owner: PlayerId) -> Vec<PlayerId> {
        self.holders(Key::Owner(owner)).collect()
    }

    /// The caller saves the profile, since no row of a player in play has the kind.
    pub(in crate::hall) fn set_kind(&mut self, id: PlayerId, kind: Kind) {
        self.remove_keys(id);
        self.get_mut(id).profile.kind = kind;
        self.add_keys(id);
    }

    fn add_keys(&mut self, id: PlayerId) {
        if self[id].role != Role::NamelessTeacher {
            self.by_key.extend(Key::all_of(&self[id].profile).into_iter().map(|key| (key, id)));
        }
    }

    fn remove_keys(&mut self, id: PlayerId) {
        for key in Key::all_of(&self[id].profile) {
            self.by_key.remove(&(key, id));
        }
    }

    pub(in crate::hall) fn teachers(&self) -> impl Iterator<Item = PlayerId> {
        self.teachers.iter().copied()
    }

    pub(in crate::hall) fn held_count(&self) -> usize {
        self.held.len()
    }

    pub(in crate::hall) fn held(&self) -> impl Iterator<Item = PlayerId> {
        self.held.iter().map(|&(_, id)| id)
    }

    /// The players who have been held for at least this long.
    pub(in crate::hall) fn held_for(&self, span: Duration, now: Uptime) -> Vec<PlayerId> {
        self.held.iter().take_while(|&&(since, _)| now - since >= span).map(|&(_, id)| id).collect()
    }

    pub(in crate::hall) fn gone(&self) -> Vec<PlayerId> {
        self.gone.iter().copied().collect()
    }

    /// For the fields that are not stored.
    pub(in crate::hall) fn get_mut(&mut self, id: PlayerId) -> &mut Player {
        self.players.get_mut(&id).expect("an id outlived its player")
    }

    /// For any part of the profile but the name and the kind, which have methods of their own.
    pub(in crate::hall) fn profile_mut(&mut self, id: PlayerId) -> &mut Profile {
        self.changed.updated(id);
        &mut self.get_mut(id).profile
    }

    pub(in crate::hall) fn set_entered(&mut self, id: PlayerId, entered: Option<MatchId>) {
        if self[id].entered != entered {
            self.get_mut(id).entered = entered;
            self.changed.updated(id);
        }
    }

    /// Notes a change to what is stored with the player, and owned elsewhere: their room.
    pub(in crate::hall) fn mark_changed(&mut self, id: PlayerId) {
        self.changed.updated(id);
    }

    pub(in crate::hall) fn has_changes(&self) -> bool {
        !self.changed.is_empty()
    }

    pub(in crate::hall) fn take_changed(&mut self) -> Vec<PlayerId> {
        self.changed.take()
    }

    pub(in crate::hall) fn last_id(&self) -> PlayerId {
        self.last_id
    }

    pub(in crate::hall) fn next_id(&mut self) -> PlayerId {
        self.last_id.advance()
    }

    /// Adds a player whose name and id are not here yet. They start as [`Presence::Gone`].
    pub(in crate::hall) fn add(&mut self, profile: Profile, role: Role, is_stored: bool) {
        let id = profile.id;
        let player = Player {
            profile,
            last_result: None,
            entered: None,
            seats: Vec::new(),
            unread: Unread::default(),
            is_brief: false,
            homework_done: BTreeMap::new(),
            last_solo_move: Uptime::default(),
            is_stored,
            ticket: 0,
            role,
            presence: Presence::Gone,
        };
        self.players.insert(id, Box::new(player));
        self.add_keys(id);
        self.gone.insert(id);
        if !is_stored {
            self.changed.created(id);
        }
    }

    /// Returns the presence that the player had before.
    pub(in crate::hall) fn set_presence(&mut self, id: PlayerId, presence: Presence) -> Presence {
        let old = std::mem::replace(&mut self.get_mut(id).presence, presence);
        if let Presence::Held(since) = old {
            self.held.remove(&(since, id));
        }
        if let Presence::Held(since) = presence {
            self.held.insert((since, id));
        }
        if presence == Presence::Gone {
            self.gone.insert(id);
        } else {
            self.gone.remove(&id);
        }
        old
    }

    /// Gives the teacher's authority, or takes it away.
    pub(in crate::hall) fn set_teacher(&mut self, id: PlayerId, is_teacher: bool) {
        let role = &mut self.get_mut(id).role;
        if *role != Role::NamelessTeacher {
            *role = if is_teacher { Role::Teacher } else { Role::Student };
        }
        if is_teacher {
            self.teachers.insert(id);
        } else {
            self.teachers.remove(&id);
        }
    }

    /// Gives a player a name that is free.
    pub(in crate::hall) fn rename(&mut self, id: PlayerId, name: &Name) {
        self.remove_keys(id);
        self.profile_mut(id).name = name.clone();
        self.add_keys(id);
    }

    /// Stops anyone taking a name that this player had.
    pub(in crate::hall) fn retire(&mut self, name: NameKey, id: PlayerId) {
        self.retired.insert(name, id);
    }

    /// Removes a player for good.
    pub(in crate::hall) fn erase(&mut self, id: PlayerId) {
        self.remove(id);
        self.erased.insert(id);
        self.retired.retain(|_, owner| *owner != id);
    }

    /// Drops a player who is [`Presence::Gone`] from memory. The store must have all their changes.
    pub(in crate::hall) fn unload(&mut self, id: PlayerId) {
        self.last_unloaded = self.last_unloaded.max(self[id].ticket);
        self.remove(id);
    }

    fn remove(&mut self, id: PlayerId) {
        if self.players.contains_key(&id) {
            self.remove_keys(id);
            self.players.remove(&id);
            self.gone.remove(&id);
            self.changed.removed(id);
        }
    }
}
