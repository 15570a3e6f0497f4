//! Giving each row of a gradebook the score of that student's latest submission.

use super::{Marked, Submission};
use crate::gradebook::{Cell, Doubt, Grade, Identity, Register, Student};
use crate::name::NameKey;
use crate::text::count;

/// The shortest word for "participant" in Moodle's languages is longer than a school's prefix.
const MIN_WORD_BYTES: usize = 6;

pub struct Grades {
    /// One for each student.
    pub grades: Vec<Grade>,
    /// A line for each submission that fits no row, or more than one.
    pub unmatched: Vec<String>,
    /// A line for each student who has several submissions, naming the one that counts.
    pub repeated: Vec<String>,
}

pub fn grades(students: &[Student], class: &[Marked]) -> Grades {
    let register = Register::new(students);
    let mut own: Vec<Vec<&Marked>> = vec![Vec::new(); students.len()];
    let mut is_doubtful = vec![false; students.len()];
    let mut unmatched = Vec::new();
    for marked in class {
        let name = &marked.submission.name;
        match identify(&marked.submission, &register, students) {
            Identity::Known(student) => own[student].push(marked),
            Identity::Stranger => {
                let members = group_that_sent(&marked.submission, students);
                if members.is_empty() {
                    unmatched.push(format!("{name}: it fits no row"));
                }
                members.into_iter().for_each(|student| own[student].push(marked));
            }
            Identity::Unclear(doubt) => {
                unmatched.push(format!("{name}: {}", register.explain(&doubt)));
                for &student in doubt.candidates() {
                    is_doubtful[student] = true;
                }
            }
        }
    }

    let mut grades = Vec::new();
    let mut repeated = Vec::new();
    for (submissions, is_doubtful) in own.iter().zip(is_doubtful) {
        let grade = match latest(submissions) {
            Ok((marked, score)) => {
                if submissions.len() > 1 {
                    let all = count(submissions.len(), "submission");
                    repeated.push(format!("{}, of {all}", marked.submission.name));
                }
                Grade::Earned(Cell::Integer(score.into()))
            }
            Err(_) if submissions.is_empty() && is_doubtful => {
                Grade::Left("no submission is surely theirs".to_owned())
            }
            Err(why) => Grade::Left(why),
        };
        grades.push(grade);
    }
    Grades { grades, unmatched, repeated }
}

fn identify(submission: &Submission, register: &Register<'_>, students: &[Student]) -> Identity {
    let sender = &submission.sender;
    let by_name = register.identify_file(sender);
    let has_number = |student: &Student| {
        submission.participant.is_some()
            && participant(student) == submission.participant.as_deref()
    };
    // A group's own number could happen to be a student's.
    let by_number = students
        .iter()
        .position(has_number)
        .filter(|_| group_that_sent(submission, students).is_empty());
    match (by_number, by_name) {
        (Some(by_id), Identity::Known(by_name)) if by_id != by_name => {
            Identity::Unclear(Doubt::TwoPeople { by_id, by_name })
        }
        (Some(student), _) => Identity::Known(student),
        (None, Identity::Stranger) => in_a_group(sender, register, students),
        (None, by_name) => by_name,
    }
}

/// Moodle's worksheet identifies a student as `Participant 657700`, in the teacher's language. A
/// school's own id, such as `s657700`, has no such word.
fn participant(student: &Student) -> Option<&str> {
    let id = student.student_id.as_deref()?;
    let word = id.trim_end_matches(|c: char| c.is_ascii_digit());
    (word.len() >= MIN_WORD_BYTES).then(|| &id[word.len()..])
}

/// Moodle names the folder of a group's member `Team Red-Ada Quill`. The first part must be that
/// student's group, so that Mary-Ann Lee is not taken for Ann Lee.
fn in_a_group(sender: &str, register: &Register<'_>, students: &[Student]) -> Identity {
    for (at, _) in sender.match_indices('-') {
        if let Identity::Known(student) = register.identify_file(&sender[at + 1..])
            && members_of(&sender[..at], students).contains(&student)
        {
            return Identity::Known(student);
        }
    }
    Identity::Stranger
}

/// Moodle may give a group's work one folder. Elsewhere, `A.c` says nothing of section A.
fn group_that_sent(submission: &Submission, students: &[Student]) -> Vec<usize> {
    match submission.participant {
        Some(_) => members_of(&submission.sender, students),
        None => Vec::new(),
    }
}

/// The students who are in a group of this name. A cell may list several groups.
fn members_of(group: &str, students: &[Student]) -> Vec<usize> {
    let wanted = NameKey::loose(group);
    let is_member = |student: &Student| {
        let mut groups = student.section.iter().flat_map(|groups| groups.split(','));
        !wanted.as_str().is_empty() && groups.any(|own| NameKey::loose(own) == wanted)
    };
    (0..students.len()).filter(|&student| is_member(&students[student])).collect()
}

/// The submission that counts and its score, or why none does.
fn latest<'a>(submissions: &[&'a Marked]) -> Result<(&'a Marked, u32), String> {
    // A student may send the reflection or the other part by itself, after the program.
    let relevance = |marked: &Marked| {
        (marked.submission.has_program(), !marked.submission.is_for_the_other_part)
    };
    let most = submissions.iter().map(|marked| relevance(marked)).max();
    let mut programs = submissions.to_vec();
    programs.retain(|marked| Some(relevance(marked)) == most);
    // If any has no time, any could be the latest.
    if programs.iter().all(|marked| marked.submission.sent.is_some()) {
        let last = programs.iter().map(|marked| marked.submission.sent).max();
        programs.retain(|marked| Some(marked.submission.sent) == last);
    }
    let Some(&marked) = programs.first() else { return Err("no submission".to_owned()) };
    if programs.iter().any(|other| other.score() != marked.score()) {
        let all = count(programs.len(), "submission");
        return Err(format!("{all} differ in score, and their names do not say which is last"));
    }
    match marked.score() {
        Some(score) => Ok((marked, score)),
        None => Err(format!("{} could not be marked", marked.submission.name)),
    }
}
