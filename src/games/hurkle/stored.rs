//! Hurkle in the database. Every release must read these shapes, so they share no type with the
//! settings or the rules, and a new field needs a default.

use serde::{Deserialize, Serialize};

use super::rules::{Cell, Search, Settings};
use crate::games::{SavedBoard, to_json};

#[derive(Serialize, Deserialize)]
struct Layout {
    rows: usize,
    columns: usize,
    guesses: usize,
    hurkle: Place,
    seekers: usize,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    has_private_hints: bool,
}

#[derive(Serialize, Deserialize)]
struct Place {
    row: usize,
    column: usize,
}

/// The seeker, the row and the column.
type Move = [usize; 3];

#[derive(Serialize, Deserialize)]
struct StoredRules {
    rows: usize,
    columns: usize,
    guesses: usize,
}

pub fn save_rules(&Settings { rows, columns, guesses }: &Settings) -> String {
    to_json(&StoredRules { rows, columns, guesses })
}

pub fn restore_rules(saved: &str) -> Option<Settings> {
    let StoredRules { rows, columns, guesses } = serde_json::from_str(saved).ok()?;
    Some(Settings { rows, columns, guesses })
}

pub fn save_board(search: &Search) -> SavedBoard {
    let Settings { rows, columns, guesses } = search.rules;
    let hurkle = Place { row: search.hurkle.row, column: search.hurkle.column };
    let moves =
        search.guesses.iter().map(|guess| [guess.seeker, guess.cell.row, guess.cell.column]);
    let Search { seekers, has_private_hints, .. } = *search;
    let layout = Layout { rows, columns, guesses, hurkle, seekers, has_private_hints };
    SavedBoard::new(&layout, &moves.collect::<Vec<Move>>())
}

pub fn restore_board(saved: &SavedBoard) -> Option<Search> {
    let (layout, moves) = saved.read::<Layout, Vec<Move>>()?;
    let Layout { rows, columns, guesses, hurkle, seekers, has_private_hints } = layout;
    let hurkle = Cell { row: hurkle.row, column: hurkle.column };
    let rules = Settings { rows, columns, guesses };
    let mut search = Search { seekers, has_private_hints, ..Search::new(rules, hurkle) };
    for [seeker, row, column] in moves {
        search.guess(seeker, Cell { row, column }).ok()?;
    }
    Some(search)
}
