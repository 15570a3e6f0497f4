//! What happens because time has passed, or because the server is stopping.

use super::match_events::with_match;
use super::players::Presence;
use super::{Hall, activity, play, presence};
use crate::protocol::{CloseReason, Ending};

/// Acts on every deadline that has passed. The server calls it four times a second.
pub fn tick(hall: &mut Hall) {
    hall.connections.release(hall.journal.saved(), hall.now.uptime);
    for code in hall.rooms.playing() {
        with_match(hall, code, |contest, now| contest.tick(now));
    }
    for (connection, reason) in hall.connections.timed_out(&hall.config.limits, hall.now.uptime) {
        presence::close(hall, connection, reason);
    }
    release_overdue(hall);
    for id in hall.players.gone() {
        presence::unload_if_saved(hall, id);
    }
}

fn release_overdue(hall: &mut Hall) {
    let (now, timeout) = (hall.now.uptime, hall.config.limits.rejoin);
    while let Some((_, id)) =
        hall.players.longest_held().filter(|&(since, _)| now - since >= timeout)
    {
        // A pause stops a seat's clock, and the player is held for as long as the seat.
        if activity::seated_matches(hall, id).any(|(_, contest)| contest.awaits(id)) {
            hall.players.set_presence(id, Presence::Held(now));
        } else {
            presence::release(hall, id);
        }
    }
}

/// Records every unfinished board, and says goodbye to everyone.
pub fn shut_down(hall: &mut Hall) {
    hall.is_stopping = true;
    for code in hall.rooms.playing() {
        with_match(hall, code, |contest, now| contest.end(now));
    }
    let players: Vec<_> =
        hall.players.iter().map(|player| (player.profile.id, player.presence())).collect();
    for (id, presence) in players {
        let ending =
            if presence == Presence::Connected { Ending::CutShort } else { Ending::Abandoned };
        play::close_solo(hall, id, ending);
    }
    for connection in hall.connections.ids() {
        presence::close(hall, connection, CloseReason::Shutdown);
    }
}
