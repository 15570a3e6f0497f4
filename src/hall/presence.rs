//! Coming and going: taking a name, rejoining, dropping, and being forgotten.

use super::messages::{Code, Welcome};
use super::people::Presence;
use super::{Farewell, Goodbye, Hall, LinkId, Player, RoomCode};
use crate::chance::Secret;
use crate::games::{Ending, Verdict};
use crate::matches::{Match, SeatState};
use crate::name::Name;
use crate::records::{Owner, PlayerId, Profile, Who};
use crate::text::Style;

/// Past this many held players, the one who has been gone longest is let go early.
const MOST_HELD: usize = 20_000;

/// Whose a name or number is.
#[derive(Clone, Copy)]
pub enum Claim {
    Nobody,
    Retired,
    Player(PlayerId),
}

impl Hall {
    /// `None` means that only the store can say, and then all it has on the matter is up to date.
    pub fn claim(&self, who: &Who) -> Option<Claim> {
        match who {
            Who::Named(key) if self.retired.contains(key) => Some(Claim::Retired),
            Who::Named(key) => self.people.by_name.get(key).copied().map(Claim::Player),
            Who::Number(id) => self.people.players.contains_key(id).then_some(Claim::Player(*id)),
        }
    }

    /// Takes the store's answer. A stored player is brought into memory, until the next tick.
    pub fn recall(&mut self, owner: Owner) -> Claim {
        match owner {
            Owner::Nobody => Claim::Nobody,
            Owner::Retired => Claim::Retired,
            Owner::Player(profile) => {
                let id = profile.id;
                if !self.people.players.contains_key(&id) {
                    self.add(Player { is_stored: true, ..Player::new(profile) });
                    self.lingering.insert(id);
                }
                Claim::Player(id)
            }
        }
    }

    fn add(&mut self, player: Player) {
        if !player.is_nameless {
            self.people.by_name.insert(player.profile.name.key(), player.profile.id);
        }
        self.people.players.insert(player.profile.id, Box::new(player));
    }

    /// Makes a player of a link, under a name that is free. Only a teacher has no name.
    pub fn enrol(&mut self, link: LinkId, name: Option<Name>) -> PlayerId {
        self.last_player += 1;
        let (id, is_nameless) = (self.last_player, name.is_none());
        let name = name.unwrap_or_else(|| Name::trusted("Teacher"));
        let code = Secret::rejoin_code(&mut self.secrets);
        let style = self.outbox(link).screen.format.style;
        let profile = Profile { id, name, code, style, kicked: false };
        self.add(Player { is_nameless, ..Player::new(profile) });
        self.attach(link, id);
        if !is_nameless {
            self.welcome(id, false);
            self.catch_up(id);
        }
        id
    }

    /// Puts a player back where they were. Their old connection, if any, is told and closed.
    pub fn rejoin(&mut self, link: LinkId, id: PlayerId) {
        if let Some(old) = self.player(id).link() {
            self.people.link_mut(old).player = None;
            self.dismiss(old, Farewell::Replaced);
            self.stand_down(id);
        }
        let chosen = self.outbox(link).screen.format.style;
        self.attach(link, id);
        // A display chosen at the name prompt beats the remembered one.
        self.set_style(
            id,
            if chosen == Style::Plain { self.player(id).profile.style } else { chosen },
        );
        self.welcome(id, true);
        self.catch_up(id);
    }

    fn attach(&mut self, link: LinkId, id: PlayerId) {
        let now = self.now();
        let entry = self.people.link_mut(link);
        (entry.player, entry.heard) = (Some(id), now);
        match std::mem::replace(&mut self.people.player_mut(id).presence, Presence::Here(link)) {
            Presence::Here(_) => {}
            Presence::Held(since) => {
                self.held.remove(&(since, id));
                self.return_to_room(id);
            }
            Presence::Gone => {
                self.lingering.remove(&id);
                self.enter_room(id, RoomCode::Lobby);
            }
        }
    }

    pub fn show_code(&mut self, reader: PlayerId, id: PlayerId) {
        let Profile { name, code, .. } = self.player(id).profile.clone();
        self.screen(reader).show(&Code { name: &name, rejoin_code: code.reveal() });
    }

    pub(super) fn welcome(&mut self, id: PlayerId, rejoined: bool) {
        let (player, screen) = self.people.player_and_screen(id);
        let Profile { name, code, .. } = &player.profile;
        screen.show(&Welcome { name, rejoin_code: code.reveal(), number: id, rejoined });
    }

    /// Sends a fresh view: the room, news that may have been lost, and the board.
    pub(super) fn catch_up(&mut self, id: PlayerId) {
        self.show_room(id, true);
        let saved = self.people.journal.saved;
        let (player, screen) = self.people.player_and_screen(id);
        if let Some(record) = player.last_result.as_ref().filter(|_| player.unread.result)
            && let Some(board) = record.restore()
        {
            let saved = player.is_stored && player.result_ticket <= saved;
            board.show_result(record.seeker, Verdict { ending: record.ending, saved }, screen);
        }
        if let Some(code) = player.unread.standings {
            self.show_final_standings(code, &[id]);
        }
        self.show_activity(id);
    }

