//! What a player is doing: a solo game, a match, or nothing.

use tracing::info;

use super::messages::Announcement;
use super::room::Room;
use super::{Hall, RoomCode};
use crate::games::{Board, CATALOGUE, Ending, Game};
use crate::matches::{Audience, Match, Solo};
use crate::message::{Prompt, Refusal};
use crate::records::PlayerId;

impl Hall {
    /// The match that is running in the player's room, or else the last one there.
    pub fn latest_match(&self, id: PlayerId) -> Option<&Match> {
        self.room_of(id).contest.as_ref()
    }

    /// The match whose board the player is at.
    pub fn entered_match(&self, id: PlayerId) -> Option<&Match> {
        let entered = self.player(id).entered?;
        self.room_of(id).running().filter(|contest| contest.id() == entered && contest.awaits(id))
    }

    /// The game that a line other than a command would go to.
    pub fn game_of(&self, id: PlayerId) -> Option<&'static dyn Game> {
        let solo = self.player(id).solo.as_ref().map(|solo| solo.game);
        solo.or_else(|| Some(self.entered_match(id)?.plan().game))
    }

    /// The board that a player has in play, and their number as a seeker there.
    pub(super) fn board_of(&self, id: PlayerId) -> Option<(&dyn Board, usize)> {
        match &self.player(id).solo {
            Some(solo) => Some((solo.board()?, 0)),
            None => self.matches_of(id).find_map(|contest| contest.board(id)),
        }
    }

    pub fn prompt(&self, id: PlayerId) -> Prompt {
        let player = self.player(id);
        let in_game = player.solo.as_ref().map(Solo::prompt);
        in_game.or_else(|| self.entered_match(id)?.prompt(id)).unwrap_or_else(|| {
            match player.room {
                RoomCode::Lobby => Prompt::new("command", "lobby> "),
                code => Prompt::new("command", format!("room {code}> ")),
            }
        })
    }

    pub fn start_solo(
        &mut self,
        id: PlayerId,
        game: &'static dyn Game,
        quick: bool,
    ) -> Result<(), Refusal> {
        if self.game_of(id).is_some() {
            return Err(Refusal::new("in_game", "You are in a game. Type menu to leave it first."));
        }
        self.people.journal.check_room()?;
        let solo = Solo::start(game, quick, &self.config, &mut self.boards);
        info!(game = game.about().id, mode = "solo", "game started");
        let (player, screen) = self.people.player_and_screen(id);
        player.solo.insert(solo).show(screen);
        Ok(())
    }

    /// Gives a line to the player's game. `None` if they are in none.
    pub fn play(&mut self, id: PlayerId, line: &str) -> Option<Result<(), Refusal>> {
        let (player, screen) = self.people.player_and_screen(id);
        if let Some(solo) = &mut player.solo {
            let played = solo.play(player.profile.name.as_str(), line, screen);
            if solo.is_over() {
                let advice = solo.advice();
                self.close_solo(id, Ending::Finished);
                if self.way_in(id).is_ok() {
                    self.show_invitation(id);
                } else if let Some(advice) = advice {
                    self.screen(id).show_unless_json(&advice);
                }
            }
            return Some(played);
        }
        let code = player.room;
        self.entered_match(id)?;
        self.with_match(code, |contest, now, people| contest.play(id, line, now, people))
    }

    pub(super) fn close_solo(&mut self, id: PlayerId, ending: Ending) {
        let solo = self.people.player_mut(id).solo.take();
        if let Some(played) = solo.as_ref().and_then(|solo| solo.played(ending)) {
            self.people.record(id, played);
        }
    }

    /// The match that `play` leads to: the room's own, or else the lobby's.
    pub(super) fn match_on_offer(&self, id: PlayerId) -> Option<(RoomCode, &Match)> {
        let rooms = [self.player(id).room, RoomCode::Lobby];
        rooms.into_iter().find_map(|code| Some((code, self.rooms.get(&code)?.running()?)))
    }

    /// The room whose match would let a player in, or why none would.
    pub fn way_in(&self, id: PlayerId) -> Result<RoomCode, Refusal> {
        let Some((code, contest)) = self.match_on_offer(id) else {
            let awaits = |code: &&RoomCode| {
                self.rooms
                    .get(code)
                    .and_then(Room::running)
                    .is_some_and(|contest| contest.awaits(id))
            };
            if let Some(code) = self.player(id).seats.iter().find(awaits) {
                return Err(Refusal::new(
                    "no_match",
                    format!("Your seat is in another room. Type join {code}."),
                ));
            }
            let game = CATALOGUE[0].about().id;
            let advice = if self.is_host(id) {
                format!("start {game} to begin one")
            } else {
                format!("{game} to play alone")
            };
            return Err(Refusal::new("no_match", format!("No match is running. Type {advice}.")));
        };
        if self.player(id).is_teacher {
            return Err(Refusal::new("not_allowed", "The teacher does not play in matches."));
        }
        contest.admits(id).map(|()| code)
    }

    pub fn enter_match(&mut self, id: PlayerId) -> Result<(), Refusal> {
        let code = self.way_in(id)?;
        self.people.player_mut(id).solo = None;
        if self.player(id).room != code {
            self.move_to(id, code);
            self.show_room(id, false);
        }
        self.note_seat(id, code);
        let name = self.player(id).profile.name.clone();
        self.with_match(code, |contest, now, people| {
            if contest.seat(id).is_none_or(|seat| !seat.entered) {
                let plan = contest.plan();
                info!(
                    game = plan.game.about().id,
                    mode = plan.mode.id(),
                    match_id = contest.id(),
                    "game started"
                );
            }
            people.player_mut(id).entered = Some(contest.id());
            contest.enter(id, &name, now, people);
        });
        Ok(())
    }

    /// Remembers that a room's match has a seat for the player, and forgets those that no longer
    /// do.
    pub(super) fn note_seat(&mut self, id: PlayerId, code: RoomCode) {
        let has_seat = |room: &RoomCode| {
            self.rooms.get(room).and_then(|room| room.contest.as_ref()?.seat(id)).is_some()
        };
        let seats = &mut self.people.player_mut(id).seats;
        seats.retain(|room| *room != code && has_seat(room));
        seats.push(code);
    }

    /// Leaves a player's seat waiting for them.
    pub(super) fn step_away(&mut self, id: PlayerId) {
        self.with_match(self.player(id).room, |contest, now, _| contest.step_away(id, now));
    }

    pub fn menu(&mut self, id: PlayerId) {
        self.close_solo(id, Ending::Abandoned);
        self.step_away(id);
        self.people.player_mut(id).entered = None;
        self.look(id);
    }

    pub fn look(&mut self, id: PlayerId) {
        if self.game_of(id).is_none() {
            self.show_room(id, true);
        }
        self.show_activity(id);
    }

    /// Shows the player's board, or else any match that they could enter.
    pub(super) fn show_activity(&mut self, id: PlayerId) {
        if self.entered_match(id).is_some() {
            let (code, name) = (self.player(id).room, self.player(id).profile.name.clone());
            self.with_match(code, |contest, now, people| contest.enter(id, &name, now, people));
            return;
        }
        self.show_invitation(id);
        let (player, screen) = self.people.player_and_screen(id);
        if let Some(solo) = &mut player.solo {
            solo.show(screen);
        }
    }

    pub(super) fn show_invitation(&mut self, id: PlayerId) {
        if let Some((code, contest)) = self.match_on_offer(id).filter(|_| self.way_in(id).is_ok()) {
            let announcement = Announcement::of(contest, code, self.now());
            self.screen(id).show(&announcement);
        }
    }
}
