//! The tables that can be exported, as CSV or as a workbook.
//!
//! Programs read them, so a column keeps its name and its place, and new ones go at the end.

use std::collections::HashSet;
use std::io::Write;

use serde::Deserialize;

use super::totals::{Choice, Total};
use super::work::Work;
use super::{ExportError, Exporter, Filter};
use crate::gradebook::{Cell, MAX_SHEET_ROWS, NewWorkbook, sort_key};
use crate::ids::PlayerId;
use crate::name::Name;
use crate::records::Profile;
use crate::store::Played;

#[derive(Clone, Copy, PartialEq)]
pub enum Table {
    /// A row for each board played.
    ByGame,
    /// A row for each player who has a result, each listed student, and each seat of a chosen
    /// match.
    ByPlayer,
    /// The listed students' rejoin codes. Only the section filter applies.
    Codes,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FileType {
    Csv,
    Xlsx,
}

/// Who a row is about.
pub struct Who<'a> {
    id: PlayerId,
    name: &'a Name,
    student_id: Option<&'a str>,
    email: Option<&'a str>,
    section: Option<&'a str>,
    owner: Option<PlayerId>,
}

/// A header, and how to make the cell of a row that is about a `T`.
pub type Column<T> = (&'static str, fn(&Who<'_>, &T) -> Cell);

const BY_GAME: &[Column<Played>] = &[
    ("player_id", |who, _| number(who.id.0)),
    ("player", |who, _| text(who.name)),
    ("match_id", |_, board| board.occasion.match_id.map_or(Cell::Empty, |id| number(id.0))),
    ("game", |_, board| text(&board.game)),
    ("mode", |_, board| text(<&str>::from(board.occasion.mode))),
    ("ranked", |_, board| text(board.occasion.ranked)),
    ("bot", |_, board| text(board.occasion.bot)),
    ("points", |_, board| number(board.score.points)),
    ("finished_at", |_, board| text(format_args!("{:.0}", board.finished_at))),
    ("board", |_, board| number(board.occasion.number)),
    ("ending", |_, board| text(<&str>::from(board.ending))),
    ("moves", |_, board| number(board.score.moves)),
    ("guesses", |_, board| board.score.guesses.map_or(Cell::Empty, number)),
    ("ignored_hints", |_, board| board.score.ignored_hints.map_or(Cell::Empty, number)),
    ("student_id", |who, _| who.student_id.map_or(Cell::Empty, text)),
    ("email", |who, _| who.email.map_or(Cell::Empty, text)),
    ("section", |who, _| who.section.map_or(Cell::Empty, text)),
    ("owner_id", |who, _| who.owner.map_or(Cell::Empty, |id| number(id.0))),
    ("size", |_, board| board.size.as_ref().map_or(Cell::Empty, text)),
    ("homework_id", |_, board| board.occasion.homework.map_or(Cell::Empty, |id| number(id.0))),
];

pub const BY_PLAYER: &[Column<Total>] = &[
    ("player_id", |who, _| number(who.id.0)),
    ("player", |who, _| text(who.name)),
    ("boards", |_, total| number(total.boards)),
    ("points", |_, total| number(total.points)),
    ("mean_guesses", |_, total| total.mean_guesses().map_or(Cell::Empty, Cell::Decimal)),
    ("ignored_hints", |_, total| number(total.ignored_hints)),
    ("boards_finished", |_, total| number(total.finished)),
    ("bot_boards", |_, total| number(total.by_a_bot)),
    ("student_id", |who, _| who.student_id.map_or(Cell::Empty, text)),
    ("email", |who, _| who.email.map_or(Cell::Empty, text)),
    ("section", |who, _| who.section.map_or(Cell::Empty, text)),
    ("owner_id", |who, _| who.owner.map_or(Cell::Empty, |id| number(id.0))),
    ("rank", |_, total| total.rank.map_or(Cell::Empty, number)),
    ("careful_boards", |_, total| number(total.careful)),
];

