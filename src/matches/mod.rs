//! Seats, turns and standings, for any game.
//!
//! A [`Match`] is a [`Table`] of seats and a [`Stage`], which is all that differs between modes.

mod clock;
mod debrief;
mod plan;
mod race;
mod solo;
mod standings;
mod swap;
mod table;
mod turns;

use std::time::{Duration, Instant};

pub use self::debrief::{Debrief, Tally};
pub use self::plan::{Plan, parse_time};
pub use self::solo::Solo;
pub use self::standings::{Standings, write_ranks};
pub use self::table::{Seat, SeatState};

use self::clock::{Countdown, Due, Stopwatch};
use self::table::Table;
use crate::chance::Dice;
use crate::config::Config;
use crate::games::{Board, Ending, Game};
use crate::message::{Prompt, Refusal, Screen};
use crate::name::Name;
use crate::records::{MatchId, Mode, Occasion, PlayerId};
use crate::text::time;

/// The players, as a match needs them.
pub trait Audience {
    /// What is shown to a player who is away, or too far behind, goes nowhere.
    fn screen(&mut self, player: PlayerId) -> &mut Screen;

    fn is_bot(&self, player: PlayerId) -> bool;

    /// Keeps a result, and shows it to its player once it is safe.
    fn record(&mut self, player: PlayerId, played: Played<'_>);
}

/// A board that is over for one of its seekers, and on which nobody else can move.
pub struct Played<'a> {
    pub game: &'static dyn Game,
    pub board: &'a dyn Board,
    pub seeker: usize,
    pub occasion: Occasion,
    pub ending: Ending,
}

/// News for the whole room, which the hall passes on.
pub enum Bulletin {
    Finished(PlayerId),
    TimeLeft(Duration),
    Resumed,
    Over,
}

/// One mode's boards. Seats are indices into the table.
trait Stage: Send {
    /// Shows a seat where it stands, opening its board if that is due.
    fn show(&mut self, table: &mut Table, seat: usize, audience: &mut dyn Audience);

    fn play(
        &mut self,
        table: &mut Table,
        seat: usize,
        line: &str,
        audience: &mut dyn Audience,
    ) -> Result<(), Refusal>;

    fn prompt(&self, table: &Table, seat: usize) -> Prompt;

    /// The board whose result a seat has yet to get, and its number as a seeker there.
    fn board(&self, seat: usize) -> Option<(&dyn Board, usize)>;

    /// Acts on clocks, and on seats that have come or gone.
    fn advance(&mut self, _table: &mut Table, _audience: &mut dyn Audience) {}

    /// Records a board that belonged only to a seat that is now gone.
    fn vacate(&mut self, _table: &mut Table, _seat: usize, _audience: &mut dyn Audience) {}

    /// Records every open board.
    fn stop(&mut self, table: &mut Table, audience: &mut dyn Audience);

    /// Whether a clock of the stage's own deals with a player who is there and silent.
    fn has_own_clock(&self) -> bool;
}

pub struct Match {
    table: Table,
    /// `None` once the match is over.
    stage: Option<Box<dyn Stage>>,
    watch: Stopwatch,
    limit: Option<Countdown>,
    /// When a pause ends by itself.
    resumes: Option<Instant>,
}

impl Match {
    pub fn start(
        id: MatchId,
        plan: Plan,
        players: Vec<(PlayerId, Name)>,
        config: &Config,
        dice: Dice,
        now: Instant,
    ) -> Self {
        let mut table = Table::new(id, plan, config, dice);
        for (player, name) in players {
            table.add_seat(player, name);
        }
        let stage: Box<dyn Stage> = match plan.mode {
            Mode::Solo | Mode::Race => Box::new(race::Race::dealt(&mut table)),
            Mode::Turns => Box::new(turns::Turns::new(&mut table)),
            Mode::Swap => Box::new(swap::Swap::new(&table)),
        };
        let limit = plan.limit.map(|limit| Countdown::new(Duration::ZERO, limit));
        Self { table, stage: Some(stage), watch: Stopwatch::started(now), limit, resumes: None }
    }

