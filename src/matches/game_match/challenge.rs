//! What only a challenge has: two seats, a way to give up, a short wait for a player who has gone,
//! and the record between the two.

use std::time::Duration;

use super::{Match, Pause};
use crate::clock::Now;
use crate::ids::PlayerId;
use crate::matches::modes::ModeRules;
use crate::matches::seats::{Seat, SeatNumber};
use crate::matches::state::MatchState;
use crate::matches::timer::{Countdown, Due};
use crate::protocol::{Event, Rivalry, Wait, advised};
use crate::records::{End, Opponents, SeatState};
use crate::text::time;

/// How long one person waits for the other to come back.
pub const ABSENCE: Duration = Duration::from_secs(120);

/// A player who has left their board, and is keeping the other waiting. It is not stored.
pub struct Absence {
    seat: SeatNumber,
    countdown: Countdown,
}

impl Match {
    pub fn opponents(&self) -> Opponents {
        self.state.terms.opponents
    }

    /// Whether it is between two who chose each other, one of whom may be the computer.
    pub fn is_challenge(&self) -> bool {
        self.state.is_challenge()
    }

    /// The other seat in a player's challenge.
    pub fn rival_of(&self, player: PlayerId) -> Option<&Seat> {
        self.state.rival_of(self.state.seats.find(player)?)
    }

    /// How long this player's rival would wait for them, in a challenge between two people.
    pub fn patience_with(&self, player: PlayerId) -> Option<Duration> {
        (self.opponents() == Opponents::Challenge && self.awaits(player)).then_some(ABSENCE)
    }

    /// Ends a challenge at once. The rival wins, whatever the points.
    pub fn resign(&mut self, player: PlayerId, now: Now) {
        if let Some(seat) = self.open_seat(player) {
            self.step(now, |mode, state| {
                state.concede(seat, End::Resigned);
                mode.vacate(state, seat);
            });
        }
    }

    /// Lets a challenge go on after a restart: at once if its people are all back, and otherwise
    /// after a while.
    pub fn go_on_after_restart(&mut self, are_all_back: bool, now: Now) {
        match self.paused_by() {
            Some(Pause::Restart | Pause::Rejoining(_)) if are_all_back => self.resume(now),
            Some(Pause::Restart) => self.pause(Pause::Rejoining(now.uptime + ABSENCE), now),
            _ => {}
        }
    }

    /// A player's record against their rival. It includes this challenge once that has a result.
    pub fn rivalry(&self, player: PlayerId) -> Option<Rivalry> {
        let own = self.state.seats.find(player)?;
        let rival = self.state.rival_of(own)?;
        let before = self.background.record;
        let mut record = if own == 0 { before } else { before.reversed() };
        if !self.is_running() && self.end_reason() != Some(End::Stopped) {
            match self.sole_winner() {
                Some(winner) if winner == own => record.wins += 1,
                Some(_) => record.losses += 1,
                None => record.draws += 1,
            }
        }
        Some(Rivalry { name: self.opponents().name_of(rival.player, &rival.name), record })
    }

    /// How a challenge that was given up was won, in a sentence.
    pub(super) fn explain_walkover(&self) -> Option<String> {
        let loser = self.all_seats().find(|seat| seat.state() == SeatState::Conceded)?;
        let winner = &self.rival_of(loser.player)?.name;
        let did = match self.end_reason() {
            Some(End::Resigned) => "resigned",
            _ => "stopped playing",
        };
        let loser = if loser.is_kicked { "The other player" } else { loser.name.as_str() };
        Some(format!("{loser} {did}, so {winner} wins the match!"))
    }

    pub(super) fn wait_for_absent(&self, time: Duration) -> Option<Wait> {
        let Absence { seat, countdown } = self.absence.as_ref()?;
        Some(Wait::Absent(self.state.seats[*seat].name.clone(), countdown.left(time)))
    }
}

/// Starts, stops and enforces the countdown for a player who is keeping the other waiting.
pub fn time_absence(
    absence: &mut Option<Absence>,
    mode: &mut dyn ModeRules,
    state: &mut MatchState,
) {
    if state.terms.opponents != Opponents::Challenge {
        return;
    }
    let is_awaited = |&(number, seat): &(SeatNumber, &Seat)| {
        seat.state() == SeatState::Away && state.has_rival_waiting(number)
    };
    let absent = state.seats.iter().find(is_awaited).map(|(number, _)| number);
    if absence.as_ref().map(|absence| absence.seat) != absent {
        *absence = absent.map(|seat| begin_absence(state, seat));
        state.has_changed_silently = true;
    }
    let Some(Absence { seat, countdown }) = absence else { return };
    match countdown.poll(state.time) {
        Some(Due::Warning(left)) => warn_absent(state, *seat, left),
        Some(Due::Expired) => {
            state.concede(*seat, End::Deserted);
            mode.vacate(state, *seat);
        }
        None => {}
    }
}

fn begin_absence(state: &mut MatchState, seat: SeatNumber) -> Absence {
    let name = &state.seats[seat].name;
    let news = format!("{name} is away. You win unless they are back within {}.", time(ABSENCE));
    state.tell(1 - seat, Event::Absent, news);
    warn_absent(state, seat, ABSENCE);
    Absence { seat, countdown: Countdown::new(state.time, ABSENCE) }
}

fn warn_absent(state: &mut MatchState, seat: SeatNumber, left: Duration) {
    let news =
        format!("Your rival is waiting, and wins unless you are back within {}.", time(left));
    state.tell(seat, Event::SeatWarning, advised(news, "Type play to go on."));
}
