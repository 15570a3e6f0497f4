//! `turns`: one shared board, with moves in rotation.

use std::time::Duration;

use unicode_width::UnicodeWidthChar;

use super::ModeRules;
use crate::games::{self, Board, SavedBoard, Turn};
use crate::matches::seats::SeatNumber;
use crate::matches::state::{GATHERING, MatchState};
use crate::matches::timer::{Countdown, Due};
use crate::name::SHORT_NAME_WIDTH;
use crate::protocol::{Ask, Ending, ErrorCode, Event, Messages, Prompt, Refusal, Wait, advised};
use crate::records::{Actor, SavedMode, SeatState};
use crate::text::{list, shortened, time};

/// This many skipped turns in a row put a player out.
const MAX_SKIPS: u8 = 3;

/// A seat's number is also its number as a seeker.
pub struct Turns {
    board: Box<dyn Board>,
    /// How many boards came before this one.
    played: usize,
    /// The seats that were open when this board was dealt.
    dealt_in: Vec<SeatNumber>,
    mover: SeatNumber,
    /// `None` until the players have gathered.
    countdown: Option<Countdown>,
    /// How many turns in a row each seat has missed.
    skips: Vec<u8>,
}

impl Turns {
    pub fn new(state: &mut MatchState) -> Self {
        let (board, dealt_in) = deal(state);
        let skips = vec![0; state.seats.len()];
        Self { board, played: 0, dealt_in, mover: 0, countdown: None, skips }
    }

    pub fn restore(saved: &SavedMode, state: &MatchState) -> Option<Self> {
        let SavedMode::Turns { layout, moves, played, dealt_in, mover, countdown, skips } = saved
        else {
            return None;
        };
        let board = SavedBoard { layout: layout.clone(), moves: moves.clone() };
        let mut board = games::restore_board(&*state.plan.rules, &board)?;
        board.set_initials(&initials(state));
        Some(Self {
            board,
            played: *played,
            dealt_in: dealt_in.clone(),
            mover: *mover,
            countdown: countdown.as_ref().map(Countdown::restore),
            skips: skips.clone(),
        })
    }

    fn can_move(&self, state: &MatchState, seat: SeatNumber) -> bool {
        state.seats[seat].state().is_open() && self.board.can_move(seat)
    }

    /// Gives the turn to the first seat, from `first` on, that can move. With none, the board is
    /// over.
    fn pass_turn(&mut self, state: &mut MatchState, first: SeatNumber) {
        let seats = state.seats.len();
        let mut rotation = (first..first + seats).map(|seat| seat % seats);
        if let Some(mover) = rotation.find(|&seat| self.can_move(state, seat)) {
            self.mover = mover;
            self.countdown = None;
            if state.seats[mover].state() == SeatState::Present {
                state.tell(mover, Event::YourTurn, "Your turn.");
            } else {
                state.tell(
                    mover,
                    Event::YourTurn,
                    advised("Your turn in the match.", "Type play."),
                );
            }
            return;
        }

        self.stop(state);
        self.played += 1;
        if self.played == state.plan.boards as usize || state.seats.open_count() == 0 {
            for seat in state.seats.numbers(SeatState::is_open) {
                state.seats.set_state(seat, SeatState::Finished);
            }
            return;
        }
        let (board, dealt_in) = deal(state);
        let last = std::mem::replace(&mut self.board, board);
        self.dealt_in = dealt_in;
        for &seat in &self.dealt_in {
            state.show_board(seat, &*self.board, seat, Some(&*last));
        }
        self.pass_turn(state, self.played);
    }

    fn skip(&mut self, state: &mut MatchState) {
        self.skips[self.mover] += 1;
        let is_out = self.skips[self.mover] == MAX_SKIPS;
        let name = &state.seats[self.mover].name;
        let event = if is_out { Event::Out } else { Event::Skipped };
        let (news, for_mover) = if is_out {
            let missed = format!("missed {MAX_SKIPS} turns in a row");
            (
                format!("{name} {missed}, and is out of the match."),
                format!("You {missed}, and are out of the match."),
            )
        } else {
            (
                format!("{name} ran out of time, and misses this turn."),
                "You ran out of time, and miss this turn.".to_owned(),
            )
        };
        for seat in state.seats.numbers(SeatState::is_open) {
            state.tell(seat, event, if seat == self.mover { &for_mover } else { &news });
        }
        if is_out {
            state.put_out(self.mover);
        }
        if state.end.is_none() {
            self.pass_turn(state, self.mover + 1);
        }
    }
}

/// A shared board, and the seats that play on it.
fn deal(state: &mut MatchState) -> (Box<dyn Board>, Vec<SeatNumber>) {
    let mut board = state.deal();
    board.share(state.seats.len());
    board.set_initials(&initials(state));
    (board, state.seats.numbers(SeatState::is_open))
}

/// A different letter for each seat: the first of its name that is free, and one column wide.
pub fn initials(state: &MatchState) -> Vec<char> {
    let mut initials = Vec::new();
    for (_, seat) in state.seats.iter() {
        let mut letters = seat.name.as_str().chars().flat_map(char::to_uppercase).chain('A'..='Z');
        let fits = |letter: &char| letter.is_alphabetic() && letter.width() == Some(1);
        let initial = letters.find(|letter| fits(letter) && !initials.contains(letter));
        initials.extend(initial);
    }
    initials
}

