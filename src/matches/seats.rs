//! The seats of a match: who is in it, what they have scored, and the board that each one holds.

use std::collections::{BTreeMap, HashMap};
use std::ops::Index;
use std::time::Duration;

use super::ranking::{Merit, Ranking};
use super::timer::{Countdown, Due, millis};
use crate::games::{self, Board, Rules, Score, Setup};
use crate::ids::PlayerId;
use crate::name::Name;
use crate::records::changed::Changed;
use crate::records::{Actor, SavedPlay, SavedSeat, SeatState};

/// Leaving and returning restart a seat's clock, but only this many times between moves.
/// Otherwise they could hold a match open for ever.
const MAX_ABSENCES: u8 = 4;
/// How long a seat waits for a player who has gone without ever moving.
const DESERTED_TIMEOUT: Duration = Duration::from_secs(120);

/// Seats are numbered from 0, in the order that they were given.
pub type SeatNumber = usize;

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

impl SeatBoard {
    fn save(&self) -> Option<SavedPlay> {
        Some(match self {
            Self::None => return None,
            Self::Hiding(setup) => SavedPlay::Setup(setup.save()),
            Self::Hidden(board) => SavedPlay::Hidden(board.save()),
            Self::Unseen(board) => SavedPlay::Unseen(board.save()),
            Self::Open(board) => SavedPlay::Open(board.save()),
        })
    }

    fn restore(saved: Option<&SavedPlay>, rules: &dyn Rules) -> Option<Self> {
        Some(match saved {
            None => Self::None,
            Some(SavedPlay::Setup(answers)) => Self::Hiding(rules.restore_setup(answers)?),
            Some(SavedPlay::Hidden(board)) => Self::Hidden(games::restore_board(rules, board)?),
            Some(SavedPlay::Unseen(board)) => Self::Unseen(games::restore_board(rules, board)?),
            Some(SavedPlay::Open(board)) => Self::Open(games::restore_board(rules, board)?),
        })
    }
}

pub struct Seat {
    pub player: PlayerId,
    pub name: Name,
    /// How many boards have a result.
    pub boards: u32,
    pub points: u32,
    /// A bot has played on any of its boards.
    pub(super) is_bot: bool,
    pub(super) has_moved: bool,
    /// In a swap, the server hid its board when the time for that ran out. This is not stored.
    pub hid_too_late: bool,
    /// Its player was kicked, so it is left out of every table.
    pub(super) is_kicked: bool,
    /// What the teacher has added to the match's limit, for this seat alone.
    pub(super) extra_time: Duration,
    pub(super) tiebreak: i32,
    /// On the boards that have a result, if that is known.
    pub(super) moves: Option<u32>,
    /// What the board in play has scored so far. It is not in the totals yet.
    pub(super) open_score: Score,
    /// How many shared boards went by before the player entered.
    pub(super) passed: u32,
    pub(super) board: SeatBoard,
    /// In a swap, the seat whose player hid that board.
    pub(super) hidden_by: Option<SeatNumber>,
    /// `Bot` once any of the open board has been played by one.
    pub(super) actor: Actor,
    state: SeatState,
    /// The seat is lost when this runs out. Each move restarts it.
    inactivity: Countdown,
    absences: u8,
    /// The player has gone without ever moving, so the seat waits only briefly.
    is_deserted: bool,
}

impl Seat {
    /// The questions that its player is answering, to hide a board.
    pub fn setup(&self) -> Option<&dyn Setup> {
        if let SeatBoard::Hiding(setup) = &self.board { Some(&**setup) } else { None }
    }

    pub fn state(&self) -> SeatState {
        self.state
    }

    /// Which of the match's boards the player is on, from 1.
    pub fn board_number(&self) -> u32 {
        self.passed + self.boards + 1
    }

    /// Its points, with those of the board in play.
    pub fn points_so_far(&self) -> u32 {
        self.points + self.open_score.points
    }

    fn save(&self) -> SavedSeat {
        SavedSeat {
            player: self.player,
            name: self.name.clone(),
            state: self.state,
            boards: self.boards,
            passed: self.passed,
            points: self.points,
            tiebreak: self.tiebreak,
            moves: self.moves,
            bot: self.is_bot,
            play: self.board.save(),
            hidden_by: self.hidden_by,
            actor: self.actor,
            has_moved: self.has_moved,
            extra_time: millis(self.extra_time),
            is_kicked: self.is_kicked,
        }
    }

    /// Whether it is in the standings.
    pub(super) fn is_ranked(&self) -> bool {
        self.state != SeatState::Withdrawn && !self.is_kicked
    }
}

