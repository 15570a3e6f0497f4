//! Watching another player's board.
//!
//! A watcher is sent at most what the watched player is shown of an open board, and never a board
//! itself or a set-up, so no secret can leak. A match does not know of its watchers, and waits for
//! none.

use serde_json::Value;

use super::watches::Target;
use crate::games::Board;
use crate::hall::Hall;
use crate::hall::activity::{self, Activity, watched_match, watched_name};
use crate::ids::{PlayerId, RoomCode};
use crate::matches::Match;
use crate::name::Name;
use crate::protocol::{ErrorCode, Event, Messages, Refusal, WatchedResult, advised};
use crate::records::Record;
use crate::text::list;

/// Each move is rendered for each watcher, so this bounds what a move can cost.
const MAX_WATCHERS: usize = 50;
const MAX_NAMES_OFFERED: usize = 4;

/// The running match in a room, or why a player may not watch its boards.
pub fn match_to_watch(hall: &Hall, me: PlayerId, code: RoomCode) -> Result<&Match, Refusal> {
    let is_here = code == hall.rooms.code_of(me);
    let running = hall.rooms.running_match(code);
    let Some(contest) = running.filter(|contest| is_here || contest.is_challenge()) else {
        let why = "There is nothing to watch. You can follow the match in your own room, or a \
                   challenge in any other.";
        return Err(Refusal::new(ErrorCode::NoMatch, why));
    };
    if contest.awaits(me) {
        let why = "You can watch once you have finished your own boards.";
        return Err(Refusal::new(ErrorCode::NotAllowed, why));
    }
    if !is_here {
        activity::check_may_watch_elsewhere(hall, me)?;
    }
    Ok(contest)
}

/// Where `watch` looks when it is given no name: the player's own room if a match is running there,
/// and otherwise that of the newest challenge.
pub fn room_to_watch(hall: &Hall, me: PlayerId) -> RoomCode {
    let own = hall.rooms.code_of(me);
    if hall.rooms.running_match(own).is_some() {
        return own;
    }
    let challenges =
        hall.rooms.iter().filter_map(|(code, room)| Some((room.running_challenge()?.id(), code)));
    challenges.max().map_or(own, |(_, code)| code)
}

/// Starts watching a seat in a room's match: this player's, or else the most interesting one.
pub fn watch_seat(
    hall: &mut Hall,
    me: PlayerId,
    code: RoomCode,
    player: Option<PlayerId>,
) -> Result<(), Refusal> {
    let contest = match_to_watch(hall, me, code)?;
    // A challenge is followed as a whole, so either name will do.
    let player = player.filter(|&player| contest.awaits(player) || !contest.is_challenge());
    let Some(player) = player.or_else(|| contest.worth_watching(me)) else {
        return Err(Refusal::new(ErrorCode::NoBoard, "Nobody is playing just now."));
    };
    if !contest.awaits(player) {
        let playing = contest.seats().filter(|seat| seat.state().is_open());
        let names = list(playing.take(MAX_NAMES_OFFERED).map(|seat| &seat.name));
        let why = format!("That player has no board left in this match. You can watch: {names}.");
        return Err(Refusal::new(ErrorCode::NoBoard, why));
    }
    let target = Target::Seat(code, player);
    if hall.watches.watchers_of(target).filter(|&other| other != me).count() >= MAX_WATCHERS {
        let why = "As many are watching that board as can. Choose another player.";
        return Err(Refusal::new(ErrorCode::Unavailable, why));
    }
    start(hall, me, target)
}

/// Starts following whatever a player plays. The caller has checked the teacher's authority.
pub fn watch_player(hall: &mut Hall, teacher: PlayerId, player: PlayerId) -> Result<(), Refusal> {
    if player == teacher {
        return Err(Refusal::new(ErrorCode::NotAllowed, "You cannot watch yourself."));
    }
    if hall.rooms.membership(player).is_none() {
        let why = format!("{} is not here.", hall.players[player].name());
        return Err(Refusal::new(ErrorCode::NoBoard, why));
    }
    start(hall, teacher, Target::Player(player))
}

