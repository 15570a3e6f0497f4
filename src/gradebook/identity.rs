//! Deciding who a row is about: for an import, a gradebook and a submission's file name alike.
//!
//! An id decides when the name agrees, or when a second identifier confirms a new name. A name
//! decides only when no id speaks against it. Anything else is a doubt, for the teacher to settle.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::clues::{Clue, Clues, is_address, plain_id, plain_name};
use super::student::Student;
use crate::records::is_same_section;
use crate::text::list;

/// Someone whom a row could be about.
#[derive(Clone, Copy)]
pub struct Person<'a> {
    pub student: &'a Student,
    /// The name that the teacher knows them by, such as "Sam Lee 2".
    pub shown_as: &'a str,
    pub is_dropped: bool,
}

impl Person<'_> {
    /// `None` if they have no section.
    fn is_in(&self, section: &str) -> Option<bool> {
        self.student.section.as_ref().map(|own| is_same_section(own, section))
    }

    /// Whether a row has any spelling of the name that they have now.
    fn is_still_named_in(&self, row: &Clues) -> bool {
        let names = [&self.student.name, &self.student.listed, self.shown_as];
        names.into_iter().any(|name| row.names.contains(&plain_name(name)))
    }
}

impl<'a> From<&'a Student> for Person<'a> {
    fn from(student: &'a Student) -> Self {
        Self { student, shown_as: &student.name, is_dropped: false }
    }
}

impl Student {
    /// What no two listed students may share: the student number, or the id that stands in for it.
    pub fn unique_id(&self) -> Option<String> {
        let id = plain_id(self.student_id.as_deref()?);
        let kind = if self.number().is_some() { "number" } else { "stand-in" };
        Some(format!("{kind}:{id}"))
    }
}

/// Who a row is about. People are numbered in the order that the [`Register`] was given them.
#[derive(Clone, Debug, PartialEq)]
pub enum Identity {
    Known(usize),
    Stranger,
    Unclear(Doubt),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Doubt {
    /// The row has this person's id, another name, and nothing to confirm either.
    OnlyTheId(usize),
    /// The row has this person's name and login, but another student number.
    AnotherNumber(usize),
    TwoPeople {
        by_id: usize,
        by_name: usize,
    },
    /// It fits these people equally well.
    Several(Vec<usize>),
    /// Another row fits this person equally well.
    TwoRows(usize),
    /// Only the name fits, and this person has been dropped.
    Dropped(usize),
    /// Only the name fits, and this person no longer has it.
    FormerName(usize),
    /// Only the name fits, and the row is in another of the class's sections.
    AnotherSection(usize),
    /// Only the name fits, in a list that has few of this person's classmates.
    AnotherClass(usize),
}

impl Identity {
    pub fn person(&self) -> Option<usize> {
        if let Self::Known(person) = self { Some(*person) } else { None }
    }
}

impl Doubt {
    /// The people whom the row could be.
    pub fn candidates(&self) -> &[usize] {
        match self {
            Self::Several(people) => people,
            Self::OnlyTheId(person)
            | Self::AnotherNumber(person)
            | Self::TwoPeople { by_id: person, .. }
            | Self::Dropped(person)
            | Self::FormerName(person)
            | Self::AnotherSection(person)
            | Self::AnotherClass(person)
            | Self::TwoRows(person) => std::slice::from_ref(person),
        }
    }
}

/// How well a row fits a person who has one of its identifiers. The best is last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    OnlyTheId,
    AnotherNumber,
    NewName,
    Certain,
}

/// Who has each clue. It is a sorted list, which takes a fraction of the memory of a map of lists.
struct Index(Vec<(Clue, usize)>);

impl Index {
    fn new(people: &[Clues], clues_of: fn(&Clues) -> &[Clue]) -> Self {
        let mut pairs = Vec::new();
        for (person, clues) in people.iter().enumerate() {
            pairs.extend(clues_of(clues).iter().map(|clue| (clue.clone(), person)));
        }
        pairs.sort_unstable();
        Self(pairs)
    }