/// A player has at most one seat. A seat's state and score change only here, so the counts and
/// the ranking stay right, and any seat that is changed is marked for the store.
///
/// Every `time` is match time.
#[derive(Default)]
pub struct Seats {
    seats: BTreeMap<SeatNumber, Seat>,
    by_player: HashMap<PlayerId, SeatNumber>,
    changed: Changed<SeatNumber>,
    ranking: Ranking,
    /// The tiebreak of a board that was never played.
    forfeit: i32,
    next_number: SeatNumber,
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
    pub fn new(timeout: Duration, forfeit: i32) -> Self {
        Self { timeout, forfeit, ..Self::default() }
    }

    /// Nobody is present after a restart, and the time that it took counts against no seat.
    pub fn restore(
        saved: Vec<(SeatNumber, SavedSeat)>,
        rules: &dyn Rules,
        timeout: Duration,
        time: Duration,
    ) -> Option<Self> {
        let mut seats = Self::new(timeout, rules.forfeit());
        for (number, saved) in saved {
            let state = match saved.state {
                SeatState::Present => SeatState::Away,
                other => other,
            };
            let patience = if saved.has_moved { timeout } else { timeout.min(DESERTED_TIMEOUT) };
            let seat = Seat {
                player: saved.player,
                name: saved.name,
                boards: saved.boards,
                points: saved.points,
                is_bot: saved.bot,
                tiebreak: saved.tiebreak,
                moves: saved.moves,
                open_score: Score::default(),
                passed: saved.passed,
                board: SeatBoard::restore(saved.play.as_ref(), rules)?,
                actor: saved.actor,
                hidden_by: saved.hidden_by,
                state,
                inactivity: Countdown::new(time, patience),
                absences: 0,
                has_moved: saved.has_moved,
                hid_too_late: false,
                extra_time: Duration::from_millis(saved.extra_time),
                is_kicked: saved.is_kicked,
                is_deserted: !saved.has_moved,
            };
            seats.insert(number, seat);
        }
        Some(seats)
    }

    /// The seats that have changed since this was last called.
    pub fn take_changes(&mut self) -> impl Iterator<Item = (SeatNumber, Option<Box<SavedSeat>>)> {
        let save = |number| (number, self.seats.get(&number).map(|seat| Box::new(seat.save())));
        self.changed.take().into_iter().map(save)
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
        self.seats.iter().map(|(&number, seat)| (number, seat))
    }

    /// The numbers of the seats whose state passes `test`, in order.
    pub fn numbers(&self, test: impl Fn(SeatState) -> bool) -> Vec<SeatNumber> {
        self.iter().filter(|(_, seat)| test(seat.state)).map(|(number, _)| number).collect()
    }

    pub fn get_mut(&mut self, number: SeatNumber) -> &mut Seat {
        self.changed.updated(number);
        self.seats.get_mut(&number).expect("a seat number outlived its seat")
    }

    /// Gives a seat to a player who has none.
    pub fn invite(
        &mut self,
        player: PlayerId,
        name: Name,
        actor: Actor,
        time: Duration,
    ) -> SeatNumber {
        let number = self.next_number;
        let seat = Seat {
            player,
            name,
            boards: 0,
            points: 0,
            is_bot: actor.is_bot(),
            tiebreak: 0,
            moves: Some(0),
            open_score: Score::default(),
            passed: 0,
            board: SeatBoard::None,
            hidden_by: None,
            actor: Actor::Person,
            state: SeatState::Invited,
            inactivity: Countdown::new(time, self.timeout),
            absences: 0,
            has_moved: false,
            hid_too_late: false,
            extra_time: Duration::ZERO,
            is_kicked: false,
            is_deserted: false,
        };
        self.insert(number, seat);
        self.changed.created(number);
        number
    }

    fn insert(&mut self, number: SeatNumber, seat: Seat) {
        self.next_number = number + 1;
        if seat.state.is_open() {
            self.open += 1;
        }
        if seat.state == SeatState::Invited {
            self.invited += 1;
        }
        self.by_player.insert(seat.player, number);
        self.seats.insert(number, seat);
        self.rank(number);
    }

    pub fn ranking(&self) -> &Ranking {
        &self.ranking
    }

    /// What a seat is placed by.
    pub fn merit(&self, seat: &Seat) -> Merit {
        Merit {
            has_stayed: seat.state != SeatState::Conceded,
            points: seat.points_so_far(),
            // Each board counts for how much better it went than one that was never played.
            tiebreak: seat.tiebreak - self.forfeit * seat.boards as i32,
        }
    }

    fn rank(&mut self, number: SeatNumber) {
        let seat = self.seats.get(&number).filter(|seat| seat.is_ranked());
        self.ranking.place(number, seat.map(|seat| self.merit(seat)));
    }

