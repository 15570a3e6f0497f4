//! A gradebook's columns of marks: what they are called, what they are out of, and which of them
//! the school's system will not take back.

use super::error::Error;
use super::layout::Layout;
use super::table::{Row, is_digits, number, tidy};
use super::vocabulary::{self, is_among};

/// What Moodle puts in brackets after a title, in the commoner languages.
const MOODLE_SUFFIXES: &str =
    "Real|Percentage|Letter|Feedback|Punkte|Prozent|Brut|Pourcentage|Porcentaje|Reale|Echt";
/// The ends of the titles that Canvas gives to its own sums.
const CANVAS_SUMS: [&str; 6] = [
    "current score",
    "final score",
    "current points",
    "final points",
    "current grade",
    "final grade",
];
/// Columns that other systems work out or keep for themselves.
const READ_ONLY: &str = "Course total|Category total|Last downloaded from this course|\
    Weighted Total|Running Total|Calculated Final Grade Numerator|\
    Calculated Final Grade Denominator|Calculated Final Grade Scheme Symbol|\
    Grade can be changed|Total Lateness (H:M:S)";
/// The titles of a column of maximums: Gradescope's, and Moodle's in the commoner languages.
const MAXIMUM_TITLES: &str = "Max Points|Maximum Grade|Bestwertung|Note maximale|\
    Calificación máxima|Nota máxima|Voto massimo|Maximumcijfer|Maximum cijfer";
/// What comes just before the maximum in a title.
const BEFORE_MAXIMUM: [&str; 7] =
    ["total pts:", "maxpoints:", "out of ", "(max ", "(max. ", "(/", " /"];
/// What comes just after it.
const AFTER_MAXIMUM: [&str; 4] = ["pts)", "points)", "marks)", "pt)"];

#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    /// The whole title, as the file has it.
    pub title: String,
    /// The most that a mark may be, if the file says so.
    pub maximum: Option<f64>,
    /// It has no known maximum, but the next column looks like a Moodle worksheet's maximums.
    pub may_have_unread_maximum: bool,
    pub(super) at: usize,
    pub(super) holds: Holds,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Holds {
    Marks,
    Identity,
    ReadOnly,
}

/// How well a title fits what the teacher typed. The best is last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    StartOfOther,
    StartOfMarks,
    WithoutPrefix,
    WithoutSuffix,
    AnyCase,
    Exact,
}

impl Column {
    /// Every column of a table. `notes` are the rows that are about the marks, and `students` the
    /// others.
    pub(super) fn all(
        header: &Row,
        layout: &Layout,
        notes: &[&Row],
        students: &[&Row],
    ) -> Vec<Self> {
        let maximum_row = maximum_row(notes, layout);
        let mut columns = Vec::new();
        for field in header.filled() {
            let at = field.column;
            let title = tidy(field.text);
            let below = maximum_row.map(|row| row.text(at)).unwrap_or_default();
            // Canvas writes "(read only)" there, in the teacher's language.
            let is_marked_read_only = below.starts_with('(') && below.ends_with(')');
            let holds = if layout.is_identity(at) {
                Holds::Identity
            } else if is_marked_read_only || is_read_only(&title, layout) {
                Holds::ReadOnly
            } else {
                Holds::Marks
            };
            // Canvas gives 0 points possible to work that has no maximum.
            let maximum =
                read_maximum(&below).or_else(|| maximum_in(&title)).filter(|&it| it > 0.0);
            columns.push(Self { title, maximum, may_have_unread_maximum: false, at, holds });
        }
        take_maximums_from_columns(&mut columns, students);
        for column in columns.iter_mut().filter(|column| column.maximum.is_none()) {
            column.may_have_unread_maximum = looks_like_maximums(column.at + 1, students);
        }
        columns
    }

    /// Moodle writes a dash where there is no mark yet.
    pub(super) fn is_empty(&self, cell: &str) -> bool {
        cell.is_empty() || (cell == "-" && without_moodle_suffix(&self.title).is_some())
    }

