//! Hurkle: find a creature on a grid, from compass hints.

mod coach;
mod halving;
mod hiding;
mod map;
mod rules;
mod sizes;
mod stored;
#[cfg(test)]
mod tests;
mod text;

use std::sync::Arc;

use tracing::debug;

use self::rules::{Cell, Guess, Search, Settings};
use self::text::{Drawing, Told, View};
use super::{About, Board, Game, Ideal, Rules, Sample, SavedBoard, Score, Section, Setup, Turn};
use crate::name::Name;
use crate::protocol::{Ask, BoardResult, Event, Messages, Mode, Prompt, Refusal, Skill, Verdict};
use crate::rng::Rng;
use crate::text::count;

static ABOUT: About = About {
    id: "hurkle",
    title: "Hurkle",
    modes: &[Mode::Solo, Mode::Race, Mode::Turns, Mode::Swap],
    settings: rules::RANGES,
    menu: &[("hurkle", "Find the Hurkle on a grid (or a larger one: hurkle 100x100)")],
    setup_asks: &[],
    caption: "A Hurkle hides here. Each miss tells you which way to go.",
    race_boards: 5,
    boards_each_in_turns: 2,
    has_daily_board: false,
    tiebreak: "Guesses",
    moves: "Guesses",
    measure: "guess",
    careless: "of guesses ignored a hint",
};

pub struct Hurkle;

impl Game for Hurkle {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn configure(&self, section: &Section<'_>) -> Result<Arc<dyn Rules>, String> {
        Ok(Arc::new(section.read::<Settings>()?))
    }

    fn restore_rules(&self, saved: &str) -> Option<Arc<dyn Rules>> {
        Some(Arc::new(stored::restore_rules(saved)?))
    }

    fn restore_board(&self, saved: &SavedBoard) -> Option<Box<dyn Board>> {
        Some(Box::new(stored::restore_board(saved)?))
    }

    fn progress(&self, by_size: &[(String, u32, f64)], out: &mut Messages) {
        out.push(sizes::Sizes::of(by_size));
    }
}

impl Rules for Settings {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn instructions(&self) -> String {
        format!(
            "Find the Hurkle in {}. Type a row and then a column. Each miss tells you which way \
             the Hurkle is: plain north or south means the same column, and plain east or west \
             the same row. Finding it by guess {} scores 2 points, or later 1.",
            count(self.guesses, "guess"),
            rules::par(self),
        )
    }

    fn instructions_for_a_page(&self) -> String {
        format!(
            "Find the Hurkle in {}. Tap a cell to guess it, or on a large grid give its row and \
             column. Each miss shows an arrow toward the Hurkle: straight up or down means the \
             same column, and straight left or right the same row. Finding it by guess {} scores 2 \
             points, or later 1.",
            count(self.guesses, "guess"),
            rules::par(self),
        )
    }

    fn careful_rule(&self) -> Option<String> {
        Some(format!("you find the Hurkle by guess {}, and ignore no hint", rules::par(self)))
    }

    fn deal(&self, rng: &mut Rng) -> Box<dyn Board> {
        Box::new(Search::new(*self, Cell::random(self, rng)))
    }

    fn size(&self) -> Option<String> {
        Some(sizes::name(self))
    }

    fn resized(&self, word: &str) -> Option<Result<Arc<dyn Rules>, Refusal>> {
        let resized = sizes::resize(self, word)?;
        Some(resized.map(|rules| Arc::new(rules) as Arc<dyn Rules>))
    }

    fn hide(&self) -> Option<Box<dyn Setup>> {
        Some(Box::new(hiding::Hiding(*self)))
    }

    fn restore_setup(&self, _saved: &str) -> Option<Box<dyn Setup>> {
        self.hide()
    }

    fn save(&self) -> String {
        stored::save_rules(self)
    }

    fn full_points(&self) -> Option<u32> {
        Some(2)
    }

    fn tiebreak_rule(&self) -> String {
        format!("fewer guesses, counting {} for each Hurkle not found", self.guesses + 1)
    }

    fn forfeit(&self) -> i32 {
        -(self.guesses as i32 + 1)
    }

    fn ideal(&self) -> Option<Ideal> {
        // A debrief adds up the guesses of every cell, which can overflow a 32-bit `usize`.
        let divisor = (self.cells() * rules::par(self) as u64).div_ceil(usize::MAX as u64);
        let counts = halving::histogram(self).into_iter().map(|cells| (cells / divisor) as usize);
        Some(Ideal { name: "the best method", counts: counts.collect() })
    }
}

impl Board for Search {
    fn sibling(&self, rng: &mut Rng) -> Box<dyn Board> {
        Box::new(Self::new(self.rules, Cell::random(&self.rules, rng)))
    }

    fn share(&mut self, seekers: usize) {
        self.seekers = seekers;
        self.has_private_hints = true;
    }

