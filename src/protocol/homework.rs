//! Homework: the list of assignments, and how far the class has got with one.

use serde::Serialize;

use super::screen::Message;
use crate::ids::{HomeworkId, PlayerId};
use crate::name::Name;
use crate::text::Column::{Left, Right};
use crate::text::{Text, count};

#[derive(Serialize)]
#[serde(tag = "type", rename = "homework")]
pub struct HomeworkList {
    pub assignments: Vec<HomeworkEntry>,
    #[serde(skip)]
    pub is_for_teacher: bool,
}

#[derive(Serialize)]
pub struct HomeworkEntry {
    pub id: HomeworkId,
    pub game: &'static str,
    pub size: Option<String>,
    pub boards: u32,
    pub done: u32,
    pub due: String,
    /// It is not yet past due.
    pub open: bool,
    /// The deadline in words, in the server's time zone.
    pub local_due: String,
}

impl Message for HomeworkList {
    fn write(&self, text: &mut Text<'_>) {
        let row = |entry: &HomeworkEntry| {
            let HomeworkEntry { id, game, boards, done, local_due, .. } = entry;
            vec![
                id.to_string(),
                format!("{game} {}", entry.size.as_deref().unwrap_or_default()),
                if self.is_for_teacher {
                    boards.to_string()
                } else {
                    format!("{done} of {boards}")
                },
                format!("{local_due}{}", if entry.open { "" } else { " (past)" }),
            ]
        };
        let rows: Vec<_> = self.assignments.iter().map(row).collect();
        let Some(last) = self.assignments.last() else { return text.line("There is no homework.") };
        let columns = [
            Right("Homework"),
            Left("Game"),
            Right(if self.is_for_teacher { "Boards" } else { "Done" }),
            Left("Due"),
        ];
        text.table(&columns, &rows, None);
        if self.is_for_teacher {
            text.line(format_args!(
                "Type homework {} to see how far each student has got.",
                last.id
            ));
        } else if let Some(next) =
            self.assignments.iter().find(|entry| entry.open && entry.done < entry.boards)
        {
            text.line(format_args!("Type homework {} to play.", next.id));
        }
    }
}

/// The teacher's view of one assignment: every listed student, and any guest who has begun it.
#[derive(Serialize)]
#[serde(tag = "type", rename = "homework_progress")]
pub struct HomeworkProgress {
    pub id: HomeworkId,
    pub boards: u32,
    pub students: Vec<StudentProgress>,
}

#[derive(Clone, Debug, Serialize)]
pub struct StudentProgress {
    pub number: PlayerId,
    pub name: Name,
    pub done: u32,
    pub points: u32,
    pub has_open_board: bool,
    /// Only a student who has a deadline of their own has one here.
    pub due: Option<String>,
}

impl Message for HomeworkProgress {
    fn write(&self, text: &mut Text<'_>) {
        let boards = self.boards;
        text.line(format_args!("Homework {}, with {}:", self.id, count(boards as usize, "board")));
        let stage = |student: &StudentProgress| match student.done {
            0 if !student.has_open_board => "not begun",
            done if done < boards => "begun",
            _ => "finished",
        };
        for label in ["finished", "begun", "not begun"] {
            let students = self.students.iter().filter(|student| stage(student) == label);
            let cells: Vec<String> = students
                .map(|StudentProgress { name, done, points, .. }| match done {
                    0 => name.to_string(),
                    _ => format!("{name} ({done}/{boards} {points}pt)"),
                })
                .collect();
            text.line(format_args!(
                "{} {label}{}",
                cells.len(),
                if cells.is_empty() { "." } else { ":" }
            ));
            if !cells.is_empty() {
                text.columns(&cells, usize::MAX);
            }
        }
    }
}