    fn fit(&self, wanted: &str) -> Option<Fit> {
        let title = self.title.to_lowercase();
        let short = without_suffix(&self.title).to_lowercase();
        let lower = wanted.to_lowercase();
        if self.title == wanted {
            Some(Fit::Exact)
        } else if title == lower {
            Some(Fit::AnyCase)
        } else if short == lower {
            Some(Fit::WithoutSuffix)
        } else if without_prefix(&title) == lower || without_prefix(&short) == lower {
            Some(Fit::WithoutPrefix)
        } else if !is_start(&lower, &title) && !is_start(&lower, without_prefix(&title)) {
            None
        } else if self.holds == Holds::Marks {
            Some(Fit::StartOfMarks)
        } else {
            Some(Fit::StartOfOther)
        }
    }
}

/// The one column that a title means. Each item holds the columns of one sheet, and the sheets of
/// a workbook may repeat a title.
pub fn choose<'a>(sheets: &[&'a [Column]], wanted: &str) -> Result<&'a Column, Error> {
    let wanted = tidy(wanted);
    let all = || sheets.iter().copied().flatten();
    let Some(best) = all().filter_map(|column| column.fit(&wanted)).max() else {
        let open = all().filter(|column| column.holds == Holds::Marks);
        return Err(Error::UnknownTitle { wanted, titles: distinct_titles(open) });
    };
    let fitting: Vec<&Column> = all().filter(|it| it.fit(&wanted) == Some(best)).collect();
    let column = fitting[0];
    let titles = distinct_titles(fitting.into_iter());
    let has_it_twice =
        |sheet: &&[Column]| sheet.iter().filter(|it| it.title == column.title).count() > 1;
    match column.holds {
        Holds::Identity => Err(Error::IdentityColumn(column.title.clone())),
        Holds::ReadOnly => Err(Error::ReadOnlyColumn(column.title.clone())),
        Holds::Marks if titles.len() > 1 => Err(Error::AmbiguousTitle { wanted, titles }),
        Holds::Marks if sheets.iter().any(has_it_twice) => {
            Err(Error::RepeatedTitle(column.title.clone()))
        }
        Holds::Marks => Ok(column),
    }
}

fn distinct_titles<'a>(columns: impl Iterator<Item = &'a Column>) -> Vec<String> {
    let mut seen = std::collections::HashSet::new();
    columns.map(|column| column.title.clone()).filter(|title| seen.insert(title.clone())).collect()
}

/// "Homework 1" is not the start of "Homework 10", nor of "Homework 1.5". Nor is "Homework I" the
/// start of "Homework II". Both texts are in lower case.
fn is_start(wanted: &str, title: &str) -> bool {
    let Some(rest) = title.strip_prefix(wanted) else { return false };
    let is_roman = |c: char| "ivxl".contains(c);
    let last_word = wanted.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    if !last_word.is_empty() && last_word.chars().all(is_roman) && rest.starts_with(is_roman) {
        return false;
    }
    let rest = rest.strip_prefix(['.', ',']).unwrap_or(rest);
    let ends_inside_number = wanted.trim_end_matches(['.', ',']).ends_with(char::is_numeric)
        && rest.starts_with(char::is_numeric);
    !wanted.is_empty() && !ends_inside_number
}

/// Moodle starts a title with the kind of activity, as in "Assignment: Hurkle (Real)".
fn without_prefix(title: &str) -> &str {
    match title.split_once(": ") {
        Some((prefix, rest)) if !prefix.contains(['[', '<', '(']) => rest,
        _ => title,
    }
}

/// A title as the teacher wrote it, without what the school's system adds at its end.
fn without_suffix(title: &str) -> &str {
    // Blackboard's, and then Brightspace's.
    for start in [" [Total Pts", " |", " Points Grade", " <Numeric"] {
        if let Some((own, _)) = title.split_once(start) {
            return own;
        }
    }
    // Canvas adds the assignment's id.
    match last_brackets(title) {
        Some((own, id)) if is_digits(id) => own,
        _ => without_moodle_suffix(title).unwrap_or(title),
    }
}

fn without_moodle_suffix(title: &str) -> Option<&str> {
    let (own, suffix) = last_brackets(title)?;
    is_among(MOODLE_SUFFIXES, suffix).then_some(own)
}

/// Splits "Hurkle (4321)" into "Hurkle" and "4321".
fn last_brackets(title: &str) -> Option<(&str, &str)> {
    title.strip_suffix(')')?.rsplit_once(" (")
}

