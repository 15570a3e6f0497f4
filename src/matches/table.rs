//! The seats of a match, and what every mode does with them.

use std::time::Duration;

use rustc_hash::FxHashMap;

use super::clock::{Countdown, Due};
use super::{Audience, Bulletin, Plan, Played, Tally};
use crate::chance::Dice;
use crate::config::{Config, Rules};
use crate::games::{Board, Ending};
use crate::message::{Notice, Screen};
use crate::name::Name;
use crate::records::{MatchId, Mode, Occasion, PlayerId};

/// Turn and hiding clocks wait this long for everyone to enter.
const GATHERING: Duration = Duration::from_secs(30);
/// Going and coming back restart a seat's clock, but only for this many absences between moves,
/// or they could hold a match open for ever.
const MOST_ABSENCES: u8 = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum SeatState {
    Playing,
    Finished,
    Gone,
}

pub struct Seat {
    pub player: PlayerId,
    pub name: Name,
    pub state: SeatState,
    pub entered: bool,
    /// How many boards have a result.
    pub boards: u32,
    pub points: u32,
    pub(super) tiebreak: i32,
    /// Shared boards that went by before the player entered.
    pub(super) passed: u32,
    /// In the standings.
    pub(super) listed: bool,
    /// At the board now.
    pub(super) present: bool,
    /// Some of the open board was played in JSON mode.
    bot: bool,
    patience: Countdown,
    absences: u8,
}

pub struct Table {
    pub id: MatchId,
    pub plan: Plan,
    pub rules: Rules,
    pub dice: Dice,
    pub seats: Vec<Seat>,
    /// How many seats are [`SeatState::Playing`].
    pub playing: usize,
    /// The match time of the change being made.
    pub time: Duration,
    pub tally: Tally,
    pub bulletins: Vec<Bulletin>,
    by_player: FxHashMap<PlayerId, usize>,
    ranked: bool,
    patience: Duration,
}

impl Table {
    pub fn new(id: MatchId, plan: Plan, config: &Config, dice: Dice) -> Self {
        Self {
            id,
            plan,
            rules: config.rules,
            dice,
            seats: Vec::new(),
            playing: 0,
            time: Duration::ZERO,
            tally: Tally::default(),
            bulletins: Vec::new(),
            by_player: FxHashMap::default(),
            ranked: plan.mode == Mode::Race && !plan.practice && config.seed.is_none(),
            patience: config.limits.rejoin,
        }
    }

    pub fn find(&self, player: PlayerId) -> Option<usize> {
        self.by_player.get(&player).copied()
    }

    pub fn add_seat(&mut self, player: PlayerId, name: Name) -> usize {
        self.by_player.insert(player, self.seats.len());
        self.playing += 1;
        self.seats.push(Seat {
            player,
            name,
            state: SeatState::Playing,
            entered: false,
            boards: 0,
            points: 0,
            tiebreak: 0,
            passed: 0,
            listed: true,
            present: false,
            bot: false,
            patience: Countdown::new(self.time, self.patience),
            absences: 0,
        });
        self.seats.len() - 1
    }

    pub fn is_playing(&self, seat: usize) -> bool {
        self.seats[seat].state == SeatState::Playing
    }

    /// Whether turn and hiding clocks may run.
    pub fn has_gathered(&self) -> bool {
        let is_awaited = |seat: &Seat| seat.state == SeatState::Playing && !seat.entered;
        self.time >= GATHERING || !self.seats.iter().any(is_awaited)
    }

    pub fn arrive(&mut self, index: usize) {
        if !self.is_playing(index) {
            self.playing += 1;
        }
        let seat = &mut self.seats[index];
        (seat.state, seat.entered, seat.listed) = (SeatState::Playing, true, true);
        self.set_present(index, true);
    }

    pub fn set_present(&mut self, seat: usize, present: bool) {
        let seat = &mut self.seats[seat];
        seat.absences = seat.absences.saturating_add(u8::from(seat.present && !present));
        if seat.present != present && seat.absences <= MOST_ABSENCES {
            seat.patience = Countdown::new(self.time, self.patience);
        }
        seat.present = present;
    }

    /// Gives a seat its full time again.
    pub fn renew(&mut self, seat: usize) {
        self.seats[seat].patience = Countdown::new(self.time, self.patience);
        self.seats[seat].absences = 0;
    }

    /// `excused` spares a player who is at the board, since the stage is timing them itself.
    pub fn poll_patience(&mut self, seat: usize, excused: bool) -> Option<Due> {
        if !self.is_playing(seat) {
            return None;
        }
        if excused && self.seats[seat].present {
            self.renew(seat);
        }
        self.seats[seat].patience.poll(self.time)
    }

    pub fn close_seat(&mut self, seat: usize, state: SeatState) {
        if self.is_playing(seat) {
            self.playing -= 1;
            (self.seats[seat].state, self.seats[seat].present) = (state, false);
        }
    }

    pub fn note_bot(&mut self, seat: usize, audience: &dyn Audience) {
        let seat = &mut self.seats[seat];
        seat.bot |= audience.is_bot(seat.player);
    }

    /// Scores a board for one seat.
    pub fn record(
        &mut self,
        seat: usize,
        board: &dyn Board,
        seeker: usize,
        ending: Ending,
        audience: &mut dyn Audience,
    ) {
        let (seat, score) = (&mut self.seats[seat], board.score(seeker));
        seat.boards += 1;
        seat.points += score.points;
        seat.tiebreak += score.tiebreak;
        let occasion = Occasion {
            match_id: Some(self.id),
            number: seat.passed + seat.boards,
            mode: self.plan.mode,
            ranked: self.ranked,
            bot: std::mem::take(&mut seat.bot),
        };
        audience
            .record(seat.player, Played { game: self.plan.game, board, seeker, occasion, ending });
    }

    /// The screen of a player who is at the board.
    pub fn screen<'a>(
        &self,
        seat: usize,
        audience: &'a mut dyn Audience,
    ) -> Option<&'a mut Screen> {
        let seat = &self.seats[seat];
        seat.present.then(|| audience.screen(seat.player))
    }

    /// Tells a player, at the board or not.
    pub fn tell(
        &self,
        seat: usize,
        event: &'static str,
        message: impl Into<String>,
        audience: &mut dyn Audience,
    ) {
        audience.screen(self.seats[seat].player).notice(event, message);
    }

    /// Shows a board to a seat. Under a fresh one goes a line on how the last one went, since a
    /// full-size map pushes that result off a small terminal.
    pub fn show(
        &mut self,
        seat: usize,
        board: &dyn Board,
        seeker: usize,
        last: Option<&dyn Board>,
        audience: &mut dyn Audience,
    ) {
        self.note_bot(seat, audience);
        let Some(screen) = self.screen(seat, audience) else { return };
        board.show(seeker, screen);
        if board.sample().moves == 0 {
            let remark = match last {
                Some(last) => format!(
                    "Your last one: {}. Points so far: {}.",
                    last.summary(seeker),
                    self.seats[seat].points
                ),
                None => self.plan.game.about().caption.to_owned(),
            };
            let (number, boards) =
                (self.seats[seat].passed + self.seats[seat].boards + 1, self.plan.boards);
            screen.show_unless_json(&Notice::new(
                "caption",
                format!("Board {number} of {boards}. {remark}"),
            ));
        }
    }
}
