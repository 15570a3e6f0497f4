//! What a player is doing, and what they could do. Nothing here changes the hall.

use super::Hall;
use super::people::sections;
use super::rooms::watches::Target;
use crate::games::{Board, Rules};
use crate::ids::{PlayerId, RoomCode};
use crate::matches::{Match, Reader};
use crate::name::Name;
use crate::protocol::{Ask, ErrorCode, Prompt, Refusal, advised};
use crate::records::{Actor, SeatState};

/// Where a line that is not a command would go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Activity {
    Menu,
    Solo,
    Match,
}

pub fn of(hall: &Hall, id: PlayerId) -> Activity {
    if hall.solo_games.current(id).is_some() {
        Activity::Solo
    } else if entered_match(hall, id).is_some() {
        Activity::Match
    } else {
        Activity::Menu
    }
}

/// The match whose board the player is at.
pub fn entered_match(hall: &Hall, id: PlayerId) -> Option<&Match> {
    let entered = hall.players[id].entered()?;
    let running = hall.rooms.room_of(id).running_match();
    running.filter(|contest| contest.id() == entered && contest.awaits(id))
}

/// The rules of the game that the player is in.
pub fn rules(hall: &Hall, id: PlayerId) -> Option<&dyn Rules> {
    match hall.solo_games.current(id) {
        Some(solo) => Some(solo.rules()),
        None => Some(&*entered_match(hall, id)?.plan().rules),
    }
}

/// The board that a player is at, or else their board in their latest match. The number is theirs
/// as a seeker on it.
pub fn board(hall: &Hall, id: PlayerId) -> Option<(&dyn Board, usize)> {
    if let Some(solo) = hall.solo_games.current(id) {
        return Some((solo.board()?, 0));
    }
    if let Some(contest) = entered_match(hall, id) {
        return contest.board(id);
    }
    let matches = seated_matches(hall, id).map(|(_, contest)| contest);
    let with_board = matches.filter(|contest| contest.board(id).is_some());
    with_board.max_by_key(|contest| contest.id())?.board(id)
}

/// Whom a player is watching, if they still may.
pub(super) fn watched_name(hall: &Hall, me: PlayerId) -> Option<Name> {
    let target = hall.watches.target_of(me)?;
    if of(hall, me) != Activity::Menu {
        return None;
    }
    match target {
        Target::Seat(_, player) => Some(watched_match(hall, me)?.seat(player)?.name.clone()),
        Target::Player(player) => {
            let is_here = hall.rooms.membership(player).is_some();
            (is_here && hall.players[me].is_teacher()).then(|| hall.players[player].name().clone())
        }
    }
}

/// The match in which a player is watching a seat, if they still may. It may have ended.
pub(super) fn watched_match(hall: &Hall, me: PlayerId) -> Option<&Match> {
    let Target::Seat(code, _) = hall.watches.target_of(me)? else { return None };
    let contest = hall.rooms.latest_match(code)?;
    let is_in_sight = code == hall.rooms.code_of(me)
        || (contest.is_challenge() && check_may_watch_elsewhere(hall, me).is_ok());
    (is_in_sight && !contest.awaits(me)).then_some(contest)
}

/// Challenges in other rooms are open to anyone who could be invited there.
pub(super) fn check_may_watch_elsewhere(hall: &Hall, me: PlayerId) -> Result<(), Refusal> {
    check_no_challenge(hall, me)?;
    if !hall.policy.chat && !hall.players[me].is_teacher() {
        let why = "The teacher has switched chat off, and that stops watching other rooms too.";
        return Err(Refusal::new(ErrorCode::ChatOff, why));
    }
    check_not_in_teachers_match(hall, me)
}

