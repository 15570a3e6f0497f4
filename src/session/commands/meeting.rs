//! The commands for playing together: challenges, invitations, rematches and watching.

use super::target::{among, connected, find_connected, nobody_here, target};
use crate::hall::Hall;
use crate::hall::rooms::challenges::{self, Challenge, Pairing, Rival};
use crate::hall::rooms::{hosting, invitations, watching};
use crate::ids::PlayerId;
use crate::input;
use crate::matches::{Match, Plan};
use crate::protocol::{ErrorCode, Mode, Refusal, Rivals, Skill, advised};
use crate::records::{Answer, Query};
use crate::session::asking::Asking;
use crate::session::context::{Handled, refuse};

const MAX_RIVALS: u32 = 200;

/// Takes a name, `anyone` or `computer`, and then perhaps what `start` takes.
pub fn challenge(asking: Asking<'_>, me: PlayerId, words: &str) -> Handled {
    let hall = &*asking.hall;
    let (first, rest) = first_word(words);
    let (rival, plan) = match first.to_lowercase().as_str() {
        "" => {
            let why = advised(
                "A challenge needs a rival.",
                "Type challenge and a name from who, or challenge anyone, or challenge computer.",
            );
            return refuse(ErrorCode::Usage, why);
        }
        "anyone" => (Rival::Anyone, plan(hall, rest, "challenge anyone")?),
        "computer" => {
            let (second, after) = first_word(rest);
            let (skill, rest) = match second.to_lowercase().parse() {
                Ok(skill) => (skill, after),
                Err(_) => (Skill::Easy, rest),
            };
            (Rival::Computer(skill), plan(hall, rest, &format!("challenge computer {skill}"))?)
        }
        _ => {
            let (rival, rest) = split_after_name(hall, words)?;
            let command = format!("challenge {}", hall.players()[rival].handle());
            (Rival::Player(rival), plan(hall, rest, &command)?)
        }
    };
    propose(asking, me, Challenge { rival, plan, is_rematch: false })
}

/// Starts a challenge if its rival has agreed already, and otherwise asks them.
fn propose(asking: Asking<'_>, me: PlayerId, challenge: Challenge) -> Handled {
    match challenges::pair(asking.hall, me, &challenge)? {
        Some(pairing) => begin(asking, pairing),
        None => Ok(challenges::send_challenge(asking.done().hall, me, challenge)?),
    }
}

fn begin(asking: Asking<'_>, pairing: Pairing) -> Handled {
    let query = Query::HeadToHead(pairing.players, pairing.opponents);
    let record = asking.fetch(query, Answer::try_as_head_to_head)?;
    Ok(challenges::begin(asking.done().hall, pairing, record)?)
}

pub fn cancel(asking: Asking<'_>, me: PlayerId, _: &str) -> Handled {
    Ok(challenges::cancel(asking.done().hall, me)?)
}

pub fn resign(asking: Asking<'_>, me: PlayerId, _: &str) -> Handled {
    Ok(challenges::resign(asking.done().hall, me)?)
}

pub fn rivals(asking: Asking<'_>, player: PlayerId, _: &str) -> Handled {
    let rows = asking.fetch(Query::Rivals { player, limit: MAX_RIVALS }, Answer::try_as_rivals)?;
    asking.done().screen().show(&Rivals { rows });
    Ok(())
}

pub fn invite(asking: Asking<'_>, me: PlayerId, name: &str) -> Handled {
    let guest = connected(asking.hall, name)?;
    Ok(challenges::invite(asking.done().hall, me, guest)?)
}

pub fn accept(asking: Asking<'_>, me: PlayerId, name: &str) -> Handled {
    let from = inviter(asking.hall, me, name)?;
    match challenges::pair_with_sender(asking.hall, me, from)? {
        Some(pairing) => begin(asking, pairing),
        None => Ok(challenges::accept_room(asking.done().hall, me, from)?),
    }
}

pub fn decline(asking: Asking<'_>, me: PlayerId, name: &str) -> Handled {
    let from = inviter(asking.hall, me, name)?;
    invitations::decline(asking.done().hall, from, me);
    Ok(())
}

/// Whose invitation is being answered: the one who is named, or else the latest to ask.
fn inviter(hall: &Hall, me: PlayerId, name: &str) -> Result<PlayerId, Refusal> {
    let named = if name.is_empty() { None } else { Some(connected(hall, name)?) };
    invitations::find_sender(hall, me, named)
}

pub fn rematch(asking: Asking<'_>, me: PlayerId, _: &str) -> Handled {
    match challenges::rematch(asking.hall, me)? {
        Some(challenge) => propose(asking, me, challenge),
        None => Ok(hosting::rematch(asking.done().hall, me)?),
    }
}

pub fn watch(mut asking: Asking<'_>, me: PlayerId, name: &str) -> Handled {
    if name.is_empty() {
        let code = watching::room_to_watch(asking.hall, me);
        return Ok(watching::watch_seat(asking.done().hall, me, code, None)?);
    }
    if asking.hall.players()[me].is_teacher() {
        let player = target(&mut asking, name)?;
        return Ok(watching::watch_player(asking.done().hall, me, player)?);
    }
    // A seat in the room's match can be the computer's, or that of someone who is disconnected.
    let rooms = asking.hall.rooms();
    let running = rooms.room_of(me).running_match();
    let seats = || running.into_iter().flat_map(Match::seats).map(|seat| (seat.player, &seat.name));
    let (code, player) = match among(name, |_| seats())? {
        Some(player) => (rooms.code_of(me), player),
        None => {
            let player = connected(asking.hall, name)?;
            (rooms.code_of(player), player)
        }
    };
    Ok(watching::watch_seat(asking.done().hall, me, code, Some(player))?)
}

/// A name can hold spaces, and even a game's name. So the whole line is tried first, then the words
/// before a game's name, and last the first word.
fn split_after_name<'a>(hall: &Hall, words: &'a str) -> Result<(PlayerId, &'a str), Refusal> {
    let is_before_game = |&at: &usize| hall.config().game(first_word(&words[at..]).0).is_some();
    let mut ends = vec![words.len()];
    ends.extend(words.rmatch_indices(' ').map(|(at, _)| at).filter(is_before_game).take(2));
    for end in ends {
        if let Some(id) = find_connected(hall, words[..end].trim())? {
            return Ok((id, words[end..].trim()));
        }
    }
    // In `challenge Ben race` the game is missing, and `Plan::parse` will say so.
    let (first, rest) = first_word(words);
    let is_choice = |word: &str| word.parse::<Mode>().is_ok() || input::number(word).is_some();
    if is_choice(&first_word(rest).0.to_lowercase()) {
        return Ok((connected(hall, first)?, rest));
    }
    Err(nobody_here())
}

fn first_word(words: &str) -> (&str, &str) {
    let words = words.trim_start();
    let (first, rest) = words.split_once(' ').unwrap_or((words, ""));
    (first, rest.trim_start())
}

/// A plan for two. With no words, they take turns at the first game.
fn plan(hall: &Hall, words: &str, command: &str) -> Result<Plan, Refusal> {
    let usual = format!("{} {}", hall.config().games[0].about().id, Mode::Turns);
    let words = if words.is_empty() { &usual } else { words };
    Plan::parse(words, command, 2, hall.config())
}
