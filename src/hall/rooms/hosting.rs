//! What a host does to the match in their room. The caller has checked that they host it, except
//! for a rematch, which any member can ask for.

use std::time::Duration;

use rand::SeedableRng;
use tracing::info;

use super::match_events::{note_seat, with_match};
use super::{invitations, membership};
use crate::clock::Now;
use crate::hall::output::broadcast;
use crate::hall::people::sections;
use crate::hall::{Hall, activity, play, saving, views};
use crate::ids::{PlayerId, RoomCode};
use crate::matches::{Background, Extension, Match, Pause, Plan, Summary, Terms};
use crate::protocol::{ErrorCode, Event, HeadToHead, Mode, Notice, Refusal, advised};
use crate::records::{Opponents, Rematch};
use crate::rng::Rng;
use crate::text::time;

/// Starts the match that `words` describe, with a seat for each player who is present.
pub fn start(hall: &mut Hall, host: PlayerId, words: &str) -> Result<(), Refusal> {
    let room = hall.rooms.room_of(host);
    if room.running_match().is_some() {
        let why =
            advised("A match is running here.", "Type end to stop it, and then start the new one.");
        return Err(Refusal::new(ErrorCode::MatchRunning, why));
    }
    let section = section_for(hall, host);
    let code = hall.rooms.code_of(host);
    let players = players_for(hall, code, section.as_deref());
    let plan = Plan::parse(words, "start", players.len(), &hall.config)?;
    hall.journal.check_capacity()?;
    for &id in &players {
        if hall.rooms.code_of(id) != code {
            membership::move_for_match(hall, id, code);
        }
    }
    // A program or a page decides for itself when to enter.
    let format = hall.connections.format_of(host);
    let goes_to_board = players.contains(&host) && format.is_for_terminal();
    let entering: &[PlayerId] = if goes_to_board { &[host] } else { &[] };
    open_match(hall, host, &players, plan, Opponents::Room, HeadToHead::default(), entering)
}

/// Starts the room's last match again, or asks its host to.
pub fn rematch(hall: &mut Hall, me: PlayerId) -> Result<(), Refusal> {
    let (_, words) = match_to_repeat(hall, me)?;
    if activity::is_host(hall, me) {
        return start(hall, me, &words);
    }
    let code = hall.rooms.code_of(me);
    if code == RoomCode::Lobby {
        let why =
            advised("Only the teacher starts matches in the lobby.", "Try challenge instead.");
        return Err(Refusal::new(ErrorCode::NotAllowed, why));
    }
    invitations::check(hall, me, None)?;
    hall.rooms.set_asking_for_rematch(me, true);
    let news = advised(
        format!("{} would like a rematch.", hall.players[me].name()),
        "The host types rematch to start it.",
    );
    broadcast::to_room(hall, code, &Notice::new(Event::Rematch, news));
    Ok(())
}

/// The last match in a player's room, and the words that would start it again.
pub(super) fn match_to_repeat(hall: &Hall, me: PlayerId) -> Result<(&Match, String), Refusal> {
    let room = hall.rooms.room_of(me);
    if room.running_match().is_some() {
        return Err(Refusal::new(ErrorCode::MatchRunning, "This match has not ended yet."));
    }
    let (Some(last), Some(rematch)) = (room.latest_match(), room.rematch()) else {
        let why = advised("There is no match here to play again.", "Type challenge to start one.");
        return Err(Refusal::new(ErrorCode::NoMatch, why));
    };
    Ok((last, rematch.plan.clone()))
}

/// Those who would have a seat in a match that began now in this room.
pub(in crate::hall) fn players_for(
    hall: &Hall,
    code: RoomCode,
    section: Option<&str>,
) -> Vec<PlayerId> {
    let mut present: Vec<PlayerId> =
        hall.rooms.get(code).into_iter().flat_map(|room| room.present()).collect();
    if code == RoomCode::Lobby {
        // A challenge leaves its players in a room that they did not choose. They are still part
        // of the class.
        for (_, room) in hall.rooms.iter().filter(|(_, room)| room.has_finished_challenge()) {
            present.extend(room.present());
        }
    }
    present.retain(|&id| !hall.players[id].is_teacher() && sections::takes_part(hall, id, section));
    present
}