    pub fn id(&self) -> MatchId {
        self.table.id
    }

    pub fn plan(&self) -> Plan {
        self.table.plan
    }

    pub fn is_running(&self) -> bool {
        self.stage.is_some()
    }

    pub fn is_paused(&self) -> bool {
        self.is_running() && self.watch.is_paused()
    }

    pub fn is_paused_without_end(&self) -> bool {
        self.is_paused() && self.resumes.is_none()
    }

    pub fn time_left(&self, now: Instant) -> Option<Duration> {
        let limit = self.limit.as_ref().filter(|_| self.is_running())?;
        Some(limit.left(self.watch.read(now)))
    }

    pub fn seats(&self) -> impl Iterator<Item = &Seat> {
        self.table.seats.iter().filter(|seat| seat.listed)
    }

    pub fn seat(&self, player: PlayerId) -> Option<&Seat> {
        self.table.find(player).map(|seat| &self.table.seats[seat])
    }

    pub fn tally(&self) -> &Tally {
        &self.table.tally
    }

    /// Whether the player has a seat with boards still to play.
    pub fn awaits(&self, player: PlayerId) -> bool {
        self.live_seat(player).is_some()
    }

    /// The board whose result the player has yet to get, and their number as a seeker there.
    pub fn board(&self, player: PlayerId) -> Option<(&dyn Board, usize)> {
        self.stage.as_ref()?.board(self.table.find(player)?)
    }

    /// `None` when the match has nothing to ask this player.
    pub fn prompt(&self, player: PlayerId) -> Option<Prompt> {
        let (seat, stage) = (self.live_seat(player)?, self.stage.as_ref()?);
        Some(if self.is_paused() {
            Prompt::new("wait", "paused> ")
        } else {
            stage.prompt(&self.table, seat)
        })
    }

    /// Says why [`Match::enter`] would not let a player in.
    pub fn admits(&self, player: PlayerId) -> Result<(), Refusal> {
        let late = self.plan().mode == Mode::Race;
        let (code, message) = match self.seat(player) {
            Some(seat) if seat.state == SeatState::Playing => return Ok(()),
            Some(seat) if seat.state == SeatState::Finished => {
                ("finished", "You have played all your boards. Type standings to see the table.")
            }
            // Someone who never saw a board is a latecomer like any other.
            Some(seat) if late && !seat.entered => return Ok(()),
            Some(_) => ("no_seat", "You are out of this match. You can play in the next one."),
            None if late && self.table.seats.len() < plan::MOST_SEATS => return Ok(()),
            None if late => ("no_seat", "This race is full. You can play in the next one."),
            None => ("no_seat", "This match began without you. You can play in the next one."),
        };
        Err(Refusal::new(code, message))
    }

    /// Brings a player whom the match [admits](Match::admits) to their board, and shows it.
    pub fn enter(
        &mut self,
        player: PlayerId,
        name: &Name,
        now: Instant,
        audience: &mut dyn Audience,
    ) {
        self.step(now, audience, |stage, table, audience| {
            let seat = table.find(player).unwrap_or_else(|| table.add_seat(player, name.clone()));
            table.arrive(seat);
            stage.show(table, seat, audience);
        });
    }

    /// The player is no longer at their board, and the seat waits for them.
    pub fn step_away(&mut self, player: PlayerId, now: Instant) {
        if let Some(seat) = self.live_seat(player) {
            self.table.time = self.watch.read(now);
            self.table.set_present(seat, false);
        }
    }

    pub fn play(
        &mut self,
        player: PlayerId,
        line: &str,
        now: Instant,
        audience: &mut dyn Audience,
    ) -> Result<(), Refusal> {
        if self.is_paused() {
            return Err(Refusal::new(
                "paused",
                "The match is paused. Type that again when it resumes.",
            ));
        }
        let played = self.live_seat(player).and_then(|seat| {
            self.step(now, audience, |stage, table, audience| {
                stage.play(table, seat, line, audience)
            })
        });
        played.unwrap_or_else(|| Err(Refusal::new("no_seat", "You have no board in this match.")))
    }

