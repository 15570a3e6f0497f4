//! All that differs between `race`, `turns` and `swap`.

mod race;
mod swap;
mod turns;

use std::time::Duration;

pub use self::turns::initials;
use super::seats::SeatNumber;
use super::state::MatchState;
use super::timer::Countdown;
use crate::games::Board;
use crate::protocol::{Mode, Prompt, Refusal, Wait};
use crate::records::{Actor, SavedMode, SeatState};

/// One mode's rules. The match calls them only while it runs, and only for open seats unless a
/// method says otherwise.
pub trait ModeRules: Send {
    /// Shows a seat where it stands, opening its board if that is due.
    fn show(&mut self, state: &mut MatchState, seat: SeatNumber);

    /// Takes a move, or an answer to a set-up question.
    fn play(
        &mut self,
        state: &mut MatchState,
        seat: SeatNumber,
        line: &str,
        actor: Actor,
    ) -> Result<(), Refusal>;

    fn prompt(&self, state: &MatchState, seat: SeatNumber) -> Prompt;

    /// The board whose result any seat has yet to get, and its number as a seeker there.
    fn board<'a>(
        &'a self,
        state: &'a MatchState,
        seat: SeatNumber,
    ) -> Option<(&'a dyn Board, usize)>;

    /// The seats that the match is waiting for just now.
    fn waiting_for(&self, state: &MatchState) -> Vec<SeatNumber> {
        state.seats.numbers(SeatState::is_open)
    }

    /// What this seat, or else a watcher, is told of the mode's own clock, at this match time.
    fn wait(
        &self,
        _state: &MatchState,
        _seat: Option<SeatNumber>,
        _time: Duration,
    ) -> Option<Wait> {
        None
    }

    /// The turn or hiding clock, if it is running for this seat.
    fn countdown(&self, _seat: SeatNumber) -> Option<&Countdown> {
        None
    }

    fn countdown_mut(&mut self, _seat: SeatNumber) -> Option<&mut Countdown> {
        None
    }

    /// Acts on the mode's own clocks, and on seats that have closed. It follows every change.
    fn advance(&mut self, _state: &mut MatchState) {}

    /// Records a board that belonged only to a seat that has just been lost.
    fn vacate(&mut self, state: &mut MatchState, seat: SeatNumber);

    /// Records every open board, because the match is ending.
    fn stop(&mut self, state: &mut MatchState);

    /// Whether a clock of the mode's own deals with a player who is present and silent.
    fn has_own_clock(&self) -> bool;

    fn is_hiding(&self) -> bool {
        false
    }

    /// All that the mode holds which the seats do not.
    fn save(&self) -> SavedMode;
}

/// The rules of the plan's mode, for a match whose seats have been given.
pub fn start(state: &mut MatchState) -> Box<dyn ModeRules> {
    match state.plan.mode {
        Mode::Solo | Mode::Race => Box::new(race::Race::dealt()),
        Mode::Turns => Box::new(turns::Turns::new(state)),
        Mode::Swap => Box::new(swap::Swap::new(state)),
    }
}

/// Reads what [`ModeRules::save`] wrote, for a match whose seats have been restored.
pub fn restore(saved: &SavedMode, state: &mut MatchState) -> Option<Box<dyn ModeRules>> {
    let mode: Box<dyn ModeRules> = match saved {
        SavedMode::Race => {
            // The originals are dealt again from the start, and so are the same ones.
            state.rng.set_word_pos(0);
            Box::new(race::Race::dealt())
        }
        SavedMode::Turns { .. } => Box::new(turns::Turns::restore(saved, state)?),
        SavedMode::Hiding { countdown } => {
            Box::new(swap::Swap::hiding(state, countdown.as_ref().map(Countdown::restore)))
        }
        SavedMode::Seeking => Box::new(swap::Swap::Seeking(race::Race::on_given_boards())),
    };
    for seat in state.seats.numbers(SeatState::has_entered) {
        let score = mode.board(state, seat).map(|(board, seeker)| board.score(seeker));
        state.seats.set_open_score(seat, score.unwrap_or_default());
    }
    Some(mode)
}
