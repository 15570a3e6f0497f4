//! Writing a table as a new workbook.

use std::io::{self, Cursor, Read, Seek, Write};

use rust_xlsxwriter::utility::cell_autofit_width;
use rust_xlsxwriter::{Format, Workbook, XlsxError};
use zip::write::{SimpleFileOptions, StreamWriter};
use zip::{ZipArchive, ZipWriter};

use super::xlsx::{Value, WORKBOOK, headers_over_every_cell, write_cell};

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
const MAX_COLUMN_PIXELS: u32 = 600;
/// Rows are written out in batches of this much XML. The columns are made to fit the first.
const BATCH_BYTES: usize = 2 << 20;
const SHEET: &str = "xl/worksheets/sheet1.xml";
/// The numbers of the [`frame`]'s styles.
const BOLD: u32 = 1;
const TEXT: u32 = 2;

/// A workbook of one sheet, whose rows are compressed as they come.
///
/// The library makes all but the rows. It would hold those in memory or in a temporary file, which
/// for a full sheet is most of a gigabyte on the database's disk.
pub struct NewWorkbook<Out: Write> {
    zip: ZipWriter<StreamWriter<Out>>,
    batch: String,
    rows: usize,
    /// In pixels.
    widths: Vec<u32>,
    /// The sheet's XML after its rows. It is known once the first batch is written.
    ending: Option<String>,
}

impl<Out: Write> NewWorkbook<Out> {
    pub fn new(headers: &[impl AsRef<str>], out: Out) -> Self {
        let zip = ZipWriter::new_stream(out);
        let widths = vec![0; headers.len()];
        let mut workbook = Self { zip, batch: String::new(), rows: 0, widths, ending: None };
        let cells: Vec<Cell> = headers.iter().map(|it| Cell::Text(it.as_ref().into())).collect();
        workbook.add_to_batch(&cells, BOLD);
        workbook
    }

    pub fn add_row(&mut self, cells: &[Cell]) -> io::Result<()> {
        self.add_to_batch(cells, TEXT);
        if self.batch.len() >= BATCH_BYTES { self.write_batch() } else { Ok(()) }
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.write_batch()?;
        write!(self.zip, "</sheetData>{}", self.ending.unwrap_or_default())?;
        self.zip.finish()?.flush()
    }

    fn add_to_batch(&mut self, cells: &[Cell], text_style: u32) {
        if self.ending.is_none() {
            for (width, cell) in self.widths.iter_mut().zip(cells) {
                *width = cell_autofit_width(&cell.csv_text()).max(*width);
            }
        }
        self.rows += 1;
        self.batch += &format!("<row r=\"{}\">", self.rows);
        for (column, cell) in cells.iter().enumerate() {
            let (style, value) = match cell {
                Cell::Text(text) => (Some(text_style), Value::Text(text)),
                Cell::Integer(number) if number.unsigned_abs() > MAX_EXACT => {
                    (Some(text_style), Value::Text(&number.to_string()))
                }
                Cell::Integer(number) => (None, Value::Number(number)),
                Cell::Decimal(number) if number.is_finite() => (None, Value::Number(number)),
                Cell::Decimal(_) | Cell::Empty => continue,
            };
            write_cell(&mut self.batch, "", (self.rows, column), style, value);
        }
        self.batch += "</row>";
    }

    fn write_batch(&mut self) -> io::Result<()> {
        if self.ending.is_none() {
            self.ending = Some(self.write_frame()?);
        }
        self.zip.write_all(self.batch.as_bytes())?;
        self.batch.clear();
        Ok(())
    }

    /// Writes all that comes before the rows, and gives what comes after them.
    fn write_frame(&mut self) -> io::Result<String> {
        let mut frame = frame(&self.widths)?;
        for at in 0..frame.len() {
            let part = frame.by_index(at)?;
            if part.name_raw() != SHEET.as_bytes() {
                self.zip.raw_copy_file(part)?;
            }
        }
        let sheet = io::read_to_string(frame.by_name(SHEET)?)?;
        let unknown = || io::Error::other("the new workbook's sheet has an unknown form");
        let (beginning, rest) = sheet.split_once("<sheetData>").ok_or_else(unknown)?;
        let (_, ending) = rest.split_once("</sheetData>").ok_or_else(unknown)?;
        // A sheet need not state its size, which is not known yet.
        let beginning = beginning.replace(r#"<dimension ref="A1:B1"/>"#, "");
        self.zip.start_file(SHEET, SimpleFileOptions::default())?;
        write!(self.zip, "{beginning}<sheetData>")?;
        Ok(ending.to_owned())
    }
}

/// A workbook with columns of these widths, and a blank cell in each style.
fn frame(widths: &[u32]) -> io::Result<ZipArchive<Cursor<Vec<u8>>>> {
    let make = || -> Result<Vec<u8>, XlsxError> {
        let mut workbook = Workbook::new();
        let sheet = workbook.add_worksheet();
        sheet.write_blank(0, 0, &Format::new().set_bold())?;
        // This format keeps an id's leading zeros even when the cell is edited.
        sheet.write_blank(0, 1, &Format::new().set_num_format("@"))?;
        sheet.set_freeze_panes(1, 0)?;
        for (column, &width) in (0..=u16::MAX).zip(widths) {
            sheet.set_column_width_pixels(column, width.min(MAX_COLUMN_PIXELS))?;
        }
        workbook.save_to_buffer()
    };
    Ok(ZipArchive::new(Cursor::new(make().map_err(io::Error::other)?))?)
}

/// A small table, as the bytes of a workbook.
pub fn workbook(headers: &[String], rows: impl Iterator<Item = Vec<Cell>>) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut workbook = NewWorkbook::new(headers, &mut bytes);
    for row in rows {
        workbook.add_row(&row)?;
    }
    workbook.finish()?;
    Ok(bytes)
}

/// The headers of a table that nobody has added to since it was written here.
pub fn headers_as_written(mut file: impl Read + Seek) -> Option<Vec<String>> {
    if let Ok(mut found) = ZipArchive::new(&mut file) {
        // The index lists the sheets, and each program that saves a workbook writes its own.
        let mut new = frame(&[]).ok()?;
        if found.by_name(WORKBOOK).ok()?.crc32() != new.by_name(WORKBOOK).ok()?.crc32() {
            return None;
        }
        return headers_over_every_cell(found.by_name(SHEET).ok()?);
    }
    file.rewind().ok()?;
    let mut csv = csv::Reader::from_reader(file);
    let headers = csv.headers().ok()?.iter().map(str::to_owned).collect();
    // A row with more cells than the header is an error.
    csv.byte_records().all(|row| row.is_ok()).then_some(headers)
}
