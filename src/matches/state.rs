//! The part of a match that is the same in every mode, and that a mode's rules act on.

use std::time::Duration;

use jiff::Timestamp;

use super::plan::Plan;
use super::seats::{Seat, SeatBoard, SeatNumber, Seats};
use super::timer::Countdown;
use crate::games::{Board, Score};
use crate::ids::{MatchId, PlayerId};
use crate::name::Name;
use crate::protocol::{Ending, Event, Messages, Notice, Waiting, Wording};
use crate::records::{Actor, End, Occasion, Opponents, Record, SeatState, Tallies};
use crate::rng::Rng;

/// Turn and hiding clocks wait this long for everyone to enter.
pub const GATHERING: Duration = Duration::from_secs(30);
const MAX_NAMES_AWAITED: usize = 6;

/// What a match reports. The hall takes the events after each call, and acts on them in order.
pub enum MatchEvent {
    /// These are for one player to read.
    Messages(PlayerId, Messages),
    /// A move on a player's open board. Those who watch them see it too.
    Move {
        player: PlayerId,
        messages: Messages,
        /// On a shared board, what a watcher who is not the teacher is shown instead.
        for_watchers: Option<Messages>,
        /// The player is at that board. Otherwise only the watchers see it.
        is_present: bool,
    },
    /// A board has ended for one player. The result is to be stored, and then shown.
    Result(Box<Record>),
    /// This player has played all their boards.
    PlayerFinished(PlayerId),
    /// The time limit is near.
    TimeLeft(Duration),
    Resumed,
    /// The match is over. No event follows this one.
    Ended,
}

/// What the server decides about a match. The [`Plan`] holds what its host asked for.
#[derive(Clone, Copy)]
pub struct Terms {
    /// Its boards count in the all-time tables.
    pub ranked: bool,
    /// A teacher started it.
    pub is_teachers: bool,
    pub opponents: Opponents,
    pub turn_timeout: Duration,
    pub hide_timeout: Duration,
    /// How long a seat waits for a move.
    pub seat_timeout: Duration,
}

pub struct MatchState {
    pub id: MatchId,
    pub plan: Plan,
    pub terms: Terms,
    pub rng: Rng,
    pub seats: Seats,
    pub tallies: Tallies,
    /// The match time of the change being made.
    pub time: Duration,
    /// The date of the change being made.
    pub wall: Timestamp,
    /// Something has changed that no event reports, such as a countdown starting.
    pub has_changed_silently: bool,
    pub events: Vec<MatchEvent>,
    /// Why it has ended, or is to end after the change being made.
    pub end: Option<End>,
}

impl MatchState {
    /// Whether there is nothing left to play for.
    pub fn is_decided(&self) -> bool {
        self.end.is_some() || self.seats.open_count() == 0
    }

    pub fn is_challenge(&self) -> bool {
        self.terms.opponents != Opponents::Room
    }

    /// The other seat of a challenge.
    pub fn rival_of(&self, seat: SeatNumber) -> Option<&Seat> {
        let (_, rival) = self.seats.iter().find(|&(other, _)| other != seat)?;
        self.is_challenge().then_some(rival)
    }

    /// Whether a seat's rival in a challenge is at their board, or has finished.
    pub fn has_rival_waiting(&self, seat: SeatNumber) -> bool {
        self.rival_of(seat).is_some_and(|rival| {
            rival.player == PlayerId::COMPUTER
                || matches!(rival.state(), SeatState::Present | SeatState::Finished)
        })
    }

    /// Takes a seat from a player who has stopped playing. That ends a challenge, which the rival
    /// wins unless they have gone too.
    pub fn put_out(&mut self, seat: SeatNumber) {
        if self.has_rival_waiting(seat) {
            return self.concede(seat, End::Deserted);
        }
        self.seats.forfeit(seat);
        if self.is_challenge() {
            self.end.get_or_insert(End::Stopped);
        }
    }

    pub fn concede(&mut self, seat: SeatNumber, why: End) {
        self.seats.set_state(seat, SeatState::Conceded);
        self.end = Some(why);
    }

    /// Whether everyone has entered, or has had their time to.
    pub fn has_gathered(&self) -> bool {
        self.time >= GATHERING || self.seats.invited_count() == 0
    }

    /// Starts a turn's or the hiding's countdown, once the players have gathered.
    pub fn start_when_gathered(&mut self, countdown: &mut Option<Countdown>, span: Duration) {
        if countdown.is_none() && self.has_gathered() {
            *countdown = Some(Countdown::new(self.time, span));
            self.has_changed_silently = true;
        }
    }

    /// These seats by name, or the first few of them. Those who are not at their boards come first.
    pub fn waiting(&self, numbers: &[SeatNumber]) -> Waiting {
        let mut seats: Vec<&Seat> = numbers.iter().map(|&seat| &self.seats[seat]).collect();
        seats.sort_by_key(|seat| seat.state() == SeatState::Present);
        let names = seats.iter().take(MAX_NAMES_AWAITED).map(|seat| seat.name.clone());
        Waiting { names: names.collect(), count: seats.len() }
    }

