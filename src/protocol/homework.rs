//! Homework: the list of assignments, and how far the class has got with one.

use serde::Serialize;

use super::class::write_by_section;
use super::screen::Message;
use crate::ids::{HomeworkId, PlayerId};
use crate::name::Name;
use crate::text::Column::{Left, Right};
use crate::text::{Text, count};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename = "homework")]
pub struct HomeworkList {
    pub assignments: Vec<HomeworkEntry>,
    #[serde(skip)]
    pub is_for_teacher: bool,
}

/// A deadline, in each form that a reader needs.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Due {
    /// In UTC.
    pub due: String,
    /// In words, with the server's time zone.
    pub local_due: String,
    /// As the server's clock will read, in the form that `due` accepts: `2026-09-25T23:59`.
    pub clock_due: String,
    /// It has not passed.
    pub open: bool,
}

impl Due {
    fn words(&self) -> String {
        if self.open { self.local_due.clone() } else { format!("{} (past)", self.local_due) }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct HomeworkEntry {
    pub id: HomeworkId,
    pub game: &'static str,
    pub size: Option<String>,
    pub boards: u32,
    pub done: u32,
    /// The one section that it is for.
    pub section: Option<String>,
    #[serde(flatten)]
    pub due: Due,
}

impl HomeworkList {
    fn row(&self, entry: &HomeworkEntry) -> Vec<String> {
        let HomeworkEntry { id, game, boards, done, .. } = entry;
        let game = entry.size.as_ref().map_or(game.to_string(), |size| format!("{game} {size}"));
        let boards =
            if self.is_for_teacher { boards.to_string() } else { format!("{done} of {boards}") };
        vec![id.to_string(), game, boards, entry.due.words()]
    }
}

impl Message for HomeworkList {
    fn write(&self, text: &mut Text<'_>) {
        let Some(last) = self.assignments.last() else { return text.line("There is no homework.") };
        let rows: Vec<_> = self.assignments.iter().map(|entry| self.row(entry)).collect();
        let boards = if self.is_for_teacher { "Boards" } else { "Done" };
        text.table(&[Right("Number"), Left("Game"), Right(boards), Left("Due")], &rows, None);
        if self.is_for_teacher {
            write_by_section(self.assignments.iter().map(|it| (&it.section, it.id.0)), text);
        }
        let is_to_do = |entry: &&HomeworkEntry| entry.due.open && entry.done < entry.boards;
        if self.is_for_teacher {
            let id = last.id;
            text.line(format_args!("Type homework {id} to see how far each student has got."));
        } else if let Some(next) = self.assignments.iter().find(is_to_do) {
            text.line(format_args!("Type homework {} to play.", next.id));
        }
    }
}

/// The teacher's view of one assignment: the listed students whom it is for, and anyone else who
/// has begun it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename = "homework_progress")]
pub struct HomeworkProgress {
    pub id: HomeworkId,
    pub boards: u32,
    /// The one section that it is for.
    pub section: Option<String>,
    /// The class's deadline.
    #[serde(flatten)]
    pub due: Due,
    /// The sections that have a deadline of their own.
    pub sections: Vec<SectionDue>,
    pub students: Vec<StudentProgress>,
    /// The section that `students` keeps to, though the homework is for everyone.
    #[serde(skip)]
    pub lesson: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SectionDue {
    pub name: String,
    pub in_force: Due,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StudentProgress {
    pub number: PlayerId,
    pub name: Name,
    pub section: Option<String>,
    pub done: u32,
    /// How many of those boards were careful.
    pub careful: u32,
    pub points: u32,
    pub has_open_board: bool,
    /// It is set for them. Others can have boards of it, by a merge.
    pub is_theirs: bool,
    /// A deadline of their own, as it was typed.
    pub due: Option<String>,
    /// The deadline that holds for them.
    pub in_force: Due,
}

impl StudentProgress {
    fn stage(&self, boards: u32) -> &'static str {
        match self.done {
            0 if !self.has_open_board => "not begun",
            done if done < boards => "begun",
            _ => "finished",
        }
    }

    fn cell(&self, boards: u32) -> String {
        let Self { name, done, careful, .. } = self;
        match done {
            0 => name.to_string(),
            _ => format!("{name} ({done}/{boards}, {careful} careful)"),
        }
    }
}

impl Message for HomeworkProgress {
    fn write(&self, text: &mut Text<'_>) {
        let boards = count(self.boards as usize, "board");
        let id = self.id;
        text.prose(match (&self.section, &self.lesson) {
            (Some(section), _) => format!("Homework {id}, for {section}, with {boards}:"),
            (None, Some(lesson)) => format!("Homework {id}, with {boards}, in {lesson} alone:"),
            (None, None) => format!("Homework {id}, with {boards}:"),
        });
        for stage in ["finished", "begun", "not begun"] {
            let students = self.students.iter().filter(|it| it.stage(self.boards) == stage);
            let cells: Vec<String> = students.map(|student| student.cell(self.boards)).collect();
            if cells.is_empty() {
                text.line(format_args!("0 {stage}."));
            } else {
                text.line(format_args!("{} {stage}:", cells.len()));
                text.columns(&cells, usize::MAX);
            }
        }
        text.line(format_args!("Due on {}.", self.due.words()));
        for section in &self.sections {
            text.prose(format_args!("For {}: {}.", section.name, section.in_force.words()));
        }
        for student in &self.students {
            if student.due.is_some() {
                text.prose(format_args!("For {}: {}.", student.name, student.in_force.words()));
            }
        }
    }
}