    pub fn set_style(&mut self, id: PlayerId, style: Style) {
        let (player, screen) = self.people.player_and_screen(id);
        screen.format.style = style;
        let is_news = std::mem::replace(&mut player.profile.style, style) != style;
        if is_news && player.is_stored && self.people.journal.check_room().is_ok() {
            self.people.save_profile(id);
        }
    }

    /// Says goodbye on a link. Its connection closes once that is written.
    pub fn dismiss(&mut self, link: LinkId, reason: Farewell) {
        if self.outbox(link).closing.is_some() {
            return;
        }
        let mut goodbye = Goodbye::new(reason);
        if let Some(id) = self.player_at(link) {
            let is_held = self.has_stake(id) && !self.closing;
            let player = self.player(id);
            if !player.is_nameless && reason != Farewell::Kicked {
                goodbye.add_way_back(&player.profile, is_held.then_some(self.config.limits.rejoin));
            }
        }
        self.detach(link);
        let outbox = self.outbox(link);
        outbox.screen.show(&goodbye);
        outbox.closing = Some(reason);
        outbox.ring();
    }

    /// Forgets a link whose connection has ended.
    pub fn disconnect(&mut self, link: LinkId) {
        self.detach(link);
        self.people.links.remove(&link);
    }

    fn detach(&mut self, link: LinkId) {
        let Some(id) = self.people.link_mut(link).player.take() else { return };
        let (now, has_stake) = (self.now(), self.has_stake(id));
        self.stand_down(id);
        self.people.player_mut(id).presence = Presence::Held(now);
        self.drop_from_room(id);
        self.held.insert((now, id));
        if !has_stake {
            self.release(id);
        } else if self.held.len() > MOST_HELD
            && let Some(&(_, oldest)) = self.held.first()
        {
            self.give_up_seats(oldest);
            self.release(oldest);
        }
    }

    /// Ends what belonged to a player's connection: their place at a board, and any authority.
    fn stand_down(&mut self, id: PlayerId) {
        self.step_away(id);
        self.teachers.remove(&id);
        self.people.player_mut(id).is_teacher = false;
    }

    fn has_stake(&self, id: PlayerId) -> bool {
        let player = self.player(id);
        let is_seated =
            |contest: &Match| contest.seat(id).is_some_and(|seat| seat.state != SeatState::Gone);
        !player.is_nameless
            && (self.locked
                || player.solo.is_some()
                || player.room != RoomCode::Lobby
                || self.matches_of(id).any(is_seated))
    }

    /// The running matches that gave a player a seat.
    pub(super) fn matches_of(&self, id: PlayerId) -> impl Iterator<Item = &Match> {
        self.player(id).seats.iter().filter_map(|code| self.rooms.get(code)?.running())
    }

    pub(super) fn give_up_seats(&mut self, id: PlayerId) {
        for code in self.player(id).seats.clone() {
            self.with_match(code, |contest, now, people| contest.remove(id, now, people));
        }
    }

    /// Stops holding a player's place.
    pub(super) fn release(&mut self, id: PlayerId) {
        let Presence::Held(since) = self.player(id).presence else { return };
        self.held.remove(&(since, id));
        self.close_solo(id, Ending::Abandoned);
        self.leave_room(id);
        let player = self.people.player_mut(id);
        (player.presence, player.room) = (Presence::Gone, RoomCode::Lobby);
        self.lingering.insert(id);
        self.forget_if_settled(id);
    }

    pub(super) fn release_overdue(&mut self) {
        let (now, patience) = (self.now(), self.config.limits.rejoin);
        while let Some(&(since, id)) =
            self.held.first().filter(|&&(since, _)| now - since >= patience)
        {
            // A pause stops a seat's clock, and the player is held for as long as the seat.
            if self.matches_of(id).any(|contest| contest.awaits(id)) {
                self.held.remove(&(since, id));
                self.held.insert((now, id));
                self.people.player_mut(id).presence = Presence::Held(now);
            } else {
                self.release(id);
            }
        }
        for id in self.lingering.clone() {
            self.forget_if_settled(id);
        }
    }

    /// Drops a player who is gone from memory, once the store has all that is theirs.
    fn forget_if_settled(&mut self, id: PlayerId) {
        let is_owed_a_result = self.matches_of(id).any(|contest| contest.board(id).is_some());
        if is_owed_a_result || self.has_unsaved(id) {
            return;
        }
        self.unlist(id);
        self.lingering.remove(&id);
        if let Some(player) = self.people.players.remove(&id).filter(|player| !player.is_nameless) {
            self.people.by_name.remove(&player.profile.name.key());
        }
    }

    /// Takes a player out of the standings of each match in which they played nothing.
    pub(super) fn unlist(&mut self, id: PlayerId) {
        for code in self.player(id).seats.clone() {
            self.with_match(code, |contest, _, _| contest.unlist(id));
        }
    }
}
