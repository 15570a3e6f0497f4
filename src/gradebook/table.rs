//! Rows and cells that remember where they are in the file, so that one can be replaced in place.

use std::ops::Range;

use super::error::{Error, MAX_CELLS, MAX_COLUMNS, MAX_ROWS};
use crate::input;

pub struct Field {
    pub column: usize,
    pub text: String,
    /// Its place in the decoded text, or in the sheet's XML.
    pub span: Range<usize>,
}

#[derive(Default)]
pub struct Row {
    /// Counted from 1, as an editor or a spreadsheet shows it.
    pub line: usize,
    /// In order of column. A workbook leaves out empty ones.
    pub fields: Vec<Field>,
}

impl Row {
    pub fn field(&self, column: usize) -> Option<&Field> {
        self.fields.get(self.fields.binary_search_by_key(&column, |field| field.column).ok()?)
    }

    /// A cell's visible text, or nothing.
    pub fn text(&self, column: usize) -> String {
        self.field(column).map(|field| tidy(&field.text)).unwrap_or_default()
    }

    pub fn filled(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| !field.text.trim().is_empty())
    }

    /// Drops every cell but the one that an edit of `column` replaces, or goes next to.
    pub fn keep_only_near(&mut self, column: usize) {
        let nearest = self.fields.iter().rposition(|field| field.column <= column).unwrap_or(0);
        self.fields = self.fields.drain(..).skip(nearest).take(1).collect();
    }

    pub fn texts(&self) -> Vec<String> {
        self.filled().map(|field| tidy(&field.text)).collect()
    }
}

/// Visible text with single spaces.
pub fn tidy(text: &str) -> String {
    input::clean(text.to_owned()).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The rows that are not blank, within the limits.
#[derive(Default)]
pub struct Table {
    pub rows: Vec<Row>,
    pub size: Size,
}

/// How much of a file has been read, on this sheet and any before it.
#[derive(Clone, Copy, Default)]
pub struct Size {
    rows: usize,
    cells: usize,
}

impl Table {
    pub fn push(&mut self, mut row: Row) -> Result<(), Error> {
        if let Some(last) = row.filled().last().map(|field| field.column) {
            self.size.rows += 1;
            self.size.cells += row.fields.len();
            if last >= MAX_COLUMNS || self.size.cells > MAX_CELLS || self.size.rows > MAX_ROWS {
                return Err(Error::TooManyCells);
            }
            row.fields.shrink_to_fit();
            self.rows.push(row);
        }
        Ok(())
    }
}

/// New text for a span of the file.
pub type Edit = (Range<usize>, String);

/// The edits must be in order, and not overlap.
pub fn apply(text: &str, edits: &[Edit]) -> String {
    pieces(text, edits).concat()
}

/// The edited text in pieces, for writing it out with no second copy in memory.
pub fn pieces<'a>(text: &'a str, edits: &'a [Edit]) -> Vec<&'a str> {
    let mut pieces = Vec::new();
    let mut done = 0;
    for (span, new) in edits {
        pieces.extend([&text[done..span.start], new]);
        done = span.end;
    }
    pieces.push(&text[done..]);
    pieces
}

/// Whether a spreadsheet would take this as a number without changing it, as it would change 007.
pub fn is_number(text: &str) -> bool {
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, "0"));
    is_digits(whole) && is_digits(fraction) && (whole == "0" || !whole.starts_with('0'))
}

/// The number in a cell, which may have a decimal comma.
pub fn number(text: &str) -> Option<f64> {
    let text = text.trim().replace(',', ".");
    // Rust also reads words such as "NaN" and "inf".
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
