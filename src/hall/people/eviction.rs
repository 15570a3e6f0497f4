//! Choosing which held players lose their place early, when there are too many.
//!
//! Names that left within seconds go before other names, the newest first, and seats in the
//! teacher's match go last of all.

use std::cmp::Reverse;

use crate::hall::{Hall, activity};
use crate::ids::{PlayerId, RoomCode};

/// A room costs several times what a player does, so those with nobody connected have a bound too.
const MAX_DESERTED_ROOMS: usize = 2000;
/// Choosing looks at every held player, so it chooses many at a time.
const AT_ONCE: usize = 200;

/// The held players who must be released to get back within the bounds, if any must.
pub fn choose(hall: &Hall) -> Vec<PlayerId> {
    let mut candidates = Vec::new();
    if hall.rooms.len() > hall.connections.len() + MAX_DESERTED_ROOMS {
        candidates.extend(hall.players.held().filter(|&id| is_in_deserted_room(hall, id)));
    }
    if candidates.is_empty() && hall.players.held_count() > hall.config.bounds.held {
        candidates.extend(hall.players.held());
    }
    let has_seat = |&id: &PlayerId| activity::is_in_teachers_match(hall, id);
    if !candidates.iter().all(has_seat) {
        candidates.retain(|id| !has_seat(id));
    }
    candidates.sort_by_cached_key(|&id| Reverse((hall.players[id].is_brief, id)));
    candidates.truncate(AT_ONCE);
    candidates
}

fn is_in_deserted_room(hall: &Hall, id: PlayerId) -> bool {
    hall.rooms.code_of(id) != RoomCode::Lobby && hall.rooms.room_of(id).present().len() == 0
}