impl ModeRules for Turns {
    fn show(&mut self, state: &mut MatchState, seat: SeatNumber) {
        let initials = initials(state);
        let order = state
            .seats
            .iter()
            .filter(|(_, seat)| !seat.is_kicked)
            .map(|(number, seat)| format!("{} ({})", seat.name, initials[number]));
        let order = format!("Players: {}.", list(order));
        state.tell(seat, Event::Order, order);
        state.show_board(seat, &*self.board, seat, None);
    }

    fn play(
        &mut self,
        state: &mut MatchState,
        seat: SeatNumber,
        line: &str,
        actor: Actor,
    ) -> Result<(), Refusal> {
        let mover = state.seats[self.mover].name.clone();
        if seat != self.mover {
            return Err(Refusal::new(
                ErrorCode::NotYourTurn,
                format!("Wait: it is {mover}'s turn."),
            ));
        }
        let turn = self.board.play(seat, line)?;
        state.note_move(seat, actor, self.board.score(seat));
        for &reader in &self.dealt_in {
            // A move that changes nothing costs nothing, and could be used to flood the others.
            if turn == Turn::Used || reader == seat {
                let mut messages = Messages::default();
                self.board.show_move(&mover, reader, &mut messages);
                let mut for_watchers = Messages::default();
                self.board.show_move_to_watcher(&mover, reader, &mut for_watchers);
                state.show_move(reader, messages, Some(for_watchers));
            }
        }
        if turn == Turn::Used {
            self.skips[seat] = 0;
            self.pass_turn(state, seat + 1);
        }
        Ok(())
    }

    fn prompt(&self, state: &MatchState, seat: SeatNumber) -> Prompt {
        if seat == self.mover {
            self.board.prompt(seat)
        } else {
            let mover = shortened(state.seats[self.mover].name.as_str(), SHORT_NAME_WIDTH);
            Prompt::new(Ask::Wait, format!("waiting for {mover}> "))
        }
    }

    fn board<'a>(&'a self, _: &'a MatchState, seat: SeatNumber) -> Option<(&'a dyn Board, usize)> {
        self.dealt_in.contains(&seat).then_some((&*self.board, seat))
    }

    fn advance(&mut self, state: &mut MatchState) {
        if !state.seats[self.mover].state().is_open() {
            self.pass_turn(state, self.mover);
        }
        match self.countdown.as_mut().and_then(|countdown| countdown.poll(state.time)) {
            Some(Due::Warning(left)) => {
                state.tell(
                    self.mover,
                    Event::TurnWarning,
                    format!("{} left for your turn.", time(left)),
                );
            }
            Some(Due::Expired) => self.skip(state),
            None => {}
        }
        state.start_when_gathered(&mut self.countdown, state.terms.turn_timeout);
    }

    /// The shared board goes on, and the seat gets its result when that ends.
    fn vacate(&mut self, _: &mut MatchState, _: SeatNumber) {}

    fn stop(&mut self, state: &mut MatchState) {
        // As in a race, a board is no result if nobody touched it, or for someone who never saw it.
        let is_touched = self.board.sample().moves > 0;
        let mut seats = Vec::new();
        for seat in std::mem::take(&mut self.dealt_in) {
            if is_touched && state.seats[seat].state().has_entered() {
                seats.push(seat);
            } else {
                state.seats.get_mut(seat).passed += 1;
            }
        }
        let ending = |is_done: bool| if is_done { Ending::Finished } else { Ending::CutShort };
        if !seats.is_empty() {
            let is_done = seats.iter().any(|&seat| !self.board.can_move(seat))
                && !seats.iter().any(|&seat| self.can_move(state, seat));
            let is_bot = seats.iter().any(|&seat| state.seats[seat].actor.is_bot());
            state.tallies.add(&self.board.sample(), ending(is_done), is_bot);
        }
        for seat in seats {
            state.record(seat, &*self.board, seat, ending(!self.board.can_move(seat)));
        }
        self.countdown = None;
    }

    fn waiting_for(&self, _: &MatchState) -> Vec<SeatNumber> {
        vec![self.mover]
    }

    fn wait(&self, state: &MatchState, seat: Option<SeatNumber>, time: Duration) -> Option<Wait> {
        let left = match &self.countdown {
            Some(countdown) => countdown.left(time),
            None => GATHERING.saturating_sub(time) + state.terms.turn_timeout,
        };
        if seat == Some(self.mover) {
            Some(Wait::YourTurn(left))
        } else {
            Some(Wait::Turn(state.seats[self.mover].name.clone(), left))
        }
    }

    fn countdown(&self, seat: SeatNumber) -> Option<&Countdown> {
        self.countdown.as_ref().filter(|_| seat == self.mover)
    }

    fn countdown_mut(&mut self, seat: SeatNumber) -> Option<&mut Countdown> {
        self.countdown.as_mut().filter(|_| seat == self.mover)
    }

    fn save(&self) -> SavedMode {
        let SavedBoard { layout, moves } = self.board.save();
        SavedMode::Turns {
            layout,
            moves,
            played: self.played,
            dealt_in: self.dealt_in.clone(),
            mover: self.mover,
            countdown: self.countdown.as_ref().map(Countdown::save),
            skips: self.skips.clone(),
        }
    }

    fn has_own_clock(&self) -> bool {
        true
    }
}
