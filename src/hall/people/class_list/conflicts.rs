//! Settling the rows of a class list that could be about more than one person.

use std::collections::{BTreeMap, HashMap, HashSet};

use jiff::Timestamp;
use serde::Serialize;

use super::details::{self, section_key};
use crate::gradebook::{Doubt, Identity, Person, Register};
use crate::name::{Name, NameKey};
use crate::records::Student;

/// A class list, and what the teacher has said about it.
#[derive(Clone, Default)]
pub struct Import {
    pub students: Vec<Student>,
    /// Drops the listed students who are not in the file, from the sections that are in it.
    pub drop_missing: bool,
    /// The file is the whole class, so those of any section can be missing from it.
    pub all_sections: bool,
    /// The row with one of these ids is the student who has that id. A row with no id goes by its
    /// name here.
    pub same: Vec<String>,
    /// The row with one of these ids is a newcomer, and the student who has that id is dropped.
    pub new: Vec<String>,
    pub now: Timestamp,
}

/// Why nothing was imported.
#[derive(Debug)]
pub enum Conflicts {
    Rows(Vec<Conflict>),
    /// The teacher settled an id that no row has.
    UnknownId(String),
    /// The teacher settled an id in both ways.
    SameAndNew(String),
}

/// A row that the teacher has to decide about.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Conflict {
    pub name: String,
    /// The id to settle it by, or the name of a row with none. Without either, the row has to be
    /// corrected.
    pub id: Option<String>,
    pub why: String,
    /// The one student who it could be.
    pub same_as: Option<String>,
    /// Calling it a newcomer would drop that student.
    pub replaces: bool,
}

pub struct Settled {
    /// For each row, the person who it is, or `None` for a newcomer.
    pub rows: Vec<Option<usize>>,
    /// The people whose ids have gone to newcomers.
    pub replaced: HashSet<usize>,
}