    /// Takes a player's seat for good.
    pub fn remove(&mut self, player: PlayerId, now: Instant, audience: &mut dyn Audience) {
        if let Some(seat) = self.live_seat(player) {
            self.step(now, audience, |stage, table, audience| {
                table.close_seat(seat, SeatState::Gone);
                stage.vacate(table, seat, audience);
            });
        }
    }

    /// Takes a player out of the standings, unless they have a result here or will get one.
    pub fn unlist(&mut self, player: PlayerId) {
        if let Some(seat) = self.table.find(player).filter(|_| self.board(player).is_none()) {
            self.table.seats[seat].listed = self.table.seats[seat].boards > 0;
        }
    }

    pub fn rename(&mut self, player: PlayerId, name: &Name) {
        if let Some(seat) = self.table.find(player) {
            self.table.seats[seat].name = name.clone();
        }
    }

    /// Stops moves and every clock, until [`Match::resume`] or the given moment.
    pub fn pause(&mut self, now: Instant, until: Option<Instant>) {
        self.watch.pause(now);
        self.resumes = until;
    }

    pub fn resume(&mut self, now: Instant) {
        self.watch.resume(now);
        self.resumes = None;
        self.table.bulletins.push(Bulletin::Resumed);
    }

    /// Returns the time that is now left, or `None` if the match has no limit.
    pub fn extend(&mut self, more: Duration, now: Instant) -> Option<Duration> {
        let left = (self.time_left(now)? + more).min(plan::LONGEST);
        self.limit = Some(Countdown::new(self.watch.read(now), left));
        Some(left)
    }

    /// Ends the match. Each open board scores what it has.
    pub fn end(&mut self, audience: &mut dyn Audience) {
        if let Some(mut stage) = self.stage.take() {
            stage.stop(&mut self.table, audience);
            self.table.bulletins.push(Bulletin::Over);
        }
    }

    /// Lets time pass: warns of each limit, and then enforces it.
    pub fn tick(&mut self, now: Instant, audience: &mut dyn Audience) {
        if self.is_running() && self.resumes.is_some_and(|resumes| resumes <= now) {
            self.resume(now);
        }
        if !self.is_running() || self.is_paused() {
            return;
        }
        match self.limit.as_mut().and_then(|limit| limit.poll(self.watch.read(now))) {
            Some(Due::Warning(left)) => self.table.bulletins.push(Bulletin::TimeLeft(left)),
            Some(Due::Expired) => return self.end(audience),
            None => {}
        }
        self.step(now, audience, |stage, table, audience| {
            for seat in 0..table.seats.len() {
                match table.poll_patience(seat, stage.has_own_clock()) {
                    Some(Due::Warning(left)) => {
                        let warning =
                            format!("Play within {}, or lose your seat in the match.", time(left));
                        table.tell(seat, "seat_warning", warning, audience);
                    }
                    Some(Due::Expired) => {
                        table.tell(seat, "out", "The match has gone on without you.", audience);
                        table.close_seat(seat, SeatState::Gone);
                        stage.vacate(table, seat, audience);
                    }
                    None => {}
                }
            }
        });
    }

    pub fn take_bulletins(&mut self) -> Vec<Bulletin> {
        std::mem::take(&mut self.table.bulletins)
    }

    fn live_seat(&self, player: PlayerId) -> Option<usize> {
        let seat = self.table.find(player).filter(|_| self.is_running())?;
        (self.table.seats[seat].state == SeatState::Playing).then_some(seat)
    }

    /// Makes one change to a running match, and then whatever follows from it.
    fn step<T>(
        &mut self,
        now: Instant,
        audience: &mut dyn Audience,
        change: impl FnOnce(&mut dyn Stage, &mut Table, &mut dyn Audience) -> T,
    ) -> Option<T> {
        let stage = self.stage.as_deref_mut()?;
        self.table.time = self.watch.read(now);
        let outcome = change(stage, &mut self.table, audience);
        if self.table.playing > 0 {
            stage.advance(&mut self.table, audience);
        }
        if self.table.playing == 0 {
            self.end(audience);
        }
        Some(outcome)
    }
}