/// Starts a match for `players` in the host's room, which has none running, and announces it. Those
/// who are `entering` are taken to their boards.
pub(super) fn open_match(
    hall: &mut Hall,
    host: PlayerId,
    players: &[PlayerId],
    plan: Plan,
    opponents: Opponents,
    record: HeadToHead,
    entering: &[PlayerId],
) -> Result<(), Refusal> {
    let code = hall.rooms.code_of(host);
    let id = hall.rooms.next_match_id();
    info!(match_id = id.0, room = %code, %plan, players = players.len(), "match started");
    let mut seats = Vec::new();
    for &player in players {
        note_seat(hall, player, code);
        seats.push((player, hall.players[player].name().clone(), activity::actor(hall, player)));
    }
    let section = section_for(hall, host);
    let previous = hall.rooms.room_of(host).comparable(&plan, section.as_deref());
    let terms = terms(hall, host, &plan, opponents);
    let rng = Rng::from_rng(&mut hall.board_rng);
    hall.rooms.set_rematch(code, Rematch { plan: plan.words() });
    let background = Background { section: section.clone(), previous, record };
    let contest = Match::start(id, plan, terms, seats, background, rng, hall.now);
    let mut announcement = views::announcement(&contest, code, hall.now);
    saving::replace_match(hall, code, Some(contest));

    for reader in broadcast::audience(hall, code) {
        if sections::takes_part(hall, reader, section.as_deref()) {
            // Nobody is told to enter a challenge: its players are taken in, and no other can be.
            announcement.is_entering = entering.contains(&reader) || opponents != Opponents::Room;
            hall.screen(reader).show(&announcement);
        }
    }
    for &player in entering {
        play::enter_match(hall, player)?;
    }
    Ok(())
}

/// Only the teacher's matches keep to the section whose lesson it is.
pub fn section_for(hall: &Hall, host: PlayerId) -> Option<String> {
    if hall.players[host].is_teacher() { hall.section.clone() } else { None }
}

fn terms(hall: &Hall, host: PlayerId, plan: &Plan, opponents: Opponents) -> Terms {
    let is_teachers = hall.players[host].is_teacher();
    Terms {
        is_teachers,
        // A student host could spoil a classmate's all-time score, or pick their own boards.
        ranked: is_teachers
            && plan.mode == Mode::Race
            && !plan.practice
            && !plan.has_own_size
            && hall.config.seed.is_none(),
        opponents,
        turn_timeout: hall.config.clocks.turn,
        hide_timeout: hall.config.clocks.hide,
        seat_timeout: hall.config.limits.rejoin,
    }
}

/// Stops moves and clocks. Only a teacher may keep players waiting without end.
pub fn pause(hall: &mut Hall, host: PlayerId) -> Result<(), Refusal> {
    check_may_stop(hall, host)?;
    let timeout = (!hall.players[host].is_teacher()).then_some(hall.config.limits.rejoin);
    with_running_match(hall, host, |contest, now| {
        if contest.is_paused() {
            let why = advised("The match is paused already.", "Type resume.");
            return Err(Refusal::new(ErrorCode::Paused, why));
        }
        let pause = match timeout {
            Some(timeout) => Pause::Until(now.uptime + timeout),
            None => Pause::Teacher,
        };
        contest.pause(pause, now);
        Ok(())
    })?;
    let news = match timeout {
        Some(timeout) => format!("The match is paused, for at most {}.", time(timeout)),
        None => "The match is paused.".to_owned(),
    };
    broadcast::about_match(hall, hall.rooms.code_of(host), &Notice::new(Event::Paused, news));
    Ok(())
}

/// Ends a pause, unless it is that of a teacher who is still in the room.
pub fn resume(hall: &mut Hall, host: PlayerId) -> Result<(), Refusal> {
    let is_outranked = !hall.players[host].is_teacher()
        && activity::teachers_in(hall, hall.rooms.code_of(host)) > 0;
    with_running_match(hall, host, |contest, now| {
        if is_outranked && contest.paused_by() == Some(Pause::Teacher) {
            let why = "The teacher paused this match, and will resume it.";
            return Err(Refusal::new(ErrorCode::NotAllowed, why));
        }
        if !contest.is_paused() {
            return Err(Refusal::new(ErrorCode::NotPaused, "The match is not paused."));
        }
        contest.resume(now);
        Ok(())
    })
}

