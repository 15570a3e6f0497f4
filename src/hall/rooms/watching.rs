//! Watching another player's board.
//!
//! A watcher is sent at most what the watched player is shown of an open board, and never a board itself or
//! a set-up, so no secret can leak. A match does not know of its watchers, and waits for none.

use serde_json::Value;

use super::watches::Target;
use crate::games::Board;
use crate::hall::Hall;
use crate::hall::activity::{self, Activity, watched_name};
use crate::ids::{MatchId, PlayerId};
use crate::matches::Match;
use crate::name::Name;
use crate::protocol::{ErrorCode, Event, Messages, Refusal, Verdict, WatchedResult, advised};
use crate::records::Record;
use crate::text::list;

/// Each move is rendered for each watcher, so this bounds what a move can cost.
const MAX_WATCHERS: usize = 50;
const MAX_NAMES_OFFERED: usize = 4;

/// The running match whose boards a player may watch, or why there is none.
pub fn match_to_watch(hall: &Hall, me: PlayerId) -> Result<&Match, Refusal> {
    let Some(contest) = hall.rooms.room_of(me).running_match() else {
        let why = "No match is running in this room, and you can watch only here. A player in \
                   another room can invite you there.";
        return Err(Refusal::new(ErrorCode::NoMatch, why));
    };
    if contest.awaits(me) {
        let why = "You can watch once you have finished your own boards.";
        return Err(Refusal::new(ErrorCode::NotAllowed, why));
    }
    Ok(contest)
}

/// Starts watching a seat in the room's match: this player's, or else the most interesting one.
pub fn watch_seat(hall: &mut Hall, me: PlayerId, player: Option<PlayerId>) -> Result<(), Refusal> {
    let contest = match_to_watch(hall, me)?;
    let Some(player) = player.or_else(|| contest.worth_watching(me)) else {
        return Err(Refusal::new(ErrorCode::NoBoard, "Nobody is playing just now."));
    };
    if !contest.awaits(player) {
        let playing = contest.seats().filter(|seat| seat.state().is_open());
        let names = list(playing.take(MAX_NAMES_OFFERED).map(|seat| &seat.name));
        let why = format!("That player has no board left in this match. You can watch: {names}.");
        return Err(Refusal::new(ErrorCode::NoBoard, why));
    }
    let target = Target::Seat(contest.id(), player);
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
    let is_mine = match (target, hall.rooms.room_of(me).running_match()) {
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
pub(in crate::hall) fn watched_board(hall: &Hall, me: PlayerId) -> Option<(&dyn Board, usize)> {
    match hall.watches.target_of(me)? {
        Target::Seat(_, player) => hall.rooms.room_of(me).running_match()?.board(player),
        Target::Player(player) => activity::board(hall, player),
    }
}

/// What the watcher may see of that board.
pub fn view_of_board(hall: &Hall, me: PlayerId) -> Option<Messages> {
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

/// Ends a watch that is over, or else shows a board that its watcher has not seen.
pub(in crate::hall) fn update(hall: &mut Hall, me: PlayerId) {
    let Some(target) = hall.watches.target_of(me) else { return };
    let Some(name) = watched_name(hall, me) else {
        hall.watches.stop(me);
        if matches!(target, Target::Player(_)) && activity::of(hall, me) == Activity::Menu {
            hall.screen(me).notice(Event::Watching, "The player you were watching has gone.");
        }
        return;
    };
    if let Target::Seat(_, player) = target {
        // The final standings say all that there is to say about a match that has ended.
        let Some(contest) = hall.rooms.room_of(me).running_match() else {
            return hall.watches.stop(me);
        };
        if !contest.awaits(player) {
            hall.watches.stop(me);
            let news =
                advised(format!("{name} has no more boards."), "Type watch for another player.");
            return hall.screen(me).notice(Event::Watching, news);
        }
    }
    show_new_board(hall, me);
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

/// Those who may see what a player does, in this match or else alone.
fn watchers(hall: &Hall, player: PlayerId, contest: Option<MatchId>) -> Vec<PlayerId> {
    let mut watchers = Vec::new();
    // Play can go on at a shared board while the player, and so their followers, are at a solo one.
    if contest.is_none() || hall.solo_games.current(player).is_none() {
        watchers.extend(hall.watches.watchers_of(Target::Player(player)));
    }
    if let Some(id) = contest {
        watchers.extend(hall.watches.watchers_of(Target::Seat(id, player)));
    }
    watchers.retain(|&watcher| watched_name(hall, watcher).is_some());
    watchers
}

/// Passes on a move. The teacher sees all that its player was shown.
pub(in crate::hall) fn show_move(
    hall: &mut Hall,
    player: PlayerId,
    contest: Option<MatchId>,
    for_player: &Messages,
    for_watchers: &Messages,
) {
    for watcher in watchers(hall, player, contest) {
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
pub(in crate::hall) fn show_result(hall: &mut Hall, record: &Record) {
    for watcher in watchers(hall, record.player, record.occasion.match_id) {
        if let Some(name) = watched_name(hall, watcher)
            && let Some(result) = watched_result(name, record)
        {
            hall.screen(watcher).show(&result);
        }
        hall.watches.set_has_board(watcher, false);
        show_new_board(hall, watcher);
    }
}

fn watched_result(player: Name, record: &Record) -> Option<WatchedResult> {
    let board = record.restore()?;
    let mut messages = Messages::default();
    board.show_result(
        record.seeker,
        Verdict { ending: record.ending, saved: false },
        &mut messages,
    );
    let Value::Object(mut result) = messages.as_json().find(|json| json["type"] == "result")?
    else {
        return None;
    };
    result.remove("type");
    let summary = board.summary(record.seeker);
    Some(WatchedResult { player, result, summary, points: record.score.points })
}
