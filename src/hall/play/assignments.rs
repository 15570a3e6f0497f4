//! The homework that has been set.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::games::{self, Rules};
use crate::hall::people::players::Player;
use crate::ids::HomeworkId;
use crate::records::{Change, Deadlines, Profile, SavedAssignment};

#[derive(Clone)]
pub struct Assignment {
    pub id: HomeworkId,
    pub rules: Arc<dyn Rules>,
    pub boards: u32,
    /// The one section that it is for. Without one, it is for everyone.
    pub section: Option<String>,
    pub deadlines: Deadlines,
}

impl Assignment {
    /// Whether it is a player's to do: they were in its section at some time while it was open.
    pub fn is_for(&self, player: &Profile) -> bool {
        let Some(section) = self.section.as_deref() else { return true };
        let Some(student) = player.student() else { return false };
        student.was_in_between(section, self.deadlines.set_at, self.deadlines.for_player(player))
    }

    /// A teacher sees all homework.
    pub fn is_shown_to(&self, player: &Player) -> bool {
        player.is_teacher() || self.is_for(player.profile())
    }

    /// How many of its boards a player has finished.
    pub fn done_by(&self, player: &Player) -> u32 {
        player.homework_done(self.id).min(self.boards)
    }

    fn restore(saved: SavedAssignment) -> Option<Self> {
        Some(Self {
            id: saved.id,
            rules: games::restore_rules(&saved.game, &saved.rules)?,
            boards: saved.boards,
            section: saved.section,
            deadlines: saved.deadlines,
        })
    }

    /// Its rows. A withdrawn assignment keeps them, for the results that refer to it.
    pub(in crate::hall) fn save(&self, is_withdrawn: bool) -> Change {
        Change::Assignment(Box::new(SavedAssignment {
            id: self.id,
            game: self.rules.about().id.to_owned(),
            rules: self.rules.save(),
            boards: self.boards,
            section: self.section.clone(),
            deadlines: self.deadlines.clone(),
            is_withdrawn,
        }))
    }
}

/// Every assignment that has not been withdrawn. A number is never used twice.
#[derive(Default)]
pub struct Assignments {
    by_id: BTreeMap<HomeworkId, Assignment>,
    last_id: HomeworkId,
}

impl Assignments {
    pub(in crate::hall) fn restore(saved: Vec<SavedAssignment>) -> Self {
        let last_id = saved.iter().map(|saved| saved.id).max().unwrap_or_default();
        let current = saved.into_iter().filter(|saved| !saved.is_withdrawn);
        let restored = current.filter_map(Assignment::restore);
        let by_id = restored.map(|assignment| (assignment.id, assignment)).collect();
        Self { by_id, last_id }
    }

    pub fn get(&self, id: HomeworkId) -> Option<&Assignment> {
        self.by_id.get(&id)
    }

    /// In the order that they were set.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Assignment> {
        self.by_id.values()
    }

    pub(in crate::hall) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Assignment> {
        self.by_id.values_mut()
    }

    pub(in crate::hall) fn get_mut(&mut self, id: HomeworkId) -> Option<&mut Assignment> {
        self.by_id.get_mut(&id)
    }

    pub(in crate::hall) fn add(
        &mut self,
        rules: Arc<dyn Rules>,
        boards: u32,
        section: Option<String>,
        deadlines: Deadlines,
    ) -> &Assignment {
        let id = self.last_id.advance();
        self.by_id.entry(id).or_insert(Assignment { id, rules, boards, section, deadlines })
    }

    pub(in crate::hall) fn remove(&mut self, id: HomeworkId) -> Option<Assignment> {
        self.by_id.remove(&id)
    }
}