fn is_read_only(title: &str, layout: &Layout) -> bool {
    let lower = title.to_lowercase();
    let is_canvas_sum = layout.is_canvas && CANVAS_SUMS.iter().any(|sum| lower.ends_with(sum));
    let is_moodle_sum = without_moodle_suffix(title)
        .is_some_and(|own| own.ends_with(" total") && !own.contains(": "));
    is_canvas_sum
        || is_moodle_sum
        || is_among(READ_ONLY, without_suffix(title))
        // Blackboard's totals, Brightspace's, and what Gradescope puts beside each score.
        || lower.contains("[total pts: up to")
        || lower.contains(" subtotal ")
        || lower.ends_with(" - submission time")
        || lower.ends_with(" - lateness (h:m:s)")
        || holds_maximums(title).is_some()
}

/// The row that says what each column is out of.
fn maximum_row<'a>(notes: &[&'a Row], layout: &Layout) -> Option<&'a Row> {
    let labelled = |is_label: fn(&str) -> bool, row: &Row| {
        row.filled().next().is_some_and(|first| is_label(&tidy(first.text)))
    };
    if let Some(row) = notes.iter().find(|row| labelled(vocabulary::is_maximum_label, row)) {
        return Some(row);
    }
    // In another language it is known by its place: the last row before the students.
    let is_maximum = |text: &str| number(text).is_some() || text.trim().starts_with('(');
    let has_number = |row: &Row| {
        row.filled().any(|field| !layout.is_identity(field.column) && is_maximum(field.text))
    };
    let is_below_header = |row: &Row| row.line > layout.header_line;
    let mut unlabelled = notes.iter().copied().filter(|row| !labelled(vocabulary::is_label, row));
    unlabelled.rfind(|row| is_below_header(row) && has_number(row))
}

/// The maximum in a title such as "Hurkle [Total Pts: 10 Score]" or "Hurkle (10 points)".
fn maximum_in(title: &str) -> Option<f64> {
    let title = title.to_lowercase();
    let is_outside_number = |c: char| !c.is_ascii_digit() && c != '.' && c != ',';
    for marker in BEFORE_MAXIMUM {
        if let Some((_, rest)) = title.split_once(marker)
            && let Some(maximum) =
                rest.trim_start().split(is_outside_number).next().and_then(read_maximum)
        {
            return Some(maximum);
        }
    }
    let start = AFTER_MAXIMUM.iter().find_map(|marker| title.strip_suffix(marker))?;
    read_maximum(start.rsplit_once('(')?.1)
}

/// "1,000" is a thousand in some countries and one in others, so it states nothing. A decimal
/// point or a second comma settles it.
fn read_maximum(text: &str) -> Option<f64> {
    let text = text.trim().trim_end_matches([',', '.']);
    let Some((first, rest)) = text.split_once(',') else { return number(text) };
    let group = rest.split([',', '.']).next().unwrap_or_default();
    let could_be_thousands = is_digits(first)
        && first.len() <= 3
        && !first.starts_with('0')
        && is_digits(group)
        && group.len() == 3;
    if !could_be_thousands {
        number(text)
    } else if group == rest {
        None
    } else {
        number(&text.replace(',', ""))
    }
}

/// Gradescope and Moodle's worksheets give the maximum a column of its own. This gives the title
/// that such a column is about, which is empty if the file holds one assignment.
fn holds_maximums(title: &str) -> Option<&str> {
    if is_among(MAXIMUM_TITLES, title) {
        return Some("");
    }
    title.strip_suffix(" - Max Points")
}

/// Whether every student has the same number in a column, with two decimals, as in `10,00`.
fn looks_like_maximums(at: usize, students: &[&Row]) -> bool {
    let Some(first) = students.first().map(|row| row.text(at)) else { return false };
    let has_two_decimals = first.rsplit_once(['.', ',']).is_some_and(|(_, cents)| cents.len() == 2);
    has_two_decimals
        && number(&first).is_some_and(|maximum| maximum > 0.0)
        && students.iter().all(|row| row.text(at) == first)
}

fn take_maximums_from_columns(columns: &mut [Column], students: &[&Row]) {
    let is_source = |column: &&Column| holds_maximums(&column.title).is_some();
    let sources: Vec<Column> = columns.iter().filter(is_source).cloned().collect();
    for source in sources {
        let about = holds_maximums(&source.title).unwrap_or_default();
        let maximum = students.iter().find_map(|row| read_maximum(&row.text(source.at)));
        for column in columns.iter_mut() {
            if about.is_empty() || column.title == about {
                column.maximum = column.maximum.or(maximum);
            }
        }
    }
}
