//! `race`: everyone plays boards of their own, at their own pace.

use rand::SeedableRng;

use super::ModeRules;
use crate::games::{Board, Turn};
use crate::ids::PlayerId;
use crate::matches::seats::{SeatBoard, SeatNumber};
use crate::matches::state::{MatchEvent, MatchState};
use crate::protocol::{Ask, Ending, ErrorCode, Messages, Prompt, Refusal, advised};
use crate::records::{Actor, SavedMode, SeatState};
use crate::rng::Rng;

pub struct Race {
    /// Each seat plays a sibling of each of these. They are dealt only as players reach them.
    /// `None` means that each seat was given its one board before the race began.
    originals: Option<Vec<Box<dyn Board>>>,
}

impl Race {
    pub fn dealt() -> Self {
        Self { originals: Some(Vec::new()) }
    }

    /// A race on the boards that the seats already hold.
    pub fn on_given_boards() -> Self {
        Self { originals: None }
    }

    fn deal_next(&mut self, state: &mut MatchState, seat: SeatNumber) -> Option<Box<dyn Board>> {
        let number = state.seats[seat].boards;
        let originals = self.originals.as_mut().filter(|_| number < state.plan.boards)?;
        while originals.len() <= number as usize {
            originals.push(state.deal());
        }
        // A stream for each seat and board makes a seed repeatable, whoever is quickest.
        let mut rng = Rng::from_seed(state.rng.get_seed());
        rng.set_stream((seat as u64 + 1) << 32 | u64::from(number));
        Some(originals[number as usize].sibling(&mut rng))
    }

    /// Shows a seat its board, or finishes the seat if it has played them all.
    fn show_after(&mut self, last: Option<&dyn Board>, state: &mut MatchState, seat: SeatNumber) {
        let board = match std::mem::take(&mut state.seats.get_mut(seat).board) {
            SeatBoard::Open(board) | SeatBoard::Unseen(board) => Some(board),
            _ => self.deal_next(state, seat),
        };
        if let Some(board) = board {
            state.show_board(seat, &*board, 0, last);
            state.seats.get_mut(seat).board = SeatBoard::Open(board);
        } else {
            state.seats.set_state(seat, SeatState::Finished);
            state.events.push(MatchEvent::PlayerFinished(state.seats[seat].player));
        }
    }
}

/// Records the seat's open board, and returns it. One that was never touched was not played.
fn close_board(state: &mut MatchState, seat: SeatNumber, ending: Ending) -> Option<Box<dyn Board>> {
    let SeatBoard::Open(board) = std::mem::take(&mut state.seats.get_mut(seat).board) else {
        return None;
    };
    if board.sample().moves == 0 {
        return None;
    }
    // A debrief is about how the players did.
    if state.seats[seat].player != PlayerId::COMPUTER {
        state.tallies.add(&board.sample(), ending, state.seats[seat].actor.is_bot());
    }
    state.record(seat, &*board, 0, ending);
    Some(board)
}

impl ModeRules for Race {
    fn show(&mut self, state: &mut MatchState, seat: SeatNumber) {
        self.show_after(None, state, seat);
    }

    fn play(
        &mut self,
        state: &mut MatchState,
        seat: SeatNumber,
        line: &str,
        actor: Actor,
    ) -> Result<(), Refusal> {
        let own = state.seats.get_mut(seat);
        let SeatBoard::Open(board) = &mut own.board else {
            let why = advised("Your board is not open yet.", "Type play to see it.");
            return Err(Refusal::new(ErrorCode::NoBoard, why));
        };
        let turn = board.play(0, line)?;
        let score = board.score(0);
        let is_over = !board.can_move(0);
        let mut messages = Messages::default();
        board.show_move(&own.name, 0, &mut messages);
        state.show_move(seat, messages, None);
        state.note_move(seat, actor, score);
        if turn == Turn::Used {
            state.seats.renew(seat, state.time);
        }
        if is_over {
            let last = close_board(state, seat, Ending::Finished);
            self.show_after(last.as_deref(), state, seat);
            state.note_actor(seat, actor);
        }
        Ok(())
    }

    fn prompt(&self, state: &MatchState, seat: SeatNumber) -> Prompt {
        match self.board(state, seat) {
            Some((board, seeker)) => board.prompt(seeker),
            None => Prompt::new(Ask::Wait, "waiting> "),
        }
    }

    fn board<'a>(
        &'a self,
        state: &'a MatchState,
        seat: SeatNumber,
    ) -> Option<(&'a dyn Board, usize)> {
        if let SeatBoard::Open(board) = &state.seats[seat].board {
            Some((&**board, 0))
        } else {
            None
        }
    }

    fn vacate(&mut self, state: &mut MatchState, seat: SeatNumber) {
        close_board(state, seat, Ending::CutShort);
    }

    fn stop(&mut self, state: &mut MatchState) {
        for seat in state.seats.numbers(SeatState::is_open) {
            self.vacate(state, seat);
        }
    }

    fn save(&self) -> SavedMode {
        SavedMode::Race
    }

    fn has_own_clock(&self) -> bool {
        false
    }
}
