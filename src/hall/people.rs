//! Players and their connections: the part of the hall that a match may touch.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Instant;

use rustc_hash::{FxHashMap, FxHashSet};
use tokio::sync::Notify;
use tracing::info;

use super::journal::{Journal, Ticket};
use super::{Farewell, Now, Outbox, RoomCode};
use crate::config::Limits;
use crate::games::Verdict;
use crate::matches::{Audience, Played, Solo};
use crate::message::Screen;
use crate::name::NameKey;
use crate::records::{Change, MatchId, PlayerId, Profile, Record};

/// Also the session's id in the log.
pub type LinkId = u64;

/// A connection, as the hall sees it.
pub struct Link {
    pub outbox: Outbox,
    pub player: Option<PlayerId>,
    /// The last line, or the opening while there is no name.
    pub heard: Instant,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Presence {
    Here(LinkId),
    /// Away since then, and still a member of their room.
    Held(Instant),
    /// In no room.
    Gone,
}

pub struct Player {
    pub profile: Profile,
    pub room: RoomCode,
    /// Cleared when the connection ends, so that no rejoin code carries it.
    pub is_teacher: bool,
    /// A teacher who gave no name. Nothing of theirs is stored.
    pub is_nameless: bool,
    pub last_result: Option<Arc<Record>>,
    pub(super) presence: Presence,
    /// Orders the members of a room.
    pub(super) arrival: u64,
    pub(super) solo: Option<Solo>,
    /// The match that the player went into, and has not left with `menu`.
    pub(super) entered: Option<MatchId>,
    /// The rooms whose match gave the player a seat.
    pub(super) seats: Vec<RoomCode>,
    pub(super) unread: Unread,
    /// Whether the store has this player, or is about to.
    pub(super) is_stored: bool,
    /// The player's latest change.
    pub(super) ticket: Ticket,
    /// The change that holds `last_result`.
    pub(super) result_ticket: Ticket,
}

/// News that a dead connection may have swallowed: the player has typed nothing since.
#[derive(Clone, Copy, Default)]
pub struct Unread {
    pub result: bool,
    pub standings: Option<RoomCode>,
}

impl Player {
    pub(super) fn new(profile: Profile) -> Self {
        Self {
            profile,
            room: RoomCode::Lobby,
            is_teacher: false,
            is_nameless: false,
            last_result: None,
            presence: Presence::Gone,
            arrival: 0,
            solo: None,
            entered: None,
            seats: Vec::new(),
            unread: Unread::default(),
            is_stored: false,
            ticket: 0,
            result_ticket: 0,
        }
    }

    pub(super) fn link(&self) -> Option<LinkId> {
        if let Presence::Here(link) = self.presence { Some(link) } else { None }
    }
}

pub struct People {
    /// Boxed, so that a table's spare slots stay small.
    pub players: FxHashMap<PlayerId, Box<Player>>,
    /// Players choose these keys, so this map keeps the standard, flood-proof hash.
    pub by_name: HashMap<NameKey, PlayerId>,
    pub links: FxHashMap<LinkId, Link>,
    pub journal: Journal,
    pub now: Now,
    /// The link whose line is being answered.
    pub speaker: Option<LinkId>,
    awaiting_disk: FxHashSet<LinkId>,
    nowhere: Screen,
}

/// Links, rooms and unfinished seats all let go of a player before the hall does.
const KNOWN: &str = "an id outlived its player or link";

impl People {
    pub fn new(save_bell: Arc<Notify>, now: Now) -> Self {
        Self {
            players: FxHashMap::default(),
            by_name: HashMap::new(),
            links: FxHashMap::default(),
            journal: Journal::new(save_bell),
            now,
            speaker: None,
            awaiting_disk: FxHashSet::default(),
            nowhere: Screen::default(),
        }
    }

    pub fn player(&self, id: PlayerId) -> &Player {
        self.players.get(&id).expect(KNOWN)
    }

    pub fn player_mut(&mut self, id: PlayerId) -> &mut Player {
        self.players.get_mut(&id).expect(KNOWN)
    }

    pub fn link_mut(&mut self, link: LinkId) -> &mut Link {
        self.links.get_mut(&link).expect(KNOWN)
    }

    pub fn add_link(&mut self, link: LinkId, outbox: Outbox) {
        self.links.insert(link, Link { outbox, player: None, heard: self.now.instant });
    }

