//! What importing a file would do. The report, a dry run and the page's preview all show this.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use jiff::Timestamp;
use serde::Serialize;

use super::conflicts::{self, Conflicts, Import, Scope};
use super::details::{self, Difference};
use super::renamings;
use crate::gradebook::{Person, Register};
use crate::hall::Hall;
use crate::hall::people::players::Role;
use crate::hall::play::assignments::Assignment;
use crate::ids::{HomeworkId, PlayerId};
use crate::name::{Name, NameKey};
use crate::records::{Kind, Profile, Renaming, Student, is_past};

#[derive(Debug, Default)]
pub struct Plan {
    /// One for each student in the file, in its order.
    pub entries: Vec<Entry>,
    pub renamings: Vec<Renaming>,
    /// Those who change section while they have open homework.
    pub movers: Vec<Mover>,
    /// The new details of those who have no change to report. Their section may be renamed, say.
    pub(super) followers: Vec<(PlayerId, Kind)>,
    /// The listed students of the file's sections who are not in it.
    pub missing: Vec<Missing>,
    /// How many listed students are in sections that the file does not have. They stay.
    pub in_other_sections: usize,
    /// Those whose connections would be closed.
    pub disconnected: Vec<Name>,
}

#[derive(Debug)]
pub struct Entry {
    /// Their details as they will be stored.
    pub student: Arc<Student>,
    /// The name that other players will see.
    pub name: Name,
    pub outcome: Outcome,
    pub differences: Vec<Difference>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Mover {
    pub name: Name,
    /// The homework that they keep, with no less time.
    pub keeps: Vec<HomeworkId>,
}

/// What an import does with one row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Added,
    /// The student takes over the results of this player, who had their name.
    TakesOver(PlayerId),
    Changed(PlayerId),
    Unchanged(PlayerId),
}

#[derive(Debug)]
pub struct Missing {
    pub id: PlayerId,
    pub name: Name,
    pub is_dropped: bool,
}

impl Plan {
    /// The players who have to be in memory, with their bots, for it to be applied.
    pub fn affected(&self) -> Vec<PlayerId> {
        let changed = self.entries.iter().filter_map(|entry| match entry.outcome {
            Outcome::Added | Outcome::Unchanged(_) => None,
            Outcome::TakesOver(id) | Outcome::Changed(id) => Some(id),
        });
        self.followers.iter().map(|(id, _)| *id).chain(self.dropped()).chain(changed).collect()
    }

    pub(super) fn dropped(&self) -> impl Iterator<Item = PlayerId> {
        self.missing.iter().filter(|missing| missing.is_dropped).map(|missing| missing.id)
    }
}

/// What a plan needs to know of the hall. It is a copy, so that planning holds up nobody.
pub struct Snapshot {
    profiles: Vec<Profile>,
    /// The players whose rows in the store are not the ones to go by.
    overruled: HashSet<PlayerId>,
    connected: HashSet<PlayerId>,
    assignments: Vec<Assignment>,
}

impl Snapshot {
    pub fn of(hall: &Hall, is_connected: impl Fn(PlayerId) -> bool) -> Self {
        let named = hall.players.iter().filter(|player| player.role() != Role::NamelessTeacher);
        let profiles: Vec<Profile> = named.map(|player| player.profile().clone()).collect();
        let ids = || profiles.iter().map(|profile| profile.id);
        Self {
            overruled: ids().chain(hall.players.erased()).collect(),
            connected: ids().filter(|&id| is_connected(id)).collect(),
            assignments: hall.assignments.iter().cloned().collect(),
            profiles,
        }
    }

    fn open_homework(&self, student: &Profile, now: Timestamp) -> Vec<HomeworkId> {
        let theirs = self.assignments.iter().filter(|it| it.is_for(student));
        theirs
            .filter(|it| !is_past(it.deadlines.for_player(student), now))
            .map(|it| it.id)
            .collect()
    }
}

