//! A match, from its start to its final standings.

mod saving;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;

use super::clock::{Countdown, Due, Stopwatch};
use super::debrief::Summary;
use super::event::MatchEvent;
use super::modes::{self, ModeRules};
use super::plan::{MAX_TIME, Plan};
use super::seats::{Seat, SeatNumber, Seats};
use super::state::{MatchState, Terms};
use crate::clock::{Now, Uptime};
use crate::games::Board;
use crate::ids::{MatchId, PlayerId};
use crate::keyboard;
use crate::name::Name;
use crate::protocol::{Ask, ErrorCode, Event, Mode, Prompt, Refusal, Waiting};
use crate::records::{Actor, Profile, SeatState, Tallies};
use crate::rng::Rng;
use crate::text::time;

/// A race stops taking latecomers at this many seats more than it began with.
const MAX_LATE_SEATS: usize = 60_000;
/// Past this many, a race keeps no seat for a name that came and went within seconds.
const MAX_BRIEF_SEATS: usize = 200;
const MAX_NAMES_AWAITED: usize = 6;

/// Why a match is paused.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pause {
    /// Its host paused it, and it resumes by itself at this moment.
    Until(Uptime),
    Teacher,
    /// The server was restarted, and its players need time to come back.
    Restart,
}

/// A match writes to no screen and stores nothing. Its methods are of four kinds:
///
/// - Questions, such as [`Match::prompt`] and [`Match::admits`], which change nothing.
/// - A player's actions: [`Match::enter`], [`Match::play`] and [`Match::step_away`].
/// - Control, such as [`Match::pause`] and [`Match::end`], and [`Match::tick`] for its clocks.
/// - [`Match::take_events`], which must be called after any action or control.
///
/// It ends by itself once no seat is open. After that, only the questions mean anything.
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
    /// The sums of the match that its debrief compares with.
    previous: Option<Tallies>,
}

impl Match {
    /// Gives each player a seat, and starts the clock.
    pub fn start(
        id: MatchId,
        plan: Plan,
        terms: Terms,
        players: Vec<(PlayerId, Name, Actor)>,
        previous: Option<Tallies>,
        rng: Rng,
        now: Now,
    ) -> Self {
        let (mut seats, time) = (Seats::new(terms.seat_timeout), Duration::ZERO);
        for (player, name, actor) in players {
            seats.invite(player, name, actor, time);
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
        };
        let mode = Some(modes::start(&mut state));
        Self {
            state,
            mode,
            stopwatch: Stopwatch::started(now.uptime),
            limit,
            pause: None,
            started_at: now.wall,
            first_seats,
            previous,
        }
    }

    pub fn id(&self) -> MatchId {
        self.state.id
    }

    pub fn plan(&self) -> &Plan {
        &self.state.plan
    }

    /// What its debrief is made from.
    pub fn summary(&self) -> Summary {
        let MatchState { id, plan, tallies, .. } = &self.state;
        Summary {
            id: *id,
            rules: Arc::clone(&plan.rules),
            mode: plan.mode,
            tallies: tallies.clone(),
            previous: self.previous.clone(),
        }
    }

    pub fn is_running(&self) -> bool {
        self.mode.is_some()
    }

    pub fn is_paused(&self) -> bool {
        self.paused_by().is_some()
    }

    pub fn paused_by(&self) -> Option<Pause> {
        self.pause.filter(|_| self.is_running())
    }

    /// `None` unless the match is running and has a time limit.
    pub fn time_left(&self, now: Now) -> Option<Duration> {
        let limit = self.limit.as_ref().filter(|_| self.is_running())?;
        Some(limit.left(self.stopwatch.read(now.uptime)))
    }

    /// The seats that are in the standings.
    pub fn seats(&self) -> impl Iterator<Item = &Seat> {
        self.all_seats().filter(|seat| seat.state() != SeatState::Withdrawn && !seat.is_kicked)
    }

    pub fn all_seats(&self) -> impl Iterator<Item = &Seat> {
        self.state.seats.iter().map(|(_, seat)| seat)
    }

    pub fn seat(&self, player: PlayerId) -> Option<&Seat> {
        self.state.seats.find(player).map(|seat| &self.state.seats[seat])
    }

    pub fn is_teachers(&self) -> bool {
        self.state.terms.is_teachers
    }

    /// Whether the player's seat was given after the match began.
    pub fn is_latecomer(&self, player: PlayerId) -> bool {
        self.state.seats.find(player).is_some_and(|seat| seat >= self.first_seats)
    }