/// The match whose clocks and scores a player has in view: the one that they are playing or
/// watching, or whose end they are waiting for. Only one that is watched can have ended. A teacher
/// otherwise follows their room's.
pub fn followed_match(hall: &Hall, me: PlayerId) -> Option<&Match> {
    match of(hall, me) {
        Activity::Solo => return None,
        Activity::Match => return entered_match(hall, me),
        Activity::Menu => {}
    }
    let has_finished = |&(code, contest): &(RoomCode, &Match)| {
        let is_near = code == hall.rooms.code_of(me) || contest.is_challenge();
        is_near && contest.seat(me).is_some_and(|seat| seat.state() == SeatState::Finished)
    };
    let finished = || seated_matches(hall, me).find(has_finished).map(|(_, contest)| contest);
    let taught =
        || hall.rooms.room_of(me).running_match().filter(|_| hall.players[me].is_teacher());
    watched_match(hall, me).or_else(finished).or_else(taught)
}

/// The question that the player is being asked.
pub fn prompt(hall: &Hall, id: PlayerId) -> Prompt {
    if let Some(solo) = hall.solo_games.current(id) {
        return solo.prompt();
    }
    if let Some(contest) = entered_match(hall, id)
        && let Some(prompt) = contest.prompt(id, hall.now)
    {
        return prompt;
    }
    if let Some(name) = watched_name(hall, id) {
        return Prompt::new(Ask::Command, format!("watching {name}> "));
    }
    let offer = awaited_by(hall, id).map(|to| format!("(waiting for {to}) ")).unwrap_or_default();
    match hall.rooms.code_of(id) {
        RoomCode::Lobby => Prompt::new(Ask::Command, format!("{offer}lobby> ")),
        code => Prompt::new(Ask::Command, format!("{offer}room {code}> ")),
    }
}

/// Whom a player's open invitation is waiting for.
pub(super) fn awaited_by(hall: &Hall, from: PlayerId) -> Option<&str> {
    let to = hall.invitations.sent_by(from)?.to;
    Some(to.map_or("anyone", |to| hall.players[to].name().as_str()))
}

/// Whether the player's moves count as a person's or as a bot's.
pub(super) fn actor(hall: &Hall, id: PlayerId) -> Actor {
    let is_bots_account = hall.players[id].profile().owner().is_some();
    Actor::bot_if(is_bots_account || hall.connections.format_of(id).is_bot())
}

/// Who the player is to a scoreboard.
pub fn reader(hall: &Hall, id: PlayerId) -> Reader {
    if hall.players[id].is_teacher() { Reader::Teacher } else { Reader::Player(id) }
}

/// Whether the player was in their room's latest match, and could play it again.
pub(super) fn can_rematch(hall: &Hall, id: PlayerId) -> bool {
    let room = hall.rooms.room_of(id);
    let is_between_students = |contest: &Match| !contest.is_running() && !contest.is_teachers();
    let last = room.latest_match().filter(|contest| is_between_students(contest));
    room.rematch().is_some() && last.is_some_and(|contest| contest.seat(id).is_some())
}

/// Whether the player may run a match in their room.
pub fn is_host(hall: &Hall, id: PlayerId) -> bool {
    hall.players[id].is_teacher() || hall.rooms.room_of(id).host() == Some(id)
}

/// Whether the lobby holds a few friends, and not a class.
pub(super) fn is_lobby_for_friends(hall: &Hall) -> bool {
    !hall.has_class_list
        && hall.players.teachers().next().is_none()
        && hall.rooms.get(RoomCode::Lobby).is_some_and(|lobby| lobby.is_small())
}

/// Refuses a player who may not `say` things where they are.
pub fn check_may_talk(hall: &Hall, id: PlayerId) -> Result<(), Refusal> {
    if hall.players[id].is_teacher() {
        return Ok(());
    }
    if hall.rooms.code_of(id) == RoomCode::Lobby && !is_lobby_for_friends(hall) {
        let why = advised(
            "With a class or a crowd here, only the teacher can say things in the lobby.",
            "Type create for a room.",
        );
        return Err(Refusal::new(ErrorCode::NotAllowed, why));
    }
    if !hall.policy.chat {
        return Err(Refusal::new(ErrorCode::ChatOff, "The teacher has switched chat off."));
    }
    Ok(())
}

pub(super) fn teachers_in(hall: &Hall, code: RoomCode) -> usize {
    hall.players.teachers().filter(|&id| hall.rooms.code_of(id) == code).count()
}

