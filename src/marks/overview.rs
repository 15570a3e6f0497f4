//! The class at a glance: a row for each student, and a column for each homework and race.

use std::collections::BTreeSet;

use jiff::tz::TimeZone;
use serde::Serialize;

use super::fill::Grader;
use super::totals::Choice;
use super::work::Work;
use super::{ExportError, Exporter, Filter, WorkId};
use crate::gradebook::{Cell, Grade, sort_key};
use crate::ids::PlayerId;
use crate::input::when;
use crate::name::Name;
use crate::records::{Kind, Profile};

/// A browser would be slow to draw more.
const MAX_ROWS: usize = 1000;
const MAX_MARKS: usize = 40_000;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Overview<'a> {
    columns: Vec<Heading>,
    rows: Vec<Row<'a>>,
    /// How many rows are left out.
    more: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Heading {
    /// `homework` or `match`.
    kind: &'static str,
    id: i64,
    about: String,
    date: String,
    boards: u32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Row<'a> {
    number: PlayerId,
    name: &'a Name,
    is_guest: bool,
    student_id: Option<&'a str>,
    email: Option<&'a str>,
    section: Option<&'a str>,
    /// One for each column.
    marks: Vec<Mark>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
enum Mark {
    CarefulBoards(i64),
    /// Why there is none.
    None(String),
}

impl Exporter {
    /// The default marks of the class list, or of one section of it. The whole class includes the
    /// guests who have results.
    pub fn overview(&self, section: Option<String>) -> Result<Overview<'_>, ExportError> {
        let is_whole_class = section.is_none();
        let all_work = self.all_work()?;
        let mut people = self.class_list(section)?;
        if is_whole_class {
            people.extend(self.guests_with_results(&all_work)?);
        }
        let shown = MAX_ROWS.min(MAX_MARKS / all_work.len().max(1)).min(people.len());
        let more = people.split_off(shown).len();

        let mut columns = Vec::new();
        let mut rows: Vec<Row<'_>> = people.iter().map(|profile| Row::of(profile)).collect();
        for work in all_work {
            let heading = Heading::of(&work);
            let is_their_homework =
                matches!(work, Work::Homework(_)) && people.iter().any(|it| work.is_open_to(it));
            let choice = Choice { filter: &Filter::of(work.id()), work: Some(work) };
            let grader = Grader::new(self, &choice, None)?;
            let marks: Vec<Mark> = people.iter().map(|it| grader.grade(it).into()).collect();
            let has_marks = marks.iter().any(|mark| matches!(mark, Mark::CarefulBoards(_)));
            if is_whole_class || is_their_homework || has_marks {
                columns.push(heading);
                for (row, mark) in rows.iter_mut().zip(marks) {
                    row.marks.push(mark);
                }
            }
        }
        Ok(Overview { columns, rows, more })
    }

    /// In order of name.
    fn guests_with_results(&self, all_work: &[Work]) -> Result<Vec<&Profile>, ExportError> {
        let mut with_results = BTreeSet::new();
        for work in all_work {
            with_results.extend(self.totals(&Filter::of(work.id()))?.into_keys());
        }
        let mut guests: Vec<&Profile> =
            with_results.iter().filter_map(|&id| self.player(id)).collect();
        guests.retain(|profile| profile.kind == Kind::Guest);
        guests.sort_by_cached_key(|profile| sort_key(profile.name.as_str()));
        Ok(guests)
    }
}

impl Heading {
    fn of(work: &Work) -> Self {
        let (kind, id) = match work.id() {
            WorkId::Homework(id) => ("homework", id.0),
            WorkId::Match(id) => ("match", id.0),
        };
        let date = when::describe(work.date(), &TimeZone::system());
        Self { kind, id, about: work.describe(), date, boards: work.boards() }
    }
}

impl<'a> Row<'a> {
    fn of(profile: &'a Profile) -> Self {
        let student = profile.student();
        Self {
            number: profile.id,
            name: &profile.name,
            is_guest: student.is_none(),
            student_id: student.and_then(|student| student.student_id.as_deref()),
            email: student.and_then(|student| student.email.as_deref()),
            section: student.and_then(|student| student.section.as_deref()),
            marks: Vec::new(),
        }
    }
}

impl From<Grade> for Mark {
    fn from(grade: Grade) -> Self {
        match grade {
            Grade::Earned(Cell::Integer(boards)) | Grade::Missed(Cell::Integer(boards)) => {
                Self::CarefulBoards(boards)
            }
            Grade::Left(reason) => Self::None(reason),
            _ => Self::None(String::new()),
        }
    }
}
