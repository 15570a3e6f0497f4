//! What a row or a file name says about who someone is, in a form that can be compared.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use super::table::is_digits;
use crate::name::{NameKey, unaccented};
use crate::records::{Student, folded_id};

/// No name or address has more words than this.
const MAX_WORDS: usize = 12;

/// A name or an id in its plain form. It is in several lists, which share the one copy.
pub type Clue = Arc<str>;

/// A gradebook has two for each student, so its few names and ids are in lists, which take a
/// fraction of the memory of sets. No list has a repeat.
#[derive(Default)]
pub struct Clues {
    /// Every spelling of the name, past and present.
    pub names: Vec<Clue>,
    /// The name in natural order, and as it is shown.
    present_names: [Clue; 2],
    /// The words of the name, in alphabetical order.
    pub words: String,
    /// Every id, login and address, whichever column it was in.
    pub ids: Vec<Clue>,
    pub number: Option<Clue>,
    login: Option<Clue>,
    other_id: Option<Clue>,
    email: Option<Clue>,
}

/// An id without its case, the leading zeros that a spreadsheet drops, or the thousands separators
/// that it adds.
pub fn plain_id(id: &str) -> String {
    let id = folded_id(id);
    let mut groups = id.split([',', '.', ' ', '\'']);
    let is_grouped = groups.next().is_some_and(|first| first.len() <= 3 && is_digits(first))
        && groups.all(|group| group.len() == 3 && is_digits(group));
    if !is_digits(&id) && !is_grouped {
        return id;
    }
    let digits: String = id.chars().filter(char::is_ascii_digit).collect();
    let significant = digits.trim_start_matches('0');
    if significant.is_empty() { id } else { significant.to_owned() }
}

pub fn plain_name(name: &str) -> Clue {
    NameKey::loose(name).as_str().into()
}

/// Adds a clue to a list, unless it is empty or there already, and gives the list's own copy.
fn add(list: &mut Vec<Clue>, clue: Clue) -> Clue {
    if let Some(known) = list.iter().find(|known| **known == clue) {
        return Arc::clone(known);
    }
    if !clue.is_empty() {
        list.push(Arc::clone(&clue));
    }
    clue
}

pub fn is_address(id: &str) -> bool {
    id.contains('@')
}

impl Student {
    /// The school's student number, unless another id is standing in for it.
    pub fn number(&self) -> Option<&str> {
        let id = self.student_id.as_deref()?;
        // Many schools use the student number as the login.
        let is_login = self.login == self.student_id && !is_digits(id);
        let is_stand_in = is_login || is_address(id) || self.other_id == self.student_id;
        (!is_stand_in).then_some(id)
    }

    /// Whether this is one of their ids, logins or addresses.
    pub fn has_id(&self, id: &str) -> bool {
        self.ids().into_iter().flatten().any(|own| plain_id(own) == plain_id(id))
    }
}

impl Clues {
    pub fn of(student: &Student, shown_as: &str) -> Self {
        let mut names = Vec::new();
        let present_names = [&student.name, shown_as].map(|it| add(&mut names, plain_name(it)));
        for name in student.former_names.iter().chain([&student.listed]) {
            add(&mut names, plain_name(name));
        }
        let mut ids = Vec::new();
        let [student_id, login, other_id, email] =
            student.ids().map(|id| Some(add(&mut ids, plain_id(id?).into())));
        let number = student.number().and(student_id);
        let name = unaccented(&student.name);
        let words: BTreeSet<&str> = name.split_whitespace().collect();
        let words = Vec::from_iter(words).join(" ");
        Self { names, present_names, words, ids, number, login, other_id, email }
    }

