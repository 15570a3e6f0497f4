//! Grids of any size: reading a size, and the table of a player's guesses against size.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use serde::Serialize;

use super::halving;
use super::rules::{Settings, par};
use super::text::with_commas;
use crate::protocol::{ErrorCode, Message, Refusal};
use crate::text::Column::Right;
use crate::text::Text;

const SIDES: RangeInclusive<usize> = 2..=1_000_000;
/// The table keeps the sizes that were played most.
const MAX_ROWS: usize = 15;

pub fn name(rules: &Settings) -> String {
    format!("{}x{}", rules.rows, rules.columns)
}

/// Reads `ROWSxCOLUMNS`, whatever the numbers. One that overflows is read as the largest.
fn parse(word: &str) -> Option<(usize, usize)> {
    let side = |side: &str| {
        let digits = side.replace(',', "");
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| digits.parse().unwrap_or(usize::MAX))
    };
    let (rows, columns) = word.split_once(['x', 'X', '×'])?;
    side(rows).zip(side(columns))
}

fn with_size(rows: usize, columns: usize) -> Settings {
    let grid = Settings { rows, columns, guesses: 0 };
    Settings { guesses: par(&grid) + 1, ..grid }
}

pub fn resize(rules: &Settings, word: &str) -> Option<Result<Settings, Refusal>> {
    let (rows, columns) = parse(word)?;
    Some(if (rows, columns) == (rules.rows, rules.columns) {
        Ok(*rules)
    } else if SIDES.contains(&rows) && SIDES.contains(&columns) {
        Ok(with_size(rows, columns))
    } else {
        let fewest = SIDES.start();
        let most = with_commas(*SIDES.end() as u64);
        let message = format!("Rows and columns each go from {fewest} to {most}, as in 100x100.");
        Err(Refusal::new(ErrorCode::Usage, message))
    })
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename = "sizes")]
pub struct Sizes {
    game: &'static str,
    /// The smallest grid comes first.
    rows: Vec<Row>,
}

/// The last three fields are mean numbers of guesses.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Row {
    size: String,
    cells: u64,
    boards: u32,
    mean_guesses: f64,
    halving: f64,
    one_by_one: f64,
}

impl Sizes {
    pub fn of(by_size: &[(String, u32, f64)]) -> Self {
        let row = |&(ref size, boards, mean_guesses): &(String, u32, f64)| {
            // A configured grid can have a side of 1.
            let is_side = |side| (1..=*SIDES.end()).contains(&side);
            let (rows, columns) = parse(size).filter(|size| is_side(size.0) && is_side(size.1))?;
            let rules = with_size(rows, columns);
            let cells = rules.cells();
            let halving = halving::mean_guesses(&rules);
            let one_by_one = (cells + 1) as f64 / 2.0;
            Some(Row { size: name(&rules), cells, boards, mean_guesses, halving, one_by_one })
        };
        let mut rows: Vec<Row> = by_size.iter().filter_map(row).collect();
        rows.sort_by_key(|row| Reverse(row.boards));
        rows.truncate(MAX_ROWS);
        rows.sort_by_key(|row| row.cells);
        Self { game: super::ABOUT.id, rows }
    }
}

impl Message for Sizes {
    fn write(&self, text: &mut Text<'_>) {
        text.prose("Your average guesses, and those of guessing the middle or trying every cell:");
        let cells = |row: &Row| {
            let half = if row.cells.is_multiple_of(2) { 5 } else { 0 };
            vec![
                row.size.clone(),
                with_commas(row.cells),
                row.boards.to_string(),
                format!("{:.1}", row.mean_guesses),
                format!("{:.1}", row.halving),
                format!("{}.{half}", with_commas(row.one_by_one as u64)),
            ]
        };
        let columns = ["Size", "Cells", "Boards", "You", "Middle", "One by one"].map(Right);
        text.table(&columns, &self.rows.iter().map(cells).collect::<Vec<_>>(), None);
    }
}
