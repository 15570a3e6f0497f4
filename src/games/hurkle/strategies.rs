//! Reference strategies, for a student's program to be measured against.

use super::halving;
use super::rules::{Cell, Search};
use crate::games::Strategy;

pub const ALL: &[Strategy<Search>] = &[
    (halving::NAME, |search, _| typed(halving::possible(search).middle())),
    ("any cell still possible", |search, rng| typed(halving::possible(search).random(rng))),
    ("guessing at random", |search, rng| typed(Cell::random(&search.rules, rng))),
];

fn typed(cell: Cell) -> String {
    format!("{} {}", cell.row, cell.column)
}
