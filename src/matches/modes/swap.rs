//! `swap`: everyone hides a board, and then races on one that somebody else hid.

use std::collections::BTreeSet;
use std::time::Duration;

use rand::seq::SliceRandom;

use super::ModeRules;
use super::race::Race;
use crate::games::Board;
use crate::matches::seats::{SeatBoard, SeatNumber};
use crate::matches::state::{GATHERING, MatchState};
use crate::matches::timer::{Countdown, Due};
use crate::protocol::{Ask, ErrorCode, Event, Messages, Prompt, Refusal, Wait, Waiting, advised};
use crate::records::{Actor, SavedMode, SeatState};
use crate::text::time;

const WAIT: &str = "Your board is hidden. Play begins when everyone has hidden theirs.";

/// Each reply says whom the swap waits for. Past this many, it does not look at them all.
const MAX_HIDERS_SORTED: usize = 200;

pub enum Swap {
    Hiding {
        /// The open seats that have not hidden a board yet.
        hiders: BTreeSet<SeatNumber>,
        /// `None` until the players have gathered.
        countdown: Option<Countdown>,
    },
    Seeking(Race),
}

impl Swap {
    pub fn new(state: &mut MatchState) -> Self {
        for seat in state.seats.numbers(SeatState::is_open) {
            let setup = state.plan.rules.hide();
            state.seats.get_mut(seat).board = setup.map_or(SeatBoard::None, SeatBoard::Hiding);
        }
        Self::hiding(state, None)
    }

    /// The hiding phase, for seats that hold their set-ups or hidden boards already.
    pub fn hiding(state: &MatchState, countdown: Option<Countdown>) -> Self {
        let busy = state.seats.iter().filter(|(_, seat)| {
            seat.state().is_open() && matches!(seat.board, SeatBoard::Hiding(_))
        });
        Self::Hiding { hiders: busy.map(|(number, _)| number).collect(), countdown }
    }
}

/// A swap that nobody has entered keeps nobody waiting, so it leaves nobody out.
fn has_anyone_entered(state: &MatchState) -> bool {
    state.seats.invited_count() < state.seats.open_count()
}

/// Whether hiding need wait no longer for those who are not done, since none of them has entered,
/// and their time to do so is over.
fn can_leave_out(hiders: &BTreeSet<SeatNumber>, state: &MatchState) -> bool {
    state.has_gathered() && has_anyone_entered(state) && hiders.len() == state.seats.invited_count()
}

/// Takes the seats of those who never entered, so that nobody waits for them to play.
fn leave_out_the_absent(state: &mut MatchState) {
    for seat in state.seats.numbers(|seat| seat == SeatState::Invited) {
        state.tell(seat, Event::Out, "The match has gone on without you.");
        state.seats.forfeit(seat);
    }
}

/// Passes each board one place round a shuffled circle, so that nobody gets their own.
fn pass_boards(state: &mut MatchState) -> Race {
    let mut circle = Vec::new();
    let is_alone = state.seats.open_count() == 1;
    for seat in state.seats.numbers(SeatState::is_open) {
        let (board, hidden_by) = match std::mem::take(&mut state.seats.get_mut(seat).board) {
            SeatBoard::Hidden(board) if !is_alone => (board, Some(seat)),
            _ => (state.deal(), None),
        };
        circle.push((seat, board, hidden_by));
    }
    circle.shuffle(&mut state.rng);
    let mut seekers: Vec<SeatNumber> = circle.iter().map(|&(seat, ..)| seat).collect();
    seekers.rotate_left(1);
    for (seeker, (_, board, hidden_by)) in seekers.into_iter().zip(circle) {
        let seat = state.seats.get_mut(seeker);
        seat.board = SeatBoard::Unseen(board);
        seat.hidden_by = hidden_by;
    }

    let mut race = Race::on_given_boards();
    for seat in state.seats.numbers(|seat| seat == SeatState::Present) {
        state.seats.renew(seat, state.time);
        let news = match state.hider_to_name(seat) {
            Some(hider) => format!("Hiding is over. {hider} hid this one for you!"),
            None => "Hiding is over. Here is a board that you did not hide.".to_owned(),
        };
        state.tell(seat, Event::Seek, news);
        race.show(state, seat);
    }
    race
}

impl ModeRules for Swap {
    fn show(&mut self, state: &mut MatchState, seat: SeatNumber) {
        if let Self::Seeking(race) = self {
            return race.show(state, seat);
        }
        let mut messages = Messages::default();
        if let SeatBoard::Hiding(setup) = &state.seats[seat].board {
            setup.show(&mut messages);
            messages.notice(
                Event::Hide,
                advised(
                    "Set up this board for another player.",
                    "Or type random to have it done for you.",
                ),
            );
        } else {
            messages.notice(Event::Waiting, WAIT);
        }
        state.show(seat, |out| *out = messages);
    }

