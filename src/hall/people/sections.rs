//! Whose lesson it is, in a class that has several sections.

use crate::hall::Hall;
use crate::ids::PlayerId;
use crate::records::{Change, Profile, Renaming, is_same_section};

/// Makes it one section's lesson, or everyone's. A match that has begun keeps its own section.
pub fn choose(hall: &mut Hall, section: Option<String>) {
    hall.journal.add(Change::Section(section.clone()));
    hall.section = section;
}

/// Renames a section in all that is for it: the lesson, homework and matches.
pub(super) fn rename(hall: &mut Hall, renaming: &Renaming) {
    let mut lesson = hall.section.clone();
    renaming.apply(&mut lesson);
    choose(hall, lesson);
    for assignment in hall.assignments.iter_mut() {
        renaming.apply(&mut assignment.section);
        assignment.deadlines.rename_section(renaming);
    }
    hall.rooms.rename_section(renaming);
    hall.journal.add(Change::SectionRenamed(renaming.clone()));
}

/// The section that the class list gives a player.
pub fn of(profile: &Profile) -> Option<&str> {
    profile.student()?.section.as_deref()
}

/// Whether someone in section `own` is among those meant by `chosen`, where `None` is everyone.
pub fn is_within(own: Option<&str>, chosen: Option<&str>) -> bool {
    match chosen {
        Some(chosen) => own.is_some_and(|own| is_same_section(own, chosen)),
        None => true,
    }
}

/// Whether a player belongs in a section's lesson, as its students, guests and teachers do. A bot
/// goes where its owner does.
pub fn takes_part(hall: &Hall, id: PlayerId, section: Option<&str>) -> bool {
    let player = &hall.players[id];
    let owner = player.profile().owner().and_then(|owner| hall.players.get(owner));
    let person = owner.unwrap_or(player).profile();
    player.is_teacher() || person.student().is_none() || is_within(of(person), section)
}
