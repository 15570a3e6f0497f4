//! Hurkle: find a creature on a grid, from compass hints.

mod coach;
mod halving;
mod hiding;
mod map;
mod rules;
#[cfg(test)]
mod tests;
mod text;

use serde::{Deserialize, Serialize};
use tracing::debug;

use self::rules::{Cell, Guess, Search};
use super::{About, Board, Game, Outcome, Sample, SavedBoard, Score, Setup, Turn, Verdict};
use crate::chance::Dice;
use crate::config::{HurkleRules, Rules};
use crate::message::{Prompt, Refusal, Screen};
use crate::text::count;

static ABOUT: About = About {
    id: "hurkle",
    title: "Hurkle",
    menu: &[("hurkle", "Find the Hurkle on a grid, from compass hints")],
    caption: "A Hurkle hides here. Each miss tells you which way to go.",
    race_boards: 5,
    tiebreak: "Guesses",
    measure: "guess",
    careless: "of guesses ignored a hint",
};

pub struct Hurkle;

#[derive(Serialize, Deserialize)]
struct Layout {
    #[serde(flatten)]
    rules: HurkleRules,
    hurkle: Cell,
    seekers: usize,
}

impl Game for Hurkle {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn instructions(&self, rules: &Rules) -> String {
        format!(
            "Find the Hurkle in {}. Type a row and then a column. Each miss tells you which way \
             the Hurkle is: plain north or south means the same column, and plain east or west \
             the same row. Finding it within {} scores 2 points, and later 1.",
            count(rules.hurkle.guesses, "guess"),
            rules::par(&rules.hurkle),
        )
    }

    fn deal(&self, rules: &Rules, dice: &mut Dice) -> Box<dyn Board> {
        Box::new(Search::new(rules.hurkle, Cell::random(&rules.hurkle, dice)))
    }

    fn hide(&self, rules: &Rules) -> Box<dyn Setup> {
        Box::new(hiding::Hiding(rules.hurkle))
    }

    fn restore(&self, saved: &SavedBoard) -> Option<Box<dyn Board>> {
        let (Layout { rules, hurkle, seekers }, moves) = saved.read::<_, Vec<[usize; 3]>>()?;
        let mut search = Search { seekers, ..Search::new(rules, hurkle) };
        for [seeker, row, column] in moves {
            search.guess(seeker, Cell { row, column }).ok()?;
        }
        Some(Box::new(search))
    }

    fn forfeit(&self, rules: &Rules) -> i32 {
        -(rules.hurkle.guesses as i32 + 1)
    }

    fn ideal(&self, rules: &Rules) -> Option<Vec<usize>> {
        Some(halving::histogram(&rules.hurkle))
    }
}

impl Board for Search {
    fn sibling(&self, dice: &mut Dice) -> Box<dyn Board> {
        Box::new(Self::new(self.rules, Cell::random(&self.rules, dice)))
    }

    fn share(&mut self, seekers: usize) {
        self.seekers = seekers;
    }

    fn play(&mut self, seeker: usize, line: &str) -> Result<Turn, Refusal> {
        let cell = text::parse_cell(line, &self.rules)?;
        self.guess(seeker, cell).map_err(|_| text::off_the_grid(&self.rules))?;
        debug!(cell.row, cell.column, "guess");
        Ok(Turn::Used)
    }

    fn can_move(&self, seeker: usize) -> bool {
        self.can_guess(seeker)
    }

    fn score(&self, seeker: usize) -> Score {
        let ignored = halving::ruled_out(self).filter(|guess| guess.seeker == seeker).count();
        Score {
            points: self.points(seeker),
            tiebreak: -(self.cost(seeker) as i32),
            moves: self.guesses_made(seeker) as u32,
            guesses: (self.seekers == 1 && !self.can_guess(seeker))
                .then(|| self.cost(seeker) as u32),
            ignored_hints: Some(ignored as u32),
        }
    }

    fn summary(&self, seeker: usize) -> String {
        let outcome = if self.finder() == Some(seeker) { "found" } else { "not found" };
        format!("{outcome} in {}", count(self.guesses_made(seeker), "guess"))
    }

    fn moves(&self, seeker: usize) -> Vec<String> {
        let own = self.guesses.iter().filter(|guess| guess.seeker == seeker);
        own.map(|guess| format!("{} {}", guess.cell.row, guess.cell.column)).collect()
    }

    fn sample(&self) -> Sample {
        let (missed, moves) = (self.finder().is_none(), self.guesses.len());
        let careless = halving::ruled_out(self).count();
        Sample { value: moves + usize::from(missed), missed, moves, careless }
    }

    fn save(&self) -> SavedBoard {
        let layout = Layout { rules: self.rules, hurkle: self.hurkle, seekers: self.seekers };
        let moves =
            self.guesses.iter().map(|guess| [guess.seeker, guess.cell.row, guess.cell.column]);
        SavedBoard::new(&layout, &moves.collect::<Vec<_>>())
    }

    fn prompt(&self, seeker: usize) -> Prompt {
        let (next, limit) = (self.guesses_made(seeker) + 1, self.rules.guesses);
        Prompt::new("guess", format!("Guess {next} of {limit} (row column): "))
    }

    fn show(&self, seeker: usize, screen: &mut Screen) {
        screen.show(&text::View::of(self, seeker));
    }

    fn show_move(&self, player: &str, seeker: usize, screen: &mut Screen) {
        let Some(&Guess { seeker: mover, cell }) = self.guesses.last() else { return };
        let own = mover == seeker;
        if let (Some(direction), _) = text::compass(cell.bearing_to(self.hurkle)) {
            let guesses_left = self.guesses_left(mover);
            screen.show(&text::Hint { player, cell, direction, guesses_left, own });
            screen.picture(&text::View::of(self, seeker));
        } else if !own {
            screen.notice("found", format!("{player} found the Hurkle!"));
        }
    }

    fn show_result(&self, seeker: usize, verdict: Verdict, screen: &mut Screen) {
        let (points, reveal) = (self.points(seeker), text::Reveal::of(self, seeker));
        screen.show(&Outcome { game: ABOUT.id, points, verdict, reveal, footer: true });
    }

    fn show_replay(&self, seeker: usize, screen: &mut Screen) {
        screen.show(&coach::Replay::of(self, seeker));
    }
}
