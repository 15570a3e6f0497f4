//! Binary search on a grid: what the hints leave possible, and the guess that halves it.

use std::cmp::Ordering;

use serde::Serialize;

use super::rules::{Bearing, Cell, Guess, Search};
use super::settings::Settings;

/// Rows or columns, both ends included.
#[derive(Clone, Copy, Debug, Serialize)]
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
pub struct Region {
    pub rows: Span,
    pub columns: Span,
}

impl Region {
    fn whole(rules: &Settings) -> Self {
        let all = |len: usize| Span { first: 0, last: len - 1 };
        Self { rows: all(rules.rows), columns: all(rules.columns) }
    }

    pub fn cells(self) -> usize {
        self.rows.len() * self.columns.len()
    }

    pub fn contains(self, cell: Cell) -> bool {
        self.rows.contains(cell.row) && self.columns.contains(cell.column)
    }

    pub fn middle(self) -> Cell {
        Cell { row: self.rows.middle(), column: self.columns.middle() }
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

/// Each guess, with what was possible when it was made.
pub fn steps(search: &Search) -> impl Iterator<Item = (Guess, Region)> {
    search.guesses.iter().scan(Region::whole(&search.rules), |region, &guess| {
        let before = *region;
        *region = before.narrowed(guess.cell, guess.cell.bearing_to(search.hurkle));
        Some((guess, before))
    })
}

/// The guesses that earlier hints had ruled out.
pub fn ruled_out(search: &Search) -> impl Iterator<Item = Guess> {
    steps(search).filter(|(guess, region)| !region.contains(guess.cell)).map(|(guess, _)| guess)
}

/// How many cells halving finds with each number of guesses, from 0.
pub fn histogram(rules: &Settings) -> Vec<usize> {
    let mut cells = vec![0; super::rules::par(rules) + 1];
    for row in 0..rules.rows {
        for column in 0..rules.columns {
            let hurkle = Cell { row, column };
            let (mut region, mut guesses) = (Region::whole(rules), 1);
            while region.middle() != hurkle {
                region = region.narrowed(region.middle(), region.middle().bearing_to(hurkle));
                guesses += 1;
            }
            cells[guesses] += 1;
        }
    }
    cells
}
