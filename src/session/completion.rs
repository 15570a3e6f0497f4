//! What Tab makes of a line: a command, one of its own words, or a player's name.

use strum::IntoEnumIterator;

use super::commands::{self, Access, Line};
use crate::hall::{Hall, Role};
use crate::ids::{PlayerId, RoomCode};
use crate::protocol::{Completion, Event, Format, Mode, Notice};
use crate::text::{WIDTH, list};

/// A list of choices is cut at about this many bytes, which is enough for every command.
const MAX_LIST: usize = 7 * WIDTH;

pub fn complete(hall: &Hall, me: Option<PlayerId>, line: &str, format: Format) -> Completion {
    let access = Access::of_player(hall, me);
    let (start, mut found) = match line.split_once(' ') {
        None => {
            let word = line.trim_start_matches('/');
            let words = commands::words(access, hall.config());
            (line.len() - word.len(), starting_with(word, words))
        }
        Some((command, rest)) => {
            let slots = slots(hall, me, Line::split(command).word, access);
            // A name can hold spaces, so the longest ending of the line that fits is taken.
            let starts = line.match_indices(' ').map(|(space, _)| space + 1);
            let mut endings = starts.map(|at| {
                let (earlier, typed) = rest.split_at(at - command.len() - 1);
                (at, choices_after(earlier, typed, &slots))
            });
            endings.find(|(_, found)| !found.is_empty()).unwrap_or_default()
        }
    };
    found.sort_unstable();
    found.dedup();
    let (before, typed) = line.split_at(start);
    let mut choices = String::new();
    let line = match found[..] {
        // A tab in pasted text must still part two words.
        [] if !line.ends_with(' ') => format!("{line} "),
        [] => line.to_owned(),
        [only] => format!("{before}{only} "),
        [first, ..] => match found.iter().copied().fold(first, shared_start) {
            shared if shared.len() > typed.len() => format!("{before}{shared}"),
            _ => {
                choices = format.render(&Notice::new(Event::Help, offer(&found)));
                line.to_owned()
            }
        },
    };
    Completion { line, choices }
}

/// The choices for each word that follows a command, in order.
fn slots<'a>(
    hall: &'a Hall,
    me: Option<PlayerId>,
    word: &str,
    access: Access,
) -> Vec<Vec<&'a str>> {
    let config = hall.config();
    let usage = match config.game(word) {
        Some(rules) if rules.compose().is_some() => "quick",
        // Its own usage is kept short for beginners.
        _ if word.eq_ignore_ascii_case("challenge") && me.is_some() => "NAME|RIVAL GAME MODE",
        _ => commands::takes(word, access),
    };
    let choices = |part: &'static str| match part {
        "NAME" | "OTHER" | "TEXT" => me.iter().flat_map(|&me| names(hall, me)).collect(),
        "RIVAL" => vec!["anyone", "computer easy", "computer hard"],
        "GAME" => config.games.iter().map(|rules| rules.about().id).collect(),
        "MODE" => Mode::iter().filter(|&mode| mode != Mode::Solo).map(<&str>::from).collect(),
        "COMMAND" => commands::words(access, config).collect(),
        _ if part.starts_with(char::is_lowercase) => vec![part],
        _ => Vec::new(),
    };
    usage.split(' ').map(|slot| slot.split(['|', '[', ']']).flat_map(choices).collect()).collect()
}

/// The choices that fit `typed`, in the first slot that the `earlier` words leave open. Some slots
/// can be skipped, so a word that has been begun may also be from any other.
fn choices_after<'a>(mut earlier: &str, typed: &str, slots: &[Vec<&'a str>]) -> Vec<&'a str> {
    let mut open = slots;
    while let Some(word) = earlier.split_whitespace().next()
        && let [slot, later @ ..] = open
    {
        earlier = earlier.trim_start();
        let chosen = slot.iter().filter(|choice| earlier.starts_with(**choice));
        earlier = &earlier[chosen.map(|choice| choice.len()).fold(word.len(), usize::max)..];
        open = later;
    }
    let found = starting_with(typed, open.iter().take(1).flatten().copied());
    if found.is_empty() && !typed.is_empty() {
        return starting_with(typed, slots.iter().flatten().copied());
    }
    found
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
    let mut bytes = 0;
    let fits = |choice: &&&str| {
        bytes += choice.len() + ", ".len();
        bytes <= MAX_LIST
    };
    let count = found.iter().take_while(fits).count();
    let shown = list(&found[..count]);
    match found.len() - count {
        0 => shown,
        more => format!("{shown}, and {more} more"),
    }
}
