//! What Tab makes of a line: a command, one of its own words, or a player's name.

use super::commands::{self, Access};
use crate::hall::{Hall, Role};
use crate::ids::{PlayerId, RoomCode};
use crate::text::list;

const MAX_CHOICES: usize = 12;

pub struct Completion {
    pub line: String,
    /// The choices, if there are several and the line could not be made any longer.
    pub choices: Option<String>,
}

pub fn complete(hall: &Hall, me: Option<PlayerId>, line: &str) -> Completion {
    let access = Access::of_player(hall, me);
    let (start, mut found) = match line.split_once(' ') {
        None => {
            let word = line.trim_start_matches('/');
            let words = commands::words(access, hall.config());
            (line.len() - word.len(), starting_with(word, words))
        }
        Some((command, _)) => {
            let mut words = commands::later_words(command, access, hall.config());
            if let Some(me) = me.filter(|_| commands::takes_a_name(command, access)) {
                words.extend(names(hall, me));
            }
            // A name can hold spaces, so the longest ending of the line that fits is taken.
            let starts = line.match_indices(' ').map(|(space, _)| space + 1);
            let mut endings =
                starts.map(|at| (at, starting_with(&line[at..], words.iter().copied())));
            endings.find(|(_, found)| !found.is_empty()).unwrap_or_default()
        }
    };
    found.sort_unstable();
    found.dedup();
    let (before, typed) = line.split_at(start);
    let (line, choices) = match found[..] {
        [] => (line.to_owned(), None),
        [only] => (format!("{before}{only} "), None),
        [first, ..] => match found.iter().copied().fold(first, shared_start) {
            shared if shared.len() > typed.len() => (format!("{before}{shared}"), None),
            _ => (line.to_owned(), Some(offer(&found))),
        },
    };
    Completion { line, choices }
}

/// The other players in the lobby and in this player's room. A teacher gets those of every room.
fn names(hall: &Hall, me: PlayerId) -> impl Iterator<Item = &str> {
    let own_room = hall.rooms().code_of(me);
    let sees_all = hall.players()[me].is_teacher();
    let rooms = hall.rooms().iter();
    let rooms =
        rooms.filter(move |&(code, _)| sees_all || code == own_room || code == RoomCode::Lobby);
    let others = rooms.flat_map(|(_, room)| room.present()).filter(move |&id| id != me);
    let players = others.map(|id| &hall.players()[id]);
    players.filter(|it| it.role() != Role::NamelessTeacher).map(|it| it.name().as_str())
}

fn starting_with<'a>(typed: &str, words: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let typed = typed.to_lowercase();
    words.filter(|word| word.to_lowercase().starts_with(&typed)).collect()
}

fn shared_start<'a>(one: &'a str, other: &str) -> &'a str {
    let shared = one.chars().zip(other.chars()).take_while(|(mine, theirs)| mine == theirs);
    &one[..shared.map(|(character, _)| character.len_utf8()).sum()]
}

fn offer(found: &[&str]) -> String {
    let shown = list(found.iter().take(MAX_CHOICES));
    match found.len().saturating_sub(MAX_CHOICES) {
        0 => shown,
        more => format!("{shown}, and {more} more"),
    }
}