    /// Whom the match is waiting for. Those who are not at their boards come first.
    pub fn waiting(&self) -> Waiting {
        let seats =
            self.mode.as_ref().map(|mode| mode.waiting_for(&self.state)).unwrap_or_default();
        let with = |is_present: bool| {
            let seats = seats.iter().map(|&seat| &self.state.seats[seat]);
            seats.filter(move |seat| (seat.state() == SeatState::Present) == is_present)
        };
        let names =
            with(false).chain(with(true)).take(MAX_NAMES_AWAITED).map(|seat| seat.name.clone());
        Waiting { names: names.collect(), count: seats.len() }
    }

    /// For how much match time a player has been at their board without moving, unless a clock of
    /// the mode's own is timing them.
    pub fn silent_for(&self, player: PlayerId, now: Now) -> Option<Duration> {
        let seat = self
            .open_seat(player)
            .filter(|_| self.mode.as_ref().is_some_and(|mode| !mode.has_own_clock()))?;
        Some(self.state.seats.silent_for(seat, self.stopwatch.read(now.uptime)))
    }

    /// How many seats have boards still to play.
    pub fn open_seats(&self) -> usize {
        self.state.seats.open_count()
    }

    /// Whether the player has a seat with boards still to play.
    pub fn awaits(&self, player: PlayerId) -> bool {
        self.open_seat(player).is_some()
    }

    /// The board whose result the player has yet to get, and their number as a seeker there.
    pub fn board(&self, player: PlayerId) -> Option<(&dyn Board, usize)> {
        self.mode.as_ref()?.board(&self.state, self.state.seats.find(player)?)
    }

    /// `None` when the match has nothing to ask this player.
    pub fn prompt(&self, player: PlayerId, now: Now) -> Option<Prompt> {
        let (seat, mode) = (self.open_seat(player)?, self.mode.as_ref()?);
        let prompt = if self.is_paused() {
            Prompt::new(Ask::Wait, "paused> ")
        } else {
            mode.prompt(&self.state, seat)
        };
        let time = self.stopwatch.read(now.uptime);
        let limit = self
            .limit
            .as_ref()
            .map(|limit| limit.left_with(self.state.seats[seat].extra_time, time));
        let left = mode
            .countdown(seat)
            .map(|countdown| countdown.left(time))
            .into_iter()
            .chain(limit)
            .min();
        Some(Prompt {
            seconds_left: left.map(|left| left.as_millis().div_ceil(1000) as u64),
            ..prompt
        })
    }

    /// Says why [`Match::enter`] would not let a player in.
    pub fn admits(&self, player: PlayerId) -> Result<(), Refusal> {
        let is_past_limit =
            self.limit.as_ref().is_some_and(|limit| limit.left(self.state.time).is_zero());
        let takes_latecomers = self.plan().mode == Mode::Race && !is_past_limit;
        let why = match self.seat(player).map(Seat::state) {
            Some(state) if state.is_open() => return Ok(()),
            Some(SeatState::Finished) => {
                let why = "You have played all your boards. Type standings to see the table.";
                return Err(Refusal::new(ErrorCode::Finished, why));
            }
            // Someone who never saw a board is a latecomer like any other.
            Some(state) if takes_latecomers && !state.has_entered() => return Ok(()),
            Some(_) => "You are out of this match.",
            None if takes_latecomers
                && self.state.seats.len() < self.first_seats + MAX_LATE_SEATS =>
            {
                return Ok(());
            }
            None if takes_latecomers => "This race is full.",
            None => "This match began without you.",
        };
        Err(Refusal::new(ErrorCode::NoSeat, format!("{why} You can play in the next one.")))
    }

    /// Brings a player whom the match [admits](Match::admits) to their board, and shows it.
    pub fn enter(&mut self, player: PlayerId, name: &Name, actor: Actor, now: Now) {
        self.step(now, |mode, state| {
            let seat = state.seats.find(player);
            let seat =
                seat.unwrap_or_else(|| state.seats.invite(player, name.clone(), actor, state.time));
            state.seats.arrive(seat, state.time);
            state.note_actor(seat, actor);
            mode.show(state, seat);
        });
    }

    /// Takes a move, or an answer to a set-up question.
    pub fn play(
        &mut self,
        player: PlayerId,
        line: &str,
        actor: Actor,
        now: Now,
    ) -> Result<(), Refusal> {
        if self.is_paused() {
            let why = "The match is paused. Type that again when it resumes.";
            return Err(Refusal::new(ErrorCode::Paused, why));
        }
        let (seat, line) = (self.open_seat(player), &*keyboard::normalise_move(line));
        seat.and_then(|seat| self.step(now, |mode, state| mode.play(state, seat, line, actor)))
            .unwrap_or_else(|| {
                Err(Refusal::new(ErrorCode::NoSeat, "You have no board in this match."))
            })
    }