/// Works out what an import would do. `stored` is every player in the store, read after the
/// snapshot was taken.
pub fn plan(snapshot: &Snapshot, import: &Import, stored: &[Profile]) -> Result<Plan, Conflicts> {
    let in_store = stored.iter().filter(|profile| !snapshot.overruled.contains(&profile.id));
    let mut everyone: Vec<&Profile> = in_store.chain(&snapshot.profiles).collect();
    everyone.sort_by_key(|profile| profile.id);

    let known: Vec<(&Profile, &Student)> =
        everyone.iter().filter_map(|&it| Some((it, it.school_details()?))).collect();
    let people: Vec<Person<'_>> = known
        .iter()
        .map(|&(profile, student)| Person {
            student,
            shown_as: profile.name.as_str(),
            is_dropped: profile.is_dropped(),
        })
        .collect();
    let settled = conflicts::settle(import, &people, &Register::new(people.iter().copied()))?;
    let renamings = renamings::find(import, &settled.rows, &people);
    let renamed: Vec<Cow<'_, Student>> =
        known.iter().map(|(_, student)| renamings::follow(student, &renamings)).collect();

    // A class's first sections are those that its students were in all along.
    let had_sections = known.iter().any(|(_, student)| student.section.is_some());
    let mut students = Vec::new();
    for (row, person) in import.students.iter().zip(&settled.rows) {
        students.push(match *person {
            Some(person) => {
                let (profile, old) = (known[person].0, &*renamed[person]);
                let mut student = details::updated(old, &profile.name, row);
                if profile.is_dropped() {
                    student.listed_at = import.now;
                }
                if had_sections {
                    details::note_move(old, &mut student, import.now);
                }
                student
            }
            None => Student { listed_at: import.now, ..row.clone() },
        });
    }
    let in_file: HashSet<usize> = settled.rows.iter().flatten().copied().collect();
    let absent = (0..known.len()).filter(|person| !in_file.contains(person));
    let mut names =
        Names::new(&everyone, students.iter().chain(absent.clone().map(|it| known[it].1)));

    let mut entries = Vec::new();
    let mut movers = Vec::new();
    let mut followers = Vec::new();
    for (student, person) in students.into_iter().zip(&settled.rows) {
        let Some(person) = *person else {
            entries.push(names.entry_for_newcomer(student));
            continue;
        };
        let (profile, old) = (known[person].0, &*renamed[person]);
        let entry = names.entry_for_known(student, profile, old);
        if entry.student.former_sections != old.former_sections {
            let keeps = snapshot.open_homework(profile, import.now);
            movers.push(Mover { name: entry.name.clone(), keeps });
        }
        if entry.differences.is_empty() && *entry.student != *known[person].1 {
            followers.push((profile.id, Kind::Listed(Arc::clone(&entry.student))));
        }
        entries.push(entry);
    }
    movers.retain(|mover| !mover.keeps.is_empty());
    let mut plan = Plan { entries, renamings, movers, followers, ..Plan::default() };
    let scope = Scope::of(import, &settled.rows, &people);
    for person in absent {
        let (profile, old) = known[person];
        let student = &*renamed[person];
        if student != old {
            let kind = if profile.is_dropped() { Kind::Dropped } else { Kind::Listed };
            plan.followers.push((profile.id, kind(Arc::new(student.clone()))));
        }
        if profile.is_dropped() {
            continue;
        }
        let is_replaced = settled.replaced.contains(&person);
        if is_replaced || scope.covers(student) {
            let is_dropped = import.drop_missing || is_replaced;
            plan.missing.push(Missing { id: profile.id, name: profile.name.clone(), is_dropped });
        } else {
            plan.in_other_sections += 1;
        }
    }
    plan.disconnected = disconnected(&plan, &everyone, &snapshot.connected);
    Ok(plan)
}

/// A dropped student is disconnected, and so is a guest whose code is replaced. So are their bots.
fn disconnected(plan: &Plan, everyone: &[&Profile], connected: &HashSet<PlayerId>) -> Vec<Name> {
    let mut signed_out: HashSet<PlayerId> = plan.dropped().collect();
    for entry in &plan.entries {
        if let Outcome::TakesOver(id) = entry.outcome {
            signed_out.insert(id);
        }
    }
    let affected = everyone.iter().filter(|it| signed_out.contains(&it.owner().unwrap_or(it.id)));
    affected.filter(|it| connected.contains(&it.id)).map(|it| it.name.clone()).collect()
}

/// Gives out the names that students are shown under.
struct Names {
    /// Who has each name. `None` is a student in this file.
    taken: HashMap<NameKey, Option<PlayerId>>,
    /// The guests who have a student's name.
    guests: HashMap<NameKey, Vec<PlayerId>>,
    /// How many students will have each name.
    namesakes: HashMap<NameKey, usize>,
    last_numbers: HashMap<NameKey, usize>,
}

impl Names {
    fn new<'a>(everyone: &[&Profile], students: impl Iterator<Item = &'a Student>) -> Self {
        let taken = everyone.iter().map(|it| (it.name.key(), Some(it.id))).collect();
        let mut namesakes = HashMap::new();
        for student in students {
            *namesakes.entry(NameKey::loose(&student.name)).or_default() += 1;
        }
        let mut guests: HashMap<NameKey, Vec<PlayerId>> = HashMap::new();
        for guest in everyone.iter().filter(|it| it.kind == Kind::Guest) {
            let key = NameKey::loose(guest.name.as_str());
            if namesakes.contains_key(&key) {
                guests.entry(key).or_default().push(guest.id);
            }
        }
        Self { taken, guests, namesakes, last_numbers: HashMap::new() }
    }

    fn entry_for_newcomer(&mut self, student: Student) -> Entry {
        let key = NameKey::loose(&student.name);
        let guest = match self.guests.get(&key).map(Vec::as_slice) {
            Some(&[only]) if self.namesakes[&key] == 1 => Some(only),
            _ => None,
        };
        let name = self.give(&student, guest);
        let outcome = guest.map_or(Outcome::Added, Outcome::TakesOver);
        Entry { student: Arc::new(student), name, outcome, differences: Vec::new() }
    }

    fn entry_for_known(&mut self, student: Student, profile: &Profile, old: &Student) -> Entry {
        let differences = details::differences(old, &student, profile.is_dropped());
        // A name that the teacher chose stays.
        let is_renamed = student.name != old.name && details::is_from_list(&profile.name, old);
        let name =
            if is_renamed { self.give(&student, Some(profile.id)) } else { profile.name.clone() };
        let outcome = if differences.is_empty() {
            Outcome::Unchanged(profile.id)
        } else {
            Outcome::Changed(profile.id)
        };
        Entry { student: Arc::new(student), name, outcome, differences }
    }

    /// A name that is free, or is `player`'s already. Namesakes all get a number, so that the
    /// teacher cannot mean one and get the other.
    fn give(&mut self, student: &Student, player: Option<PlayerId>) -> Name {
        let key = NameKey::loose(&student.name);
        let plain = Name::from_list(&student.name);
        let is_free = |name: &Name| match self.taken.get(&name.key()) {
            Some(holder) => holder.is_some() && *holder == player,
            None => true,
        };
        let mut name = plain.clone();
        if self.namesakes[&key] > 1 || !is_free(&name) {
            let number = self.last_numbers.entry(key).or_default();
            loop {
                *number += 1;
                name = plain.with_number(*number);
                if is_free(&name) {
                    break;
                }
            }
        }
        self.taken.insert(name.key(), None);
        name
    }
}
