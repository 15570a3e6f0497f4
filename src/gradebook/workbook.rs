//! Writing a table as a new workbook.

use std::io::{Read, Seek, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use rust_xlsxwriter::utility::cell_autofit_width;
use rust_xlsxwriter::{Format, Workbook, XlsxError};
use zip::ZipArchive;

use super::error::Error;
use super::xlsx;

/// Each cell has its type in the file, so no locale can misread it and no text becomes a formula.
#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Empty,
    Text(String),
    Integer(i64),
    Decimal(f64),
}

impl Cell {
    /// The cell as CSV holds it.
    pub fn csv_text(&self) -> String {
        match self {
            Self::Empty => String::new(),
            Self::Integer(number) => number.to_string(),
            Self::Decimal(number) => format!("{number:.2}"),
            // A spreadsheet runs a cell that starts with one of these, even in quotes.
            Self::Text(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => {
                format!("'{text}")
            }
            Self::Text(text) => text.clone(),
        }
    }
}

/// A spreadsheet keeps 15 digits of a number.
const MAX_EXACT: u64 = 999_999_999_999_999;
/// Excel's limit, which counts the header.
pub const MAX_SHEET_ROWS: usize = 1 << 20;
/// The columns are made wide enough for this many rows.
const FITTED_ROWS: u32 = 5000;
/// This much of a file is enough to tell whether it is as it was written.
const HEAD_BYTES: u64 = 1 << 20;
const MAX_COLUMN_PIXELS: u32 = 600;

/// A workbook of one sheet. Its rows wait in a temporary file, so they take no memory.
pub struct NewWorkbook {
    workbook: Workbook,
    next_row: u32,
    /// In pixels.
    widths: Vec<u32>,
    text_format: Format,
}

impl NewWorkbook {
    /// The temporary file is made in the folder `scratch`.
    pub fn new(headers: &[impl AsRef<str>], scratch: &Path) -> Result<Self, Error> {
        let headers: Vec<&str> = headers.iter().map(AsRef::as_ref).collect();
        let mut workbook = Workbook::new();
        attempt(|| {
            workbook.set_tempdir(scratch)?;
            let sheet = workbook.add_worksheet_with_constant_memory()?;
            sheet.write_row_with_format(0, 0, headers.clone(), &Format::new().set_bold())?;
            sheet.set_freeze_panes(1, 0)?;
            Ok(())
        })?;
        Ok(Self {
            workbook,
            next_row: 1,
            widths: headers.into_iter().map(cell_autofit_width).collect(),
            // It keeps an id's leading zeros even when the cell is edited.
            text_format: Format::new().set_num_format("@"),
        })
    }

    pub fn add_row(&mut self, cells: &[Cell]) -> Result<(), Error> {
        if self.next_row <= FITTED_ROWS {
            for (width, cell) in self.widths.iter_mut().zip(cells) {
                *width = cell_autofit_width(&cell.csv_text()).max(*width);
            }
        }
        attempt(|| self.write_cells(cells))?;
        self.next_row += 1;
        Ok(())
    }

    fn write_cells(&mut self, cells: &[Cell]) -> Result<(), XlsxError> {
        let sheet = self.workbook.worksheet_from_index(0)?;
        let row = self.next_row;
        let text = &self.text_format;
        for (column, cell) in (0..=u16::MAX).zip(cells) {
            match *cell {
                Cell::Text(ref value) => {
                    sheet.write_string_with_format(row, column, value, text)?
                }
                Cell::Integer(value) if value.unsigned_abs() > MAX_EXACT => {
                    sheet.write_string_with_format(row, column, value.to_string(), text)?
                }
                Cell::Integer(value) => sheet.write_number(row, column, value as f64)?,
                Cell::Decimal(value) if value.is_finite() => {
                    sheet.write_number(row, column, value)?
                }
                Cell::Decimal(_) | Cell::Empty => continue,
            };
        }
        Ok(())
    }

    pub fn write_to(mut self, out: impl Write + Send) -> Result<(), Error> {
        attempt(|| {
            let sheet = self.workbook.worksheet_from_index(0)?;
            for (column, &width) in (0..=u16::MAX).zip(&self.widths) {
                sheet.set_column_width_pixels(column, width.min(MAX_COLUMN_PIXELS))?;
            }
            self.workbook.save_to_writer(out)
        })
    }
}

/// The library panics if its temporary file cannot be written.
fn attempt(write: impl FnOnce() -> Result<(), XlsxError>) -> Result<(), Error> {
    match catch_unwind(AssertUnwindSafe(write)) {
        Ok(written) => written.map_err(|error| Error::Write(error.to_string())),
        Err(_) => Err(Error::Write("check that the disk is not full.".into())),
    }
}

/// A small table, as the bytes of a workbook.
pub fn workbook(
    headers: &[String],
    rows: impl Iterator<Item = Vec<Cell>>,
) -> Result<Vec<u8>, Error> {
    let mut workbook = NewWorkbook::new(headers, &std::env::temp_dir())?;
    for row in rows {
        workbook.add_row(&row)?;
    }
    let mut bytes = Vec::new();
    workbook.write_to(&mut bytes)?;
    Ok(bytes)
}

/// The headers of a file that is still as it was written here: CSV, or a workbook of one sheet with
/// its texts in its cells. It reads only the start, so the file can be of any size.
pub fn headers_as_written(mut file: impl Read + Seek) -> Option<Vec<String>> {
    if let Ok(mut workbook) = ZipArchive::new(&mut file) {
        if workbook.by_name("xl/worksheets/sheet2.xml").is_ok() {
            return None;
        }
        let sheet = workbook.by_name("xl/worksheets/sheet1.xml").ok()?;
        let mut head = Vec::new();
        sheet.take(HEAD_BYTES).read_to_end(&mut head).ok()?;
        return xlsx::first_row(&String::from_utf8_lossy(&head)).ok();
    }
    file.rewind().ok()?;
    let mut csv = csv::ReaderBuilder::new().flexible(true).from_reader(file.take(HEAD_BYTES));
    let headers: Vec<String> = csv.headers().ok()?.iter().map(str::to_owned).collect();
    let has_added_cells = csv.byte_records().flatten().any(|row| row.len() > headers.len());
    (!has_added_cells).then_some(headers)
}
