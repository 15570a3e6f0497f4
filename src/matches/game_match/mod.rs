//! A match, from its start to its final standings.

mod challenge;
mod computer;
mod control;
mod questions;
mod saving;
mod scoreboard;
mod seating;

use std::time::Duration;

use jiff::Timestamp;

use self::challenge::Absence;
use self::computer::Computer;
pub use self::control::Extension;
pub use self::scoreboard::Reader;
use super::modes::{self, ModeRules};
use super::plan::Plan;
use super::seats::{SeatNumber, Seats};
use super::state::{MatchEvent, MatchState, Terms};
use super::timer::{Countdown, Stopwatch};
use crate::clock::{Now, Uptime};
use crate::ids::{MatchId, PlayerId};
use crate::name::Name;
use crate::protocol::HeadToHead;
use crate::records::{Actor, Renaming, Tallies};
use crate::rng::Rng;

/// Why a match is paused.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pause {
    /// Its host paused it, and it resumes by itself at this moment.
    Until(Uptime),
    Teacher,
    /// The server was restarted, and its players need time to come back.
    Restart,
    /// One player of a challenge is back after a restart. It resumes when the other is, or else at
    /// this moment.
    Rejoining(Uptime),
}

/// Where a match stands among others. None of it affects play.
#[derive(Default)]
pub struct Background {
    /// The one section of the class that it is for. Guests may play too.
    pub section: Option<String>,
    /// The sums of the match that its debrief compares with.
    pub previous: Option<Tallies>,
    /// The earlier challenges between its two players, as the first of them sees it.
    pub record: HeadToHead,
}

/// A match writes to no screen and stores nothing. Its methods are of four kinds:
///
/// - Questions, such as [`Match::prompt`] and [`Match::admits`], which change nothing.
/// - A player's actions: [`Match::enter`], [`Match::play`] and [`Match::step_away`].
/// - Control, such as [`Match::pause`] and [`Match::end`], and [`Match::tick`] for its clocks.
/// - [`Match::take_events`], which must be called after any action or control.
///
/// It ends by itself once no seat is open, or a challenge is given up. After that, only the
/// questions mean anything.
pub struct Match {
    state: MatchState,
    /// `None` once the match is over.
    mode: Option<Box<dyn ModeRules>>,
    stopwatch: Stopwatch,
    limit: Option<Countdown>,
    pause: Option<Pause>,
    started_at: Timestamp,
    /// How many seats it began with. Any later ones are latecomers'.
    first_seats: usize,
    background: Background,
    computer: Option<Computer>,
    absence: Option<Absence>,
}

impl Match {
    /// Gives each player a seat, and starts the clock.
    pub fn start(
        id: MatchId,
        plan: Plan,
        terms: Terms,
        players: Vec<(PlayerId, Name, Actor)>,
        background: Background,
        rng: Rng,
        now: Now,
    ) -> Self {
        let time = Duration::ZERO;
        let mut seats = Seats::new(terms.seat_timeout, plan.rules.forfeit());
        for (player, name, actor) in players {
            seats.invite(player, name, actor, time);
        }
        let computer = terms.opponents.computer().map(|skill| Computer::new(skill, &rng));
        if computer.is_some() {
            seats.invite(PlayerId::COMPUTER, Computer::name(), Actor::Person, time);
        }
        let first_seats = seats.len();
        let limit = plan.limit.map(|limit| Countdown::new(time, limit));

        let mut state = MatchState {
            id,
            plan,
            terms,
            rng,
            seats,
            tallies: Tallies::default(),
            time,
            wall: now.wall,
            has_changed_silently: false,
            events: Vec::new(),
            end: None,
        };
        let mode = Some(modes::start(&mut state));
        let mut contest = Self {
            state,
            mode,
            stopwatch: Stopwatch::started(now.uptime),
            limit,
            pause: None,
            started_at: now.wall,
            first_seats,
            background,
            computer,
            absence: None,
        };
        contest.play_for_computer(now);
        contest
    }

    pub fn rename_section(&mut self, renaming: &Renaming) {
        renaming.apply(&mut self.background.section);
    }

    /// The one section of the class that it is for.
    pub fn section(&self) -> Option<&str> {
        self.background.section.as_deref()
    }

    /// What has happened since this was last called, in order.
    pub fn take_events(&mut self) -> Vec<MatchEvent> {
        std::mem::take(&mut self.state.events)
    }

    fn open_seat(&self, player: PlayerId) -> Option<SeatNumber> {
        if !self.is_running() {
            return None;
        }
        let seat = self.state.seats.find(player)?;
        self.state.seats[seat].state().is_open().then_some(seat)
    }

    /// Makes one change to a running match, and then whatever follows from it.
    fn step<T>(
        &mut self,
        now: Now,
        change: impl FnOnce(&mut dyn ModeRules, &mut MatchState) -> T,
    ) -> Option<T> {
        let mode = self.mode.as_deref_mut()?;
        self.state.time = self.stopwatch.read(now.uptime);
        self.state.wall = now.wall;
        let returned = change(mode, &mut self.state);
        if !self.state.is_decided() {
            mode.advance(&mut self.state);
        }
        if !self.state.is_decided() && self.pause.is_none() {
            challenge::time_absence(&mut self.absence, mode, &mut self.state);
        }
        if self.state.is_decided() {
            self.end(now);
        }
        Some(returned)
    }
}