const CODES: &[Column<Profile>] = &[
    ("player_id", |who, _| number(who.id.0)),
    ("player", |who, _| text(who.name)),
    ("student_id", |who, _| who.student_id.map_or(Cell::Empty, text)),
    ("email", |who, _| who.email.map_or(Cell::Empty, text)),
    ("section", |who, _| who.section.map_or(Cell::Empty, text)),
    ("code", |_, profile| text(profile.code.reveal())),
];

fn number(number: impl Into<i64>) -> Cell {
    Cell::Integer(number.into())
}

fn text(text: impl ToString) -> Cell {
    Cell::Text(text.to_string())
}

fn cells<T>(columns: &[Column<T>], who: &Who<'_>, about: &T) -> Vec<Cell> {
    columns.iter().map(|(_, cell)| cell(who, about)).collect()
}

impl Table {
    pub fn headers(self) -> Vec<&'static str> {
        match self {
            Self::ByGame => BY_GAME.iter().map(|column| column.0).collect(),
            Self::ByPlayer => BY_PLAYER.iter().map(|column| column.0).collect(),
            Self::Codes => CODES.iter().map(|column| column.0).collect(),
        }
    }
}

impl<'a> Who<'a> {
    pub fn of(profile: &'a Profile) -> Self {
        let student = profile.school_details();
        Self {
            id: profile.id,
            name: &profile.name,
            student_id: student.and_then(|student| student.student_id.as_deref()),
            email: student.and_then(|student| student.email.as_deref()),
            section: student.and_then(|student| student.section.as_deref()),
            owner: profile.owner(),
        }
    }

    /// A guest who had a seat and no result, and so is not stored.
    fn visitor(id: PlayerId, name: &'a Name) -> Self {
        Self { id, name, student_id: None, email: None, section: None, owner: None }
    }
}

/// The student numbers on the class list, without their leading zeros.
struct NumbersInUse<'a>(HashSet<&'a str>);

impl<'a> NumbersInUse<'a> {
    fn among(players: &'a [Profile]) -> Self {
        let students = players.iter().filter_map(Profile::student);
        let numbers = students.filter_map(|student| student.student_id.as_deref());
        Self(numbers.map(|number| number.trim_start_matches('0')).collect())
    }

    /// A dropped student's number is left out once a newcomer has it, so that no look-up by
    /// number can find both.
    fn who<'p>(&self, profile: &'p Profile) -> Who<'p> {
        let who = Who::of(profile);
        let is_taken = |number: &str| self.0.contains(number.trim_start_matches('0'));
        if profile.is_dropped() && who.student_id.is_some_and(is_taken) {
            return Who { student_id: None, ..who };
        }
        who
    }
}

impl Exporter {
    /// Writes a file for a spreadsheet, and returns the number of rows below its header.
    pub fn write_file(
        &self,
        file_type: FileType,
        table: Table,
        filter: &Filter,
        mut out: impl Write,
    ) -> Result<usize, ExportError> {
        if file_type == FileType::Xlsx {
            return self.write_workbook(table, filter, MAX_SHEET_ROWS - 1, out);
        }
        let choice = self.choose(filter)?;
        // Without a byte order mark, Excel reads UTF-8 as a local code page and garbles names.
        out.write_all("\u{feff}".as_bytes())?;
        self.write_chosen_csv(table, &choice, out)
    }

    /// Returns the number of rows below the header.
    pub fn write_csv(
        &self,
        table: Table,
        filter: &Filter,
        out: impl Write,
    ) -> Result<usize, ExportError> {
        self.write_chosen_csv(table, &self.choose(filter)?, out)
    }

    fn write_chosen_csv(
        &self,
        table: Table,
        choice: &Choice<'_>,
        out: impl Write,
    ) -> Result<usize, ExportError> {
        let mut csv = csv::Writer::from_writer(out);
        csv.write_record(table.headers())?;
        let write = |row: Vec<Cell>| Ok(csv.write_record(row.iter().map(Cell::csv_text))?);
        let rows = self.for_each_row(table, choice, write)?;
        csv.flush()?;
        Ok(rows)
    }

