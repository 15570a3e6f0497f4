//! The deadlines of one piece of homework, and the rule for which of them is a student's.

use std::collections::BTreeMap;

use jiff::Timestamp;

use super::results::Profile;
use super::student::{Renaming, is_same_section};
use crate::ids::PlayerId;

/// Whether a deadline has gone by. It includes the whole of its last second.
pub fn is_past(due: Timestamp, now: Timestamp) -> bool {
    now.as_second() > due.as_second()
}

#[derive(Clone, Copy, Debug)]
pub struct Deadline {
    pub due: Timestamp,
    /// Of two deadlines for the same homework, the one that was set later has the higher number.
    pub order: u32,
}

/// Whom a deadline is set for.
pub enum Whose {
    Class,
    Section(String),
    Student(PlayerId),
}

/// A student's own deadline overrides their section's, which overrides the class's. The exception
/// is a wider deadline that was set afterwards and is later, so that an extension reaches everyone.
#[derive(Clone, Debug)]
pub struct Deadlines {
    /// When the homework was set.
    pub set_at: Timestamp,
    pub class: Deadline,
    pub sections: BTreeMap<String, Deadline>,
    pub students: BTreeMap<PlayerId, Deadline>,
}

impl Deadlines {
    pub fn new(set_at: Timestamp, due: Timestamp) -> Self {
        let class = Deadline { due, order: 0 };
        Self { set_at, class, sections: BTreeMap::new(), students: BTreeMap::new() }
    }

    pub fn set(&mut self, whose: Whose, due: Timestamp) {
        let own = self.sections.values().chain(self.students.values());
        let latest = own.map(|deadline| deadline.order).fold(self.class.order, u32::max);
        let deadline = Deadline { due, order: latest.saturating_add(1) };
        match whose {
            Whose::Class => self.class = deadline,
            Whose::Section(section) => {
                self.sections.retain(|name, _| !is_same_section(name, &section));
                self.sections.insert(section, deadline);
            }
            Whose::Student(player) => {
                self.students.insert(player, deadline);
            }
        }
    }

    pub fn rename_section(&mut self, Renaming { old, new }: &Renaming) {
        let Some(deadline) = self.of_section(old) else { return };
        self.sections.retain(|name, _| !is_same_section(name, old) && !is_same_section(name, new));
        self.sections.insert(new.clone(), deadline);
    }

    /// When the homework is due for a player. One who has changed section since it was set has the
    /// latest of their sections' deadlines, so that a move never costs them time.
    pub fn for_player(&self, player: &Profile) -> Timestamp {
        let own = self.students.get(&player.id).copied();
        let due_in =
            |section: Option<&str>| self.narrowest(own, section.and_then(|it| self.of_section(it)));
        let sections = player.school_details().map(|it| it.sections_since(self.set_at));
        sections.into_iter().flatten().map(due_in).max().unwrap_or_else(|| due_in(None))
    }

    /// When it is due for those in a section who have no deadline of their own.
    pub fn for_section(&self, section: &str) -> Timestamp {
        self.narrowest(None, self.of_section(section))
    }

    fn of_section(&self, section: &str) -> Option<Deadline> {
        let found = self.sections.iter().find(|(name, _)| is_same_section(name, section));
        found.map(|(_, &deadline)| deadline)
    }

    fn narrowest(&self, own: Option<Deadline>, of_section: Option<Deadline>) -> Timestamp {
        let narrowest = own.or(of_section).unwrap_or(self.class);
        let wider = [of_section, Some(self.class)].into_iter().flatten();
        let set_since = wider.filter(|wider| wider.order > narrowest.order);
        set_since.map(|wider| wider.due).fold(narrowest.due, Timestamp::max)
    }
}