    /// The known ids and names that are whole parts of a text, and not inside a longer one.
    pub fn in_text(
        text: &str,
        is_id: impl Fn(&str) -> bool,
        is_name: impl Fn(&str) -> bool,
    ) -> Self {
        // macOS writes an accent in a file name as a character of its own.
        let text: String = text.nfc().collect();
        let words = word_spans(&text);
        let mut clues = Self::default();
        let mut found_until = 0;
        for first in 0..words.len() {
            for last in (first..words.len().min(first + MAX_WORDS)).rev() {
                if last < found_until {
                    break;
                }
                let is_cut = (first > 0 && are_one_name(&text, &words[first - 1], &words[first]))
                    || words.get(last + 1).is_some_and(|it| are_one_name(&text, &words[last], it));
                let part = &text[words[first].start..words[last].end];
                let id = plain_id(part);
                let name = plain_name(part);
                if is_cut || !(is_id(&id) || is_name(&name)) {
                    continue;
                }
                if is_id(&id) {
                    add(&mut clues.ids, id.into());
                }
                if is_name(&name) {
                    add(&mut clues.names, name);
                }
                found_until = last + 1;
            }
        }
        clues
    }

    pub fn shared_ids<'a>(&'a self, person: &'a Self) -> impl Iterator<Item = &'a Clue> {
        self.ids.iter().filter(|id| person.ids.contains(id))
    }

    pub fn has_present_name_of(&self, person: &Self) -> bool {
        self.present_names.iter().any(|name| person.present_names.contains(name))
    }

    /// Whether both have a student number, and neither has the other's in any column.
    pub fn has_other_number(&self, person: &Self) -> bool {
        let (Some(own), Some(theirs)) = (&self.number, &person.number) else { return false };
        !person.ids.contains(own) && !self.ids.contains(theirs)
    }

    pub fn has_other_number_or_login(&self, person: &Self) -> bool {
        // Some files have the student number in the column of a system's own id.
        let has_number = |clues: &Self| clues.number.is_some() || clues.other_id.is_some();
        let shares_an_id = self.shared_ids(person).any(|id| !is_address(id));
        (has_number(self) && has_number(person) && !shares_an_id)
            || are_different(&self.login, &person.login)
    }

    /// Whether they have different identifiers of any one kind.
    pub fn differs(&self, person: &Self) -> bool {
        let mut pairs = self.kinds().into_iter().zip(person.kinds());
        pairs.any(|(own, theirs)| are_different(own, theirs))
            || self.has_other_number_or_login(person)
    }

    /// A system's own id for one student can happen to be another's student number.
    pub fn shares_an_id_by_chance(&self, person: &Self) -> bool {
        let mut pairs = self.kinds().into_iter().zip(person.kinds());
        let agrees_in_one_column = pairs.any(|(own, theirs)| own.is_some() && own == theirs);
        are_different(&self.other_id, &person.other_id) && !agrees_in_one_column
    }

    fn kinds(&self) -> [&Option<Clue>; 4] {
        [&self.number, &self.login, &self.other_id, &self.email]
    }
}

fn are_different(one: &Option<Clue>, other: &Option<Clue>) -> bool {
    one.is_some() && other.is_some() && one != other
}

/// Where each run of letters and digits is.
fn word_spans(text: &str) -> Vec<Range<usize>> {
    let mut spans: Vec<Range<usize>> = Vec::new();
    for (at, letter) in text.match_indices(char::is_alphanumeric) {
        match spans.last_mut() {
            Some(span) if span.end == at => span.end += letter.len(),
            _ => spans.push(at..at + letter.len()),
        }
    }
    spans
}

/// Whether two neighbouring words read as parts of one name, so that Ann Lee is found neither in
/// "Mary Ann Lee" nor in "Ann Lee-Smith".
fn are_one_name(text: &str, left: &Range<usize>, right: &Range<usize>) -> bool {
    let gap = &text[left.end..right.start];
    let left = &text[left.clone()];
    let right = &text[right.clone()];
    matches!(gap, " " | "-" | "'")
        && left.chars().chain(right.chars()).all(char::is_alphabetic)
        && left.starts_with(char::is_uppercase) == right.starts_with(char::is_uppercase)
}
