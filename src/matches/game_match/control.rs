//! A match's time: pausing, extending and ending it, and enforcing its limits.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use super::{Match, Pause};
use crate::clock::Now;
use crate::ids::PlayerId;
use crate::matches::modes::ModeRules;
use crate::matches::plan::MAX_TIME;
use crate::matches::seats::SeatNumber;
use crate::matches::state::{MatchEvent, MatchState};
use crate::matches::timer::{Countdown, Due};
use crate::protocol::Event;
use crate::records::{End, SeatState};
use crate::text::time;

/// Who gained from [`Match::extend`].
pub enum Extension {
    /// This much time is now left.
    Everyone(Duration),
    /// The limit had passed, and only seats with extra time were still playing.
    ExtraTimeOnly,
}

impl Match {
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

    /// Adds to the time limit. `None` means that there is none.
    pub fn extend(&mut self, more: Duration, now: Now) -> Option<Extension> {
        let left = self.time_left(now)?;
        if left.is_zero() {
            // The others' boards have been scored, so moving the limit would not bring them back.
            for seat in self.state.seats.numbers(SeatState::is_open) {
                let extra = &mut self.state.seats.get_mut(seat).extra_time;
                *extra = (*extra + more).min(MAX_TIME);
            }
            return Some(Extension::ExtraTimeOnly);
        }
        let left = (left + more).min(MAX_TIME);
        self.limit = Some(Countdown::new(self.stopwatch.read(now.uptime), left));
        Some(Extension::Everyone(left))
    }

    /// Whether a player's open seat has a time that [`Match::extend_seat`] could add to.
    pub fn is_timed_for(&self, player: PlayerId) -> bool {
        let (Some(seat), Some(mode)) = (self.open_seat(player), &self.mode) else { return false };
        self.limit.is_some() || mode.countdown(seat).is_some()
    }

    /// Gives one seat longer: on the match's limit, and on a turn or hiding clock that is timing
    /// it.
    pub fn extend_seat(&mut self, player: PlayerId, more: Duration, now: Now) {
        let (Some(seat), Some(mode)) = (self.open_seat(player), &mut self.mode) else { return };
        let time = self.stopwatch.read(now.uptime);
        if let Some(countdown) = mode.countdown_mut(seat) {
            let left = (countdown.left(time) + more).min(MAX_TIME);
            *countdown = Countdown::new(time, left);
        }
        self.state.seats.renew(seat, time);
        let extra = &mut self.state.seats.get_mut(seat).extra_time;
        *extra = (*extra + more).min(MAX_TIME);
    }

    /// Ends a match that a stopped server left open. Its players did not choose to leave their
    /// boards unfinished, so those are not ranked.
    pub fn end_after_a_stop(&mut self, now: Now) {
        let is_ranked = std::mem::replace(&mut self.state.terms.ranked, false);
        self.end(now);
        self.state.terms.ranked = is_ranked;
    }

    /// Ends the match. Each open board scores what it has.
    pub fn end(&mut self, now: Now) {
        let is_time_up = self.time_left(now).is_some_and(|left| left.is_zero());
        if self.state.end.is_none() && is_time_up {
            self.let_computer_finish(now);
        }
        if let Some(mut mode) = self.mode.take() {
            self.state.end.get_or_insert(match self.state.seats.open_count() {
                _ if is_time_up => End::TimeUp,
                0 => End::Played,
                _ => End::Stopped,
            });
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
        let has_changed_silently = std::mem::take(&mut self.state.has_changed_silently);
        has_changed_silently || !self.state.events.is_empty()
    }

    fn poll_clocks(&mut self, now: Now) {
        if let Some(Pause::Until(moment) | Pause::Rejoining(moment)) = self.paused_by()
            && moment <= now.uptime
        {
            self.resume(now);
        }
        if !self.is_running() || self.is_paused() {
            return;
        }
        let time = self.stopwatch.read(now.uptime);
        match self.limit.as_mut().and_then(|limit| limit.poll(time)) {
            Some(Due::Warning(left)) => self.state.events.push(MatchEvent::TimeLeft(left)),
            Some(Due::Expired) => self.enforce_limit(now),
            None => {}
        }
        self.play_for_computer(now);
        self.step(now, poll_seats);
    }

    /// Ends the match at its limit, except for the seats that have extra time left.
    fn enforce_limit(&mut self, now: Now) {
        let Some(limit) = &self.limit else { return };
        let time = self.stopwatch.read(now.uptime);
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
}

/// Warns the players who have not moved for a long time, and then takes their seats.
fn poll_seats(mode: &mut dyn ModeRules, state: &mut MatchState) {
    let has_own_clock = mode.has_own_clock();
    let is_timed = |seat: SeatState| !has_own_clock || seat != SeatState::Present;
    for (seat, due) in state.seats.poll(state.time, is_timed) {
        match due {
            Due::Warning(left) => {
                let warning =
                    format!("Play within {}, or you will be out of the match.", time(left));
                state.tell(seat, Event::SeatWarning, warning);
            }
            Due::Expired => {
                state.tell(seat, Event::Out, "You are out of the match, for want of a move.");
                state.put_out(seat);
                mode.vacate(state, seat);
            }
        }
    }
}
