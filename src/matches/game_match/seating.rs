//! Players entering a match, moving in it, and leaving it.

use super::Match;
use crate::clock::Now;
use crate::ids::PlayerId;
use crate::input::keyboard;
use crate::matches::seats::Seat;
use crate::name::Name;
use crate::protocol::{ErrorCode, Mode, Refusal, advised};
use crate::records::{Actor, Profile, SeatState};

/// A race stops taking latecomers at this many seats more than it began with.
const MAX_LATE_SEATS: usize = 60_000;
/// Past this many, a race keeps no seat for a name that came and went within seconds.
const MAX_BRIEF_SEATS: usize = 200;

impl Match {
    /// Says why [`Match::enter`] would not let a player in.
    pub fn admits(&self, player: PlayerId) -> Result<(), Refusal> {
        let is_past_limit =
            self.limit.as_ref().is_some_and(|limit| limit.left(self.state.time).is_zero());
        let takes_latecomers =
            self.plan().mode == Mode::Race && !self.is_challenge() && !is_past_limit;
        let has_room = self.state.seats.len() < self.first_seats + MAX_LATE_SEATS;
        let why = match self.seat(player).map(Seat::state) {
            Some(state) if state.is_open() => return Ok(()),
            Some(SeatState::Finished) => {
                let why = advised(
                    "You have played all your boards.",
                    "Type standings to see who is ahead.",
                );
                return Err(Refusal::new(ErrorCode::Finished, why));
            }
            // Someone who never saw a board is a latecomer like any other.
            Some(state) if takes_latecomers && !state.has_entered() => return Ok(()),
            Some(_) => "You are out of this match.",
            None if takes_latecomers && has_room => return Ok(()),
            None if takes_latecomers => "This race is full.",
            None => "This match began without you.",
        };
        Err(Refusal::new(ErrorCode::NoSeat, format!("{why} You can play in the next one.")))
    }

    /// Brings a player whom the match [admits](Match::admits) to their board, and shows it.
    pub fn enter(&mut self, player: PlayerId, name: &Name, actor: Actor, now: Now) {
        self.step(now, |mode, state| {
            let seat = match state.seats.find(player) {
                Some(seat) => seat,
                None => state.seats.invite(player, name.clone(), actor, state.time),
            };
            state.seats.arrive(seat, state.time);
            state.note_actor(seat, actor);
            mode.show(state, seat);
        });
    }

    /// Takes a move, or an answer to a set-up question.
    pub fn play(
        &mut self,
        player: PlayerId,
        line: &str,
        actor: Actor,
        now: Now,
    ) -> Result<(), Refusal> {
        if self.is_paused() {
            let why = advised("The match is paused.", "Type that again when it resumes.");
            return Err(Refusal::new(ErrorCode::Paused, why));
        }
        let no_board = || Refusal::new(ErrorCode::NoSeat, "You have no board in this match.");
        let seat = self.open_seat(player).ok_or_else(no_board)?;
        let line = keyboard::normalise_move(line);
        let played = self.step(now, |mode, state| mode.play(state, seat, &line, actor));
        if player != PlayerId::COMPUTER && !self.awaits(player) {
            self.let_computer_finish(now);
        }
        played.ok_or_else(no_board)?
    }

    /// The player is back in the match's room, or connected again.
    pub fn come_back(&mut self, player: PlayerId, now: Now) {
        if let Some(seat) = self.open_seat(player)
            && self.state.seats[seat].state() == SeatState::Invited
        {
            self.state.seats.come_back(seat, self.stopwatch.read(now.uptime));
        }
    }

    /// The player has left their board or the room, and the seat waits for them.
    pub fn step_away(&mut self, player: PlayerId, now: Now) {
        let Some(seat) = self.open_seat(player) else { return };
        self.step(now, |mode, state| {
            // The seat's own clock was not running while the mode was timing its player.
            if mode.has_own_clock() && state.seats[seat].state() == SeatState::Present {
                state.seats.renew(seat, state.time);
            }
            state.seats.step_away(seat, state.time);
        });
    }

    /// Takes a player's seat for good.
    pub fn remove(&mut self, player: PlayerId, now: Now) {
        if let Some(seat) = self.open_seat(player) {
            self.step(now, |mode, state| {
                state.put_out(seat);
                mode.vacate(state, seat);
            });
        }
    }

    /// Takes a player out of the standings, unless they have a result here or may still get one.
    /// Final standings stay as they were.
    pub fn withdraw(&mut self, player: PlayerId) {
        let is_owed_more = self.awaits(player) || self.board(player).is_some();
        if let Some(seat) = self.state.seats.find(player)
            && self.is_running()
            && !is_owed_more
            && self.state.seats[seat].boards == 0
        {
            self.state.seats.set_state(seat, SeatState::Withdrawn);
        }
    }

    /// Lets go of a player who has left the server, so that a bot's loop cannot fill a race. A
    /// latecomer's seat is dropped if it has no result, or if there are many like it.
    pub fn unload(&mut self, player: PlayerId, was_brief: bool) {
        self.withdraw(player);
        let Some(seat) = self.state.seats.find(player).filter(|&seat| seat >= self.first_seats)
        else {
            return;
        };
        let is_crowded = self.state.seats.len() > self.first_seats + MAX_BRIEF_SEATS;
        if self.is_running()
            && !self.awaits(player)
            && (self.state.seats[seat].boards == 0 || (was_brief && is_crowded))
        {
            self.state.seats.remove(seat);
        }
    }

    /// Follows a rename, a kick or an admission.
    pub fn update_player(&mut self, profile: &Profile) {
        if let Some(seat) = self.state.seats.find(profile.id) {
            self.state.seats.get_mut(seat).name = profile.name.clone();
            self.state.seats.set_kicked(seat, profile.kicked);
        }
    }

    /// Lets a player whose kick is undone back into a race, if they have boards left.
    pub fn readmit(&mut self, player: PlayerId) {
        let Some(number) = self.state.seats.find(player) else { return };
        let seat = &self.state.seats[number];
        let has_boards_left = seat.state() == SeatState::Out && seat.boards < self.plan().boards;
        if self.is_running() && self.plan().mode == Mode::Race && has_boards_left {
            self.state.seats.set_state(number, SeatState::Missed);
        }
    }

    /// Which of two players has the better rank. One who did not play is behind one who did, and a
    /// tie goes to the second.
    pub fn better_attempt(&self, first: PlayerId, second: PlayerId) -> PlayerId {
        let merit = |player| {
            let seat = self.seat(player)?;
            Some((seat.boards > 0, self.state.seats.merit(seat), seat.boards))
        };
        if merit(first) > merit(second) { first } else { second }
    }

    /// Gives a player's seat in a match that has ended to the player they are merged into. If both
    /// had one, the better stays.
    pub fn give_seat(&mut self, player: PlayerId, heir: &Profile) {
        let worse = if self.better_attempt(player, heir.id) == player { heir.id } else { player };
        self.drop_seat(worse);
        if let Some(seat) = self.state.seats.find(player) {
            self.state.seats.reassign(seat, heir.id);
        }
        self.update_player(heir);
    }

    /// Drops a player's seat from a match that has ended.
    pub fn drop_seat(&mut self, player: PlayerId) {
        if let Some(seat) = self.state.seats.find(player) {
            self.state.seats.remove(seat);
        }
    }
}