    /// In a swap, who hid a seat's board. The teacher's matches keep it secret, or a student would
    /// know whom to ask for the answer.
    pub fn hider_to_name(&self, seat: SeatNumber) -> Option<&Name> {
        let hider = self.seats[seat].hidden_by.filter(|_| !self.terms.is_teachers)?;
        Some(&self.seats[hider].name)
    }

    pub fn deal(&mut self) -> Box<dyn Board> {
        self.plan.rules.deal(&mut self.rng)
    }

    /// Sends a seat's player what `produce` adds, if they are at their board.
    pub fn show(&mut self, seat: SeatNumber, produce: impl FnOnce(&mut Messages)) {
        if self.seats[seat].state() == SeatState::Present {
            self.send(seat, produce);
        }
    }

    /// Sends a seat's player what `produce` adds, wherever they are.
    pub fn send(&mut self, seat: SeatNumber, produce: impl FnOnce(&mut Messages)) {
        let mut messages = Messages::default();
        produce(&mut messages);
        self.events.push(MatchEvent::Messages(self.seats[seat].player, messages));
    }

    /// Reports what [`Board::show_move`] gave for a seat.
    pub fn show_move(
        &mut self,
        seat: SeatNumber,
        messages: Messages,
        for_watchers: Option<Messages>,
    ) {
        let player = self.seats[seat].player;
        let is_present = self.seats[seat].state() == SeatState::Present;
        self.events.push(MatchEvent::Move { player, messages, for_watchers, is_present });
    }

    /// Sends a notice to a seat's player, wherever they are.
    pub fn tell(&mut self, seat: SeatNumber, event: Event, message: impl Into<Wording>) {
        self.send(seat, |out| out.notice(event, message));
    }

    /// Shows a board to a seat. Under a fresh one goes a line on how the last one went, since a
    /// large board pushes that result off a small terminal.
    pub fn show_board(
        &mut self,
        seat: SeatNumber,
        board: &dyn Board,
        seeker: usize,
        last: Option<&dyn Board>,
    ) {
        let mut messages = Messages::default();
        board.show(seeker, &mut messages);
        if board.sample().moves == 0 {
            let number = self.seats[seat].board_number();
            let points = self.seats[seat].points;
            let remark = match last {
                Some(last) => {
                    format!("Your last one: {}. Points so far: {points}.", last.summary(seeker))
                }
                None => self.plan.rules.about().caption.to_owned(),
            };
            let caption = match self.plan.boards {
                1 => remark,
                boards => format!("Board {number} of {boards}. {remark}"),
            };
            messages.push_unless_json(Notice::new(Event::Caption, caption));
        }
        self.show(seat, |out| *out = messages);
    }

    /// Scores a board for one seat, and reports the result.
    pub fn record(&mut self, number: SeatNumber, board: &dyn Board, seeker: usize, ending: Ending) {
        let seat = self.seats.get_mut(number);
        let actor = std::mem::take(&mut seat.actor);
        let occasion = Occasion {
            match_id: Some(self.id),
            homework: None,
            number: seat.board_number(),
            mode: self.plan.mode,
            // A board that is cut short is ranked too, or a bad one could be left unfinished.
            ranked: self.terms.ranked,
            bot: actor.is_bot(),
            handed_over: actor == Actor::HandedOver,
        };
        let record = Record {
            player: seat.player,
            game: self.plan.rules.about().id.to_owned(),
            occasion,
            ending,
            score: board.score(seeker),
            seeker,
            board: board.save(),
            size: board.size(),
            finished_at: self.wall,
        };
        self.seats.add_score(number, record.score);
        self.events.push(MatchEvent::Result(Box::new(record)));
    }

    /// Notes that a seat has made a move, after which its board has this score.
    pub fn note_move(&mut self, seat: SeatNumber, actor: Actor, score: Score) {
        self.seats.get_mut(seat).has_moved = true;
        self.seats.set_open_score(seat, score);
        self.pass_board_to(seat, actor, 1);
    }

    /// Notes who is playing a seat's board. One move by a bot makes it a bot's board.
    pub fn note_actor(&mut self, seat: SeatNumber, actor: Actor) {
        self.pass_board_to(seat, actor, 0);
    }

    /// `own_moves` is how many of the board's moves `actor` has just made.
    fn pass_board_to(&mut self, seat: SeatNumber, actor: Actor, own_moves: u32) {
        let seat = self.seats.get_mut(seat);
        let moves = if let SeatBoard::Open(board) = &seat.board { board.score(0).moves } else { 0 };
        seat.actor.pass_to(actor, moves.saturating_sub(own_moves));
        seat.is_bot = seat.actor.is_bot() || (seat.is_bot && seat.boards > 0);
    }
}
