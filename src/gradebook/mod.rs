//! Reading class lists and writing marks. Bytes come in and values go out, and no input panics.
//!
//! A file is `delimited` text or an `xlsx` workbook. `source` turns either into rows, `layout`
//! finds out what the columns hold, and `student` reads each row. `list` and `fill` use that.
//! `identity` decides who a row is about, for both.

mod clues;
mod column;
mod delimited;
mod error;
mod fill;
mod identity;
mod layout;
mod list;
mod plan;
mod sort;
mod source;
mod student;
mod table;
#[cfg(test)]
mod tests;
mod vocabulary;
mod workbook;
mod xlsx;

pub use clues::plain_id;
pub use error::{Error, MAX_BYTES};
pub use fill::{FillOptions, Grade, Gradebook};
pub use identity::{Doubt, Identity, Person, Register};
pub use layout::Columns;
pub use list::{ClassList, read_list};
pub use plan::Plan;
pub use sort::sort_key;
pub use student::Student;
pub use workbook::{Cell, MAX_SHEET_ROWS, NewWorkbook, headers_as_written, workbook};
