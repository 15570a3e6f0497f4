//! What happens because time has passed, or because the server is stopping.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use tracing::error;

use super::output::broadcast;
use super::output::connections::REDRAW_SLOTS;
use super::people::players::Presence;
use super::people::presence;
use super::rooms::match_events::{deliver_events, with_match};
use super::rooms::{invitations, membership, watching};
use super::saving::storage;
use super::{Hall, activity};
use crate::ids::{PlayerId, RoomCode};
use crate::matches::Pause;
use crate::protocol::{CloseReason, Event, Notice};

/// How often the server calls [`refresh_screens`].
pub const REDRAW_INTERVAL: Duration = Duration::from_millis(1000 / REDRAW_SLOTS as u64);

/// Lets the clocks on live screens run. The more often it is called, the fewer it wakes at once.
pub fn refresh_screens(hall: &mut Hall) {
    hall.connections.refresh_some_screens(hall.now.uptime);
}

/// Acts on every deadline that has passed. The server calls it four times a second.
///
/// A panic over one match, connection or player does not keep it from the rest.
pub fn tick(hall: &mut Hall) {
    hall.journal.wake_sleepers();
    if hall.is_stopping {
        return;
    }
    storage::report_lasting_stall(hall);
    for code in hall.rooms.playing() {
        tick_match(hall, code);
    }
    contain(hall, invitations::tick);
    contain(hall, watching::tick);
    for (connection, reason) in hall.connections.timed_out(&hall.config.limits, hall.now.uptime) {
        contain(hall, |hall| presence::close(hall, connection, reason));
    }
    for code in hall.rooms.hostless(hall.now.uptime) {
        contain(hall, |hall| membership::replace_absent_host(hall, code));
    }
    for id in hall.players.held_for(hall.config.limits.rejoin, hall.now.uptime) {
        contain(hall, |hall| release_unless_awaited(hall, id));
    }
    for id in hall.players.gone() {
        contain(hall, |hall| presence::unload_if_saved(hall, id));
    }
    hall.connections.refresh_some_pages();
    refresh_screens(hall);
}

/// Says goodbye to everyone. All that is in play stays as it is, for the next start.
pub fn shut_down(hall: &mut Hall) {
    hall.is_stopping = true;
    for connection in hall.connections.ids() {
        presence::close(hall, connection, CloseReason::Shutdown);
    }
}

/// Says whether `act` returned without a panic.
fn contain(hall: &mut Hall, act: impl FnOnce(&mut Hall)) -> bool {
    catch_unwind(AssertUnwindSafe(|| act(hall))).is_ok()
}

fn tick_match(hall: &mut Hall, code: RoomCode) {
    let has_worked = contain(hall, |hall| {
        if hall.rooms.tick_match(code, hall.now) {
            deliver_events(hall, code);
        }
    });
    if !has_worked {
        error!(room = %code, "a match was ended by a fault in the server; please report it");
        let news =
            "This match has to end, because of a fault in the server. Results so far are kept.";
        broadcast::to_room(hall, code, &Notice::new(Event::Fault, news));
        contain(hall, |hall| {
            with_match(hall, code, |contest, now| contest.abort(now));
        });
    }
}

/// A player is held for as long as a match waits for them, which a pause makes longer. The
/// exception is a room that has been empty since a restart, because nobody will resume its match.
fn release_unless_awaited(hall: &mut Hall, id: PlayerId) {
    let is_deserted = |code: RoomCode| {
        code != RoomCode::Lobby
            && hall.rooms.get(code).is_some_and(|room| room.present().len() == 0)
    };
    let is_awaited = activity::seated_matches(hall, id).any(|(code, contest)| {
        contest.awaits(id) && !(contest.paused_by() == Some(Pause::Restart) && is_deserted(code))
    });
    if is_awaited {
        hall.players.set_presence(id, Presence::Held(hall.now.uptime));
    } else {
        presence::release(hall, id);
    }
}
