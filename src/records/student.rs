//! A student on the class list, and the sections that they have been in.

use jiff::Timestamp;
use serde::Serialize;

/// All that is kept from a row of a class list. No part of it but the name may reach another
/// player, the projector or the log.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Student {
    /// In natural order, such as "Sam Lee".
    pub name: String,
    /// In the file's order, such as "Lee, Sam".
    pub listed: String,
    /// The school's student number or, where there is none, the login name or other id.
    pub student_id: Option<String>,
    pub login: Option<String>,
    /// The exporting system's own id, unless that is already `student_id`.
    pub other_id: Option<String>,
    pub email: Option<String>,
    pub section: Option<String>,
    /// The names that earlier lists gave them, which may be on a printed slip.
    pub former_names: Vec<String>,
    /// When they last came onto the list. Work that was over by then was not theirs to do.
    pub listed_at: Timestamp,
    /// The sections that they have left, the earliest first.
    pub former_sections: Vec<FormerSection>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FormerSection {
    pub section: Option<String>,
    /// When they left it.
    pub until: Timestamp,
}

/// Whether two names are of one section. Lists differ in their capitals from week to week.
pub fn is_same_section(one: &str, other: &str) -> bool {
    one.eq_ignore_ascii_case(other)
}

/// A section's change of name.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Renaming {
    pub old: String,
    pub new: String,
}

impl Renaming {
    /// Changes `section` if it is the one that is renamed.
    pub fn apply(&self, section: &mut Option<String>) {
        if section.as_ref().is_some_and(|name| is_same_section(name, &self.old)) {
            *section = Some(self.new.clone());
        }
    }
}

impl Student {
    /// Each section that they have been in since then, in order. The last is their present one.
    pub fn sections_since(&self, time: Timestamp) -> impl Iterator<Item = Option<&str>> {
        let former = self.former_sections.iter().filter(move |former| former.until > time);
        former.map(|former| &former.section).chain([&self.section]).map(Option::as_deref)
    }

    /// Whether they were in a section at any time from one moment to another.
    pub fn was_in_between(&self, section: &str, from: Timestamp, to: Timestamp) -> bool {
        let moves = self.former_sections.iter().map(|former| former.until);
        let mut times = moves.filter(|time| (from..=to).contains(time)).chain([from]);
        times.any(|time| self.section_at(time).is_some_and(|own| is_same_section(own, section)))
    }

    pub fn section_at(&self, time: Timestamp) -> Option<&str> {
        self.sections_since(time).next().flatten()
    }

    pub fn ids(&self) -> [Option<&str>; 4] {
        [&self.student_id, &self.login, &self.other_id, &self.email].map(Option::as_deref)
    }
}
