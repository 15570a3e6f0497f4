//! Bringing one student's details up to date.

use jiff::Timestamp;
use serde::Serialize;

use crate::gradebook::plain_id;
use crate::name::{Name, NameKey};
use crate::records::{FormerSection, Student};

const MAX_FORMER_NAMES: usize = 8;
const MAX_FORMER_SECTIONS: usize = 20;

/// One detail that an import changes.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Difference {
    pub what: &'static str,
    pub old: Option<String>,
    pub new: Option<String>,
}

/// Takes a student's details from their row, and keeps any that the row lacks.
pub fn updated(old: &Student, shown_as: &Name, row: &Student) -> Student {
    let mut new = old.clone();
    let number = match (old.number(), row.number()) {
        (Some(own), Some(given)) if plain_id(own) == plain_id(given) => Some(fuller(own, given)),
        // This file has one of their other ids in the number's column.
        (Some(own), Some(given)) if old.has_id(given) => Some(own),
        (own, given) => given.or(own),
    };
    let newer = |own: &Option<String>, given: &Option<String>| match (own, given) {
        (_, Some(given)) if number.is_some_and(|it| plain_id(it) == plain_id(given)) => own.clone(),
        (Some(own), Some(given)) if plain_id(own) == plain_id(given) => {
            Some(fuller(own, given).to_owned())
        }
        _ => given.clone().or(own.clone()),
    };
    new.login = newer(&old.login, &row.login);
    new.other_id = newer(&old.other_id, &row.other_id);
    new.email = newer(&old.email, &row.email);
    let stand_ins = [&new.login, &new.other_id, &row.student_id, &old.student_id];
    let stand_in = stand_ins.into_iter().find_map(Option::as_deref);
    new.student_id = number.or(stand_in).map(str::to_owned);
    new.section = row.section.clone().or(old.section.clone());

    // A row with no id was found by its name. So was one that says "Sam Lee 2", as it is shown.
    let is_shown_name = row.name != old.name
        && is_from_list(shown_as, old)
        && row.name.eq_ignore_ascii_case(shown_as.as_str());
    if row.has_ids() && !is_shown_name {
        new.name = row.name.clone();
        new.listed = row.listed.clone();
    }
    if NameKey::loose(&new.name) != NameKey::loose(&old.name) {
        remember(&mut new.former_names, [&old.name, &old.listed, shown_as.as_str()]);
    }
    new
}

/// Notes a change of section, if `new` has one.
pub fn note_move(old: &Student, new: &mut Student, now: Timestamp) {
    if section_key(old) != section_key(new) {
        new.former_sections.push(FormerSection { section: old.section.clone(), until: now });
        let excess = new.former_sections.len().saturating_sub(MAX_FORMER_SECTIONS);
        new.former_sections.drain(..excess);
    }
}

/// Equal for students of one section, and empty for those who are in none.
pub fn section_key(student: &Student) -> String {
    student.section.as_deref().unwrap_or_default().to_ascii_lowercase()
}

/// Of two spellings of one id, the one that has kept its leading zeros.
fn fuller<'a>(own: &'a str, given: &'a str) -> &'a str {
    if given.len() > own.len() { given } else { own }
}

fn remember(former_names: &mut Vec<String>, names: [&str; 3]) {
    for name in names {
        former_names.retain(|former| former != name);
        former_names.push(name.to_owned());
    }
    let excess = former_names.len().saturating_sub(MAX_FORMER_NAMES);
    former_names.drain(..excess);
}

/// Whether a student is shown under their listed name, with or without a number after it.
pub fn is_from_list(shown_as: &Name, student: &Student) -> bool {
    let plain = Name::from_list(&student.name);
    let number = shown_as.as_str().rsplit(' ').next().and_then(|word| word.parse().ok());
    let numbered = number.map(|number| plain.with_number(number));
    let is_shown = |name: &Name| NameKey::loose(name.as_str()) == NameKey::loose(shown_as.as_str());
    is_shown(&plain) || numbered.as_ref().is_some_and(is_shown)
}

pub fn differences(old: &Student, new: &Student, was_dropped: bool) -> Vec<Difference> {
    let text = |text: &str| Some(text.to_owned());
    let status = if was_dropped { "dropped" } else { "listed" };
    let all = [
        ("status", text(status), text("listed")),
        ("name", text(&old.name), text(&new.name)),
        ("student id", old.student_id.clone(), new.student_id.clone()),
        ("login", old.login.clone(), new.login.clone()),
        ("other id", old.other_id.clone(), new.other_id.clone()),
        ("e-mail", old.email.clone(), new.email.clone()),
        ("section", old.section.clone(), new.section.clone()),
    ];
    let changed = all.into_iter().filter(|(_, old, new)| old != new);
    changed.map(|(what, old, new)| Difference { what, old, new }).collect()
}
