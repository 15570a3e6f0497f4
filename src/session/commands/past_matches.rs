//! The commands that look at a match, which may be a past one: `matches`, `standings` and
//! `debrief N`.

use super::command::misused;
use crate::hall::rooms::hosting;
use crate::hall::{Hall, activity};
use crate::ids::{MatchId, PlayerId, RoomCode};
use crate::input::{self, when};
use crate::matches::Match;
use crate::name::Name;
use crate::protocol::{ErrorCode, MatchList, MatchListEntry, MatchResult, Standings, advised};
use crate::records::{Answer, MatchOutcome, Query};
use crate::session::asking::Asking;
use crate::session::context::{Handled, refuse};
use crate::text::{ago, shortened};

/// A list stops at this many matches. `matches N` lists the ones before match N.
const MAX_LISTED: u32 = 100;
/// Names are cut to this in a result, so that both fit its column.
const NAME_WIDTH: usize = 15;

fn match_id(typed: &str, usage: &str) -> Handled<MatchId> {
    match input::id(typed) {
        Some(number) => Ok(MatchId(number)),
        None => misused(format!("Give a match's number, like this: {usage}")),
    }
}

pub fn list(asking: Asking<'_>, me: PlayerId, before: &str) -> Handled {
    let before =
        if before.is_empty() { MatchId(i64::MAX) } else { match_id(before, "matches 20")? };
    let player = (!asking.hall.players()[me].is_teacher()).then_some(me);
    let found = asking
        .fetch(Query::Matches { player, before, limit: MAX_LISTED }, Answer::try_as_matches)?;
    let results = results(&asking, found.iter().map(|saved| saved.id).collect(), me, me)?;
    let now = asking.hall.now().wall;
    let entries = found.into_iter().zip(results).map(|(saved, result)| MatchListEntry {
        result,
        id: saved.id,
        game: saved.game,
        mode: saved.mode,
        boards: saved.boards,
        players: saved.players,
        started_at: format!("{:.0}", saved.started_at),
        local_started_at: when::describe(saved.started_at, asking.hall.time_zone()),
        by_teacher: saved.is_teachers,
        section: saved.section,
        room: saved.room,
        practice: saved.practice,
        ago: ago(saved.started_at, now),
    });
    let matches = entries.collect();
    asking.done().screen().show(&MatchList { matches });
    Ok(())
}

/// How each of these matches went for a player. `reader` is called "you".
pub fn results(
    asking: &Asking<'_>,
    ids: Vec<MatchId>,
    player: PlayerId,
    reader: PlayerId,
) -> Handled<Vec<MatchResult>> {
    let outcomes = asking.fetch(Query::Outcomes(ids), Answer::try_as_outcomes)?;
    let result = |outcome: MatchOutcome| {
        let has_played = outcome.pair.iter().any(|(id, _)| *id == player);
        let opponent = outcome.pair.iter().find(|(id, _)| has_played && *id != player);
        MatchResult {
            result: describe(&outcome, reader),
            opponent: opponent.map(|(_, name)| name.clone()),
            winner: outcome.winner.map(|(_, name)| name),
        }
    };
    Ok(outcomes.into_iter().map(result).collect())
}

fn describe(outcome: &MatchOutcome, reader: PlayerId) -> String {
    let name = |(id, name): &(PlayerId, Name), you: &str| {
        if *id == reader { you.to_owned() } else { shortened(name.as_str(), NAME_WIDTH) }
    };
    let mut pair: Vec<&(PlayerId, Name)> = outcome.pair.iter().collect();
    pair.sort_by_key(|&player| (Some(player) != outcome.winner.as_ref(), player.0 != reader));
    match (&pair[..], &outcome.winner) {
        ([first, second], winner) => {
            let verb = match winner {
                Some(_) => "beat",
                None if outcome.has_result => "drew with",
                None => "v",
            };
            let rest = if outcome.has_result { "" } else { ", no result" };
            format!("{} {verb} {}{rest}", name(first, "You"), name(second, "you"))
        }
        (_, Some(winner)) => format!("{} won", name(winner, "You")),
        (_, None) => String::new(),
    }
}

