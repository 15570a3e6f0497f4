//! The catalogue of games. Each has a folder here, and nothing outside that folder knows its rules.
//!
//! In a game's folder, `rules` takes moves and holds no strings, `stored` is its form in the
//! database, `text` and `coach` hold its messages, and `mod` joins them to the traits in
//! `traits.rs`.

#[cfg(test)]
pub mod guess;
mod hurkle;
mod traits;
mod treasure;

use std::sync::Arc;

pub use self::traits::{
    About, Board, Game, Ideal, Rules, Sample, SavedBoard, Score, Section, Setting, Setup, Turn,
};

use self::traits::{Strategy, choose_by_skill, play_strategies, to_json};

/// Every game. A server offers those that have a section in its default settings.
pub static CATALOGUE: &[&dyn Game] = &[
    &hurkle::Hurkle,
    &treasure::TreasureHunt,
    #[cfg(test)]
    &guess::Guess,
];

/// The game with this id, in any letter case.
pub fn find(id: &str) -> Option<&'static dyn Game> {
    CATALOGUE.iter().copied().find(|game| game.about().id.eq_ignore_ascii_case(id))
}

/// Reads a game's stored rules. `None` means that the game is unknown or the text is damaged.
pub fn restore_rules(game: &str, saved: &str) -> Option<Arc<dyn Rules>> {
    find(game)?.restore_rules(saved)
}

/// Reads a stored board of the game that `rules` belong to.
pub fn restore_board(rules: &dyn Rules, saved: &SavedBoard) -> Option<Box<dyn Board>> {
    find(rules.about().id)?.restore_board(saved)
}
