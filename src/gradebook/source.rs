//! Opening a file of either format, and choosing the separator that gives the class.

use std::collections::BTreeMap;

use super::delimited::{SEPARATORS, Text};
use super::error::{Error, MAX_BYTES};
use super::layout::{Columns, HEAD_ROWS, find_header};
use super::table::{NewValue, Row};
use super::xlsx::Workbook;

pub enum Source<'a> {
    Text(Text<'a>, char),
    Workbook(Workbook<'a>),
}

/// A workbook's sheet, or the whole of a text file. It has at least one row.
pub struct Sheet {
    /// Its place among the visible sheets.
    pub number: usize,
    pub name: String,
    pub rows: Vec<Row>,
}

impl<'a> Source<'a> {
    /// Goes by the content, because a file's name often lies. There is always at least one sheet.
    pub fn open(bytes: &'a [u8], chosen: &Columns) -> Result<(Self, Vec<Sheet>), Error> {
        if bytes.len() > MAX_BYTES {
            return Err(Error::TooLarge);
        }
        if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            return Err(Error::Format("an old .xls workbook, or has a password"));
        }
        let (source, named_rows) = if bytes.starts_with(b"PK\x03\x04") {
            let (workbook, named_rows) = Workbook::read(bytes)?;
            (Self::Workbook(workbook), named_rows)
        } else {
            let text = Text::decode(bytes)?;
            let separator = choose_separator(&text, chosen);
            let rows = text.table(separator, usize::MAX)?.rows;
            (Self::Text(text, separator), vec![(String::new(), rows)])
        };
        let numbered = named_rows.into_iter().enumerate();
        let sheets = numbered.map(|(number, (name, rows))| Sheet { number, name, rows });
        let sheets: Vec<Sheet> = sheets.filter(|sheet| !sheet.rows.is_empty()).collect();
        if sheets.is_empty() { Err(Error::Empty) } else { Ok((source, sheets)) }
    }

    pub fn separator(&self) -> Option<char> {
        match self {
            Self::Text(_, separator) => Some(*separator),
            Self::Workbook(..) => None,
        }
    }

    /// The encoding or the sheet that was chosen, so that the teacher can see a wrong choice.
    pub fn describe(&self, sheet: &Sheet) -> String {
        match self {
            Self::Text(text, _) => format!("{} text", text.encoding.name()),
            Self::Workbook(workbook) => match workbook.sheet_count() {
                1 => format!("sheet \"{}\"", sheet.name),
                all => format!("sheet \"{}\", one of {all}", sheet.name),
            },
        }
    }

    /// The same file with new values, which are given under the number of their sheet, in the
    /// order of their rows.
    pub fn write(self, values: &BTreeMap<usize, Vec<NewValue<'_>>>) -> Result<Vec<u8>, Error> {
        match self {
            Self::Text(text, separator) => {
                text.write(separator, values.get(&0).map_or(&[], Vec::as_slice))
            }
            Self::Workbook(workbook) => workbook.write(values),
        }
    }
}

/// The separator that gives the likeliest header, or failing that splits the most rows.
fn choose_separator(text: &Text<'_>, chosen: &Columns) -> char {
    let mut best = None;
    let mut gave_an_error = None;
    for separator in SEPARATORS {
        let Ok(head) = text.table(separator, HEAD_ROWS) else {
            gave_an_error = gave_an_error.or(Some(separator));
            continue;
        };
        let header_score = find_header(&head.rows, chosen).map(|(_, score)| score);
        let split_rows = head.rows.iter().filter(|row| row.width() > 1).count();
        let rank = (header_score, split_rows);
        if best.is_none_or(|(_, best_rank)| rank > best_rank) {
            best = Some((separator, rank));
        }
    }
    match best {
        // If no separator splits anything, the real one is the one that gave an error.
        Some((separator, (None, 0))) => gave_an_error.unwrap_or(separator),
        Some((separator, _)) => separator,
        None => SEPARATORS[0],
    }
}

/// The row that would be the header of a table that has none that is recognised.
pub fn first_full_row(rows: &[Row]) -> usize {
    let head = &rows[..rows.len().min(HEAD_ROWS)];
    let widest = head.iter().map(|row| row.filled().count()).max().unwrap_or(0);
    head.iter().position(|row| row.filled().count() * 2 > widest).unwrap_or(0)
}

/// The cells of [`first_full_row`].
pub fn likely_headers(rows: &[Row]) -> Vec<String> {
    rows.get(first_full_row(rows)).map(Row::texts).unwrap_or_default()
}