    /// The player is back in the match's room, or connected again.
    pub fn come_back(&mut self, player: PlayerId, now: Now) {
        if let Some(seat) = self
            .open_seat(player)
            .filter(|&seat| self.state.seats[seat].state() == SeatState::Invited)
        {
            self.state.seats.come_back(seat, self.stopwatch.read(now.uptime));
        }
    }

    /// The player has left their board or the room, and the seat waits for them.
    pub fn step_away(&mut self, player: PlayerId, now: Now) {
        let (Some(seat), Some(mode)) = (self.open_seat(player), &self.mode) else { return };
        let (seats, time) = (&mut self.state.seats, self.stopwatch.read(now.uptime));
        // The seat's own clock was not running while the mode was timing its player.
        if mode.has_own_clock() && seats[seat].state() == SeatState::Present {
            seats.renew(seat, time);
        }
        seats.step_away(seat, time);
    }

    /// Takes a player's seat for good.
    pub fn remove(&mut self, player: PlayerId, now: Now) {
        if let Some(seat) = self.open_seat(player) {
            self.step(now, |mode, state| {
                state.seats.forfeit(seat);
                mode.vacate(state, seat);
            });
        }
    }

    /// Takes a player out of the standings, unless they have a result here or may still get one.
    /// Final standings stay as they were.
    pub fn withdraw(&mut self, player: PlayerId) {
        let is_owed_more = self.awaits(player) || self.board(player).is_some();
        if let Some(seat) = self.state.seats.find(player)
            && self.is_running()
            && !is_owed_more
            && self.state.seats[seat].boards == 0
        {
            self.state.seats.set_state(seat, SeatState::Withdrawn);
        }
    }

    /// Lets go of a player who has left the server, so that a bot's loop cannot fill a race. A
    /// latecomer's seat is dropped if it has no result, or if there are many like it.
    pub fn forget(&mut self, player: PlayerId, was_brief: bool) {
        self.withdraw(player);
        let Some(seat) = self.state.seats.find(player).filter(|&seat| seat >= self.first_seats)
        else {
            return;
        };
        let is_crowded = self.state.seats.len() > self.first_seats + MAX_BRIEF_SEATS;
        if self.is_running()
            && !self.awaits(player)
            && (self.state.seats[seat].boards == 0 || (was_brief && is_crowded))
        {
            self.state.seats.remove(seat);
        }
    }

    /// Follows a rename, a kick or an admission.
    pub fn update_player(&mut self, profile: &Profile) {
        for seat in self.state.seats.all_of(profile.id) {
            let seat = self.state.seats.get_mut(seat);
            (seat.name, seat.is_kicked) = (profile.name.clone(), profile.kicked);
        }
    }

    /// Gives a player's seat in a match that has ended to the player they are merged into.
    pub fn give_seat(&mut self, player: PlayerId, heir: &Profile) {
        self.state
            .seats
            .all_of(player)
            .into_iter()
            .for_each(|seat| self.state.seats.reassign(seat, heir.id));
        self.update_player(heir);
    }

    /// Drops a forgotten player's seat from a match that has ended.
    pub fn drop_seat(&mut self, player: PlayerId) {
        self.state.seats.all_of(player).into_iter().for_each(|seat| self.state.seats.remove(seat));
    }

    /// Stops moves and every clock.
    pub fn pause(&mut self, pause: Pause, now: Now) {
        self.stopwatch.pause(now.uptime);
        self.pause = Some(pause);
    }

    pub fn resume(&mut self, now: Now) {
        self.stopwatch.resume(now.uptime);
        self.pause = None;
        self.state.events.push(MatchEvent::Resumed);
    }

    /// Returns the time that is now left, or `None` if the match has no limit.
    pub fn extend(&mut self, more: Duration, now: Now) -> Option<Duration> {
        let left = (self.time_left(now)? + more).min(MAX_TIME);
        self.limit = Some(Countdown::new(self.stopwatch.read(now.uptime), left));
        Some(left)
    }

    /// Gives one seat longer: on the match's limit, and on a turn or hiding clock that is timing it.
    pub fn extend_seat(
        &mut self,
        player: PlayerId,
        more: Duration,
        now: Now,
    ) -> Result<(), Refusal> {
        let (Some(seat), Some(mode)) = (self.open_seat(player), &mut self.mode) else {
            return Err(Refusal::new(
                ErrorCode::NoSeat,
                "That player has no boards left to play in a match.",
            ));
        };
        let time = self.stopwatch.read(now.uptime);
        match mode.countdown_mut(seat) {
            Some(countdown) => {
                *countdown = Countdown::new(time, (countdown.left(time) + more).min(MAX_TIME))
            }
            None if self.limit.is_some() => {}
            None => {
                return Err(Refusal::new(
                    ErrorCode::NoLimit,
                    "No clock is running for that player.",
                ));
            }
        }
        self.state.seats.renew(seat, time);
        let extra = &mut self.state.seats.get_mut(seat).extra_time;
        *extra = (*extra + more).min(MAX_TIME);
        Ok(())
    }