fn start(hall: &mut Hall, me: PlayerId, target: Target) -> Result<(), Refusal> {
    activity::check_at_menu(hall, me)?;
    hall.watches.start(me, target);
    let Some(name) = watched_name(hall, me) else { return Ok(()) };
    let is_mine = match (target, watched_match(hall, me)) {
        (Target::Seat(_, player), Some(contest)) => {
            contest.seeker_of_board_from(me) == Some(player)
        }
        _ => false,
    };
    let news = if watched_board(hall, me).is_none() {
        format!("You are watching {name}, who has no board to show yet.")
    } else if is_mine {
        format!("You are watching {name} search the board that you hid.")
    } else {
        format!("You are watching {name}.")
    };
    hall.screen(me).notice(Event::Watching, advised(news, "Press Enter to stop."));
    update(hall, me);
    Ok(())
}

/// Says whether the player was watching anyone.
pub fn stop(hall: &mut Hall, me: PlayerId) -> bool {
    let Some(name) = watched_name(hall, me) else { return false };
    hall.watches.stop(me);
    hall.screen(me).notice(Event::Watching, format!("You have stopped watching {name}."));
    true
}

/// The open board of the player whom someone is watching, and that player's number as a seeker.
fn watched_board(hall: &Hall, me: PlayerId) -> Option<(&dyn Board, usize)> {
    match hall.watches.target_of(me)? {
        Target::Seat(_, player) => watched_match(hall, me)?.board(player),
        Target::Player(player) => activity::board(hall, player),
    }
}

/// What the watcher may see of that board.
pub(in crate::hall) fn view_of_board(hall: &Hall, me: PlayerId) -> Option<Messages> {
    let (board, seeker) = watched_board(hall, me)?;
    let mut messages = Messages::default();
    if hall.players[me].is_teacher() {
        board.show(seeker, &mut messages);
    } else {
        board.show_to_watcher(seeker, &mut messages);
    }
    Some(messages)
}

/// Whether a watcher has been shown a board that is still open.
pub fn has_board(hall: &Hall, me: PlayerId) -> bool {
    hall.watches.has_board(me) && watched_board(hall, me).is_some()
}

/// Shows a watcher the watched board again.
pub(in crate::hall) fn show_again(hall: &mut Hall, me: PlayerId) {
    hall.watches.set_has_board(me, false);
    update(hall, me);
}

/// A player has gone into a game. They stop watching, and whoever follows them is shown its board.
pub(in crate::hall) fn note_new_game(hall: &mut Hall, player: PlayerId) {
    hall.watches.stop(player);
    let watchers: Vec<PlayerId> = hall.watches.watchers_of(Target::Player(player)).collect();
    for watcher in watchers {
        show_again(hall, watcher);
    }
}

/// Tells those who were watching a room's last challenge that another has begun there.
pub(super) fn note_rematch(hall: &mut Hall, code: RoomCode) {
    let watchers: Vec<PlayerId> = hall.watches.watchers_in(code).collect();
    for watcher in watchers {
        if let Some(name) = watched_name(hall, watcher) {
            hall.screen(watcher).notice(Event::Watching, format!("{name} is playing again."));
        }
        show_again(hall, watcher);
    }
}

/// Ends a watch that is over, or else shows a board that its watcher has not seen.
pub(in crate::hall) fn update(hall: &mut Hall, me: PlayerId) {
    let Some(target) = hall.watches.target_of(me) else { return };
    let Some(name) = watched_name(hall, me) else {
        hall.watches.stop(me);
        if activity::of(hall, me) == Activity::Menu {
            hall.screen(me).notice(Event::Watching, "There is nothing more to watch there.");
        }
        return;
    };
    if let (Target::Seat(code, player), Some(contest)) = (target, watched_match(hall, me))
        && !contest.awaits(player)
    {
        if !contest.is_running() {
            return wait_for_rematch(hall, me, code);
        }
        if let Some(rival) = contest.rival_of(player) {
            let news = format!("{name} has finished, so you are watching {}.", rival.name);
            let target = Target::Seat(code, rival.player);
            hall.watches.start(me, target);
            hall.screen(me).notice(Event::Watching, news);
        } else {
            hall.watches.stop(me);
            let news =
                advised(format!("{name} has no more boards."), "Type watch for another player.");
            return hall.screen(me).notice(Event::Watching, news);
        }
    }
    show_new_board(hall, me);
}