    fn holders(&self, wanted: &str) -> impl ExactSizeIterator<Item = usize> {
        let start = self.0.partition_point(|(clue, _)| **clue < *wanted);
        let end = self.0.partition_point(|(clue, _)| **clue <= *wanted);
        self.0[start..end].iter().map(|&(_, person)| person)
    }
}

/// The people whom rows can be about.
pub struct Register<'a> {
    people: Vec<Person<'a>>,
    clues: Vec<Clues>,
    by_id: Index,
    by_name: Index,
}

impl<'a> Register<'a> {
    pub fn new(people: impl IntoIterator<Item = impl Into<Person<'a>>>) -> Self {
        let people: Vec<Person<'a>> = people.into_iter().map(Into::into).collect();
        let clues: Vec<Clues> =
            people.iter().map(|it| Clues::of(it.student, it.shown_as)).collect();
        let by_id = Index::new(&clues, |clues| &clues.ids);
        let by_name = Index::new(&clues, |clues| &clues.names);
        Self { people, clues, by_id, by_name }
    }

    /// Who each row of one file is about. No two rows are ever given the same person.
    pub fn identify(&self, rows: &[Student]) -> Vec<Identity> {
        self.decide(rows.iter().map(|row| Clues::of(row, &row.name)).collect(), &[])
    }

    /// As [`Register::identify`], for a file that cannot move anyone to another section. So a row
    /// that has only its name to go by must also fit in its section, if the class has that one.
    pub fn identify_within_sections(&self, rows: &[Student]) -> Vec<Identity> {
        let known = self.people.iter().filter_map(|person| person.student.section.as_deref());
        let known: HashSet<String> = known.map(str::to_ascii_lowercase).collect();
        let is_known = |section: &&str| known.contains(&section.to_ascii_lowercase());
        let sections: Vec<Option<&str>> =
            rows.iter().map(|row| row.section.as_deref().filter(is_known)).collect();
        self.decide(rows.iter().map(|row| Clues::of(row, &row.name)).collect(), &sections)
    }

    /// Who a file or folder name is about, by the ids, logins, addresses and full names that are
    /// whole parts of it.
    pub fn identify_file(&self, file_name: &str) -> Identity {
        let is_id = |id: &str| self.by_id.holders(id).len() > 0;
        let is_name = |name: &str| self.by_name.holders(name).len() > 0;
        self.decide(vec![Clues::in_text(file_name, is_id, is_name)], &[]).remove(0)
    }

    /// A doubt in words, to follow the row's name.
    pub fn explain(&self, doubt: &Doubt) -> String {
        const MAX_NAMED: usize = 10;
        let name = |person: &usize| self.people[*person].shown_as;
        match doubt {
            Doubt::OnlyTheId(person) => {
                format!("its id belongs to {}, and nothing else agrees", name(person))
            }
            Doubt::AnotherNumber(person) => {
                format!("it looks like {}, who has another student number", name(person))
            }
            Doubt::TwoPeople { by_id, by_name } => format!(
                "its id ({}'s) conflicts with its name ({}'s), so check the file",
                name(by_id),
                name(by_name)
            ),
            Doubt::Several(people) => {
                format!("it could be any of {}", list(people.iter().take(MAX_NAMED).map(name)))
            }
            Doubt::TwoRows(person) => format!("another row could also be {}", name(person)),
            Doubt::Dropped(person) => {
                format!("only its name fits {}, who was dropped (admit undoes that)", name(person))
            }
            Doubt::FormerName(person) => {
                format!("it has a former name of {}, and nothing else agrees", name(person))
            }
            Doubt::AnotherSection(person) => {
                format!("only its name fits {}, who is in another section", name(person))
            }
            Doubt::AnotherClass(person) => {
                format!("only its name fits {}, and the list is of another class", name(person))
            }
        }
    }

