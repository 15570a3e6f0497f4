//! What a fill would do to a gradebook. The report, a dry run and the page all show this.

use std::fmt;

use crate::text::count;

#[derive(Debug, Default)]
pub struct Plan {
    /// The whole title of the column.
    pub column: String,
    pub maximum: Option<f64>,
    pub full_marks: Option<f64>,
    pub changes: Vec<Change>,
    /// How many cells hold the right mark already.
    pub unchanged: usize,
    /// The students' rows that get no mark.
    pub left: Vec<Left>,
}

#[derive(Debug, PartialEq)]
pub struct Change {
    pub place: Place,
    pub name: String,
    /// `None` if the cell is empty.
    pub old: Option<String>,
    pub new: String,
    /// Its place among the cells of the column.
    pub(super) cell: usize,
}

#[derive(Debug, PartialEq)]
pub struct Left {
    pub place: Place,
    /// Empty if the row could not be read.
    pub name: String,
    pub reason: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    /// It is named only if several sheets have students.
    pub sheet: Option<String>,
    pub line: usize,
}

impl Plan {
    pub(super) fn new(column: String, maximum: Option<f64>, full_marks: Option<f64>) -> Self {
        Self { column, maximum, full_marks, ..Self::default() }
    }

    /// The sentence that opens every report and preview: what was counted, and out of what.
    pub fn summary(&self, counted: &str) -> String {
        match (self.full_marks, self.maximum) {
            (Some(full_marks), Some(maximum)) => {
                format!("Counted {counted}, out of {full_marks}, and scaled that to {maximum}.")
            }
            (None, Some(maximum)) => {
                format!("Counted {counted}, with no scaling, for a column out of {maximum}.")
            }
            (_, None) => format!("Counted {counted}, with no scaling and no maximum."),
        }
    }

    /// The lines of a report. A dry run lists every new mark, and a real one only those that
    /// replace another.
    pub fn report(&self, counted: &str, is_dry_run: bool) -> Vec<String> {
        let verb = if is_dry_run { "Would write" } else { "Wrote" };
        let marks = count(self.changes.len(), "mark");
        let mut lines = vec![
            self.summary(counted),
            format!("{verb} {marks} into the column \"{}\".", self.column),
        ];
        let mut section = |heading: &str, rows: Vec<String>| {
            if !rows.is_empty() {
                lines.push(format!("{heading}: {}", count(rows.len(), "cell")));
                lines.extend(rows.iter().map(|row| format!("  {row}")));
            }
        };
        let (new, replaced): (Vec<&Change>, Vec<&Change>) =
            self.changes.iter().partition(|change| change.old.is_none());
        if is_dry_run {
            section("Empty until now", new.iter().map(ToString::to_string).collect());
        }
        section("Replaced", replaced.iter().map(ToString::to_string).collect());
        section("Left as they are", self.left.iter().map(ToString::to_string).collect());
        if self.unchanged > 0 {
            lines.push(format!("Right already: {}", count(self.unchanged, "cell")));
        }
        let mut sheets: Vec<&str> =
            self.changes.iter().filter_map(|change| change.place.sheet.as_deref()).collect();
        sheets.dedup();
        if !sheets.is_empty() {
            lines.push(format!("Sheets with new marks: {}", sheets.join(", ")));
        }
        lines
    }
}

impl Left {
    /// The name, if there is one, and the reason.
    pub fn why(&self) -> String {
        let Self { name, reason, .. } = self;
        if name.is_empty() { reason.clone() } else { format!("{name}: {reason}") }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.sheet {
            Some(sheet) => write!(out, "Sheet \"{sheet}\", line {}", self.line),
            None => write!(out, "Line {}", self.line),
        }
    }
}

impl fmt::Display for Change {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { place, name, old, new, .. } = self;
        match old {
            Some(old) => write!(out, "{place}, {name}: {old} becomes {new}"),
            None => write!(out, "{place}, {name}: {new}"),
        }
    }
}

impl fmt::Display for Left {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}, {}", self.place, self.why())
    }
}
