//! The seats of a match: who is in it, what they have scored, and the board that each one holds.

use std::collections::BTreeMap;
use std::ops::Index;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::clock::{Countdown, Due};
use crate::games::{Board, Score, Setup};
use crate::ids::PlayerId;
use crate::name::Name;
use crate::protocol::Format;

/// Leaving and returning restart a seat's clock, but only this many times between moves.
/// Otherwise they could hold a match open for ever.
const MAX_ABSENCES: u8 = 4;

/// Seats are numbered from 0, in the order that they were given.
pub type SeatNumber = usize;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SeatState {
    /// The player has not typed `play` yet.
    Invited,
    /// The player is at their board.
    Present,
    /// The player has entered, and has since dropped or typed `menu`.
    Away,
    /// Every board has been played.
    Finished,
    /// The player lost the seat without ever entering.
    Missed,
    /// The player lost the seat after entering.
    Out,
    /// The player has gone, with no result, and is left out of the standings.
    Withdrawn,
}

impl SeatState {
    /// Whether the match still waits for this seat.
    pub fn is_open(self) -> bool {
        matches!(self, Self::Invited | Self::Present | Self::Away)
    }

    pub fn has_entered(self) -> bool {
        matches!(self, Self::Present | Self::Away | Self::Finished | Self::Out)
    }
}

/// Who is making a player's moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Actor {
    #[default]
    Person,
    Bot,
}

impl From<Format> for Actor {
    fn from(format: Format) -> Self {
        if format.is_bot() { Self::Bot } else { Self::Person }
    }
}

/// A board that belongs to one seat. In `turns` the mode holds the one board instead.
#[derive(Default)]
pub enum SeatBoard {
    #[default]
    None,
    /// The player is hiding a board for somebody else.
    Hiding(Box<dyn Setup>),
    /// The player has hidden this board, and it has not been passed on yet.
    Hidden(Box<dyn Board>),
    /// The player is to play this board, and has not seen it.
    Unseen(Box<dyn Board>),
    /// The player has seen this board, so it can have a result.
    Open(Box<dyn Board>),
}

pub struct Seat {
    pub player: PlayerId,
    pub name: Name,
    /// How many boards have a result.
    pub boards: u32,
    pub points: u32,
    pub(super) tiebreak: i32,
    /// How many shared boards went by before the player entered.
    pub(super) passed: u32,
    pub(super) board: SeatBoard,
    /// `Bot` once any of the open board has been played by one.
    pub(super) actor: Actor,
    state: SeatState,
    /// The seat is lost when this runs out. Each move restarts it.
    inactivity: Countdown,
    absences: u8,
}

impl Seat {
    pub fn state(&self) -> SeatState {
        self.state
    }

    /// Which of the match's boards the player is on, from 1.
    pub(super) fn board_number(&self) -> u32 {
        self.passed + self.boards + 1
    }

    pub(super) fn add_score(&mut self, score: Score) {
        self.boards += 1;
        self.points += score.points;
        self.tiebreak += score.tiebreak;
    }
}

/// A player has at most one seat. A seat's state changes only here, so the counts stay right.
///
/// Every `time` is match time.
pub struct Seats {
    seats: BTreeMap<SeatNumber, Box<Seat>>,
    by_player: FxHashMap<PlayerId, SeatNumber>,
    open: usize,
    invited: usize,
    /// How long a seat waits for a move.
    timeout: Duration,
}

impl Index<SeatNumber> for Seats {
    type Output = Seat;

    fn index(&self, number: SeatNumber) -> &Seat {
        &self.seats[&number]
    }
}

impl Seats {
    pub fn new(timeout: Duration) -> Self {
        Self {
            seats: BTreeMap::new(),
            by_player: FxHashMap::default(),
            open: 0,
            invited: 0,
            timeout,
        }
    }

    pub fn len(&self) -> usize {
        self.seats.len()
    }

    /// How many seats the match still waits for.
    pub fn open_count(&self) -> usize {
        self.open
    }

    /// How many of those have not been entered.
    pub fn invited_count(&self) -> usize {
        self.invited
    }

    pub fn find(&self, player: PlayerId) -> Option<SeatNumber> {
        self.by_player.get(&player).copied()
    }

    pub fn iter(&self) -> impl Iterator<Item = (SeatNumber, &Seat)> {
        self.seats.iter().map(|(&number, seat)| (number, &**seat))
    }

    /// The numbers of the seats whose state passes `test`, in order.
    pub fn numbers(&self, test: impl Fn(SeatState) -> bool) -> Vec<SeatNumber> {
        self.iter().filter(|(_, seat)| test(seat.state)).map(|(number, _)| number).collect()
    }

    pub fn get_mut(&mut self, number: SeatNumber) -> &mut Seat {
        self.seats.get_mut(&number).expect("a seat number outlived its seat")
    }

    /// Gives a seat to a player who has none.
    pub fn invite(&mut self, player: PlayerId, name: Name, time: Duration) -> SeatNumber {
        let number = self.seats.len();
        let seat = Seat {
            player,
            name,
            boards: 0,
            points: 0,
            tiebreak: 0,
            passed: 0,
            board: SeatBoard::None,
            actor: Actor::Person,
            state: SeatState::Invited,
            inactivity: Countdown::new(time, self.timeout),
            absences: 0,
        };
        self.seats.insert(number, Box::new(seat));
        self.by_player.insert(player, number);
        self.open += 1;
        self.invited += 1;
        number
    }

    pub fn set_state(&mut self, number: SeatNumber, state: SeatState) {
        let old = std::mem::replace(&mut self.get_mut(number).state, state);
        self.open = self.open + usize::from(state.is_open()) - usize::from(old.is_open());
        self.invited -= usize::from(old == SeatState::Invited);
    }

    /// The player has come to their board.
    pub fn arrive(&mut self, number: SeatNumber, time: Duration) {
        if self[number].state != SeatState::Present {
            self.set_state(number, SeatState::Present);
            self.restart_after_absence(number, time);
        }
    }

    /// The player has left their board, and the seat waits for them.
    pub fn step_away(&mut self, number: SeatNumber, time: Duration) {
        if self[number].state == SeatState::Present {
            self.set_state(number, SeatState::Away);
            let seat = self.get_mut(number);
            seat.absences = seat.absences.saturating_add(1);
            self.restart_after_absence(number, time);
        }
    }

    fn restart_after_absence(&mut self, number: SeatNumber, time: Duration) {
        if self[number].absences <= MAX_ABSENCES {
            self.get_mut(number).inactivity = Countdown::new(time, self.timeout);
        }
    }

    /// Gives a seat its full time again, as a move does.
    pub fn renew(&mut self, number: SeatNumber, time: Duration) {
        let inactivity = Countdown::new(time, self.timeout);
        let seat = self.get_mut(number);
        (seat.inactivity, seat.absences) = (inactivity, 0);
    }

    /// Takes an open seat from its player.
    pub fn forfeit(&mut self, number: SeatNumber) {
        let has_entered = self[number].state.has_entered();
        self.set_state(number, if has_entered { SeatState::Out } else { SeatState::Missed });
    }

    /// The open seats whose clock has something to report, among those that `is_timed` picks.
    pub fn poll(
        &mut self,
        time: Duration,
        is_timed: impl Fn(SeatState) -> bool,
    ) -> Vec<(SeatNumber, Due)> {
        let timed =
            self.seats.iter_mut().filter(|(_, seat)| seat.state.is_open() && is_timed(seat.state));
        timed.filter_map(|(&number, seat)| Some((number, seat.inactivity.poll(time)?))).collect()
    }
}
