//! The commands for playing together: challenges, invitations, rematches and watching.

use super::target::{among, find_connected, target};
use crate::hall::Hall;
use crate::hall::rooms::challenges::{self, Pairing};
use crate::hall::rooms::watching;
use crate::ids::PlayerId;
use crate::input;
use crate::matches::{Match, Plan};
use crate::protocol::{ErrorCode, Mode, Refusal, Rivals, Skill, advised};
use crate::records::{Answer, Query};
use crate::session::context::{CommandContext, Handled, refuse};

const MAX_RIVALS: u32 = 200;

/// Takes a name, `anyone` or `computer`, and then perhaps what `start` takes.
pub fn challenge(context: &mut CommandContext<'_>, me: PlayerId, words: &str) -> Handled {
    let hall = &mut *context.hall;
    let (first, rest) = first_word(words);
    let pairing = match first.to_lowercase().as_str() {
        "" => {
            let why = advised(
                "A challenge needs a rival.",
                "Type challenge and a name from who, or challenge anyone, or challenge computer.",
            );
            return refuse(ErrorCode::Usage, why);
        }
        "anyone" => {
            let plan = plan(hall, rest, "challenge anyone")?;
            challenges::challenge_anyone(hall, me, plan)?
        }
        "computer" => {
            let (second, after) = first_word(rest);
            let (skill, rest) = match second.to_lowercase().parse() {
                Ok(skill) => (skill, after),
                Err(_) => (Skill::Easy, rest),
            };
            let plan = plan(hall, rest, &format!("challenge computer {skill}"))?;
            challenges::challenge_computer(hall, me, skill, plan)?
        }
        _ => {
            let (rival, rest) = split_after_name(hall, words)?;
            let command = format!("challenge {}", hall.players()[rival].handle());
            let plan = plan(hall, rest, &command)?;
            challenges::challenge(hall, me, rival, plan)?
        }
    };
    begin(context, pairing)
}

/// Starts the challenge that a line has agreed, if any.
fn begin(context: &mut CommandContext<'_>, pairing: Option<Pairing>) -> Handled {
    let Some(pairing) = pairing else { return Ok(()) };
    let query = Query::HeadToHead(pairing.players, pairing.opponents);
    let record = context.fetch(query, Answer::try_as_head_to_head)?;
    Ok(challenges::begin(context.hall, pairing, record)?)
}

pub fn cancel(context: &mut CommandContext<'_>, me: PlayerId, _: &str) -> Handled {
    Ok(challenges::cancel(context.hall, me)?)
}

pub fn resign(context: &mut CommandContext<'_>, me: PlayerId, _: &str) -> Handled {
    Ok(challenges::resign(context.hall, me)?)
}

pub fn rivals(context: &mut CommandContext<'_>, player: PlayerId, _: &str) -> Handled {
    let rows = context.fetch(Query::Rivals { player, limit: MAX_RIVALS }, Answer::try_as_rivals)?;
    context.screen().show(&Rivals { rows });
    Ok(())
}

pub fn invite(context: &mut CommandContext<'_>, me: PlayerId, name: &str) -> Handled {
    let guest = connected(context.hall, name)?;
    Ok(challenges::invite(context.hall, me, guest)?)
}

pub fn accept(context: &mut CommandContext<'_>, me: PlayerId, name: &str) -> Handled {
    let from = if name.is_empty() { None } else { Some(connected(context.hall, name)?) };
    let pairing = challenges::accept(context.hall, me, from)?;
    begin(context, pairing)
}

pub fn decline(context: &mut CommandContext<'_>, me: PlayerId, name: &str) -> Handled {
    let from = if name.is_empty() { None } else { Some(connected(context.hall, name)?) };
    Ok(challenges::decline(context.hall, me, from)?)
}

pub fn rematch(context: &mut CommandContext<'_>, me: PlayerId, _: &str) -> Handled {
    let pairing = challenges::rematch(context.hall, me)?;
    begin(context, pairing)
}

pub fn watch(context: &mut CommandContext<'_>, me: PlayerId, name: &str) -> Handled {
    if name.is_empty() {
        let code = watching::room_to_watch(context.hall, me);
        return Ok(watching::watch_seat(context.hall, me, code, None)?);
    }
    if context.hall.players()[me].is_teacher() {
        let player = target(context, name)?;
        return Ok(watching::watch_player(context.hall, me, player)?);
    }
    // A seat in the room's match can be the computer's, or that of someone who is disconnected.
    let rooms = context.hall.rooms();
    let running = rooms.room_of(me).running_match();
    let seats = || running.into_iter().flat_map(Match::seats).map(|seat| (seat.player, &seat.name));
    let (code, player) = match among(name, |_| seats())? {
        Some(player) => (rooms.code_of(me), player),
        None => {
            let player = connected(context.hall, name)?;
            (rooms.code_of(player), player)
        }
    };
    Ok(watching::watch_seat(context.hall, me, code, Some(player))?)
}

/// The connected player who has this number, name or first name.
pub fn connected(hall: &Hall, typed: &str) -> Result<PlayerId, Refusal> {
    find_connected(hall, typed)?.ok_or_else(nobody_here)
}

fn nobody_here() -> Refusal {
    let why = advised("Nobody of that name is connected.", "Type who to see who is.");
    Refusal::new(ErrorCode::NoSuchPlayer, why)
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