pub fn settle(
    import: &Import,
    people: &[Person<'_>],
    register: &Register<'_>,
) -> Result<Settled, Conflicts> {
    check_choices(import)?;
    let rows = &import.students;
    let mut found = register.identify(rows);
    doubt_namesakes_elsewhere(rows, people, &mut found);
    let mut replaced = HashSet::new();
    for (row, identity) in rows.iter().zip(&mut found) {
        if is_settled(&import.new, row, identity) {
            if let Some(holder) = holder_of_id(row, identity, people) {
                replaced.insert(holder);
                *identity = Identity::Stranger;
            } else if identity.person().is_none_or(|person| people[person].is_dropped) {
                *identity = Identity::Stranger;
            }
        }
    }
    let mut taken: HashSet<usize> = found.iter().filter_map(Identity::person).collect();
    for (row, identity) in rows.iter().zip(&mut found) {
        if is_settled(&import.same, row, identity)
            && let [person] = free_candidates(identity, &taken)[..]
        {
            taken.insert(person);
            *identity = Identity::Known(person);
        }
    }
    pair_namesakes(rows, people, &mut found, &mut taken);

    let mut conflicts = Vec::new();
    for (row, identity) in rows.iter().zip(&found) {
        let Identity::Unclear(doubt) = identity else { continue };
        let same_as = match free_candidates(identity, &taken)[..] {
            // Everyone who it could be has another row, so it is a newcomer.
            [] => continue,
            [person] => Some(people[person]),
            _ => None,
        };
        let ids = || row.ids().into_iter().flatten();
        let shared_id = ids().find(|id| same_as.is_some_and(|it| it.student.has_id(id)));
        let name = goes_by_name(row, identity).then_some(row.name.as_str());
        conflicts.push(Conflict {
            name: row.name.clone(),
            id: shared_id.or(ids().next()).or(name).map(str::to_owned),
            why: register.explain(doubt),
            same_as: same_as.map(|person| person.shown_as.to_owned()),
            replaces: holder_of_id(row, identity, people).is_some_and(|it| !people[it].is_dropped),
        });
    }
    let mut settled = Settled { rows: found.iter().map(Identity::person).collect(), replaced };
    let scope = Scope::of(import, &settled.rows, people);
    for (at, holder) in taken_ids(rows, people, &settled) {
        let row = &rows[at];
        if matches!(found[at], Identity::Unclear(_))
            && !free_candidates(&found[at], &taken).is_empty()
        {
            // It is among the conflicts already.
            continue;
        }
        let is_decided = is_chosen(&import.same, row) || is_chosen(&import.new, row);
        let is_missing = !taken.contains(&holder);
        let is_leaving = import.drop_missing && scope.covers(people[holder].student);
        if is_missing && (is_decided || is_leaving) {
            settled.replaced.insert(holder);
            continue;
        }
        let fate = if is_missing { "would be dropped" } else { "is in the file too" };
        let same_as = settled.rows[at].filter(|_| is_missing);
        conflicts.push(Conflict {
            name: row.name.clone(),
            id: row.ids().into_iter().flatten().next().map(str::to_owned),
            why: format!("its id now belongs to {}, who {fate}", people[holder].shown_as),
            same_as: same_as.map(|person| people[person].shown_as.to_owned()),
            replaces: false,
        });
    }
    if !conflicts.is_empty() {
        return Err(Conflicts::Rows(conflicts));
    }
    Ok(settled)
}

/// The sections that a file is a list of. Only their students can be missing from it.
pub struct Scope(Option<HashSet<String>>);

impl Scope {
    /// `whose` holds the person whom each row is about, if it is not a newcomer.
    pub fn of(import: &Import, whose: &[Option<usize>], people: &[Person<'_>]) -> Self {
        let listed = people.iter().filter(|person| !person.is_dropped);
        let in_use: HashSet<String> = listed.map(|person| section_key(person.student)).collect();
        let mut sections = HashSet::new();
        for (row, person) in import.students.iter().zip(whose) {
            let old = person.map(|person| section_key(people[person].student));
            // A student keeps their section if the file gives none.
            let new = old.clone().filter(|_| row.section.is_none()).unwrap_or(section_key(row));
            // One section's list can say where a student has gone, and is no list of that other.
            let is_move = old.is_some_and(|old| old != new) && in_use.contains(&new);
            if !is_move {
                sections.insert(new);
            }
        }
        Self((!import.all_sections).then_some(sections))
    }

    pub fn covers(&self, student: &Student) -> bool {
        self.0.as_ref().is_none_or(|sections| sections.contains(&section_key(student)))
    }
}

/// A row that has only a student's name may be another child. In another section, it is taken for a
/// move only in a list with no ids, which has the rest of that student's section too. With no
/// section to go by, it is doubted if the list and their class are mostly different people, or
/// if they use different ids and have nobody else in common.
fn doubt_namesakes_elsewhere(rows: &[Student], people: &[Person<'_>], found: &mut [Identity]) {
    let in_file: HashSet<usize> = found.iter().filter_map(Identity::person).collect();
    let is_mostly_new = 2 * in_file.len() < rows.len();
    // For each section, how many of its students have a row, and how many have none.
    let mut sections: HashMap<String, (usize, usize)> = HashMap::new();
    for (at, person) in people.iter().enumerate().filter(|(_, person)| !person.is_dropped) {
        let (present, absent) = sections.entry(section_key(person.student)).or_default();
        *(if in_file.contains(&at) { present } else { absent }) += 1;
    }
    for (row, identity) in rows.iter().zip(found) {
        let Some(person) = identity.person() else { continue };
        let student = people[person].student;
        if row.ids().into_iter().flatten().any(|id| student.has_id(id)) {
            continue;
        }
        let (present, absent) = sections.get(&section_key(student)).copied().unwrap_or_default();
        if row.section.is_none() || student.section.is_none() {
            let is_only_link = in_file.len() == 1 && rows.len() > 1;
            let has_other_ids = row.has_ids() && student.has_ids();
            if (is_mostly_new && present < absent) || (is_only_link && has_other_ids) {
                *identity = Identity::Unclear(Doubt::AnotherClass(person));
            }
        } else if section_key(row) != section_key(student) {
            let has_classmates = in_file.len() > 1 && present > absent;
            if row.has_ids() || !has_classmates {
                *identity = Identity::Unclear(Doubt::AnotherSection(person));
            }
        }
    }
}

/// Whether the teacher settles this row by its name, for want of an id.
fn goes_by_name(row: &Student, identity: &Identity) -> bool {
    use Doubt::{AnotherClass, AnotherSection};
    !row.has_ids() && matches!(identity, Identity::Unclear(AnotherSection(_) | AnotherClass(_)))
}

/// Whether one of the teacher's choices is about this row.
fn is_chosen(choices: &[String], row: &Student) -> bool {
    let is_name = |choice: &str| NameKey::loose(choice) == NameKey::loose(&row.name);
    choices.iter().any(|choice| if row.has_ids() { row.has_id(choice) } else { is_name(choice) })
}

fn is_settled(choices: &[String], row: &Student, identity: &Identity) -> bool {
    (row.has_ids() || goes_by_name(row, identity)) && is_chosen(choices, row)
}

/// The rows that would bring onto the list an id that a listed student keeps, each with that
/// student.
fn taken_ids(rows: &[Student], people: &[Person<'_>], settled: &Settled) -> Vec<(usize, usize)> {
    let mut holders = BTreeMap::new();
    for (at, person) in people.iter().enumerate() {
        if !person.is_dropped && !settled.replaced.contains(&at) {
            holders.insert(at, person.student.unique_id());
        }
    }
    let mut arriving = Vec::new();
    for (at, (row, &person)) in rows.iter().zip(&settled.rows).enumerate() {
        let Some(person) = person else {
            arriving.push((at, row.unique_id()));
            continue;
        };
        let Person { student, shown_as, .. } = people[person];
        let id = details::updated(student, &Name::trusted(shown_as), row).unique_id();
        if holders.get(&person) != Some(&id) {
            holders.remove(&person);
            arriving.push((at, id));
        }
    }
    let mut holder_of = HashMap::new();
    for (person, id) in holders {
        if let Some(id) = id {
            holder_of.insert(id, person);
        }
    }
    arriving.into_iter().filter_map(|(at, id)| Some((at, *holder_of.get(&id?)?))).collect()
}

fn check_choices(import: &Import) -> Result<(), Conflicts> {
    for id in import.same.iter().chain(&import.new) {
        let only = std::slice::from_ref(id);
        let Some(row) = import.students.iter().find(|row| is_chosen(only, row)) else {
            return Err(Conflicts::UnknownId(id.clone()));
        };
        if is_chosen(&import.same, row) && is_chosen(&import.new, row) {
            return Err(Conflicts::SameAndNew(id.clone()));
        }
    }
    Ok(())
}

/// The student who has the row's id and may be somebody else. Once a newcomer has been imported,
/// the row is theirs, so the same command can be run twice.
fn holder_of_id(row: &Student, identity: &Identity, people: &[Person<'_>]) -> Option<usize> {
    match *identity {
        Identity::Known(person) => {
            let student = people[person].student;
            let has_id = row.ids().into_iter().flatten().any(|id| student.has_id(id));
            let is_renamed = NameKey::loose(&row.name) != NameKey::loose(&student.name);
            (has_id && is_renamed).then_some(person)
        }
        Identity::Unclear(
            Doubt::OnlyTheId(person)
            | Doubt::AnotherNumber(person)
            | Doubt::TwoPeople { by_id: person, .. },
        ) => Some(person),
        Identity::Unclear(_) | Identity::Stranger => None,
    }
}

fn free_candidates(identity: &Identity, taken: &HashSet<usize>) -> Vec<usize> {
    let Identity::Unclear(doubt) = identity else { return Vec::new() };
    doubt.candidates().iter().copied().filter(|person| !taken.contains(person)).collect()
}

/// Rows with no id and one name say the same thing. So if there is a row for each namesake in a
/// section, it does not matter which row is whose.
fn pair_namesakes(
    rows: &[Student],
    people: &[Person<'_>],
    found: &mut [Identity],
    taken: &mut HashSet<usize>,
) {
    let mut alike: HashMap<(NameKey, Option<&String>), Vec<usize>> = HashMap::new();
    for (at, row) in rows.iter().enumerate() {
        let has_namesakes =
            matches!(found[at], Identity::Unclear(Doubt::Several(_) | Doubt::TwoRows(_)));
        if !row.has_ids() && has_namesakes {
            alike.entry((NameKey::loose(&row.name), row.section.as_ref())).or_default().push(at);
        }
    }
    let mut groups: Vec<Vec<usize>> = alike.into_values().collect();
    groups.sort();
    for group in groups {
        let section = &rows[group[0]].section;
        let mut namesakes = free_candidates(&found[group[0]], taken);
        namesakes.retain(|&it| section.is_none() || people[it].student.section == *section);
        // A name alone never brings back a student who was dropped.
        namesakes.retain(|&it| !people[it].is_dropped);
        if namesakes.len() <= group.len() {
            for (at, person) in group.into_iter().zip(namesakes) {
                taken.insert(person);
                found[at] = Identity::Known(person);
            }
        }
    }
}