    fn size(&self) -> Option<String> {
        self.rules.size()
    }

    fn play(&mut self, seeker: usize, line: &str) -> Result<Turn, Refusal> {
        let cell = text::parse_guess(line, &self.rules)?;
        self.guess(seeker, cell).map_err(|_| text::off_the_grid(&self.rules))?;
        debug!(cell.row, cell.column, "guess");
        Ok(Turn::Used)
    }

    fn can_move(&self, seeker: usize) -> bool {
        self.can_guess(seeker)
    }

    fn moves_left(&self, seeker: usize) -> usize {
        self.guesses_left(seeker)
    }

    fn score(&self, seeker: usize) -> Score {
        let ignored = halving::ruled_out(self).filter(|guess| guess.seeker == seeker).count();
        let is_complete = self.seekers == 1 && !self.can_guess(seeker);
        Score {
            points: self.points(seeker),
            tiebreak: -(self.cost(seeker) as i32),
            moves: self.guesses_made(seeker) as u32,
            guesses: is_complete.then(|| self.cost(seeker) as u32),
            ignored_hints: Some(ignored as u32),
        }
    }

    fn summary(&self, seeker: usize) -> String {
        let guesses = count(self.guesses_made(seeker), "guess");
        match self.finder() {
            Some(finder) if finder == seeker => format!("found in {guesses}"),
            Some(_) => "a rival found it first".to_owned(),
            None => format!("not found in {guesses}"),
        }
    }

    fn moves(&self, seeker: usize) -> Vec<String> {
        let own = self.guesses.iter().filter(|guess| guess.seeker == seeker);
        own.map(|guess| guess.cell.typed()).collect()
    }

    fn sample(&self) -> Sample {
        let missed = self.finder().is_none();
        let moves = self.guesses.len();
        let careless = halving::ruled_out(self).count();
        // A Hurkle that was not found costs one guess more.
        let value = if missed { moves + 1 } else { moves };
        Sample { value, missed, moves, careless }
    }

    fn is_careful(&self, seeker: usize) -> bool {
        halving::is_careful(self, seeker)
    }

    fn reference_scores(&self, rng: &mut Rng) -> Vec<(&'static str, Score)> {
        super::play_strategies(self, halving::STRATEGIES, rng)
    }

    fn choose_move(&self, seeker: usize, skill: Skill, rng: &mut Rng) -> String {
        super::choose_by_skill(self, halving::STRATEGIES, seeker, skill, rng)
    }

    fn save(&self) -> SavedBoard {
        stored::save_board(self)
    }

    fn prompt(&self, seeker: usize) -> Prompt {
        let next = self.guesses_made(seeker) + 1;
        let limit = self.rules.guesses;
        Prompt::new(Ask::Guess, format!("Guess {next} of {limit} (row column): "))
    }

    fn show(&self, seeker: usize, out: &mut Messages) {
        out.push(View::of(self, seeker, Told::AsSeeker, Drawing::Whole));
    }

    fn show_opening(&self, out: &mut Messages) {
        out.push(View::of(self, 0, Told::AsSeeker, Drawing::Opening));
    }

    fn show_move(&self, player: &Name, seeker: usize, out: &mut Messages) {
        show_guess(self, player, seeker, Told::AsSeeker, out);
    }

    fn show_to_watcher(&self, seeker: usize, out: &mut Messages) {
        out.push(View::of(self, seeker, Told::AsWatcher, Drawing::Whole));
    }

    fn show_move_to_watcher(&self, player: &Name, seeker: usize, out: &mut Messages) {
        show_guess(self, player, seeker, Told::AsWatcher, out);
    }

    fn show_result(&self, seeker: usize, verdict: Verdict, out: &mut Messages) {
        let points = self.points(seeker);
        let reveal = text::Reveal::of(self, seeker);
        out.push(BoardResult { game: ABOUT.id, points, verdict, reveal, footer: true });
    }

    fn show_replay(&self, seeker: usize, out: &mut Messages) {
        out.push(coach::Replay::of(self, seeker));
    }
}

/// Shows the latest guess, which `player` made.
fn show_guess(search: &Search, player: &Name, seeker: usize, told: Told, out: &mut Messages) {
    let Some(guess @ &Guess { seeker: mover, cell }) = search.guesses.last() else { return };
    let own = mover == seeker;
    let player = player.clone();
    let (Some(direction), _) = text::compass(cell.bearing_to(search.hurkle)) else {
        if !own {
            out.notice(Event::Found, format!("{player} found the Hurkle!"));
        }
        return;
    };
    out.push_unless_json(View::of(search, seeker, told, Drawing::Again));
    if told.includes(search, seeker, guess) {
        let guesses_left = search.guesses_left(mover);
        out.push(text::Hint { player, cell, direction, guesses_left, own });
    } else {
        out.push(text::RivalGuess { player, cell });
    }
}
