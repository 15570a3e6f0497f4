//! Working out which player a command means.

use crate::hall::Hall;
use crate::ids::PlayerId;
use crate::name::Name;
use crate::protocol::{ErrorCode, Refusal, advised};
use crate::records::Search;
use crate::session::asking::Asking;
use crate::session::context::{Handled, refuse};
use crate::text::list;

const MAX_CANDIDATES: usize = 10;

/// For the teacher: the player, here or not, who is meant by `#12`, by a whole name, or by a first
/// name that only one player has. Their bots are loaded with them.
pub fn target(asking: &mut Asking<'_>, typed: &str) -> Handled<PlayerId> {
    let found = first_found(asking, Search::any_name(typed))?;
    let players = asking.hall.players();
    let Some(id) = only_one(found.into_iter().map(|id| (id, players[id].name())))? else {
        let why = advised("No player has that name or number.", "Type who for the list.");
        return refuse(ErrorCode::NoSuchPlayer, why);
    };
    asking.load_bots(id)?;
    Ok(id)
}

/// The players who have this number or whole name.
pub fn whole_name(asking: &mut Asking<'_>, typed: &str) -> Handled<Vec<PlayerId>> {
    first_found(asking, Search::whole_name(typed))
}

fn first_found(asking: &mut Asking<'_>, searches: Vec<Search>) -> Handled<Vec<PlayerId>> {
    for search in searches {
        let found = asking.search(search)?.players;
        if !found.is_empty() {
            return Ok(found);
        }
    }
    Ok(Vec::new())
}

/// For a player: the connected player who has this number, name or first name.
pub fn connected(hall: &Hall, typed: &str) -> Result<PlayerId, Refusal> {
    find_connected(hall, typed)?.ok_or_else(nobody_here)
}

pub fn nobody_here() -> Refusal {
    let why = advised("Nobody of that name is connected.", "Type who to see who is.");
    Refusal::new(ErrorCode::NoSuchPlayer, why)
}

/// As [`connected`], where finding nobody is no fault.
pub fn find_connected(hall: &Hall, typed: &str) -> Result<Option<PlayerId>, Refusal> {
    among(typed, |search| {
        let found = hall.players().find(search).players.into_iter();
        let connected = found.filter(|&id| hall.connections().is_connected(id));
        connected.map(|id| (id, hall.players()[id].name()))
    })
}

/// The player whom a classmate means. `candidates` gives those to try for each way of reading what
/// was typed. Only a number or a shown name finds anyone, so the class list stays private.
pub fn among<'a, Candidates: Iterator<Item = (PlayerId, &'a Name)>>(
    typed: &str,
    candidates: impl Fn(&Search) -> Candidates,
) -> Result<Option<PlayerId>, Refusal> {
    for search in Search::any_name(typed) {
        let found = candidates(&search).filter(|&(id, name)| search.finds_in_public(id, name));
        if let Some(id) = only_one(found)? {
            return Ok(Some(id));
        }
    }
    Ok(None)
}

fn only_one<'a>(
    found: impl Iterator<Item = (PlayerId, &'a Name)>,
) -> Result<Option<PlayerId>, Refusal> {
    let found: Vec<(PlayerId, &Name)> = found.take(MAX_CANDIDATES + 1).collect();
    let [(first, _), _, ..] = found[..] else { return Ok(found.first().map(|&(id, _)| id)) };
    let names = list(found.iter().take(MAX_CANDIDATES).map(|(id, name)| format!("#{id} {name}")));
    let more = if found.len() > MAX_CANDIDATES { ", and others" } else { "" };
    let why =
        advised(format!("That could be {names}{more}."), format!("Use the number, like #{first}."));
    Err(Refusal::new(ErrorCode::Ambiguous, why))
}

/// Splits "Ada Lovelace to Ada King" at a joining word. The word in small letters is looked for
/// first, since a name can hold it too, as "Kim To Lam" does.
pub fn split_at<'a>(words: &'a str, joiner: &str) -> Option<(&'a str, &'a str)> {
    let joiner = format!(" {joiner} ");
    let at = words.find(&joiner).or_else(|| words.to_ascii_lowercase().find(&joiner))?;
    Some((words[..at].trim(), words[at + joiner.len()..].trim()))
}
