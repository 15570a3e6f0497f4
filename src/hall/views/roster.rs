//! Who is here, and what each of them is doing.

use crate::hall::Hall;
use crate::hall::activity::{self, Activity};
use crate::hall::players::{Player, Presence};
use crate::ids::PlayerId;
use crate::matches::Seat;
use crate::protocol::{Progress, Roster, RosterEntry, Status};
use crate::records::SeatState;

/// A player's list stops here.
const MAX_LISTED: usize = 200;
/// More names than this that came and went within seconds are only counted.
const MAX_BRIEF_LISTED: usize = 10;

/// The reader's room, or for a teacher every room. `in_full` leaves nobody out of a teacher's.
pub fn roster(hall: &Hall, reader: PlayerId, in_full: bool) -> Roster {
    if hall.players[reader].is_teacher() {
        return whole_class(hall, in_full);
    }
    let present = hall.rooms.room_of(reader).present();
    Roster {
        room: Some(hall.rooms.code_of(reader)),
        total: present.len(),
        players: present.take(MAX_LISTED).map(|id| entry(hall, &hall.players[id])).collect(),
        brief_names: 0,
        in_full,
    }
}

fn whole_class(hall: &Hall, in_full: bool) -> Roster {
    // A student whose Wi-Fi failed at once can look brief, so those in the teacher's match stay.
    let is_in_class = |player: &Player| {
        let mut teachers =
            activity::seated_matches(hall, player.id()).filter(|(_, it)| it.is_teachers());
        teachers.any(|(_, contest)| !contest.is_latecomer(player.id()))
    };
    let members = hall.players.iter().filter(|player| player.presence() != Presence::Gone);
    let (mut brief, mut listed): (Vec<&Player>, Vec<&Player>) = members.partition(|player| {
        player.is_brief && player.presence() != Presence::Connected && !is_in_class(player)
    });
    if in_full || brief.len() <= MAX_BRIEF_LISTED {
        listed.append(&mut brief);
    }
    let mut players: Vec<RosterEntry> =
        listed.into_iter().map(|player| entry(hall, player)).collect();
    players.sort_by_key(|entry| (entry.state, entry.number));
    Roster {
        room: None,
        total: players.len() + brief.len(),
        players,
        brief_names: brief.len(),
        in_full,
    }
}

fn entry(hall: &Hall, player: &Player) -> RosterEntry {
    let id = player.id();
    let contest = activity::nearest_match(hall, id).map(|(_, contest)| contest);
    let seat = contest.and_then(|contest| contest.seat(id)).filter(|_| !player.is_teacher());
    let activity = activity::of(hall, id);
    let state = match seat.map(Seat::state) {
        _ if player.is_teacher() => Status::Teacher,
        Some(SeatState::Finished) => Status::Finished,
        _ if player.presence() != Presence::Connected => Status::Dropped,
        Some(SeatState::Present | SeatState::Away) if activity == Activity::Match => {
            Status::Playing
        }
        Some(SeatState::Present | SeatState::Away) => Status::Away,
        _ if contest.is_some_and(|contest| contest.admits(id).is_ok()) => Status::NotStarted,
        Some(_) => Status::Out,
        None if activity == Activity::Solo => Status::Solo,
        None => Status::Idle,
    };
    let entered = contest.zip(seat.filter(|seat| seat.state().has_entered()));
    RosterEntry {
        number: id,
        name: player.name().clone(),
        room: hall.rooms.code_of(id),
        host: hall.rooms.room_of(id).host() == Some(id),
        state,
        progress: entered.map(|(contest, seat)| Progress {
            boards_done: seat.boards,
            boards: contest.plan().boards,
            points: seat.points,
        }),
    }
}
