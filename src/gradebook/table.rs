//! Rows and cells that remember where they are in the file, so that one can be replaced in place.

use std::ops::Range;

use super::error::{Error, MAX_CELLS, MAX_COLUMNS, MAX_ROWS};
use crate::input;

/// One cell of a [`Row`].
pub struct Field<'a> {
    pub column: usize,
    pub text: &'a str,
    /// Its place in the decoded text, or in the sheet's XML.
    pub span: Range<usize>,
    pub kind: CellKind,
}

/// What a workbook's cell does with a number that is written into it.
#[derive(Clone, Copy, PartialEq)]
pub enum CellKind {
    Plain,
    /// The formula would be lost, and other cells may share it.
    Formula,
    /// It would show 7 as 700%.
    Percentage,
}

/// A file can have 420,000 cells. So a row keeps their texts in one string, and their places as
/// small numbers, which no file within the limits can overflow.
#[derive(Default)]
pub struct Row {
    /// Counted from 1, as an editor or a spreadsheet shows it.
    pub line: usize,
    texts: String,
    /// In order of column. A workbook leaves out empty ones.
    fields: Vec<PackedField>,
}

struct PackedField {
    column: u16,
    text: Range<u32>,
    span: Range<u32>,
    kind: CellKind,
}

impl Row {
    pub fn new(line: usize) -> Self {
        Self { line, ..Self::default() }
    }

    /// Adds a cell to the right of the others.
    pub fn push(&mut self, Field { column, text, span, kind }: Field<'_>) {
        let start = self.texts.len();
        self.texts += text;
        self.fields.push(PackedField {
            column: column as u16,
            text: start as u32..self.texts.len() as u32,
            span: span.start as u32..span.end as u32,
            kind,
        });
    }

    fn unpack(&self, PackedField { column, text, span, kind }: &PackedField) -> Field<'_> {
        Field {
            column: usize::from(*column),
            text: &self.texts[text.start as usize..text.end as usize],
            span: span.start as usize..span.end as usize,
            kind: *kind,
        }
    }

    pub fn cell_count(&self) -> usize {
        self.fields.len()
    }

    /// The number of columns, up to its last cell.
    pub fn width(&self) -> usize {
        self.fields.last().map_or(0, |last| usize::from(last.column) + 1)
    }

    pub fn field(&self, column: usize) -> Option<Field<'_>> {
        self.nearest(column).filter(|field| field.column == column)
    }

    /// The cell that an edit of `column` replaces, or goes next to.
    pub fn nearest(&self, column: usize) -> Option<Field<'_>> {
        let after = self.fields.partition_point(|field| usize::from(field.column) <= column);
        self.fields.get(after.saturating_sub(1)).map(|field| self.unpack(field))
    }

    /// The same row, with no cell but the [`Row::nearest`].
    pub fn only_nearest(&self, column: usize) -> Self {
        let mut row = Self::new(self.line);
        if let Some(field) = self.nearest(column) {
            row.push(field);
        }
        row
    }

    /// A cell's visible text, or nothing.
    pub fn text(&self, column: usize) -> String {
        self.field(column).map(|field| tidy(field.text)).unwrap_or_default()
    }

    pub fn filled(&self) -> impl Iterator<Item = Field<'_>> {
        let fields = self.fields.iter().map(|field| self.unpack(field));
        fields.filter(|field| !field.text.trim().is_empty())
    }

    pub fn texts(&self) -> Vec<String> {
        self.filled().map(|field| tidy(field.text)).collect()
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
    // These two also count the rows that have been taken out, as those of earlier sheets are.
    row_count: usize,
    cell_count: usize,
}

impl Table {
    pub fn push(&mut self, mut row: Row) -> Result<(), Error> {
        if let Some(last) = row.filled().last().map(|field| field.column) {
            self.row_count += 1;
            self.cell_count += row.fields.len();
            if last >= MAX_COLUMNS || self.cell_count > MAX_CELLS || self.row_count > MAX_ROWS {
                return Err(Error::TooManyCells);
            }
            row.texts.shrink_to_fit();
            row.fields.shrink_to_fit();
            self.rows.push(row);
        }
        Ok(())
    }
}

/// A new value for the cell of a row that is in this column.
pub type NewValue<'a> = (&'a Row, usize, &'a str);

/// An empty buffer for the filled copy of a file of this size. One that had to grow would leave
/// the process holding several times as much.
pub fn room_for_a_copy(size: usize) -> Vec<u8> {
    const NEW_CELL_BYTES: usize = 32;
    Vec::with_capacity(size + MAX_ROWS * NEW_CELL_BYTES)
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