    /// Returns the number of rows below the header, of which there may be `max_rows`.
    pub fn write_workbook(
        &self,
        table: Table,
        filter: &Filter,
        max_rows: usize,
        out: impl Write,
    ) -> Result<usize, ExportError> {
        let choice = self.choose(filter)?;
        // Counting is quick, and writing a million rows only to refuse them is not.
        let rows = self.for_each_row(table, &choice, |_| Ok(()))?;
        if rows > max_rows {
            return Err(ExportError::Choice(format!(
                "that is {rows} rows, and an Excel sheet holds {max_rows} below its header. \
                 Choose fewer dates, or use CSV."
            )));
        }
        let mut workbook = NewWorkbook::new(&table.headers(), out);
        self.for_each_row(table, &choice, |row| Ok(workbook.add_row(&row)?))?;
        workbook.finish()?;
        Ok(rows)
    }

    /// The students on the class list, or in one section of it, in order of name.
    pub fn class_list(&self, section: Option<String>) -> Result<Vec<&Profile>, ExportError> {
        let filter = Filter { section, ..Filter::default() };
        Ok(self.listed(&self.choose(&filter)?))
    }

    fn listed(&self, choice: &Choice<'_>) -> Vec<&Profile> {
        let mut listed: Vec<&Profile> = self.players.iter().collect();
        listed.retain(|profile| profile.student().is_some() && choice.includes(profile));
        listed.sort_by_cached_key(|profile| sort_key(profile.name.as_str()));
        listed
    }

    /// Gives each row to `take`, and returns how many there were.
    fn for_each_row(
        &self,
        table: Table,
        choice: &Choice<'_>,
        mut take: impl FnMut(Vec<Cell>) -> Result<(), ExportError>,
    ) -> Result<usize, ExportError> {
        let numbers = NumbersInUse::among(&self.players);
        let mut rows = 0;
        let mut add_row = |row| {
            rows += 1;
            take(row)
        };
        match table {
            Table::ByGame => self.for_each_result(choice.filter, |profile, played| {
                if choice.includes(profile) {
                    add_row(cells(BY_GAME, &numbers.who(profile), played))?;
                }
                Ok(())
            })?,
            Table::ByPlayer => {
                for (who, total) in self.rows_by_player(choice, &numbers)? {
                    add_row(cells(BY_PLAYER, &who, &total))?;
                }
            }
            Table::Codes => {
                for profile in self.listed(choice) {
                    add_row(cells(CODES, &Who::of(profile), profile))?;
                }
            }
        }
        Ok(rows)
    }

    /// In order of name.
    fn rows_by_player<'a>(
        &'a self,
        choice: &'a Choice<'_>,
        numbers: &NumbersInUse<'_>,
    ) -> Result<Vec<(Who<'a>, Total)>, ExportError> {
        let work = choice.work.as_ref();
        let mut totals = self.ranked_totals(choice.filter)?;
        let seats = work.and_then(Work::seats);
        let mut rows = Vec::new();
        for profile in &self.players {
            let stands_for_owner = choice.filter.bots && profile.owner().is_some();
            let has_seat =
                seats.is_some_and(|it| it.contains_key(&profile.id)) && !stands_for_owner;
            let is_on_list = work.map_or(profile.student().is_some(), |it| it.is_open_to(profile));
            let total = totals.remove(&profile.id);
            if (total.is_some() || has_seat || is_on_list) && choice.includes(profile) {
                rows.push((numbers.who(profile), total.unwrap_or_default()));
            }
        }
        for (&id, name) in seats.into_iter().flatten() {
            if self.player(id).is_none() && choice.filter.section.is_none() {
                rows.push((Who::visitor(id, name), totals.remove(&id).unwrap_or_default()));
            }
        }
        rows.sort_by_cached_key(|(who, _)| (sort_key(who.name.as_str()), who.id));
        Ok(rows)
    }
}
