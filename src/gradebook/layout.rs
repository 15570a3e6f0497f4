//! Finding a table's header, and what each column holds.

use super::clues::is_address;
use super::error::Error;
use super::table::{Row, is_digits, tidy};
use super::vocabulary::{self, Kind};
use crate::name::NameKey;

/// How far down a header is looked for.
pub const HEAD_ROWS: usize = 30;
/// A longer cell is a sentence.
const MAX_HEADER_BYTES: usize = 200;
/// More than any system has. Each is checked for every row.
const MAX_STATUS_COLUMNS: usize = 5;

/// The headers that the teacher chose. What is left empty is recognised from the file.
#[derive(Clone, Debug, Default)]
pub struct Columns {
    /// The parts of a name, in the order to join them in.
    pub names: Vec<String>,
    pub id: Option<String>,
}

#[derive(Default)]
pub enum Names {
    #[default]
    Missing,
    /// Joined in order. A single column may hold "Last, First".
    Parts(Vec<usize>),
    Split {
        first: usize,
        last: usize,
    },
}

#[derive(Default)]
pub struct Layout {
    pub header_line: usize,
    pub names: Names,
    pub number: Option<usize>,
    pub login: Option<usize>,
    pub other_id: Option<usize>,
    pub email: Option<usize>,
    pub section: Option<usize>,
    pub status: Vec<(usize, Kind)>,
    pub is_canvas: bool,
    /// Every recognised column, from left to right.
    known: Vec<Known>,
}

struct Known {
    column: usize,
    kind: Kind,
    /// Among the columns of one kind, the lowest is used.
    rank: usize,
}

/// The index of the row that is most like a header, and how like one it is.
pub fn find_header(rows: &[Row], chosen: &Columns) -> Option<(usize, usize)> {
    // A number says where a column is, and not what its header says.
    let titles = chosen.names.iter().chain(&chosen.id).filter(|title| !is_digits(title));
    let chosen: Vec<NameKey> = titles.map(|title| NameKey::loose(title)).collect();
    let mut best = None;
    for at in 0..rows.len().min(HEAD_ROWS) {
        let score = header_score(rows, at, &chosen);
        let rank = (score, !is_title(&rows[at]));
        if score > 0 && best.is_none_or(|(_, best_rank)| rank > best_rank) {
            best = Some((at, rank));
        }
    }
    best.map(|(at, (score, _))| (at, score))
}

fn header_score(rows: &[Row], at: usize, chosen: &[NameKey]) -> usize {
    let above = at.checked_sub(1).map(|above| &rows[above]);
    let neighbours: Vec<&Row> = [above, rows.get(at + 1)].into_iter().flatten().collect();
    let is_repeated = |column, text: &str| {
        neighbours.iter().filter_map(|row| row.field(column)).any(|field| field.text == text)
    };
    let score = |(column, text)| match vocabulary::header(text) {
        _ if chosen.contains(&NameKey::loose(text)) => 10,
        // These words are as likely in a title, a student's name or a column of roles.
        None | Some((Kind::Section | Kind::Status | Kind::Reserved, _)) => 0,
        Some(_) if vocabulary::is_also_a_name(text) => 0,
        Some((Kind::Name, _)) if is_repeated(column, text) => 0,
        Some(_) => 1,
    };
    short_cells(&rows[at]).map(score).sum()
}

/// A title such as "Students", or a label such as "Name:" beside its value.
fn is_title(row: &Row) -> bool {
    match row.filled().collect::<Vec<_>>()[..] {
        [ref first, _, ..] => first.text.trim().ends_with(':'),
        _ => true,
    }
}

/// The columns whose headers are recognised. Where a header is not enough, the cells decide.
fn recognise(header: &Row, body: &[Row]) -> Vec<Known> {
    let mut known = Vec::new();
    for (column, text) in short_cells(header) {
        let mostly = |is_so: fn(&str) -> bool| {
            let cells = body.iter().take(HEAD_ROWS).map(|row| row.text(column));
            let cells: Vec<String> = cells.filter(|cell| !cell.is_empty()).collect();
            cells.iter().filter(|cell| is_so(cell)).count() * 2 > cells.len()
        };
        let (kind, rank) = match vocabulary::header(text) {
            Some((Kind::Section, rank)) if mostly(vocabulary::is_year_of_study) => {
                (Kind::Reserved, rank)
            }
            Some(recognised) => recognised,
            None if vocabulary::could_be_email(text) && mostly(is_address) => {
                (Kind::Email, usize::MAX)
            }
            None => continue,
        };
        known.push(Known { column, kind, rank });
    }
    known
}

