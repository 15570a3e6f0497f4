//! Opening a file of either format, and choosing the separator that gives the class.

use super::delimited::{SEPARATORS, Text};
use super::error::{Error, MAX_BYTES};
use super::layout::{Columns, HEAD_ROWS, find_header};
use super::table::{Edit, Row, Size, tidy};
use super::xlsx::{SheetXml, Workbook};

pub enum Source<'a> {
    Text(Text<'a>, char),
    Workbook(Box<Workbook<'a>>, Vec<SheetXml>),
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
        let (source, mut sheets) = if bytes.starts_with(b"PK\x03\x04") {
            Self::open_workbook(bytes)?
        } else {
            Self::open_text(bytes, chosen)?
        };
        sheets.retain(|sheet| !sheet.rows.is_empty());
        if sheets.is_empty() { Err(Error::Empty) } else { Ok((source, sheets)) }
    }

    fn open_workbook(bytes: &'a [u8]) -> Result<(Self, Vec<Sheet>), Error> {
        let mut workbook = Workbook::open(bytes)?;
        let mut parts = Vec::new();
        let mut sheets = Vec::new();
        let mut size = Size::default();
        for number in 0..workbook.sheet_count() {
            let (part, table) = workbook.sheet(number, size)?;
            size = table.size;
            sheets.push(Sheet { number, name: tidy(&part.name), rows: table.rows });
            parts.push(part);
        }
        Ok((Self::Workbook(Box::new(workbook), parts), sheets))
    }

    fn open_text(bytes: &'a [u8], chosen: &Columns) -> Result<(Self, Vec<Sheet>), Error> {
        let text = Text::decode(bytes)?;
        let separator = choose_separator(&text, chosen);
        let rows = text.table(separator, usize::MAX)?.rows;
        Ok((Self::Text(text, separator), vec![Sheet { number: 0, name: String::new(), rows }]))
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
            Self::Workbook(_, parts) => match parts.len() {
                1 => format!("sheet \"{}\"", sheet.name),
                all => format!("sheet \"{}\", one of {all}", sheet.name),
            },
        }
    }

    /// Gives nothing for a cell that holds a formula.
    pub fn edit(&self, sheet: usize, row: &Row, column: usize, value: &str) -> Option<Edit> {
        match self {
            Self::Text(text, separator) => Some(text.edit(*separator, row, column, value)),
            Self::Workbook(_, parts) => parts[sheet].edit(row, column, value),
        }
    }

    /// Each edit comes with the number of its sheet.
    pub fn write(&mut self, edits: &[(usize, Edit)]) -> Result<Vec<u8>, Error> {
        let of_sheet = |number: usize| -> Vec<Edit> {
            let own = edits.iter().filter(|(sheet, _)| *sheet == number);
            own.map(|(_, edit)| edit.clone()).collect()
        };
        match self {
            Self::Text(text, _) => text.write(&of_sheet(0)),
            Self::Workbook(workbook, parts) => {
                let edited = parts.iter().enumerate().map(|(at, part)| (part, of_sheet(at)));
                workbook.write(edited.filter(|(_, edits)| !edits.is_empty()))
            }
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
        let split_rows = head.rows.iter().filter(|row| row.fields.len() > 1).count();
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
