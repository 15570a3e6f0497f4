//! The players who are in memory: those who are connected, and those who may be back.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Index;
use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::journal::Ticket;
use crate::changed::Changed;
use crate::clock::Uptime;
use crate::ids::{MatchId, PlayerId, RoomCode};

use crate::name::{Name, NameKey};
use crate::records::{Lookup, Profile, Record, Who};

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
    pub(super) seats: Vec<RoomCode>,
    pub(super) unread: Unread,
    /// The name is new, and no connection of its has yet lasted more than a few seconds. That is how
    /// the names of a bot's loop look.
    pub(super) is_brief: bool,
    pub(super) needs_code_reminder: bool,
    /// When the player last started or moved in a solo game.
    pub(super) last_solo_move: Uptime,
    /// Whether the store has this player, or is about to.
    pub(super) is_stored: bool,
    /// The player's latest change.
    pub(super) ticket: Ticket,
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
    pub(super) fn entered(&self) -> Option<MatchId> {
        self.entered
    }

    pub fn name(&self) -> &Name {
        &self.profile.name
    }

    pub fn role(&self) -> Role {
        self.role
    }

    pub fn is_teacher(&self) -> bool {
        self.role != Role::Student
    }

    pub(super) fn presence(&self) -> Presence {
        self.presence
    }
}

/// No two players here have the same name, and each player's presence and role are indexed. So
/// names, presence and roles change only through these methods.
///
/// Indexing by an id that is not here panics. Connections, rooms and open seats all let go of a
/// player before this does.
#[derive(Default)]
pub struct Players {
    /// The values are boxed, so that the table's spare slots stay small.
    players: FxHashMap<PlayerId, Box<Player>>,
    /// Players choose these keys, so this map keeps the standard hash, which resists flooding.
    by_name: HashMap<NameKey, PlayerId>,
    /// The names that have been retired since the server started.
    retired: HashSet<NameKey>,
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
    pub(super) fn new(last_id: PlayerId) -> Self {
        Self { last_id, ..Self::default() }
    }

    pub fn get(&self, id: PlayerId) -> Option<&Player> {
        self.players.get(&id).map(|player| &**player)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Player> {
        self.players.values().map(|player| &**player)
    }

    /// `None` means that only the store can say, and then all it has on the matter is up to date.
    pub fn find(&self, who: &Who) -> Option<Lookup<PlayerId>> {
        match who {
            Who::Named(key) if self.retired.contains(key) => Some(Lookup::Retired),
            Who::Named(key) => self.by_name.get(key).copied().map(Lookup::Found),
            Who::Number(id) => self.players.contains_key(id).then_some(Lookup::Found(*id)),
        }
    }

    pub(super) fn teachers(&self) -> impl Iterator<Item = PlayerId> {
        self.teachers.iter().copied()
    }

    pub(super) fn held_count(&self) -> usize {
        self.held.len()
    }

    /// The held players, and since when, the longest gone first.
    pub(super) fn held(&self) -> impl Iterator<Item = (Uptime, PlayerId)> {
        self.held.iter().copied()
    }

    /// The players who have been held for at least this long.
    pub(super) fn held_for(&self, span: Duration, now: Uptime) -> Vec<PlayerId> {
        self.held.iter().take_while(|&&(since, _)| now - since >= span).map(|&(_, id)| id).collect()
    }

    pub(super) fn gone(&self) -> Vec<PlayerId> {
        self.gone.iter().copied().collect()
    }

    /// For the fields that are not stored.
    pub(super) fn get_mut(&mut self, id: PlayerId) -> &mut Player {
        self.players.get_mut(&id).expect("an id outlived its player")
    }

    /// For any part of the profile but the name, which [`Players::rename`] changes.
    pub(super) fn profile_mut(&mut self, id: PlayerId) -> &mut Profile {
        self.changed.updated(id);
        &mut self.get_mut(id).profile
    }

    pub(super) fn set_entered(&mut self, id: PlayerId, entered: Option<MatchId>) {
        if std::mem::replace(&mut self.get_mut(id).entered, entered) != entered {
            self.changed.updated(id);
        }
    }

    /// Notes a change to what is stored with the player, and owned elsewhere: their room.
    pub(super) fn mark_changed(&mut self, id: PlayerId) {
        self.changed.updated(id);
    }

    pub(super) fn has_changes(&self) -> bool {
        !self.changed.is_empty()
    }

    pub(super) fn take_changed(&mut self) -> Vec<PlayerId> {
        self.changed.take()
    }

    pub(super) fn last_id(&self) -> PlayerId {
        self.last_id
    }

    pub(super) fn next_id(&mut self) -> PlayerId {
        self.last_id.advance()
    }

    /// Adds a player whose name and id are not here yet. They start as [`Presence::Gone`].
    pub(super) fn add(&mut self, profile: Profile, role: Role, is_stored: bool) {
        let id = profile.id;
        if role != Role::NamelessTeacher {
            self.by_name.insert(profile.name.key(), id);
        }
        let player = Player {
            profile,
            last_result: None,

            entered: None,
            seats: Vec::new(),
            unread: Unread::default(),
            is_brief: false,
            needs_code_reminder: false,
            last_solo_move: Uptime::default(),
            is_stored,
            ticket: 0,
            role,
            presence: Presence::Gone,
        };
        self.players.insert(id, Box::new(player));
        self.gone.insert(id);
        if !is_stored {
            self.changed.created(id);
        }
    }

    /// Returns the presence that the player had before.
    pub(super) fn set_presence(&mut self, id: PlayerId, presence: Presence) -> Presence {
        let old = std::mem::replace(&mut self.get_mut(id).presence, presence);
        match old {
            Presence::Connected => {}
            Presence::Held(since) => _ = self.held.remove(&(since, id)),
            Presence::Gone => _ = self.gone.remove(&id),
        }
        match presence {
            Presence::Connected => {}
            Presence::Held(since) => _ = self.held.insert((since, id)),
            Presence::Gone => _ = self.gone.insert(id),
        }
        old
    }

    /// Gives the teacher's authority, or takes it away.
    pub(super) fn set_teacher(&mut self, id: PlayerId, is_teacher: bool) {
        let role = &mut self.get_mut(id).role;
        if *role != Role::NamelessTeacher {
            *role = if is_teacher { Role::Teacher } else { Role::Student };
        }
        if is_teacher {
            self.teachers.insert(id)
        } else {
            self.teachers.remove(&id)
        };
    }

    /// Gives a player a name that is free. Their old one is retired, and its key is returned.
    pub(super) fn rename(&mut self, id: PlayerId, name: &Name) -> NameKey {
        let old = std::mem::replace(&mut self.profile_mut(id).name, name.clone()).key();
        self.by_name.remove(&old);
        self.by_name.insert(name.key(), id);
        self.retired.insert(old.clone());
        old
    }

    /// Drops a player who is [`Presence::Gone`] from memory.
    pub(super) fn remove(&mut self, id: PlayerId) {
        self.gone.remove(&id);
        self.changed.removed(id);
        let player = self.players.remove(&id);
        if let Some(player) = player.filter(|player| player.role != Role::NamelessTeacher) {
            self.by_name.remove(&player.name().key());
        }
    }
}
