//! The computer's seat. It is asked for moves as a player would be, and takes a moment over each.

use std::time::Duration;

use rand::SeedableRng;
use tracing::warn;

use super::Match;
use crate::clock::Now;
use crate::ids::PlayerId;
use crate::name::Name;
use crate::protocol::{Ask, Skill};
use crate::records::{Actor, SeatState};
use crate::rng::Rng;

/// Long enough for a person to read the move before.
const THINKING: Duration = Duration::from_millis(1200);

pub struct Computer {
    skill: Skill,
    /// The match time at which it answers the question that it has been asked.
    answers_at: Option<Duration>,
    rng: Rng,
}

impl Computer {
    pub fn name() -> Name {
        Name::trusted("Computer")
    }

    /// Its choices come from a stream of their own, so they say nothing about the boards.
    pub fn new(skill: Skill, dealer: &Rng) -> Self {
        let mut rng = Rng::from_seed(dealer.get_seed());
        rng.set_stream(u64::MAX);
        Self { skill, answers_at: None, rng }
    }
}

impl Match {
    /// Brings the computer to its board, and makes its move once that is due.
    pub(super) fn play_for_computer(&mut self, now: Now) {
        let is_asked = self.is_computer_asked(now);
        let time = self.stopwatch.read(now.uptime);
        let Some(computer) = &mut self.computer else { return };
        if !is_asked {
            computer.answers_at = None;
        } else if time >= *computer.answers_at.get_or_insert(time + THINKING) {
            computer.answers_at = None;
            self.answer_for_computer(now);
        }
    }

    /// Makes at once every move that the computer can. It pauses only for show, so nobody should
    /// wait for it once they have finished, or beat it because its time ran out.
    pub(super) fn let_computer_finish(&mut self, now: Now) {
        self.pause = None;
        while self.is_computer_asked(now) && self.answer_for_computer(now) {}
    }

    /// Brings it to its board first, if it is not there.
    fn is_computer_asked(&mut self, now: Now) -> bool {
        let Some(seat) = self.open_seat(PlayerId::COMPUTER) else { return false };
        if self.state.seats[seat].state() != SeatState::Present {
            self.enter(PlayerId::COMPUTER, &Computer::name(), Actor::Person, now);
        }
        self.prompt(PlayerId::COMPUTER, now).is_some_and(|prompt| prompt.ask != Ask::Wait)
    }

    /// Says whether the answer was taken.
    fn answer_for_computer(&mut self, now: Now) -> bool {
        let seat = self.open_seat(PlayerId::COMPUTER);
        let (Some(seat), Some(mode), Some(computer)) = (seat, &self.mode, &mut self.computer)
        else {
            return false;
        };
        let line = match mode.board(&self.state, seat) {
            Some((board, seeker)) => board.choose_move(seeker, computer.skill, &mut computer.rng),
            // With no board to play, it is being asked to hide one.
            None => "random".to_owned(),
        };
        let played = self.play(PlayerId::COMPUTER, &line, Actor::Person, now);
        if let Err(refusal) = &played {
            warn!(line, why = %refusal.message, "the computer's move was refused");
        }
        played.is_ok()
    }
}