/// Goes on watching a match that has ended only if it is a challenge between others, who are still
/// together.
fn wait_for_rematch(hall: &mut Hall, me: PlayerId, code: RoomCode) {
    let ended = watched_match(hall, me);
    let Some(contest) = ended.filter(|it| it.is_challenge() && it.seat(me).is_none()) else {
        // The final standings say all that there is to say.
        return hall.watches.stop(me);
    };
    if contest.first_players().into_iter().all(|id| hall.rooms.code_of(id) == code) {
        return hall.watches.set_has_board(me, false);
    }
    hall.watches.stop(me);
    hall.screen(me).notice(Event::Watching, "The players have parted, so there is no rematch.");
}

fn show_new_board(hall: &mut Hall, me: PlayerId) {
    let Some(messages) = view_of_board(hall, me) else {
        return hall.watches.set_has_board(me, false);
    };
    if !hall.watches.has_board(me) {
        hall.screen(me).show_watched(&messages);
        hall.watches.set_has_board(me, true);
    }
}

/// Brings every watch up to date.
pub(in crate::hall) fn tick(hall: &mut Hall) {
    for watcher in hall.watches.watchers() {
        update(hall, watcher);
    }
}

/// Those who may see what a player does, in this room's match or else alone.
fn watchers(hall: &Hall, player: PlayerId, room: Option<RoomCode>) -> Vec<PlayerId> {
    let mut watchers = Vec::new();
    // Play can go on at a shared board while the player, and so their followers, are at a solo one.
    if room.is_none() || hall.solo_games.current(player).is_none() {
        watchers.extend(hall.watches.watchers_of(Target::Player(player)));
    }
    if let Some(code) = room {
        watchers.extend(hall.watches.watchers_of(Target::Seat(code, player)));
    }
    watchers.retain(|&watcher| watched_name(hall, watcher).is_some());
    watchers
}

/// Passes on a move. The teacher sees all that its player was shown.
pub(in crate::hall) fn show_move(
    hall: &mut Hall,
    player: PlayerId,
    room: Option<RoomCode>,
    for_player: &Messages,
    for_watchers: &Messages,
) {
    for watcher in watchers(hall, player, room) {
        let messages = if hall.players[watcher].is_teacher() { for_player } else { for_watchers };
        if hall.watches.has_board(watcher) {
            hall.screen(watcher).show_watched(messages);
        } else {
            // The board has the move on it already.
            show_new_board(hall, watcher);
        }
    }
}

/// Tells a player's watchers how a board ended.
pub(in crate::hall) fn show_result(hall: &mut Hall, room: Option<RoomCode>, record: &Record) {
    for watcher in watchers(hall, record.player, room) {
        let mut reveal = Messages::default();
        record.show_result(false, &mut reveal);
        // A program or a page gets the same facts in the message that follows.
        if hall.connections.format_of(watcher).is_for_terminal() {
            hall.screen(watcher).show_watched(&reveal);
        }
        if let Some(name) = watched_name(hall, watcher)
            && let Some(result) = watched_result(name, record, &reveal)
        {
            hall.screen(watcher).show(&result);
        }
        hall.watches.set_has_board(watcher, false);
        show_new_board(hall, watcher);
    }
}

fn watched_result(player: Name, record: &Record, reveal: &Messages) -> Option<WatchedResult> {
    let Value::Object(mut result) = reveal.as_json().find(|json| json["type"] == "result")? else {
        return None;
    };
    result.remove("type");
    let summary = record.restore()?.summary(record.seeker);
    Some(WatchedResult { player, result, summary, points: record.score.points })
}
