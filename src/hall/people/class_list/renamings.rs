//! Telling a section that has been renamed from students who have moved.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};

use super::conflicts::Import;
use super::details::section_key;
use crate::gradebook::Person;
use crate::records::{Renaming, Student};

/// A section is renamed if no row has its name, and at least half of its students go to a section
/// that the class did not have. A section that is split, or joined to another, is not renamed.
/// Unless the file is the whole class, it must have four fifths of the section's students, since
/// it could otherwise be the list of one part of a split.
///
/// `whose` holds the person whom each row is about, if it is not a newcomer.
pub fn find(import: &Import, whose: &[Option<usize>], people: &[Person<'_>]) -> Vec<Renaming> {
    let rows = &import.students;
    let listed = people.iter().filter(|person| !person.is_dropped);
    let sizes = tally(listed.map(|person| section_key(person.student)));
    let with_rows = tally(whose.iter().flatten().map(|&it| section_key(people[it].student)));
    let in_file: HashSet<String> = rows.iter().map(section_key).collect();

    // For each section that has gone from the file and each that is new, who goes between them.
    let mut moves: BTreeMap<(String, String), Vec<Renaming>> = BTreeMap::new();
    for (row, person) in rows.iter().zip(whose) {
        let Some(person) = person.map(|person| people[person]) else { continue };
        let (Some(old), Some(new)) = (&person.student.section, &row.section) else { continue };
        let (from, to) = (section_key(person.student), section_key(row));
        if !person.is_dropped && !in_file.contains(&from) && !sizes.contains_key(&to) {
            let renaming = Renaming { old: old.clone(), new: new.clone() };
            moves.entry((from, to)).or_default().push(renaming);
        }
    }
    let ways_from = tally(moves.keys().map(|(from, _)| from.clone()));
    let ways_to = tally(moves.keys().map(|(_, to)| to.clone()));
    let mut renamings = Vec::new();
    for ((from, to), students) in &moves {
        let is_one_to_one = ways_from[from] == 1 && ways_to[to] == 1;
        let is_in_file = import.all_sections || 5 * with_rows[from] >= 4 * sizes[from];
        if is_one_to_one && is_in_file && 2 * students.len() >= sizes[from] {
            renamings.push(students[0].clone());
        }
    }
    renamings
}

fn tally(sections: impl Iterator<Item = String>) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::new();
    for section in sections {
        *counts.entry(section).or_default() += 1;
    }
    counts
}

/// A student's details with each section under its new name, the former ones too.
pub fn follow<'a>(student: &'a Student, renamings: &[Renaming]) -> Cow<'a, Student> {
    let mut student = Cow::Borrowed(student);
    for renaming in renamings {
        let student = student.to_mut();
        renaming.apply(&mut student.section);
        for former in &mut student.former_sections {
            renaming.apply(&mut former.section);
        }
    }
    student
}
