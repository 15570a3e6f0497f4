//! What can be asked of a match without changing it.

use std::sync::Arc;
use std::time::Duration;

use super::{Match, Pause, Reader};
use crate::clock::Now;
use crate::games::Board;
use crate::ids::{MatchId, PlayerId};
use crate::matches::debrief::Summary;
use crate::matches::modes;
use crate::matches::plan::Plan;
use crate::matches::seats::Seat;
use crate::matches::state::MatchState;
use crate::name::Name;
use crate::protocol::{Ask, MatchStatus, Mode, OpenBoard, Prompt, Wait, Waiting};
use crate::records::{End, SeatState};

/// Saying whom a match waits for takes a look at every seat, which a larger one cannot afford for
/// each reply.
const MAX_SEATS_TO_NAME_AWAITED: usize = 1000;
/// The status has this many leaders, which is everyone at a shared board.
const STATUS_LEADERS: usize = 4;

impl Match {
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
            section: self.background.section.clone(),
            tallies: tallies.clone(),
            previous: self.background.previous.clone(),
        }
    }

    pub fn is_running(&self) -> bool {
        self.mode.is_some()
    }

    /// Whether it is a swap whose players are still hiding their boards.
    pub fn is_hiding(&self) -> bool {
        self.mode.as_ref().is_some_and(|mode| mode.is_hiding())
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
        self.all_seats().filter(|seat| seat.is_ranked())
    }

    pub fn all_seats(&self) -> impl Iterator<Item = &Seat> {
        self.state.seats.iter().map(|(_, seat)| seat)
    }

    pub fn seat(&self, player: PlayerId) -> Option<&Seat> {
        self.state.seats.find(player).map(|seat| &self.state.seats[seat])
    }

    /// Each seat's name, in order, unless its player was kicked.
    pub fn names_by_seat(&self) -> Vec<Option<Name>> {
        self.all_seats().map(|seat| (!seat.is_kicked).then(|| seat.name.clone())).collect()
    }

    pub fn is_teachers(&self) -> bool {
        self.state.terms.is_teachers
    }

    /// Whether the player's seat was given after the match began.
    pub fn is_latecomer(&self, player: PlayerId) -> bool {
        self.state.seats.find(player).is_some_and(|seat| seat >= self.first_seats)
    }

    /// Those who were given seats at its start, apart from the computer.
    pub fn first_players(&self) -> Vec<PlayerId> {
        let first = self.state.seats.iter().filter(|&(number, _)| number < self.first_seats);
        first.map(|(_, seat)| seat.player).filter(|&id| id != PlayerId::COMPUTER).collect()
    }

    /// In a swap, who was given the board that this player hid.
    pub fn seeker_of_board_from(&self, hider: PlayerId) -> Option<PlayerId> {
        let hider = self.state.seats.find(hider)?;
        self.all_seats().find(|seat| seat.hidden_by == Some(hider)).map(|seat| seat.player)
    }

    /// Whom to show a watcher who names nobody: the seeker of their own board, or else the leader
    /// among those who are at their boards.
    pub fn worth_watching(&self, watcher: PlayerId) -> Option<PlayerId> {
        if let Some(seeker) = self.seeker_of_board_from(watcher)
            && self.awaits(seeker)
        {
            return Some(seeker);
        }
        let present = self.by_rank().find(|seat| seat.state() == SeatState::Present);
        let best = present.or_else(|| self.by_rank().find(|seat| seat.state().is_open()));
        best.map(|seat| seat.player)
    }

    /// Whom the match is waiting for. Those who are not at their boards come first.
    pub fn waiting(&self) -> Waiting {
        let Some(mode) = &self.mode else { return Waiting::default() };
        self.state.waiting(&mode.waiting_for(&self.state))
    }

    /// For how much match time a player has been at their board without moving, unless a clock of
    /// the mode's own is timing them.
    pub fn silent_for(&self, player: PlayerId, now: Now) -> Option<Duration> {
        let seat = self.open_seat(player)?;
        if self.mode.as_ref()?.has_own_clock() {
            return None;
        }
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
        let seat = self.open_seat(player)?;
        let mode = self.mode.as_ref()?;
        let prompt = if self.is_paused() {
            Prompt::new(Ask::Wait, "paused> ")
        } else {
            mode.prompt(&self.state, seat)
        };
        let time = self.stopwatch.read(now.uptime);
        let own_left = mode.countdown(seat).map(|countdown| countdown.left(time));
        let left = [self.time_left_for(player, now), own_left].into_iter().flatten().min();
        Some(Prompt { seconds_left: left.map(crate::clock::seconds_left), ..prompt })
    }

    /// `None` while it runs.
    pub fn end_reason(&self) -> Option<End> {
        self.state.end
    }

    /// In a running swap, who hid this player's board, if the player may know.
    pub fn hider_to_name(&self, player: PlayerId) -> Option<&Name> {
        self.state.hider_to_name(self.open_seat(player)?)
    }

    /// As [`Match::time_left`], with the extra time of a player who has a seat.
    pub fn time_left_for(&self, player: PlayerId, now: Now) -> Option<Duration> {
        let limit = self.limit.as_ref().filter(|_| self.is_running())?;
        let extra_time = self.seat(player).map_or(Duration::ZERO, |seat| seat.extra_time);
        Some(limit.left_with(extra_time, self.stopwatch.read(now.uptime)))
    }

    /// The time that a player has left to move, once they have been warned of losing their seat.
    pub fn last_call(&self, player: PlayerId, now: Now) -> Option<Duration> {
        self.state.seats.last_call(self.open_seat(player)?, self.stopwatch.read(now.uptime))
    }

    /// Whom the match is waiting for, as a player or a watcher is told while it runs.
    pub fn wait(&self, reader: PlayerId, now: Now) -> Option<Wait> {
        let mode = self.mode.as_ref()?;
        let time = self.stopwatch.read(now.uptime);
        let seat = self.state.seats.find(reader);
        if seat.is_none_or(|seat| self.state.seats[seat].state().is_open()) {
            return match mode.wait(&self.state, seat, time) {
                own @ Some(Wait::YourTurn(_) | Wait::YourHiding(_)) => own,
                other => self.wait_for_absent(time).or(other),
            };
        }
        let for_a_move = self.state.terms.seat_timeout;
        let is_small = self.state.seats.len() <= MAX_SEATS_TO_NAME_AWAITED;
        let finishing = || is_small.then(|| Wait::Finishing(self.waiting(), for_a_move));
        self.wait_for_absent(time).or_else(finishing)
    }

    /// The clocks and the score, as a player or a watcher sees them while the match runs.
    pub fn status(&self, player: PlayerId, now: Now) -> Option<MatchStatus> {
        if !self.is_running() {
            return None;
        }
        let scoreboard =
            (!self.is_hiding()).then(|| self.scoreboard(Reader::Player(player), STATUS_LEADERS));
        let rivals = scoreboard.iter().flat_map(|it| &it.rows).filter(|row| row.number != player);
        let is_shared = self.plan().mode == Mode::Turns;
        Some(MatchStatus {
            is_paused: self.is_paused(),
            boards: self.plan().boards,
            wait: self.wait(player, now),
            time_left: self.time_left_for(player, now),
            is_overview: self.seat(player).is_none() && !self.is_challenge() && !is_shared,
            open_boards: rivals.filter_map(|row| self.open_board(row.number)).collect(),
            scoreboard,
        })
    }

    fn open_board(&self, player: PlayerId) -> Option<OpenBoard> {
        let (board, seeker) = self.board(player)?;
        let is_shared = self.plan().mode == Mode::Turns;
        Some(OpenBoard {
            player,
            initial: is_shared.then(|| modes::initials(&self.state)[seeker]),
            moves_left: board.moves_left(seeker),
            lives: board.lives(seeker),
        })
    }
}