    /// `sections` holds the section of each row, or is empty if sections do not count.
    fn decide(&self, mut rows: Vec<Clues>, sections: &[Option<&str>]) -> Vec<Identity> {
        self.set_aside_shared_ids(&mut rows);
        let fits: Vec<Option<(Fit, Vec<usize>)>> = rows.iter().map(|it| self.best(it)).collect();
        let mut certain = HashSet::new();
        for (fit, people) in fits.iter().flatten() {
            if let (Fit::Certain, [person]) = (fit, &people[..]) {
                certain.insert(*person);
            }
        }
        let mut found: Vec<Option<Identity>> = Vec::new();
        for (row, fit) in rows.iter().zip(fits) {
            found.push(fit.map(|(fit, people)| self.by_identifier(row, fit, people, &certain)));
        }
        // One namesake who is told apart by name can leave a single choice for another.
        for _round in 0..2 {
            self.find_by_name(&rows, sections, &mut found);
        }
        doubt_repeats(found.into_iter().flatten().collect())
    }

    /// An address or a login that two students share confirms nothing. A student number is kept.
    fn set_aside_shared_ids(&self, rows: &mut [Clues]) {
        let mut rows_with: HashMap<Clue, usize> = HashMap::new();
        for id in rows.iter().flat_map(|row| &row.ids) {
            *rows_with.entry(id.clone()).or_default() += 1;
        }
        for row in rows {
            let is_shared = |id: &Clue| {
                rows_with[id] > 1 || (is_address(id) && self.by_id.holders(id).len() > 1)
            };
            row.ids.retain(|id| Some(id) == row.number.as_ref() || !is_shared(id));
        }
    }

    fn namesakes(&self, row: &Clues) -> BTreeSet<usize> {
        row.names.iter().flat_map(|name| self.by_name.holders(name)).collect()
    }

    /// The people who fit a row's identifiers best, and how well.
    fn best(&self, row: &Clues) -> Option<(Fit, Vec<usize>)> {
        let holders: BTreeSet<usize> =
            row.ids.iter().flat_map(|id| self.by_id.holders(id)).collect();
        // With no name to go by, ids that point to different students cannot be weighed.
        let listed = holders.iter().copied().filter(|&person| !self.people[person].is_dropped);
        let listed: Vec<usize> = listed.collect();
        if row.names.is_empty() && listed.len() > 1 {
            return Some((Fit::Certain, listed));
        }
        let mut ranked = Vec::new();
        for person in holders {
            let clues = &self.clues[person];
            let Some(fit) = fit(row, clues) else { continue };
            let has_number = row.number.is_some() && row.number == clues.number;
            let shared = row.shared_ids(clues).count();
            ranked.push(((fit, has_number, shared, !self.people[person].is_dropped), person));
        }
        let best = ranked.iter().map(|(rank, _)| *rank).max()?;
        ranked.retain(|(rank, _)| *rank == best);
        Some((best.0, ranked.into_iter().map(|(_, person)| person).collect()))
    }

    /// `certain` holds those whom some row fits by both id and name.
    fn by_identifier(
        &self,
        row: &Clues,
        fit: Fit,
        people: Vec<usize>,
        certain: &HashSet<usize>,
    ) -> Identity {
        let [person] = people[..] else { return Identity::Unclear(Doubt::Several(people)) };
        if fit == Fit::Certain {
            return Identity::Known(person);
        }
        // This is what a spreadsheet looks like after only one of its columns has been sorted.
        let is_another = |other: &usize| {
            *other != person && !certain.contains(other) && !self.people[*other].is_dropped
        };
        if let Some(by_name) = self.namesakes(row).into_iter().find(is_another) {
            return Identity::Unclear(Doubt::TwoPeople { by_id: person, by_name });
        }
        match fit {
            Fit::OnlyTheId => Identity::Unclear(Doubt::OnlyTheId(person)),
            Fit::AnotherNumber => Identity::Unclear(Doubt::AnotherNumber(person)),
            Fit::NewName | Fit::Certain => Identity::Known(person),
        }
    }

