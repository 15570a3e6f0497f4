//! Hurkle's settings and rules.

use std::cmp::Ordering;

use rand::RngExt;
use serde::{Deserialize, Serialize};

use crate::games::Setting;
use crate::rng::Rng;

pub const RANGES: &[Setting] = &[
    Setting::new("rows", 1..=100),
    Setting::new("columns", 1..=22).because("the board must fit 80 columns"),
    Setting::new("guesses", 1..=99),
];

/// The `[hurkle]` section of the configuration.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Settings {
    pub rows: usize,
    pub columns: usize,
    pub guesses: usize,
}

impl Settings {
    pub fn cells(&self) -> u64 {
        self.rows as u64 * self.columns as u64
    }
}

/// Row 0 is the north edge, and column 0 the west edge.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Cell {
    pub row: usize,
    pub column: usize,
}

/// Where the Hurkle's row and column are, compared with a guess's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bearing {
    pub row: Ordering,
    pub column: Ordering,
}

impl Cell {
    pub fn random(rules: &Settings, rng: &mut Rng) -> Self {
        Self { row: rng.random_range(..rules.rows), column: rng.random_range(..rules.columns) }
    }

    pub fn is_on(self, rules: &Settings) -> bool {
        self.row < rules.rows && self.column < rules.columns
    }

    pub fn bearing_to(self, target: Self) -> Bearing {
        Bearing { row: target.row.cmp(&self.row), column: target.column.cmp(&self.column) }
    }
}

/// The fewest guesses that always suffice.
pub fn par(rules: &Settings) -> usize {
    rules.rows.max(rules.columns).ilog2() as usize + 1
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Guess {
    pub seeker: usize,
    pub cell: Cell,
}

#[derive(Clone, Debug)]
pub struct Search {
    pub rules: Settings,
    pub hurkle: Cell,
    pub seekers: usize,
    /// Each seeker is told only their own hints. It is false on a stored board that was shared
    /// when everyone was told.
    pub has_private_hints: bool,
    /// Every seeker's, in order.
    pub guesses: Vec<Guess>,
}

#[derive(Debug, PartialEq)]
pub struct OffTheGrid;

impl Search {
    pub fn new(rules: Settings, hurkle: Cell) -> Self {
        Self { rules, hurkle, seekers: 1, has_private_hints: false, guesses: Vec::new() }
    }

    pub fn guess(&mut self, seeker: usize, cell: Cell) -> Result<(), OffTheGrid> {
        if !cell.is_on(&self.rules) {
            return Err(OffTheGrid);
        }
        self.guesses.push(Guess { seeker, cell });
        Ok(())
    }

    /// Whether a seeker is told the hint to a guess while the board is in play.
    pub fn tells(&self, seeker: usize, guess: &Guess) -> bool {
        guess.seeker == seeker || !self.has_private_hints
    }

    pub fn finder(&self) -> Option<usize> {
        self.guesses.last().filter(|guess| guess.cell == self.hurkle).map(|guess| guess.seeker)
    }

    pub fn guesses_made(&self, seeker: usize) -> usize {
        self.guesses.iter().filter(|guess| guess.seeker == seeker).count()
    }

    pub fn guesses_left(&self, seeker: usize) -> usize {
        self.rules.guesses.saturating_sub(self.guesses_made(seeker))
    }

    pub fn can_guess(&self, seeker: usize) -> bool {
        self.finder().is_none() && self.guesses_left(seeker) > 0
    }

    pub fn points(&self, seeker: usize) -> u32 {
        if self.finder() != Some(seeker) {
            0
        } else if self.seekers > 1 || self.guesses.len() <= par(&self.rules) {
            2
        } else {
            1
        }
    }

    /// Guesses made, with a Hurkle that this seeker did not find counting as the limit plus one.
    pub fn cost(&self, seeker: usize) -> usize {
        if self.finder() == Some(seeker) {
            self.guesses_made(seeker)
        } else {
            self.rules.guesses + 1
        }
    }
}
