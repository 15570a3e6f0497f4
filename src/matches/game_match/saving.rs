//! Turning a match into rows for the store, and back.

use std::time::Duration;

use rand::SeedableRng;

use super::computer::Computer;
use super::{Background, Match, Pause};
use crate::clock::Now;
use crate::games;
use crate::ids::RoomCode;
use crate::matches::modes;
use crate::matches::plan::Plan;
use crate::matches::seats::Seats;
use crate::matches::state::{MatchState, Terms};
use crate::matches::timer::{Countdown, Stopwatch, millis};
use crate::records::{Change, SavedMatch, SavedProgress, SavedSeat};
use crate::rng::Rng;

impl Match {
    /// The match's own row, and those of the seats that have changed since this was last called.
    pub fn take_changes(&mut self, room: RoomCode) -> Vec<Change> {
        let id = self.id();
        let mut changes = vec![Change::Match(Box::new(self.save(room)))];
        for (number, seat) in self.state.seats.take_changes() {
            changes.push(Change::Seat(id, number, seat));
        }
        changes
    }

    fn save(&self, room: RoomCode) -> SavedMatch {
        let MatchState { id, plan, terms, rng, .. } = &self.state;
        let progress = self.mode.as_ref().map(|mode| SavedProgress {
            clock: self.stopwatch.save(),
            limit: self.limit.as_ref().map(Countdown::save),
            turn_timeout: millis(terms.turn_timeout),
            hide_timeout: millis(terms.hide_timeout),
            seat_timeout: millis(terms.seat_timeout),
            first_seats: self.first_seats,
            has_own_size: plan.has_own_size,
            seed: rng.get_seed(),
            seed_position: rng.get_word_pos() as u64,
            mode: mode.save(),
        });
        SavedMatch {
            id: *id,
            room: Some(room),
            game: plan.rules.about().id.to_owned(),
            rules: plan.rules.save(),
            mode: plan.mode,
            boards: plan.boards,
            practice: plan.practice,
            ranked: terms.ranked,
            is_teachers: terms.is_teachers,
            section: self.background.section.clone(),
            started_at: self.started_at,
            players: if self.is_running() { 0 } else { self.seats().count() as u32 },
            tallies: self.state.tallies.clone(),
            previous: self.background.previous.clone(),
            opponents: terms.opponents,
            end: self.state.end,
            winner: self.sole_winner(),
            record: self.background.record,
            progress,
        }
    }

    /// A match as it stood when its server's uptime was `stopped_at` milliseconds. A running one is
    /// paused, with every player away. `None` means that a stored form could not be read.
    pub fn restore(
        saved: &SavedMatch,
        seats: Vec<(usize, SavedSeat)>,
        stopped_at: u64,
        now: Now,
    ) -> Option<Self> {
        let rules = games::restore_rules(&saved.game, &saved.rules)?;
        // A match that has ended has no progress, and no use for its clocks or its seed.
        let progress = saved.progress.as_ref();
        let timeout =
            |pick: fn(&SavedProgress) -> u64| Duration::from_millis(progress.map_or(0, pick));
        let terms = Terms {
            ranked: saved.ranked,
            is_teachers: saved.is_teachers,
            opponents: saved.opponents,
            turn_timeout: timeout(|progress| progress.turn_timeout),
            hide_timeout: timeout(|progress| progress.hide_timeout),
            seat_timeout: timeout(|progress| progress.seat_timeout),
        };
        let time = progress
            .map_or(Duration::ZERO, |progress| Stopwatch::read_saved(&progress.clock, stopped_at));
        let mut rng = Rng::from_seed(progress.map_or([0; 32], |progress| progress.seed));
        rng.set_word_pos(progress.map_or(0, |progress| progress.seed_position.into()));
        let mut state = MatchState {
            id: saved.id,
            seats: Seats::restore(seats, &*rules, terms.seat_timeout, time)?,
            plan: Plan {
                rules,
                has_own_size: progress.is_some_and(|progress| progress.has_own_size),
                mode: saved.mode,
                boards: saved.boards,
                limit: None,
                practice: saved.practice,
            },
            terms,
            rng,
            tallies: saved.tallies.clone(),
            time,
            wall: now.wall,
            has_changed_silently: false,
            events: Vec::new(),
            end: saved.end,
        };
        let mode = match progress {
            Some(progress) => Some(modes::restore(&progress.mode, &mut state)?),
            None => None,
        };
        Some(Self {
            computer: terms.opponents.computer().map(|skill| Computer::new(skill, &state.rng)),
            state,
            mode,
            stopwatch: Stopwatch::paused_at(time),
            limit: progress.and_then(|progress| progress.limit.as_ref()).map(Countdown::restore),
            pause: Some(Pause::Restart),
            absence: None,
            started_at: saved.started_at,
            first_seats: progress.map_or(usize::MAX, |progress| progress.first_seats),
            background: Background {
                section: saved.section.clone(),
                previous: saved.previous.clone(),
                record: saved.record,
            },
        })
    }
}