fn short_cells(row: &Row) -> impl Iterator<Item = (usize, &str)> {
    let cells = row.filled().map(|field| (field.column, field.text));
    cells.filter(|(_, text)| text.len() <= MAX_HEADER_BYTES)
}

impl Layout {
    pub fn new(header: &Row, body: &[Row], chosen: &Columns) -> Result<Self, Error> {
        let known = recognise(header, body);
        let best = |kind| {
            let of_kind = known.iter().filter(|it| it.kind == kind);
            of_kind.min_by_key(|it| it.rank).map(|it| it.column)
        };
        let has = |title| header.filled().any(|field| NameKey::loose(field.text).as_str() == title);
        let is_canvas = has("sisuserid")
            || has("sisloginid")
            || (has("student") && has("id") && has("section"));

        let names = match (best(Kind::FirstName), best(Kind::LastName), best(Kind::Name)) {
            _ if !chosen.names.is_empty() => {
                let columns = chosen.names.iter().map(|wanted| find(header, "--name", wanted));
                Names::Parts(columns.collect::<Result<_, _>>()?)
            }
            (Some(first), Some(last), _)
            | (Some(first), None, Some(last))
            | (None, Some(last), Some(first)) => Names::Split { first, last },
            (Some(only), None, None) | (None, None, Some(only)) => Names::Parts(vec![only]),
            (None, _, None) => Names::Missing,
        };
        let id = best(Kind::Id);
        let number = match &chosen.id {
            Some(wanted) => Some(find(header, "--id", wanted)?),
            None => best(Kind::Number).or(id.filter(|_| !is_canvas)),
        };
        let status = known.iter().filter(|it| matches!(it.kind, Kind::Status | Kind::Enabled));
        // Beside a chosen id, a bare "ID" may be the very column that was no good.
        let is_id_another = is_canvas || (chosen.id.is_none() && id != number);
        let other_id = if is_id_another && id.is_some() { id } else { best(Kind::OtherId) };
        let layout = Self {
            header_line: header.line,
            names,
            number,
            login: best(Kind::Login),
            other_id,
            email: best(Kind::Email),
            section: best(Kind::Section),
            status: status.map(|it| (it.column, it.kind)).take(MAX_STATUS_COLUMNS).collect(),
            is_canvas,
            known,
        };
        let names = layout.name_columns().into_iter().map(|column| ("--name", column));
        for (flag, column) in names.chain(number.map(|column| ("--id", column))) {
            let title = header.text(column);
            if header.filled().filter(|field| tidy(field.text) == title).count() > 1 {
                return Err(Error::RepeatedHeader { flag, header: title, headers: header.texts() });
            }
        }
        Ok(layout)
    }

    pub fn name_columns(&self) -> Vec<usize> {
        match &self.names {
            Names::Missing => Vec::new(),
            Names::Parts(columns) => columns.clone(),
            Names::Split { first, last } => vec![*first, *last],
        }
    }

    pub fn id_columns(&self) -> impl Iterator<Item = usize> {
        [self.number, self.login, self.other_id, self.email].into_iter().flatten()
    }

    pub fn is_identity(&self, column: usize) -> bool {
        self.kind(column).is_some()
    }

    pub fn kind(&self, column: usize) -> Option<Kind> {
        let at = self.known.binary_search_by_key(&column, |known| known.column).ok()?;
        Some(self.known[at].kind)
    }
}

/// The column that a flag names: as it is spelt, or failing that loosely, or by its number.
fn find(header: &Row, flag: &'static str, wanted: &str) -> Result<usize, Error> {
    let exact = tidy(wanted);
    let loose = NameKey::loose(wanted);
    let found = header.filled().find(|field| tidy(field.text) == exact);
    let found = found.or_else(|| header.filled().find(|field| NameKey::loose(field.text) == loose));
    let found = found.or_else(|| header.field(exact.parse::<usize>().ok()?.checked_sub(1)?));
    let missing = || Error::NoSuchColumn { flag, wanted: exact.clone(), headers: header.texts() };
    found.map(|field| field.column).ok_or_else(missing)
}