    fn play(
        &mut self,
        state: &mut MatchState,
        seat: SeatNumber,
        line: &str,
        actor: Actor,
    ) -> Result<(), Refusal> {
        let hiders = match self {
            Self::Seeking(race) => return race.play(state, seat, line, actor),
            Self::Hiding { hiders, .. } => hiders,
        };
        let SeatBoard::Hiding(setup) = &mut state.seats.get_mut(seat).board else {
            return Err(Refusal::new(ErrorCode::NotYourTurn, WAIT));
        };
        let board = if line.trim_start_matches('/').eq_ignore_ascii_case("random") {
            if state.seats[seat].has_moved {
                state.tell(seat, Event::Hidden, "A random board replaces all that you had placed.");
            }
            Some(state.deal())
        } else {
            let mut messages = Messages::default();
            let answered = setup.answer(line, &mut messages);
            // A refusal can send the hider back, and so change what they are shown.
            state.show(seat, |out| *out = messages);
            answered?
        };
        state.seats.get_mut(seat).has_moved = true;
        if let Some(board) = board {
            state.seats.get_mut(seat).board = SeatBoard::Hidden(board);
            hiders.remove(&seat);
            self.show(state, seat);
        }
        Ok(())
    }

    fn prompt(&self, state: &MatchState, seat: SeatNumber) -> Prompt {
        match (self, &state.seats[seat].board) {
            (Self::Seeking(race), _) => race.prompt(state, seat),
            (_, SeatBoard::Hiding(setup)) => setup.prompt(),
            _ => Prompt::new(Ask::Wait, "waiting> "),
        }
    }

    fn board<'a>(
        &'a self,
        state: &'a MatchState,
        seat: SeatNumber,
    ) -> Option<(&'a dyn Board, usize)> {
        if let Self::Seeking(race) = self { race.board(state, seat) } else { None }
    }

    fn advance(&mut self, state: &mut MatchState) {
        let Self::Hiding { hiders, countdown } = self else { return };
        state.start_when_gathered(countdown, state.terms.hide_timeout);
        let mut is_over = hiders.is_empty() || can_leave_out(hiders, state);
        match countdown.as_mut().and_then(|countdown| countdown.poll(state.time)) {
            Some(Due::Warning(left)) => {
                for &seat in hiders.iter() {
                    state.tell(seat, Event::HideWarning, format!("{} left to hide.", time(left)));
                }
            }
            Some(Due::Expired) => {
                let news = "Time is up, so the server did the hiding for you.";
                for &seat in hiders.iter() {
                    if state.seats[seat].state().has_entered() || !has_anyone_entered(state) {
                        state.seats.get_mut(seat).hid_too_late = true;
                        state.tell(seat, Event::Hidden, news);
                    }
                }
                is_over = true;
            }
            None => {}
        }
        if is_over {
            if has_anyone_entered(state) {
                leave_out_the_absent(state);
            }
            *self = Self::Seeking(pass_boards(state));
            state.has_changed_silently = true;
        }
    }

    fn vacate(&mut self, state: &mut MatchState, seat: SeatNumber) {
        match self {
            Self::Hiding { hiders, .. } => {
                hiders.remove(&seat);
            }
            Self::Seeking(race) => race.vacate(state, seat),
        }
    }

    fn stop(&mut self, state: &mut MatchState) {
        if let Self::Seeking(race) = self {
            race.stop(state);
        }
    }

    fn waiting_for(&self, state: &MatchState) -> Vec<SeatNumber> {
        match self {
            Self::Hiding { hiders, .. } => hiders.iter().copied().collect(),
            Self::Seeking(race) => race.waiting_for(state),
        }
    }

    fn wait(&self, state: &MatchState, seat: Option<SeatNumber>, time: Duration) -> Option<Wait> {
        let Self::Hiding { hiders, countdown } = self else { return None };
        let to_enter = GATHERING.saturating_sub(time);
        let to_hide = match countdown {
            Some(countdown) => countdown.left(time),
            None => to_enter + state.terms.hide_timeout,
        };
        if seat.is_some_and(|seat| hiders.contains(&seat)) {
            return Some(Wait::YourHiding(to_hide));
        }
        if hiders.len() > MAX_HIDERS_SORTED {
            let some: Vec<SeatNumber> = hiders.iter().copied().take(MAX_HIDERS_SORTED).collect();
            let waiting = Waiting { count: hiders.len(), ..state.waiting(&some) };
            return Some(Wait::Hiding(waiting, to_hide));
        }
        let hiders = self.waiting_for(state);
        let has_entered = |&seat: &SeatNumber| state.seats[seat].state().has_entered();
        let busy: Vec<SeatNumber> = hiders.iter().copied().filter(has_entered).collect();
        if busy.is_empty() {
            Some(Wait::Entering(state.waiting(&hiders), to_enter))
        } else {
            Some(Wait::Hiding(state.waiting(&busy), to_hide))
        }
    }

    fn countdown(&self, seat: SeatNumber) -> Option<&Countdown> {
        let Self::Hiding { hiders, countdown } = self else { return None };
        countdown.as_ref().filter(|_| hiders.contains(&seat))
    }

    fn countdown_mut(&mut self, seat: SeatNumber) -> Option<&mut Countdown> {
        let Self::Hiding { hiders, countdown } = self else { return None };
        countdown.as_mut().filter(|_| hiders.contains(&seat))
    }

    fn save(&self) -> SavedMode {
        match self {
            Self::Hiding { countdown, .. } => {
                SavedMode::Hiding { countdown: countdown.as_ref().map(Countdown::save) }
            }
            Self::Seeking(_) => SavedMode::Seeking,
        }
    }

    fn has_own_clock(&self) -> bool {
        self.is_hiding()
    }

    fn is_hiding(&self) -> bool {
        matches!(self, Self::Hiding { .. })
    }
}
