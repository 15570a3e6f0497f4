//! What the rest of the hall needs from a game, and the catalogue of games.
//!
//! In each game's folder, `rules` takes typed moves and holds no strings, `text` and `coach` hold
//! the messages, and `mod` joins them to the traits here.

mod hurkle;
mod outcome;
mod treasure;

pub use outcome::{Ending, Outcome, Verdict};

use crate::chance::Dice;
use crate::config::Rules;
use crate::message::{Prompt, Refusal, Screen};

pub static CATALOGUE: [&dyn Game; 2] = [&hurkle::Hurkle, &treasure::TreasureHunt];

pub fn find(id: &str) -> Option<&'static dyn Game> {
    CATALOGUE.into_iter().find(|game| game.about().id.eq_ignore_ascii_case(id))
}

pub struct About {
    /// The game's name in commands, JSON and the database.
    pub id: &'static str,
    pub title: &'static str,
    /// Each way to play alone: what to type, and what that gives.
    pub menu: &'static [(&'static str, &'static str)],
    /// At most 62 columns: it shares the line under a first board with that board's number.
    pub caption: &'static str,
    pub race_boards: usize,
    /// The heading over [`Score::tiebreak`].
    pub tiebreak: &'static str,
    /// What [`Sample::value`] counts, in the singular.
    pub measure: &'static str,
    /// What [`Sample::careless`] counts, to follow a percentage.
    pub careless: &'static str,
}

pub trait Game: Sync {
    fn about(&self) -> &'static About;

    /// How to play, for `help`.
    fn instructions(&self, rules: &Rules) -> String;

    fn deal(&self, rules: &Rules, dice: &mut Dice) -> Box<dyn Board>;

    /// The questions that hide a board for somebody else.
    fn hide(&self, rules: &Rules) -> Box<dyn Setup>;

    /// The questions that make a board for oneself, in a game that has them.
    fn compose(&self, _rules: &Rules) -> Option<Box<dyn Setup>> {
        None
    }

    /// Plays the moves of [`Board::save`] again on its layout.
    fn restore(&self, saved: &SavedBoard) -> Option<Box<dyn Board>>;

    /// The tiebreak of a board that was never played.
    fn forfeit(&self, rules: &Rules) -> i32;

    /// How many of all possible boards the best method ends with each [`Sample::value`].
    fn ideal(&self, _rules: &Rules) -> Option<Vec<usize>> {
        None
    }
}

/// A secret and those who seek it, numbered from 0. It is not serializable: only what its
/// `show` methods choose can reach a player.
pub trait Board: Send {
    /// A board that is as hard as this unplayed one, and useless to copy from.
    fn sibling(&self, dice: &mut Dice) -> Box<dyn Board>;

    /// Seats this many seekers in place of one. Call it before any move.
    fn share(&mut self, seekers: usize);

    /// Reads and makes a move for a seeker who can move. A refused move changes nothing.
    fn play(&mut self, seeker: usize, line: &str) -> Result<Turn, Refusal>;

    fn can_move(&self, seeker: usize) -> bool;

    fn score(&self, seeker: usize) -> Score;

    /// One line on how it went for a seeker, such as "found in 3 guesses".
    fn summary(&self, seeker: usize) -> String;

    /// A seeker's moves, in order, as they would be typed.
    fn moves(&self, seeker: usize) -> Vec<String>;

    fn sample(&self) -> Sample;

    fn save(&self) -> SavedBoard;

    fn prompt(&self, seeker: usize) -> Prompt;

    /// Shows all that a seeker may know while the board is in play.
    fn show(&self, seeker: usize, screen: &mut Screen);

    /// Shows a seeker the latest move, which `player` made.
    fn show_move(&self, player: &str, seeker: usize, screen: &mut Screen);

    /// Reveals the secret, so only for a board on which nobody can move.
    fn show_result(&self, seeker: usize, verdict: Verdict, screen: &mut Screen);

    /// Reveals the secret too, and explains each move.
    fn show_replay(&self, seeker: usize, screen: &mut Screen);
}

/// Questions that end in a board.
pub trait Setup: Send {
    /// Shows the heading that leads to the open question.
    fn show(&self, screen: &mut Screen);

    fn prompt(&self) -> Prompt;

    /// Takes one answer. The last one gives the board.
    fn answer(
        &mut self,
        line: &str,
        screen: &mut Screen,
    ) -> Result<Option<Box<dyn Board>>, Refusal>;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Turn {
    Used,
    /// The move was legal and cost nothing.
    Kept,
}

/// What one board gave one seeker.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    pub points: u32,
    /// Higher wins a tie, so a cost is negative.
    pub tiebreak: i32,
    pub moves: u32,
    /// What counts toward a mean of guesses: only a board played alone to its end has one.
    pub guesses: Option<u32>,
    /// Guesses that earlier hints had ruled out, in a game with hints.
    pub ignored_hints: Option<u32>,
}

/// What one board adds to a debrief, all its seekers together.
pub struct Sample {
    pub value: usize,
    /// The board was lost, and `value` is its penalty.
    pub missed: bool,
    pub moves: usize,
    pub careless: usize,
}

/// A board as the database keeps it: JSON whose shape belongs to the game, and must stay readable.
#[derive(Clone, Debug, PartialEq)]
pub struct SavedBoard {
    pub layout: String,
    pub moves: String,
}

impl SavedBoard {
    fn new(layout: &impl serde::Serialize, moves: &impl serde::Serialize) -> Self {
        let plain = "a board holds only plain data";
        Self {
            layout: serde_json::to_string(layout).expect(plain),
            moves: serde_json::to_string(moves).expect(plain),
        }
    }

    fn read<'a, L: serde::Deserialize<'a>, M: serde::Deserialize<'a>>(&'a self) -> Option<(L, M)> {
        serde_json::from_str(&self.layout).ok().zip(serde_json::from_str(&self.moves).ok())
    }
}