/// Adds to the match's time limit.
pub fn extend(hall: &mut Hall, host: PlayerId, more: Duration) -> Result<(), Refusal> {
    check_may_stop(hall, host)?;
    let no_limit = || Refusal::new(ErrorCode::NoLimit, "This match has no time limit to extend.");
    let extension = with_running_match(hall, host, |contest, now| {
        contest.extend(more, now).ok_or_else(no_limit)
    })?;
    let Extension::Everyone(left) = extension else {
        report_late_extension(hall, host, more);
        return Ok(());
    };
    let news = format!("The match is extended: {} left.", time(left));
    broadcast::about_match(hall, hall.rooms.code_of(host), &Notice::new(Event::Extended, news));
    Ok(())
}

/// Reports an extension that came after the limit, when only those with extra time were playing.
fn report_late_extension(hall: &mut Hall, host: PlayerId, more: Duration) {
    let Some(contest) = hall.rooms.room_of(host).running_match() else { return };
    let playing = contest.seats().filter(|seat| seat.state().is_open());
    let playing: Vec<PlayerId> = playing.map(|seat| seat.player).collect();
    let more = time(more);
    for id in playing {
        hall.screen(id).notice(Event::Extended, format!("You have {more} more."));
    }
    let news = advised(
        format!(
            "Time had already run out, so the class is not back in. Only those who are still \
             playing on extra time get {more} more."
        ),
        "To let everyone play on, type end, and start another match.",
    );
    hall.screen(host).notice(Event::Extended, news);
}

/// Ends the match. Each open board scores what it has.
pub fn end(hall: &mut Hall, host: PlayerId) -> Result<(), Refusal> {
    check_may_stop(hall, host)?;
    if hall.rooms.room_of(host).running_challenge().is_some() && !hall.players[host].is_teacher() {
        let why = advised("A challenge cannot be ended early.", "Type resign to give it up.");
        return Err(Refusal::new(ErrorCode::NotAllowed, why));
    }
    with_running_match(hall, host, |contest, now| {
        contest.end(now);
        Ok(())
    })
}

/// Shows the whole room how its last match went.
pub fn debrief(hall: &mut Hall, host: PlayerId) -> Result<(), Refusal> {
    let room = hall.rooms.room_of(host);
    let lesson = section_for(hall, host);
    let Some(debrief) = room.last_summary(lesson.as_deref()).map(Summary::debrief) else {
        let whose = lesson.map(|section| format!(" for {section}")).unwrap_or_default();
        let why = format!("No match{whose} has ended in this room yet.");
        return Err(Refusal::new(ErrorCode::NoMatch, advised(why, "Type end to end one.")));
    };
    for member in room.present() {
        if sections::takes_part(hall, member, debrief.section.as_deref()) {
            hall.connections.screen_of(member).show(&debrief);
        }
    }
    Ok(())
}

/// Refuses a student host who would pause, extend or end the teacher's match, or a challenge in
/// which another person plays. A rival could otherwise stop it while ahead.
fn check_may_stop(hall: &Hall, host: PlayerId) -> Result<(), Refusal> {
    let running = hall.rooms.room_of(host).running_match();
    let Some(contest) = running.filter(|_| !hall.players[host].is_teacher()) else { return Ok(()) };
    if contest.is_teachers() {
        let why =
            "The teacher started this match, so only the teacher can pause, extend or end it.";
        return Err(Refusal::new(ErrorCode::NotAllowed, why));
    }
    if contest.is_challenge() && contest.first_players() != [host] {
        let why = advised(
            "Only the teacher can pause, extend or end this challenge.",
            "Type resign to give it up.",
        );
        return Err(Refusal::new(ErrorCode::NotAllowed, why));
    }
    Ok(())
}

fn with_running_match<T>(
    hall: &mut Hall,
    host: PlayerId,
    act: impl FnOnce(&mut Match, Now) -> Result<T, Refusal>,
) -> Result<T, Refusal> {
    let code = hall.rooms.code_of(host);
    if hall.rooms.running_match(code).is_some()
        && let Some(outcome) = with_match(hall, code, act)
    {
        return outcome;
    }
    Err(Refusal::new(ErrorCode::NoMatch, "No match is running in this room."))
}
