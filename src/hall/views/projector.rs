//! What the projector shows of a room. It is built from standings and tallies, never from a board.

use serde::Serialize;

use crate::hall::{Hall, activity};
use crate::ids::{MatchId, RoomCode};
use crate::matches;
use crate::protocol::{Debrief, Mode, Ranked};
use crate::records::SeatState;

#[derive(Serialize)]
struct Projection {
    room: RoomCode,
    players: usize,
    locked: bool,
    #[serde(rename = "match")]
    contest: Option<Progress>,
}

#[derive(Serialize)]
struct Progress {
    id: MatchId,
    title: &'static str,
    mode: Mode,
    practice: bool,
    running: bool,
    paused: bool,
    seconds_left: Option<u128>,
    seats: usize,
    seats_finished: usize,
    boards_each: u32,
    boards_done: u32,
    top: Vec<Ranked>,
    debrief: Option<Debrief>,
}

/// A room's projection as JSON, or `None` if there is no such room.
pub fn projection(hall: &Hall, code: RoomCode) -> Option<String> {
    let room = hall.rooms.get(code)?;
    let contest = room.latest_match().map(|contest| {
        let plan = contest.plan();
        Progress {
            id: contest.id(),
            title: plan.rules.about().title,
            mode: plan.mode,
            practice: plan.practice,
            running: contest.is_running(),
            paused: contest.is_paused(),
            seconds_left: contest.time_left(hall.now).map(|left| left.as_millis().div_ceil(1000)),
            seats: contest.seats().count(),
            seats_finished: contest
                .seats()
                .filter(|seat| seat.state() == SeatState::Finished)
                .count(),
            boards_each: plan.boards,
            boards_done: contest.seats().map(|seat| seat.boards).sum(),
            top: matches::standings(contest).top_ten(None).rows,
            debrief: (!contest.is_running()).then(|| contest.summary().debrief()),
        }
    });
    let players = room.present().len() - activity::teachers_in(hall, code);
    serde_json::to_string(&Projection { room: code, players, locked: hall.policy.locked, contest })
        .ok()
}