    /// Answers for the rows that no identifier has decided, among the people who have no row yet.
    fn find_by_name(
        &self,
        rows: &[Clues],
        sections: &[Option<&str>],
        found: &mut [Option<Identity>],
    ) {
        let taken: HashSet<usize> = found.iter().flatten().filter_map(Identity::person).collect();
        for (at, (row, found)) in rows.iter().zip(found).enumerate() {
            let has_ids_of = |person: &usize| row.shared_ids(&self.clues[*person]).next().is_some();
            let is_open = match found {
                None => true,
                Some(Identity::Unclear(Doubt::Several(people))) => !people.iter().any(has_ids_of),
                Some(_) => false,
            };
            if !is_open {
                continue;
            }
            let mut people: Vec<usize> = self.namesakes(row).into_iter().collect();
            people.retain(|person| !taken.contains(person) && !row.differs(&self.clues[*person]));
            // "Li Wei" is also how a list that puts surnames first writes Wei Li.
            let is_exact = |person: &usize| row.has_present_name_of(&self.clues[*person]);
            if people.iter().any(is_exact) {
                people.retain(is_exact);
            }
            let section = sections.get(at).copied().flatten();
            *found = Some(self.among_namesakes(row, section, people));
        }
    }

    /// Who a row is, of the people who have nothing in common with it but a name.
    fn among_namesakes(
        &self,
        row: &Clues,
        section: Option<&str>,
        mut people: Vec<usize>,
    ) -> Identity {
        let is_in_section = |person: usize| self.people[person].is_in(section?);
        if people.iter().any(|&person| is_in_section(person) == Some(true)) {
            people.retain(|&person| is_in_section(person) == Some(true));
        }
        let person = match people[..] {
            [] => return Identity::Stranger,
            [person] => person,
            _ => return Identity::Unclear(Doubt::Several(people)),
        };
        if self.people[person].is_dropped {
            Identity::Unclear(Doubt::Dropped(person))
        } else if !self.people[person].is_still_named_in(row) {
            Identity::Unclear(Doubt::FormerName(person))
        } else if is_in_section(person) == Some(false) {
            Identity::Unclear(Doubt::AnotherSection(person))
        } else {
            Identity::Known(person)
        }
    }
}

/// `None` means that they are two people, whatever they share.
fn fit(row: &Clues, person: &Clues) -> Option<Fit> {
    let shared: Vec<&Clue> = row.shared_ids(person).collect();
    let has_name = row.names.iter().any(|name| person.names.contains(name));
    // Brothers and sisters are often listed under one address.
    if shared.iter().all(|id| is_address(id)) && row.has_other_number_or_login(person) {
        return None;
    }
    if row.has_other_number(person) {
        return has_name.then_some(Fit::AnotherNumber);
    }
    if has_name {
        Some(Fit::Certain)
    } else if shared.len() == 1 && row.shares_an_id_by_chance(person) {
        None
    } else if row.names.is_empty() {
        Some(Fit::Certain)
    } else if independent_ids(&shared, person) > 1 || row.words == person.words {
        Some(Fit::NewName)
    } else {
        Some(Fit::OnlyTheId)
    }
}

/// How many of a person's ids are evidence of their own. A login or an address that is built from
/// the number, as `s1001` is, goes to whoever gets that number next. So does an address that is
/// built from the login.
fn independent_ids(ids: &[&Clue], person: &Clues) -> usize {
    let number = person.number.as_deref().unwrap_or_default();
    let digits = number.trim_matches(|c: char| !c.is_ascii_digit()).trim_start_matches('0');
    let mut sources = HashSet::new();
    for id in ids {
        let (own_part, _domain) = id.split_once('@').unwrap_or((id, ""));
        let wraps_number = !digits.is_empty() && own_part.contains(digits);
        sources.insert(if wraps_number { number } else { own_part });
    }
    sources.len()
}

/// Where two rows have come to one person, neither can be trusted.
fn doubt_repeats(mut found: Vec<Identity>) -> Vec<Identity> {
    let mut rows_of: HashMap<usize, usize> = HashMap::new();
    for person in found.iter().filter_map(Identity::person) {
        *rows_of.entry(person).or_default() += 1;
    }
    for identity in &mut found {
        if let Identity::Known(person) = *identity
            && rows_of[&person] > 1
        {
            *identity = Identity::Unclear(Doubt::TwoRows(person));
        }
    }
    found
}
