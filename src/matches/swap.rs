//! `swap`: everyone hides a board, and then races on one that somebody else hid.

use rand::seq::SliceRandom;

use super::clock::{Countdown, Due};
use super::race::Race;
use super::table::Table;
use super::{Audience, Stage};
use crate::games::{Board, Setup};
use crate::message::{Prompt, Refusal};
use crate::text::time;

pub enum Swap {
    Hiding {
        /// By seat.
        hiders: Vec<Hider>,
        /// `None` until the players have gathered.
        countdown: Option<Countdown>,
    },
    Seeking(Race),
}

pub enum Hider {
    Busy(Box<dyn Setup>),
    Done(Box<dyn Board>),
}

const WAIT: &str = "Your board is hidden. Play begins when the others have hidden theirs.";

impl Swap {
    pub fn new(table: &Table) -> Self {
        let hiders = table.seats.iter().map(|_| Hider::Busy(table.plan.game.hide(&table.rules)));
        Self::Hiding { hiders: hiders.collect(), countdown: None }
    }
}

/// Passes each board one place round a shuffled circle, so that nobody gets their own.
fn pass_round(hiders: Vec<Hider>, table: &mut Table, audience: &mut dyn Audience) -> Race {
    let mut circle = Vec::with_capacity(hiders.len());
    for (seat, hider) in hiders.into_iter().enumerate() {
        circle.push(match hider {
            Hider::Done(board) => (seat, board),
            Hider::Busy(_) => (seat, table.plan.game.deal(&table.rules, &mut table.dice)),
        });
    }
    circle.shuffle(&mut table.dice);
    let (mut seekers, boards): (Vec<usize>, Vec<_>) = circle.into_iter().unzip();
    seekers.rotate_left(1);

    let mut race = Race::over(seekers.into_iter().zip(boards).collect());
    for seat in 0..table.seats.len() {
        if table.seats[seat].present {
            table.renew(seat);
            table.tell(
                seat,
                "seek",
                "Hiding is over. Here is a board that you did not hide.",
                audience,
            );
            race.show(table, seat, audience);
        }
    }
    race
}

impl Stage for Swap {
    fn show(&mut self, table: &mut Table, seat: usize, audience: &mut dyn Audience) {
        let hider = match self {
            Self::Seeking(race) => return race.show(table, seat, audience),
            Self::Hiding { hiders, .. } => &hiders[seat],
        };
        let Some(screen) = table.screen(seat, audience) else { return };
        match hider {
            Hider::Busy(setup) => {
                setup.show(screen);
                screen.notice("hide", "Hide a board for another player, or type random.");
            }
            Hider::Done(_) => screen.notice("waiting", WAIT),
        }
    }

    fn play(
        &mut self,
        table: &mut Table,
        seat: usize,
        line: &str,
        audience: &mut dyn Audience,
    ) -> Result<(), Refusal> {
        let hider = match self {
            Self::Seeking(race) => return race.play(table, seat, line, audience),
            Self::Hiding { hiders, .. } => &mut hiders[seat],
        };
        let Hider::Busy(setup) = hider else { return Err(Refusal::new("not_your_turn", WAIT)) };
        let board = if line.trim_start_matches('/').eq_ignore_ascii_case("random") {
            Some(table.plan.game.deal(&table.rules, &mut table.dice))
        } else {
            setup.answer(line, audience.screen(table.seats[seat].player))?
        };
        if let Some(board) = board {
            *hider = Hider::Done(board);
            self.show(table, seat, audience);
        }
        Ok(())
    }

    fn prompt(&self, table: &Table, seat: usize) -> Prompt {
        match self {
            Self::Seeking(race) => race.prompt(table, seat),
            Self::Hiding { hiders, .. } => match &hiders[seat] {
                Hider::Busy(setup) => setup.prompt(),
                Hider::Done(_) => Prompt::new("wait", "waiting for the others to hide> "),
            },
        }
    }

    fn board(&self, seat: usize) -> Option<(&dyn Board, usize)> {
        if let Self::Seeking(race) = self { race.board(seat) } else { None }
    }

    fn advance(&mut self, table: &mut Table, audience: &mut dyn Audience) {
        let Self::Hiding { hiders, countdown } = self else { return };
        if countdown.is_none() && table.has_gathered() {
            *countdown = Some(Countdown::new(table.time, table.rules.clocks.hide));
        }
        let due = countdown.as_mut().and_then(|countdown| countdown.poll(table.time));
        let is_busy =
            |&seat: &usize| table.is_playing(seat) && matches!(hiders[seat], Hider::Busy(_));
        let mut busy = (0..hiders.len()).filter(is_busy).peekable();
        let is_over = busy.peek().is_none() || matches!(due, Some(Due::Expired));
        if let Some(due) = due {
            let (event, news) = match due {
                Due::Warning(left) => ("hide_warning", format!("{} left to hide.", time(left))),
                Due::Expired => ("hidden", "Time is up, so a board was hidden for you.".to_owned()),
            };
            busy.for_each(|seat| table.tell(seat, event, &news, audience));
        }
        if is_over {
            *self = Self::Seeking(pass_round(std::mem::take(hiders), table, audience));
        }
    }

    fn vacate(&mut self, table: &mut Table, seat: usize, audience: &mut dyn Audience) {
        if let Self::Seeking(race) = self {
            race.vacate(table, seat, audience);
        }
    }

    fn stop(&mut self, table: &mut Table, audience: &mut dyn Audience) {
        if let Self::Seeking(race) = self {
            race.stop(table, audience);
        }
    }

    fn has_own_clock(&self) -> bool {
        matches!(self, Self::Hiding { .. })
    }
}
