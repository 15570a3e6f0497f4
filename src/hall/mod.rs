//! All shared state: players, rooms, deadlines and outboxes.
//!
//! Nothing here waits or reads a clock. The caller sets the time, and [`Hall::tick`] acts on it.

mod hosting;
mod journal;
mod messages;
mod outbox;
mod people;
mod play;
mod presence;
mod projector;
mod room;
mod rooms;
mod roster;
mod teacher;

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;
use std::time::Instant;

use jiff::Timestamp;
use rustc_hash::FxHashMap;
use tokio::sync::Notify;

pub use self::journal::Batch;
pub use self::messages::{Farewell, Goodbye};
pub use self::outbox::Outbox;
pub use self::people::{LinkId, Player};
pub use self::presence::Claim;
pub use self::room::RoomCode;

use self::people::People;
use self::room::Room;
use crate::chance::{Dice, Secret, dice};
use crate::config::Config;
use crate::games::Ending;
use crate::matches::Audience;
use crate::message::{Format, Screen};
use crate::name::NameKey;
use crate::records::{MatchId, PlayerId};

/// Both clocks: a laptop's steady one stands still while it sleeps, so results cannot be dated by
/// it.
#[derive(Clone, Copy)]
pub struct Now {
    pub instant: Instant,
    pub wall: Timestamp,
}

/// What a hall starts from.
pub struct Opening {
    pub key: Secret,
    pub last_player: PlayerId,
    pub last_match: MatchId,
    /// For codes and names, so never made from the configured seed.
    pub secrets: Dice,
    /// Rung when there is something to save.
    pub save_bell: Arc<Notify>,
}

pub struct Hall {
    pub config: Config,
    pub key: Secret,
    pub secrets: Dice,
    /// No new names.
    pub locked: bool,
    pub chat: bool,
    people: People,
    rooms: FxHashMap<RoomCode, Room>,
    /// Players who left with something at stake, the longest gone first.
    held: BTreeSet<(Instant, PlayerId)>,
    /// Players who are gone, and are kept only until the store has all that is theirs.
    lingering: BTreeSet<PlayerId>,
    retired: HashSet<NameKey>,
    teachers: BTreeSet<PlayerId>,
    boards: Dice,
    last_player: PlayerId,
    last_match: MatchId,
    arrivals: u64,
    closing: bool,
}

impl Hall {
    pub fn new(config: Config, opening: Opening, now: Now) -> Self {
        Self {
            key: opening.key,
            secrets: opening.secrets,
            locked: false,
            chat: true,
            people: People::new(opening.save_bell, now),
            rooms: [(RoomCode::Lobby, Room::default())].into_iter().collect(),
            held: BTreeSet::new(),
            lingering: BTreeSet::new(),
            retired: HashSet::new(),
            teachers: BTreeSet::new(),
            boards: dice(config.seed),
            last_player: opening.last_player,
            last_match: opening.last_match,
            arrivals: 0,
            closing: false,
            config,
        }
    }

    pub fn set_time(&mut self, now: Now) {
        self.people.now = now;
    }

    pub fn now(&self) -> Instant {
        self.people.now.instant
    }

    pub fn wall_time(&self) -> Timestamp {
        self.people.now.wall
    }

    /// Acts on every deadline that has passed.
    pub fn tick(&mut self) {
        self.people.release_outboxes();
        for code in self.running_matches() {
            self.with_match(code, |contest, now, people| contest.tick(now, people));
        }
        for (link, farewell) in self.people.silent_links(&self.config.limits) {
            self.dismiss(link, farewell);
        }
        self.release_overdue();
    }

    /// Records every unfinished board, and says goodbye to everyone.
    pub fn shut_down(&mut self) {
        self.closing = true;
        for code in self.running_matches() {
            self.with_match(code, |contest, _, people| contest.end(people));
        }
        for id in self.people.players.keys().copied().collect::<Vec<_>>() {
            let is_here = self.player(id).link().is_some();
            self.close_solo(id, if is_here { Ending::CutShort } else { Ending::Abandoned });
        }
        for link in self.people.links.keys().copied().collect::<Vec<_>>() {
            self.dismiss(link, Farewell::Shutdown);
        }
    }

    fn running_matches(&self) -> Vec<RoomCode> {
        self.rooms
            .iter()
            .filter(|(_, room)| room.running().is_some())
            .map(|(&code, _)| code)
            .collect()
    }

    /// Registers a connection. `bell` is rung when its outbox has news.
    pub fn connect(&mut self, link: LinkId, format: Format, bell: Arc<Notify>) {
        self.people.add_link(link, Outbox::new(format, bell));
        if self.closing {
            self.dismiss(link, Farewell::Shutdown);
        }
    }

    /// Until [`Hall::end_reply`], what this link is sent is a reply: never dropped, and needing no
    /// bell.
    pub fn begin_reply(&mut self, link: LinkId) {
        self.people.begin_reply(link);
    }

    pub fn end_reply(&mut self) {
        self.people.speaker = None;
    }

    pub fn outbox(&mut self, link: LinkId) -> &mut Outbox {
        &mut self.people.link_mut(link).outbox
    }

    /// Empties an outbox, unless it waits for a result to be saved.
    pub fn take_output(&mut self, link: LinkId) -> Option<Screen> {
        let (saved, now) = (self.people.journal.saved, self.now());
        let outbox = self.outbox(link);
        outbox.settle(saved, now)?;
        if outbox.take_missed()
            && let Some(id) = self.player_at(link)
        {
            self.people.speaker = Some(link);
            self.screen(id).notice("missed", "You missed some news. This is where things stand.");
            self.catch_up(id);
            self.end_reply();
            // Looking at a board lets its clocks act, and they may have made a new result.
            self.outbox(link).settle(saved, now)?;
        }
        Some(self.outbox(link).take())
    }

    pub fn player_at(&self, link: LinkId) -> Option<PlayerId> {
        self.people.links.get(&link)?.player
    }

    pub fn player(&self, id: PlayerId) -> &Player {
        self.people.player(id)
    }

    pub fn screen(&mut self, id: PlayerId) -> &mut Screen {
        self.people.screen(id)
    }

    /// The changes that are not yet on disk, oldest first.
    pub fn unsaved(&self) -> Batch {
        self.people.journal.batch()
    }

    /// Reports that a batch is on disk, which lets its results be shown.
    pub fn mark_saved(&mut self, batch: &Batch) {
        self.people.journal.mark_saved(batch);
        self.people.release_outboxes();
    }

    pub fn has_unsaved(&self, id: PlayerId) -> bool {
        self.player(id).ticket > self.people.journal.saved
    }

    pub fn unsaved_count(&self) -> usize {
        self.people.journal.len()
    }
}

#[cfg(any(test, fuzzing))]
impl Hall {
    /// How many links and players are in memory.
    pub fn census(&self) -> [usize; 2] {
        [self.people.links.len(), self.people.players.len()]
    }

    /// The lobby first.
    pub fn room_codes(&self) -> Vec<RoomCode> {
        let mut codes: Vec<RoomCode> = self.rooms.keys().copied().collect();
        codes.sort_by_key(|&code| code != RoomCode::Lobby);
        codes
    }
}
