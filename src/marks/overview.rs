//! The class at a glance: a row for each student, and a column for each homework and race.

use std::collections::BTreeSet;

use jiff::tz::TimeZone;
use serde::Serialize;

use super::fill::Grader;
use super::totals::Choice;
use super::work::{Work, is_in};
use super::{ExportError, Exporter, Filter, WorkId};
use crate::gradebook::{Cell, Grade, sort_key};
use crate::ids::PlayerId;
use crate::input::when;
use crate::name::Name;
use crate::records::{Kind, Profile, Student};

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
    /// Without any, there is nothing to fill a gradebook with.
    has_results: bool,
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
    /// The default marks of the class list, as its downloads have them. The whole class includes
    /// the guests who have results, and a section those who have moved out since doing its work.
    pub fn overview(&self, section: Option<String>) -> Result<Overview<'_>, ExportError> {
        let all_work = self.all_work()?;
        let mut people = self.class_list(section.clone())?;
        people.extend(match &section {
            Some(section) => self.moved_out_of(section, &all_work)?,
            None => self.guests_with_results(&all_work)?,
        });
        let shown = MAX_ROWS.min(MAX_MARKS / all_work.len().max(1)).min(people.len());
        let more = people.split_off(shown).len();

        let is_for = |work: &Work, profile: &Profile| {
            section.as_ref().is_none_or(|section| is_sections_work(work, section, profile))
        };
        let mut columns = Vec::new();
        let mut rows: Vec<Row<'_>> = people.iter().map(|profile| Row::of(profile)).collect();
        for work in all_work {
            let is_their_homework =
                matches!(work, Work::Homework(_)) && people.iter().any(|it| is_for(&work, it));
            let filter = Filter { section: section.clone(), ..Filter::of(work.id()) };
            let choice = Choice { filter: &filter, work: Some(work) };
            let grader = Grader::new(self, &choice, None)?;
            let marks: Vec<Mark> = people.iter().map(|it| grader.grade(it).into()).collect();
            let has_marks = marks.iter().any(|mark| matches!(mark, Mark::CarefulBoards(_)));
            let is_shown = section.is_none() || is_their_homework || has_marks;
            if is_shown && let Some(work) = &choice.work {
                columns.push(Heading::of(work, grader.has_results()));
                for (row, mark) in rows.iter_mut().zip(marks) {
                    row.marks.push(mark);
                }
            }
        }
        Ok(Overview { columns, rows, more })
    }

    /// In order of name.
    fn moved_out_of(&self, section: &str, all_work: &[Work]) -> Result<Vec<&Profile>, ExportError> {
        let has_left = |it: &Student| !it.former_sections.is_empty() && !is_in(it, section);
        let mut students = self.class_list(None)?;
        students.retain(|profile| profile.student().is_some_and(has_left));
        students.retain(|it| all_work.iter().any(|work| is_sections_work(work, section, it)));
        Ok(students)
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

/// Whether it was set for this student, and their mark belongs with that section's.
fn is_sections_work(work: &Work, section: &str, profile: &Profile) -> bool {
    work.is_open_to(profile) && profile.student().is_some_and(|it| work.counts_in(section, it))
}

impl Heading {
    fn of(work: &Work, has_results: bool) -> Self {
        let (kind, id) = match work.id() {
            WorkId::Homework(id) => ("homework", id.0),
            WorkId::Match(id) => ("match", id.0),
        };
        let date = when::describe(work.date(), &TimeZone::system());
        Self { kind, id, about: work.describe(), date, boards: work.boards(), has_results }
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