/// Takes a number, `all`, or both.
pub fn standings(asking: Asking<'_>, me: PlayerId, words: &str) -> Handled {
    let words = words.to_lowercase();
    let in_full = words.ends_with("all");
    let number = words.strip_suffix("all").unwrap_or(&words).trim();
    let reader = activity::reader(asking.hall, me);
    let read = |contest: &Match| Ok(contest.standings(reader, usize::MAX));
    let hall = &*asking.hall;
    let standings = if !number.is_empty() {
        with_match(&asking, me, match_id(number, "standings 3")?, read)?
    } else if let Some(id) = lessons_last_match(hall, me)? {
        with_match(&asking, me, id, read)?
    } else {
        read(match_in_view(hall, me)?)?
    };
    asking.done().screen().show(&Standings { in_full, ..standings });
    Ok(())
}

/// Between matches, a teacher who has chosen a section means that section's last one.
fn lessons_last_match(hall: &Hall, me: PlayerId) -> Handled<Option<MatchId>> {
    let is_between_matches = activity::followed_match(hall, me).is_none()
        && hall.rooms().running_match(RoomCode::Lobby).is_none();
    let Some(section) = hosting::section_for(hall, me).filter(|_| is_between_matches) else {
        return Ok(None);
    };
    match hall.rooms().room_of(me).last_summary(Some(&section)) {
        Some(summary) => Ok(Some(summary.id)),
        None => {
            let why = format!("{section} has had no match here lately.");
            refuse(ErrorCode::NoMatch, advised(why, "Type matches for past ones."))
        }
    }
}

/// The match that `standings` otherwise means when it is given no number.
fn match_in_view(hall: &Hall, me: PlayerId) -> Handled<&Match> {
    let rooms = hall.rooms();
    let followed = activity::followed_match(hall, me);
    match followed.or(rooms.room_of(me).latest_match()).or(rooms.running_match(RoomCode::Lobby)) {
        Some(contest) => Ok(contest),
        None => refuse(
            ErrorCode::NoMatch,
            advised(
                "This room has had no match yet.",
                "Type matches for past ones, or scores for the all-time scores.",
            ),
        ),
    }
}

pub fn debrief(asking: Asking<'_>, me: PlayerId, number: &str) -> Handled {
    let id = match_id(number, "debrief 3")?;
    let debrief = with_match(&asking, me, id, |contest| {
        if contest.is_running() {
            return refuse(
                ErrorCode::MatchRunning,
                "That match is still running. You can see how it went when it ends.",
            );
        }
        Ok(contest.summary().debrief())
    })?;
    asking.done().screen().show(&debrief);
    Ok(())
}

/// Reads a match that the player may see. One that is in memory is newer than its rows.
fn with_match<T>(
    asking: &Asking<'_>,
    me: PlayerId,
    id: MatchId,
    read: impl FnOnce(&Match) -> Handled<T>,
) -> Handled<T> {
    let stored;
    let mut contest = asking.hall.rooms().find_match(id);
    if contest.is_none() {
        let past = asking.fetch(Query::Match(id), Answer::try_as_match)?;
        stored =
            past.and_then(|past| Match::restore(&past.saved, past.seats, 0, asking.hall.now()));
        contest = stored.as_ref();
    }
    let Some(contest) = contest else {
        let why = advised(format!("There is no match {id}."), "Type matches for the list.");
        return refuse(ErrorCode::NoMatch, why);
    };
    if !asking.hall.players()[me].is_teacher() && contest.seat(me).is_none() {
        let why = advised("You were not in that match.", "Type matches to see yours.");
        return refuse(ErrorCode::NotAllowed, why);
    }
    read(contest)
}
