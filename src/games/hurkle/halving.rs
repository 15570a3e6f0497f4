//! Binary search on a grid: what the hints leave possible, and the guess that halves it.

use std::cmp::Ordering;

use rand::RngExt;
use serde::Serialize;

use super::rules::{Bearing, Cell, Guess, Search, Settings, par};
use crate::games::Strategy;
use crate::rng::Rng;

/// Reference strategies, best first, for a student's program to be measured against.
pub const STRATEGIES: &[Strategy<Search>] = &[
    ("perfect halving", |search, seeker, _| possible(search, seeker).middle().typed()),
    ("any cell still possible", |search, seeker, rng| possible(search, seeker).random(rng).typed()),
    ("guessing at random", |search, _, rng| Cell::random(&search.rules, rng).typed()),
];

/// Rows or columns, both ends included.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Span {
    pub first: usize,
    pub last: usize,
}

impl Span {
    fn len(self) -> usize {
        self.last - self.first + 1
    }

    fn contains(self, at: usize) -> bool {
        (self.first..=self.last).contains(&at)
    }

    fn middle(self) -> usize {
        self.first.midpoint(self.last)
    }

    /// A span of even length has two middles, and either will do.
    fn is_halved_by(self, at: usize) -> bool {
        at == self.middle() || (self.len().is_multiple_of(2) && at == self.middle() + 1)
    }

    fn narrowed(self, guessed: usize, hint: Ordering) -> Self {
        match hint {
            Ordering::Less => Self { last: self.last.min(guessed - 1), ..self },
            Ordering::Equal => Self { first: guessed, last: guessed },
            Ordering::Greater => Self { first: self.first.max(guessed + 1), ..self },
        }
    }
}

/// The cells that are still possible. Truthful hints always leave a rectangle.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Region {
    pub rows: Span,
    pub columns: Span,
}

impl Region {
    fn whole(rules: &Settings) -> Self {
        let all = |len: usize| Span { first: 0, last: len - 1 };
        Self { rows: all(rules.rows), columns: all(rules.columns) }
    }

    pub fn cells(self) -> u64 {
        self.rows.len() as u64 * self.columns.len() as u64
    }

    pub fn contains(self, cell: Cell) -> bool {
        self.rows.contains(cell.row) && self.columns.contains(cell.column)
    }

    pub fn middle(self) -> Cell {
        Cell { row: self.rows.middle(), column: self.columns.middle() }
    }

    pub fn random(self, rng: &mut Rng) -> Cell {
        let mut within = |span: Span| rng.random_range(span.first..=span.last);
        Cell { row: within(self.rows), column: within(self.columns) }
    }

    pub fn is_halved_by(self, cell: Cell) -> bool {
        self.rows.is_halved_by(cell.row) && self.columns.is_halved_by(cell.column)
    }

    fn narrowed(self, guess: Cell, hint: Bearing) -> Self {
        Self {
            rows: self.rows.narrowed(guess.row, hint.row),
            columns: self.columns.narrowed(guess.column, hint.column),
        }
    }
}

/// Each guess, with what its seeker knew to be possible when they made it.
pub fn steps(search: &Search) -> impl Iterator<Item = (Guess, Region)> {
    let guesses = search.guesses.iter().enumerate();
    guesses.map(|(made, &guess)| (guess, possible_after(search, made, guess.seeker)))
}

/// What the hints that a seeker has been told leave possible.
pub fn possible(search: &Search, seeker: usize) -> Region {
    possible_after(search, search.guesses.len(), seeker)
}

fn possible_after(search: &Search, guesses: usize, seeker: usize) -> Region {
    let told = search.guesses[..guesses].iter().filter(|guess| search.tells(seeker, guess));
    told.fold(Region::whole(&search.rules), |region, guess| {
        region.narrowed(guess.cell, guess.cell.bearing_to(search.hurkle))
    })
}

/// The guesses that earlier hints had ruled out.
pub fn ruled_out(search: &Search) -> impl Iterator<Item = Guess> {
    steps(search).filter(|(guess, region)| !region.contains(guess.cell)).map(|(guess, _)| guess)
}

/// Whether a seeker did as well as halving: they found the Hurkle within par, and made no guess
/// that was ruled out, as a repeated one is.
pub fn is_careful(search: &Search, seeker: usize) -> bool {
    let mut own = steps(search).filter(|(guess, _)| guess.seeker == seeker);
    if search.finder() == Some(seeker) {
        search.guesses_made(seeker) <= par(&search.rules)
            && own.all(|(guess, region)| region.contains(guess.cell))
    } else {
        // The settings can allow fewer guesses than par, and then even halving runs out.
        search.guesses_left(seeker) == 0
            && own.all(|(guess, region)| region.is_halved_by(guess.cell))
    }
}

/// How many cells halving finds with each number of guesses, from 0.
pub fn histogram(rules: &Settings) -> Vec<u64> {
    // On one axis, k guesses reach 2^k - 1 places. A cell is found once both of its axes are.
    let found_within = |guesses: usize| {
        let reached = |len: usize| (len as u64).min((1 << guesses) - 1);
        reached(rules.rows) * reached(rules.columns)
    };
    (0..=par(rules)).map(|k| found_within(k) - found_within(k.saturating_sub(1))).collect()
}

/// Halving's mean number of guesses, over every cell.
pub fn mean_guesses(rules: &Settings) -> f64 {
    let total: u64 = histogram(rules).into_iter().zip(0..).map(|(cells, k)| cells * k).sum();
    total as f64 / rules.cells() as f64
}