/// The running matches that gave a player a seat.
pub(super) fn seated_matches(
    hall: &Hall,
    id: PlayerId,
) -> impl Iterator<Item = (RoomCode, &Match)> {
    let rooms = hall.players[id].seats.iter();
    rooms.filter_map(|&code| Some((code, hall.rooms.running_match(code)?)))
}

/// Whether the player has boards still to play in a match that a teacher started.
pub(super) fn is_in_teachers_match(hall: &Hall, id: PlayerId) -> bool {
    seated_matches(hall, id).any(|(_, contest)| contest.is_teachers() && contest.awaits(id))
}

pub(super) fn check_not_in_teachers_match(hall: &Hall, id: PlayerId) -> Result<(), Refusal> {
    if is_in_teachers_match(hall, id) {
        let why = advised("You have not finished the teacher's match.", "Type play to go on.");
        return Err(Refusal::new(ErrorCode::MatchRunning, why));
    }
    Ok(())
}

/// The challenge in which a player has boards left. It is always in their own room.
pub(super) fn unfinished_challenge(hall: &Hall, id: PlayerId) -> Option<&Match> {
    let running = hall.rooms.room_of(id).running_match();
    running.filter(|contest| contest.is_challenge() && contest.awaits(id))
}

/// Refuses whatever would take a player from a challenge, so that none is lost by accident.
pub(super) fn check_no_challenge(hall: &Hall, id: PlayerId) -> Result<(), Refusal> {
    let Some(rival) = unfinished_challenge(hall, id).and_then(|contest| contest.rival_of(id))
    else {
        return Ok(());
    };
    let why = advised(
        format!("You have not finished your match with {}. Give it up first?", rival.name),
        "Type resign to do that, or play to go on.",
    );
    Err(Refusal::new(ErrorCode::InGame, why))
}

/// The match that `play` leads to: the room's own, or else the lobby's.
pub(super) fn nearest_match(hall: &Hall, id: PlayerId) -> Option<(RoomCode, &Match)> {
    let rooms = [hall.rooms.code_of(id), RoomCode::Lobby];
    rooms.into_iter().find_map(|code| Some((code, hall.rooms.running_match(code)?)))
}

/// Refuses a teacher a seat.
pub(super) fn check_not_teacher(hall: &Hall, id: PlayerId) -> Result<(), Refusal> {
    if hall.players[id].is_teacher() {
        return Err(Refusal::new(ErrorCode::NotAllowed, "The teacher does not play in matches."));
    }
    Ok(())
}

pub(super) fn check_at_menu(hall: &Hall, id: PlayerId) -> Result<(), Refusal> {
    if of(hall, id) == Activity::Menu {
        return Ok(());
    }
    let why = advised("You are in a game.", "Type menu to leave it first.");
    Err(Refusal::new(ErrorCode::InGame, why))
}

/// The match that would let a player in, with its room, or why none would.
pub fn match_to_enter(hall: &Hall, id: PlayerId) -> Result<(RoomCode, &Match), Refusal> {
    let Some((code, contest)) = nearest_match(hall, id) else {
        let game = hall.config.games[0].about().id;
        let why = match seated_matches(hall, id).find(|(_, contest)| contest.awaits(id)) {
            Some((code, _)) => {
                advised("Your match is in another room.", format!("Type join {code}."))
            }
            None if is_host(hall, id) => {
                advised("No match is running.", format!("Type start {game} to begin one."))
            }
            None => advised("No match is running.", format!("Type {game} to play alone.")),
        };
        return Err(Refusal::new(ErrorCode::NoMatch, why));
    };
    check_admitted(hall, id, contest)?;
    Ok((code, contest))
}

/// Refuses a player whom a running match would not let in, even from its own room.
pub(super) fn check_admitted(hall: &Hall, id: PlayerId, contest: &Match) -> Result<(), Refusal> {
    check_not_teacher(hall, id)?;
    if contest.seat(id).is_none() && !sections::takes_part(hall, id, contest.section()) {
        return Err(Refusal::new(ErrorCode::NoSeat, "This match is for another section."));
    }
    contest.admits(id)
}