    pub fn set_open_score(&mut self, number: SeatNumber, score: Score) {
        self.get_mut(number).open_score = score;
        self.rank(number);
    }

    /// Adds the score of a board that has ended.
    pub fn add_score(&mut self, number: SeatNumber, score: Score) {
        let seat = self.get_mut(number);
        seat.boards += 1;
        seat.points += score.points;
        seat.tiebreak += score.tiebreak;
        seat.moves = seat.moves.map(|moves| moves + score.moves);
        self.set_open_score(number, Score::default());
    }

    pub fn set_kicked(&mut self, number: SeatNumber, is_kicked: bool) {
        self.get_mut(number).is_kicked = is_kicked;
        self.rank(number);
    }

    pub fn set_state(&mut self, number: SeatNumber, state: SeatState) {
        let old = self[number].state;
        self.get_mut(number).state = state;
        if old.is_open() {
            self.open -= 1;
        }
        if state.is_open() {
            self.open += 1;
        }
        // No seat goes back to being invited.
        if old == SeatState::Invited {
            self.invited -= 1;
        }
        self.rank(number);
    }

    /// The player has come to their board.
    pub fn arrive(&mut self, number: SeatNumber, time: Duration) {
        if self[number].state != SeatState::Present {
            self.set_state(number, SeatState::Present);
            self.come_back(number, time);
        }
    }

    /// The player is back in the room, though perhaps not at their board.
    pub fn come_back(&mut self, number: SeatNumber, time: Duration) {
        let inactivity = Countdown::new(time, self.timeout);
        let seat = self.get_mut(number);
        if seat.absences <= MAX_ABSENCES {
            seat.inactivity = inactivity;
        }
        seat.is_deserted = false;
    }

    /// The player has left their board or the room, and the seat waits for them.
    pub fn step_away(&mut self, number: SeatNumber, time: Duration) {
        let timeout = self.timeout;
        match self[number].state {
            SeatState::Present => self.set_state(number, SeatState::Away),
            SeatState::Invited if !self[number].is_deserted => {}
            _ => return,
        }
        let seat = self.get_mut(number);
        seat.absences = seat.absences.saturating_add(1);
        seat.is_deserted = !seat.has_moved;
        let mut left = timeout;
        if seat.absences > MAX_ABSENCES {
            left = seat.inactivity.left(time);
        }
        if seat.is_deserted {
            left = left.min(DESERTED_TIMEOUT);
        }
        seat.inactivity = Countdown::new(time, left);
    }

    /// Gives a seat that is not open to a player who has none.
    pub fn reassign(&mut self, number: SeatNumber, player: PlayerId) {
        let old = std::mem::replace(&mut self.get_mut(number).player, player);
        self.by_player.remove(&old);
        self.by_player.insert(player, number);
    }

    /// Drops a seat that is not open, and its row.
    pub fn remove(&mut self, number: SeatNumber) {
        if let Some(seat) = self.seats.remove(&number) {
            self.by_player.remove(&seat.player);
            self.changed.removed(number);
            self.rank(number);
        }
    }

    /// How long ago a present player last moved, or came to their board.
    pub fn silent_for(&self, number: SeatNumber, time: Duration) -> Duration {
        self.timeout.saturating_sub(self[number].inactivity.left(time))
    }

    /// The time until an open seat is lost for want of a move, once its player has been warned.
    pub fn last_call(&self, number: SeatNumber, time: Duration) -> Option<Duration> {
        let inactivity = &self[number].inactivity;
        inactivity.has_warned().then(|| inactivity.left(time))
    }

    /// Gives a seat its full time again, as a move does.
    pub fn renew(&mut self, number: SeatNumber, time: Duration) {
        let inactivity = Countdown::new(time, self.timeout);
        let seat = self.get_mut(number);
        seat.inactivity = inactivity;
        seat.absences = 0;
    }

    /// Takes an open seat from its player.
    pub fn forfeit(&mut self, number: SeatNumber) {
        let seat = &self[number];
        let state = if seat.is_deserted && seat.boards == 0 {
            SeatState::Withdrawn
        } else if seat.state == SeatState::Invited {
            SeatState::Missed
        } else {
            SeatState::Out
        };
        self.set_state(number, state);
    }

    /// The open seats whose clock has something to report, among those that `is_timed` picks.
    pub fn poll(
        &mut self,
        time: Duration,
        is_timed: impl Fn(SeatState) -> bool,
    ) -> Vec<(SeatNumber, Due)> {
        let mut reports = Vec::new();
        for (&number, seat) in &mut self.seats {
            if seat.state.is_open()
                && is_timed(seat.state)
                && let Some(due) = seat.inactivity.poll(time)
            {
                reports.push((number, due));
            }
        }
        reports
    }
}