    pub fn begin_reply(&mut self, link: LinkId) {
        self.speaker = Some(link);
        let now = self.now.instant;
        let link = self.link_mut(link);
        if let Some(id) = link.player {
            link.heard = now;
            if !link.outbox.has_missed() {
                self.player_mut(id).unread = Unread::default();
            }
        }
    }

    pub fn silent_links(&self, limits: &Limits) -> Vec<(LinkId, Farewell)> {
        let open = self.links.iter().filter(|(_, link)| link.outbox.closing.is_none());
        let overdue = open.filter_map(|(&id, link)| {
            let (limit, farewell) = match link.player {
                Some(_) => (limits.idle_timeout, Farewell::Idle),
                None => (limits.name_timeout, Farewell::NoName),
            };
            (self.now.instant - link.heard >= limit).then_some((id, farewell))
        });
        overdue.collect()
    }

    /// The link of a player who can be sent something now.
    fn reach(&mut self, id: PlayerId) -> Option<LinkId> {
        let link = self.players.get(&id)?.link()?;
        (self.speaker == Some(link) || self.link_mut(link).outbox.admits_news()).then_some(link)
    }

    pub fn player_and_screen(&mut self, id: PlayerId) -> (&mut Player, &mut Screen) {
        let link = self.reach(id).and_then(|link| self.links.get_mut(&link));
        let screen = screen_of(link, &mut self.nowhere);
        (self.players.get_mut(&id).expect(KNOWN), screen)
    }

    /// Queues a player's profile for the store.
    pub fn save_profile(&mut self, id: PlayerId) -> Ticket {
        let ticket = self.journal.add(Change::Player(self.player(id).profile.clone()));
        let player = self.player_mut(id);
        (player.is_stored, player.ticket) = (true, ticket);
        ticket
    }

    pub fn show_when_saved(
        &mut self,
        id: PlayerId,
        ticket: Ticket,
        show: impl Fn(&mut Screen, bool),
    ) {
        if let Some(link) = self.reach(id) {
            let now = self.now.instant;
            self.link_mut(link).outbox.show_when_saved(ticket, now, show);
            self.awaiting_disk.insert(link);
        }
    }

    pub fn release_outboxes(&mut self) {
        let (saved, now) = (self.journal.saved, self.now.instant);
        self.awaiting_disk.retain(|link| {
            self.links.get_mut(link).is_some_and(|link| link.outbox.release(saved, now))
        });
    }
}

fn screen_of<'a>(link: Option<&'a mut Link>, nowhere: &'a mut Screen) -> &'a mut Screen {
    nowhere.output.clear();
    link.map_or(nowhere, |link| &mut link.outbox.screen)
}

impl Audience for People {
    fn screen(&mut self, id: PlayerId) -> &mut Screen {
        screen_of(self.reach(id).and_then(|link| self.links.get_mut(&link)), &mut self.nowhere)
    }

    fn is_bot(&self, id: PlayerId) -> bool {
        let link = self.players.get(&id).and_then(|player| self.links.get(&player.link()?));
        link.is_some_and(|link| link.outbox.screen.format.is_bot())
    }

    fn record(&mut self, id: PlayerId, played: Played<'_>) {
        let Played { game, board, seeker, occasion, ending } = played;
        let record = Arc::new(Record {
            player: id,
            game: game.about().id.to_owned(),
            occasion,
            ending,
            score: board.score(seeker),
            seeker,
            board: board.save(),
            finished_at: self.now.wall,
        });
        let player = self.player_mut(id);
        info!(
            player = player.profile.name.as_str(),
            game = record.game,
            mode = occasion.mode.id(),
            match_id = occasion.match_id,
            ending = <&str>::from(ending),
            points = record.score.points,
            "result"
        );
        player.last_result = Some(Arc::clone(&record));
        player.unread.result = true;

        let show = |screen: &mut Screen, saved: bool| {
            board.show_result(seeker, Verdict { ending, saved }, screen)
        };
        if player.is_nameless {
            return show(self.screen(id), false);
        }
        if !player.is_stored {
            self.save_profile(id);
        }
        let ticket = self.journal.add(Change::Result(record));
        let player = self.player_mut(id);
        (player.ticket, player.result_ticket) = (ticket, ticket);
        self.show_when_saved(id, ticket, show);
    }
}