    /// Ends the match. Each open board scores what it has.
    pub fn end(&mut self, now: Now) {
        if let Some(mut mode) = self.mode.take() {
            self.state.wall = now.wall;
            mode.stop(&mut self.state);
            // A latecomer who came and went without moving was never really in the match.
            for seat in self.state.seats.numbers(|seat| seat == SeatState::Away) {
                if seat >= self.first_seats && !self.state.seats[seat].has_moved {
                    self.state.seats.set_state(seat, SeatState::Withdrawn);
                }
            }
            self.state.events.push(MatchEvent::Ended);
        }
    }

    /// Ends a match whose rules have panicked, keeping whatever boards can still be scored.
    pub fn abort(&mut self, now: Now) {
        if catch_unwind(AssertUnwindSafe(|| self.end(now))).is_err() {
            self.state.events.push(MatchEvent::Ended);
        }
    }

    /// Lets time pass: warns of each limit, and then enforces it. Says whether anything changed.
    pub fn tick(&mut self, now: Now) -> bool {
        self.poll_clocks(now);
        std::mem::take(&mut self.state.has_changed_silently) || !self.state.events.is_empty()
    }

    fn poll_clocks(&mut self, now: Now) {
        if matches!(self.paused_by(), Some(Pause::Until(moment)) if moment <= now.uptime) {
            self.resume(now);
        }
        if !self.is_running() || self.is_paused() {
            return;
        }
        match self.limit.as_mut().and_then(|limit| limit.poll(self.stopwatch.read(now.uptime))) {
            Some(Due::Warning(left)) => self.state.events.push(MatchEvent::TimeLeft(left)),
            Some(Due::Expired) => self.enforce_limit(now),
            None => {}
        }
        self.step(now, poll_seats);
    }

    /// Ends the match at its limit, except for the seats that have extra time left.
    fn enforce_limit(&mut self, now: Now) {
        let (Some(limit), time) = (&self.limit, self.stopwatch.read(now.uptime)) else { return };
        let seats = &self.state.seats;
        let is_over = |&seat: &SeatNumber| limit.left_with(seats[seat].extra_time, time).is_zero();
        let (over, others): (Vec<_>, Vec<_>) =
            seats.numbers(SeatState::is_open).into_iter().partition(is_over);
        if others.is_empty() {
            return self.end(now);
        }
        self.step(now, |mode, state| {
            for seat in over {
                state.tell(
                    seat,
                    Event::Out,
                    "Time is up. The standings follow when the match ends.",
                );
                state.seats.forfeit(seat);
                mode.vacate(state, seat);
            }
        });
    }

    /// What has happened since this was last called, in order.
    pub fn take_events(&mut self) -> Vec<MatchEvent> {
        std::mem::take(&mut self.state.events)
    }

    fn open_seat(&self, player: PlayerId) -> Option<SeatNumber> {
        let seat = self.state.seats.find(player).filter(|_| self.is_running())?;
        self.state.seats[seat].state().is_open().then_some(seat)
    }

    /// Makes one change to a running match, and then whatever follows from it.
    fn step<T>(
        &mut self,
        now: Now,
        change: impl FnOnce(&mut dyn ModeRules, &mut MatchState) -> T,
    ) -> Option<T> {
        let mode = self.mode.as_deref_mut()?;
        (self.state.time, self.state.wall) = (self.stopwatch.read(now.uptime), now.wall);
        let returned = change(mode, &mut self.state);
        if self.state.seats.open_count() > 0 {
            mode.advance(&mut self.state);
        }
        if self.state.seats.open_count() == 0 {
            self.end(now);
        }
        Some(returned)
    }
}

/// Warns the players who have not moved for a long time, and then takes their seats.
fn poll_seats(mode: &mut dyn ModeRules, state: &mut MatchState) {
    let has_own_clock = mode.has_own_clock();
    for (seat, due) in
        state.seats.poll(state.time, |seat| !has_own_clock || seat != SeatState::Present)
    {
        match due {
            Due::Warning(left) => {
                let warning =
                    format!("Play within {}, or lose your seat in the match.", time(left));
                state.tell(seat, Event::SeatWarning, warning);
            }
            Due::Expired => {
                state.tell(seat, Event::Out, "The match has gone on without you.");
                state.seats.forfeit(seat);
                mode.vacate(state, seat);
            }
        }
    }
}
