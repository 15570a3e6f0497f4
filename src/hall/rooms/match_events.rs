//! The one way to change a match: act on it, and then deliver the events that it reports.

use std::collections::BTreeSet;

use tracing::info;

use super::watching;
use crate::clock::Now;
use crate::hall::output::broadcast;
use crate::hall::{Hall, activity, saving};
use crate::ids::{PlayerId, RoomCode};
use crate::matches::{Match, MatchEvent};
use crate::protocol::{Event, Notice, advised};
use crate::text::time;

/// A finisher is told whom the match waits for only if they are this few. Naming them takes a look
/// at every seat, which a large race cannot afford for each finisher.
const MAX_AWAITED_ON_FINISHING: usize = 30;
/// The table at the end of a match has this many rows, and the reader's.
pub const FINAL_LEADERS: usize = 10;

/// Acts on a room's latest match, if it has one.
pub fn with_match<T>(
    hall: &mut Hall,
    code: RoomCode,
    act: impl FnOnce(&mut Match, Now) -> T,
) -> Option<T> {
    let contest = hall.rooms.match_mut(code)?;
    let returned = act(contest, hall.now);
    deliver_events(hall, code);
    Some(returned)
}

/// Acts on all that a room's match has to report.
pub fn deliver_events(hall: &mut Hall, code: RoomCode) {
    let Some(contest) = hall.rooms.match_mut(code) else { return };
    for event in contest.take_events() {
        deliver(hall, code, event);
    }
    broadcast::refresh_pages(hall, code);
}

/// Acts on each match in which the player has been given a seat.
pub fn with_matches_of(hall: &mut Hall, id: PlayerId, act: impl Fn(&mut Match, Now)) {
    for code in hall.players[id].seats.clone() {
        with_match(hall, code, &act);
    }
}

/// Remembers that a room's match has a seat for the player, and forgets those that no longer do.
pub fn note_seat(hall: &mut Hall, id: PlayerId, code: RoomCode) {
    let has_seat = |code| hall.rooms.latest_match(code).is_some_and(|it| it.seat(id).is_some());
    let others = hall.players[id].seats.iter().copied().filter(|&it| it != code && has_seat(it));
    hall.players.get_mut(id).seats = others.chain([code]).collect();
}

fn deliver(hall: &mut Hall, code: RoomCode, event: MatchEvent) {
    match event {
        MatchEvent::Messages(id, messages) => hall.screen(id).show_all(&messages),
        MatchEvent::Move { player, messages, for_watchers, is_present } => {
            if is_present {
                hall.screen(player).show_all(&messages);
            }
            let for_watchers = for_watchers.as_ref().unwrap_or(&messages);
            watching::show_move(hall, player, Some(code), &messages, for_watchers);
        }
        MatchEvent::Result(record) => {
            watching::show_result(hall, Some(code), &record);
            if record.player != PlayerId::COMPUTER {
                saving::save_result(hall, *record);
            }
        }
        MatchEvent::PlayerFinished(id) => report_finished(hall, code, id),
        MatchEvent::TimeLeft(left) => {
            let warning = format!("{} left in the match.", time(left));
            broadcast::about_match(hall, code, &Notice::new(Event::TimeWarning, warning));
        }
        MatchEvent::Resumed => {
            let news = Notice::new(Event::Resumed, "The match has resumed.");
            broadcast::about_match(hall, code, &news);
        }
        MatchEvent::Ended => conclude(hall, code),
    }
}

fn report_finished(hall: &mut Hall, code: RoomCode, id: PlayerId) {
    // The last player to finish gets the final standings instead.
    let Some(contest) = hall.rooms.running_match(code) else { return };
    let named = if contest.open_seats() <= MAX_AWAITED_ON_FINISHING {
        contest.waiting().sentence()
    } else {
        None
    };
    let waiting = named.unwrap_or_else(|| "Others are still playing.".to_owned());
    if id == PlayerId::COMPUTER {
        let news = Notice::new(Event::Finished, "The computer has finished.");
        return broadcast::about_match(hall, code, &news);
    }
    broadcast::about_player(hall, code, id, Event::Finished, "has finished");
    let news =
        advised(format!("That was your last board. {waiting}"), "Try watch, replay or standings.");
    hall.screen(id).notice(Event::Finished, news);
}

/// Remembers a match that has ended, and sends its final standings.
fn conclude(hall: &mut Hall, code: RoomCode) {
    let Some(room) = hall.rooms.get(code) else { return };
    let Some(contest) = room.latest_match() else { return };
    info!(match_id = contest.id().0, room = %code, "match ended");
    let seated = contest.seats().map(|seat| seat.player);
    let readers: BTreeSet<PlayerId> =
        room.present().chain(seated).chain(hall.watches.watchers_in(code)).collect();
    let rivals = if contest.is_challenge() { contest.first_players() } else { Vec::new() };
    hall.rooms.add_summary(code, contest.summary());
    // A challenge can be won with no move made, and its record must still be there tomorrow.
    for id in rivals {
        if hall.players.get(id).is_some() {
            saving::ensure_stored(hall, id);
        }
    }
    for id in readers {
        watching::update(hall, id);
        if hall.players.get(id).is_some() {
            hall.players.get_mut(id).unread.standings = Some(code);
            show_final_standings(hall, id, code);
        }
    }
}

/// Shows a connected player how a room's latest match ended, if it has.
pub fn show_final_standings(hall: &mut Hall, id: PlayerId, code: RoomCode) {
    let Some(contest) = hall.rooms.latest_match(code) else { return };
    if contest.is_running() || !hall.connections.is_connected(id) {
        return;
    }
    let mut standings = contest.standings(activity::reader(hall, id), FINAL_LEADERS);
    standings.offers_rematch = hall.rooms.code_of(id) == code && activity::can_rematch(hall, id);
    hall.screen(id).show(&standings);
}
