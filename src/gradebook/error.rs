//! Why a file was refused, and the limits that keep reading it quick and small.

use crate::input;

/// The largest class list or gradebook.
pub const MAX_BYTES: usize = 10 << 20;
/// A workbook is compressed, so a small file can hold a great deal.
pub const MAX_UNPACKED_BYTES: usize = 2 * MAX_BYTES;
/// These count all of a workbook's sheets together.
pub const MAX_ROWS: usize = 21_000;
pub const MAX_COLUMNS: usize = 2_000;
pub const MAX_CELLS: usize = 420_000;
/// What is kept of a file's students. Telling who is who takes several copies of it.
pub const MAX_DETAIL_BYTES: usize = 4 << 20;
/// Rows with one name and no id. Each could be any of the others.
pub const MAX_NAMESAKES: usize = 100;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("The file is too large: the limit is {} MB.", MAX_BYTES >> 20)]
    TooLarge,
    #[error("The file has too much text: as UTF-8, the limit is {} MB.", MAX_BYTES >> 20)]
    DecodesTooLarge,
    #[error("The workbook is too large: unpacked, the limit is {} MB.", MAX_UNPACKED_BYTES >> 20)]
    UnpacksTooLarge,
    #[error(
        "The table is too large: the limit is {MAX_ROWS} rows, {MAX_COLUMNS} columns and \
         {MAX_CELLS} cells."
    )]
    TooManyCells,
    #[error(
        "The students' names, ids, addresses and sections are too long: the limit is {} MB in all.",
        MAX_DETAIL_BYTES >> 20
    )]
    TooManyDetails,
    #[error("More than {MAX_NAMESAKES} rows have the name {0:?}, and no id. Check the columns.")]
    TooManyNamesakes(String),
    #[error("The file is empty.")]
    Empty,
    #[error("The file is {0}. Open it in a spreadsheet, and save it as .xlsx or as CSV in UTF-8.")]
    Format(&'static str),
    #[error("The file is not a readable .xlsx workbook ({0}). Save it again as .xlsx or CSV.")]
    Workbook(String),
    #[error("A quotation mark on line {0} is never closed. The end of the file may be missing.")]
    OpenQuote(usize),
    #[error(
        "No column is recognisable as the students' names. The headers are {}. Choose one with \
         --name COLUMN, twice for first and last names. If the file has no header row, give \
         the columns by number, as in --name 2 --name 3 --id 1.",
        quoted(.0)
    )]
    NoNames(Vec<String>),
    #[error("{flag} {wanted:?} is not one of the headers, which are {}.", quoted(headers))]
    NoSuchColumn { flag: &'static str, wanted: String, headers: Vec<String> },
    #[error(
        "Two columns are headed {header:?}. The headers are {}. Rename one, or choose another \
         with {flag} COLUMN.",
        quoted(headers)
    )]
    RepeatedHeader { flag: &'static str, header: String, headers: Vec<String> },
    #[error(
        "Lines {} and {} have the same id, {id:?}. The headers are {}. Correct the file, or choose \
         a column that differs for every student with --id COLUMN.",
        lines[0], lines[1], quoted(headers)
    )]
    RepeatedId { id: String, lines: [usize; 2], headers: Vec<String> },
    #[error("The header is on line {0}, too far down to be sure of. Delete the lines above it.")]
    LateHeader(usize),
    #[error(
        "Line {0} holds more than a name, so the file cannot be read with confidence. Delete that \
         line, or give names and ids columns of their own, headed \"Name\" and \"Student ID\"."
    )]
    NotAName(usize),
    #[error(
        "A spreadsheet has damaged the ids: line {line} has {id}, which has lost digits. Export \
         the list again, and do not save it from a spreadsheet, or format that column as text."
    )]
    DamagedId { id: String, line: usize },
    #[error("The file lists no students.{0}")]
    NoStudents(String),
    #[error(
        "No column is recognisable as the students' ids, e-mail or names. The headers are {}. \
         Head one of them \"Student ID\", \"Email\" or \"Name\".",
        quoted(.0)
    )]
    NoIdentity(Vec<String>),
    #[error("There is no column called {wanted:?}. {}", choices(titles))]
    UnknownTitle { wanted: String, titles: Vec<String> },
    #[error("{wanted:?} could mean any of {}. Give more of the title.", quoted(titles))]
    AmbiguousTitle { wanted: String, titles: Vec<String> },
    #[error("The column {0:?} describes the students, so it cannot be filled with marks.")]
    IdentityColumn(String),
    #[error("The column {0:?} is read only: your school's system works it out. Choose another.")]
    ReadOnlyColumn(String),
    #[error("Two columns are headed {0:?}. Rename one of them.")]
    RepeatedTitle(String),
    #[error(
        "{name} would get {mark} in a column that is out of {maximum}. Give --full-marks N, so \
         that N earns {maximum} and the other marks are scaled."
    )]
    OverMaximum { name: String, mark: f64, maximum: f64 },
    #[error(
        "The file does not say what the column is out of, so nothing can be scaled. Give that \
         with --out-of N."
    )]
    NoMaximum,
    #[error("The file says that the column is out of {stated}, not {given}. Leave out --out-of.")]
    TwoMaximums { stated: f64, given: f64 },
    #[error("Full marks and a column's maximum must be more than 0, and {0} is not.")]
    NotPositive(f64),
}

fn choices(titles: &[String]) -> String {
    match titles {
        [] => "The file has no column for marks, so add one with that title.".to_owned(),
        _ => format!("The titles are {}.", quoted(titles)),
    }
}

/// A file's words, short and safe enough for a terminal.
fn quoted(texts: &[String]) -> String {
    const MAX_SHOWN: usize = 60;
    let quote = |text: &String| format!("\"{}\"", input::clean(text.chars().take(80).collect()));
    let shown: Vec<String> = texts.iter().take(MAX_SHOWN).map(quote).collect();
    match texts.len() {
        0 => "missing".to_owned(),
        1..=MAX_SHOWN => shown.join(", "),
        all => format!("{} and {} more", shown.join(", "), all - MAX_SHOWN),
    }
}
