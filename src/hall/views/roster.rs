//! Who is here, and what each of them is doing.

use std::time::Duration;

use crate::hall::Hall;
use crate::hall::activity::{self, Activity};
use crate::hall::people::players::{Player, Presence};
use crate::hall::people::sections;
use crate::ids::{PlayerId, RoomCode};
use crate::matches::{Reader, Seat};
use crate::protocol::{Elsewhere, NamedPlayer, Progress, Roster, RosterEntry, Status};
use crate::records::{ListedStudent, SeatState};

/// A player's list stops here.
const MAX_LISTED: usize = 200;
/// More names than this that came and went within seconds are only counted.
const MAX_BRIEF_LISTED: usize = 10;

/// A player who has a move to make and has not made it for this long may need help.
const STUCK_AFTER: Duration = Duration::from_secs(90);

/// The reader's room.
pub fn roster(hall: &Hall, reader: PlayerId, in_full: bool) -> Roster {
    let code = hall.rooms.code_of(reader);
    let present = hall.rooms.room_of(reader).present();
    let entry_for_reader = |id| entry(hall, &hall.players[id], activity::reader(hall, reader));
    Roster {
        room: Some(code),
        elsewhere: (code == RoomCode::Lobby).then(|| in_rooms(hall)),
        total: present.len(),
        players: present.take(MAX_LISTED).map(entry_for_reader).collect(),
        absent: Vec::new(),
        section: None,
        other_sections: 0,
        brief_names: 0,
        in_full,
    }
}

/// The connected players who are not in the lobby. They are in order of number, which says nothing
/// of their rooms' codes.
fn in_rooms(hall: &Hall) -> Vec<Elsewhere> {
    let rooms = hall.rooms.iter().filter(|&(code, _)| code != RoomCode::Lobby);
    let mut ids: Vec<PlayerId> = rooms.flat_map(|(_, room)| room.present()).collect();
    ids.sort_unstable();
    ids.truncate(MAX_LISTED);
    let describe = |id| Elsewhere {
        name: hall.players[id].name().clone(),
        number: id,
        doing: doing(hall, id),
    };
    ids.into_iter().map(describe).collect()
}

fn doing(hall: &Hall, id: PlayerId) -> String {
    let Some(rules) = activity::rules(hall, id) else {
        let is_watching = hall.watches.target_of(id).is_some();
        return if is_watching { "watching a match" } else { "at the menu" }.to_owned();
    };
    let title = rules.about().title;
    match activity::of(hall, id) {
        Activity::Solo => format!("playing {title} alone"),
        _ => format!("in a {title} match"),
    }
}

/// The teacher's list of this lesson's players, in every room. `in_full` leaves none of them out.
pub fn whole_class(hall: &Hall, class_list: Vec<ListedStudent>, in_full: bool) -> Roster {
    let members = hall.players.iter().filter(|player| player.presence() != Presence::Gone);
    let section = hall.section.as_deref();
    let (members, others): (Vec<&Player>, Vec<&Player>) =
        members.partition(|player| sections::takes_part(hall, player.id(), section));
    let others_here = others.iter().filter(|player| player.presence() == Presence::Connected);
    let (mut brief, mut listed): (Vec<&Player>, Vec<&Player>) =
        members.into_iter().partition(|player| came_and_went(hall, player));
    if in_full || brief.len() <= MAX_BRIEF_LISTED {
        listed.append(&mut brief);
    }
    let for_teacher = |player: &Player| RosterEntry {
        kind: Some((&player.profile().kind).into()),
        ..with_concerns(hall, player, entry(hall, player, Reader::Teacher))
    };
    let mut players: Vec<RosterEntry> = listed.into_iter().map(for_teacher).collect();
    players.sort_by_key(|entry| (entry.group(), entry.number));
    let absent = class_list
        .into_iter()
        .filter(|student| sections::is_within(student.section.as_deref(), section))
        .filter(|student| hall.rooms.membership(student.id).is_none())
        .map(|student| NamedPlayer { number: student.id, name: student.name });
    Roster {
        room: None,
        elsewhere: None,
        total: players.len() + brief.len(),
        players,
        absent: absent.collect(),
        section: hall.section.clone(),
        other_sections: others_here.count(),
        brief_names: brief.len(),
        in_full,
    }
}

/// Whether a player left within seconds, as the names from a bot's loop do. A student whose Wi-Fi
/// failed at once looks the same, so anyone who was there when the teacher's match began is not.
fn came_and_went(hall: &Hall, player: &Player) -> bool {
    let id = player.id();
    let was_in_class = activity::seated_matches(hall, id)
        .any(|(_, contest)| contest.is_teachers() && !contest.is_latecomer(id));
    player.is_brief && player.presence() != Presence::Connected && !was_in_class
}

/// Marks a player in a game who is stuck, or who has ignored a hint on this board or the last.
fn with_concerns(hall: &Hall, player: &Player, entry: RosterEntry) -> RosterEntry {
    let id = player.id();
    if player.is_teacher() || player.presence() != Presence::Connected {
        return entry;
    }
    let silent_for = match activity::of(hall, id) {
        Activity::Menu => return entry,
        Activity::Solo => Some(hall.now.uptime - player.last_solo_move),
        Activity::Match => {
            activity::entered_match(hall, id).and_then(|contest| contest.silent_for(id, hall.now))
        }
    };
    let open = activity::board(hall, id).map(|(board, seeker)| board.score(seeker));
    let last = player.last_result.as_ref().map(|last| last.score);
    let mut scores = [open, last].into_iter().flatten();
    RosterEntry {
        stuck: silent_for.is_some_and(|silence| silence >= STUCK_AFTER),
        ignoring_hints: scores.any(|score| score.ignored_hints.is_some_and(|hints| hints > 0)),
        ..entry
    }
}

fn entry(hall: &Hall, player: &Player, reader: Reader) -> RosterEntry {
    let id = player.id();
    let contest = activity::nearest_match(hall, id).map(|(_, contest)| contest);
    let seat = contest.and_then(|contest| contest.seat(id)).filter(|_| !player.is_teacher());
    let activity = activity::of(hall, id);
    let state = match seat.map(Seat::state) {
        _ if player.is_teacher() => Status::Teacher,
        Some(SeatState::Finished) => Status::Finished,
        _ if player.presence() != Presence::Connected => Status::Disconnected,
        Some(SeatState::Present | SeatState::Away) if activity == Activity::Match => {
            Status::Playing
        }
        Some(SeatState::Present | SeatState::Away) => Status::Away,
        _ if activity::match_to_enter(hall, id).is_ok() => Status::NotStarted,
        Some(_) => Status::Out,
        None if activity == Activity::Solo => Status::Solo,
        None => Status::Idle,
    };
    let entered = contest.zip(seat.filter(|seat| seat.state().has_entered()));
    let shown = entered.filter(|(contest, seat)| contest.shows_score(seat, reader));
    RosterEntry {
        number: id,
        name: player.name().clone(),
        room: hall.rooms.code_of(id),
        host: hall.rooms.room_of(id).host() == Some(id),
        state,
        kind: None,
        stuck: false,
        ignoring_hints: false,
        progress: shown.map(|(contest, seat)| Progress {
            boards_done: seat.boards,
            boards: contest.plan().boards,
            points: seat.points_so_far(),
        }),
    }
}
