//! Keeping the class list up to date: importing a file.
//!
//! An import is a [`Plan`], which changes nothing, and then [`apply`].

mod conflicts;
mod details;
mod plan;
mod renamings;

use std::sync::Arc;

pub use self::conflicts::{Conflict, Conflicts, Import};
pub use self::details::Difference;
pub use self::plan::{Entry, Mover, Outcome, Plan, Snapshot, plan};
use super::players::Role;
use super::{moderation, presence, sections};
use crate::hall::{Hall, saving};
use crate::ids::PlayerId;
use crate::records::{Kind, StoredPlayer};

/// A version of the list of players. It changes whenever one is added, renamed, dropped or removed,
/// and a plan that was made for an earlier one is out of date.
#[derive(Clone, Copy, PartialEq)]
pub struct Edition {
    last_player: PlayerId,
    slips: u64,
}

impl Edition {
    pub fn of(hall: &Hall) -> Self {
        Self { last_player: hall.players.last_id(), slips: hall.slips_edition }
    }
}

/// Carries out a plan, and locks the server. `stored` holds the players that it
/// [affects](Plan::affected), and their bots.
///
/// Returns false, having changed nothing, if a guest whom it affects has left without a trace.
pub fn apply(hall: &mut Hall, plan: &Plan, stored: Vec<StoredPlayer>) -> bool {
    for player in stored {
        presence::load(hall, player);
    }
    if plan.affected().into_iter().any(|id| hall.players.get(id).is_none()) {
        return false;
    }
    for renaming in &plan.renamings {
        sections::rename(hall, renaming);
    }
    for (id, kind) in &plan.followers {
        set_kind(hall, *id, kind.clone());
    }
    // The drops come before the list, since a newcomer may take a dropped student's id.
    for id in plan.dropped() {
        moderation::take_off_list(hall, id);
    }
    for entry in &plan.entries {
        list(hall, entry);
    }
    hall.slips_edition += 1;
    hall.has_class_list = true;
    hall.policy.locked = true;
    true
}

fn list(hall: &mut Hall, Entry { student, name, outcome, .. }: &Entry) {
    let kind = Kind::Listed(Arc::clone(student));
    match *outcome {
        Outcome::Added => {
            let profile = presence::new_profile(hall, name.clone(), kind);
            let id = profile.id;
            hall.players.add(profile, Role::Student, true);
            saving::save_profile(hall, id);
        }
        Outcome::TakesOver(id) => {
            hall.players.rename(id, name);
            hall.players.set_kind(id, kind);
            hall.players.profile_mut(id).kicked = false;
            moderation::replace_code(hall, id);
        }
        Outcome::Unchanged(_) => {}
        Outcome::Changed(id) => {
            set_kind(hall, id, kind);
            if hall.players[id].name().as_str() != name.as_str() {
                moderation::set_name(hall, id, name);
            }
        }
    }
}

fn set_kind(hall: &mut Hall, id: PlayerId, kind: Kind) {
    hall.players.set_kind(id, kind);
    saving::save_profile(hall, id);
}
