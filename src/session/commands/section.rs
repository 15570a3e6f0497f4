//! The `section` command, and working out which section the teacher means.

use crate::hall::people::sections;
use crate::ids::{PlayerId, RoomCode};
use crate::protocol::{ErrorCode, Event, SectionEntry, SectionList, advised};
use crate::records::{Answer, Query};
use crate::session::asking::Asking;
use crate::session::context::{Handled, refuse};
use crate::text::{count, list};

const MAX_SUGGESTED: usize = 10;

pub fn list_all(asking: Asking<'_>, _: PlayerId, _: &str) -> Handled {
    let sections = all(&asking)?;
    let current = asking.hall.section().map(str::to_owned);
    asking.done().screen().show(&SectionList { current, sections });
    Ok(())
}

pub fn choose(asking: Asking<'_>, _: PlayerId, words: &str) -> Handled {
    let chosen = if words.eq_ignore_ascii_case("all") { None } else { Some(find(&asking, words)?) };
    let mut news = match &chosen {
        Some(SectionEntry { name, students }) => format!(
            "This lesson is for {name}: the class view and your matches have its {}, and guests.",
            count(*students as usize, "student")
        ),
        None => "This lesson is for everyone.".to_owned(),
    };
    if asking.hall.rooms().running_match(RoomCode::Lobby).is_some() {
        news += " The match that is running keeps its own players.";
    }
    let mut context = asking.done();
    sections::choose(context.hall, chosen.map(|section| section.name));
    context.screen().notice(Event::Section, news);
    Ok(())
}

/// The section with this name, whatever its capitals and spacing. Schools' names are long, so
/// the last words are enough if no other section ends with them.
pub fn find(asking: &Asking<'_>, typed: &str) -> Handled<SectionEntry> {
    let key = |name: &str| name.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
    let mut sections = all(asking)?;
    for wanted in [key(typed), key(&format!("section {typed}"))] {
        if let Some(index) = sections.iter().position(|section| key(&section.name) == wanted) {
            return Ok(sections.swap_remove(index));
        }
    }
    let ending = format!(" {}", key(typed));
    let endings: Vec<usize> = (0..sections.len())
        .filter(|&index| key(&sections[index].name).ends_with(&ending))
        .collect();
    if let [index] = endings[..] {
        return Ok(sections.swap_remove(index));
    }
    if sections.is_empty() {
        return refuse(ErrorCode::NoSuchSection, "There is no class list with sections.");
    }
    let names = list(sections.iter().take(MAX_SUGGESTED).map(|section| section.name.clone()));
    let why = format!("No section has that name. The class list has {names}.");
    refuse(ErrorCode::NoSuchSection, advised(why, "Type section for the whole list."))
}

/// The sections of the class list, by name.
fn all(asking: &Asking<'_>) -> Handled<Vec<SectionEntry>> {
    asking.fetch(Query::Sections, Answer::try_as_sections)
}
