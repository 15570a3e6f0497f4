//! What the projector shows of a room: names, points and tallies, and never what is on a board.
//!
//! Every list has a limit, so a frame for 10,000 players is no larger than one for a class.

use serde::Serialize;
use serde_json::Value;

use crate::clock::{self, Now};
use crate::hall::{Hall, Room, activity};
use crate::ids::{MatchId, RoomCode};
use crate::matches::{Match, Reader, Seat};
use crate::name::Name;
use crate::protocol::{Debrief, Mode, Scoreboard, Standing};

/// The most names in one list. A whole class fits.
const MAX_NAMES: usize = 40;
const LANES: usize = 10;
const PODIUM_RANKS: u32 = 3;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Projection {
    room: RoomCode,
    players: usize,
    /// The latest to come, in the order that they came.
    arrivals: Vec<Name>,
    /// Nothing in the projection has a name, because this viewer may not see any.
    withholds_names: bool,
    locked: bool,
    show_names: Option<bool>,
    names_chosen_at: i64,
    show_join: bool,
    join_chosen_at: i64,
    #[serde(rename = "match")]
    contest: Option<Progress>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Progress {
    id: MatchId,
    title: &'static str,
    mode: Mode,
    practice: bool,
    running: bool,
    paused: bool,
    seconds_left: Option<u64>,
    seats: usize,
    seats_finished: usize,
    boards_each: u32,
    boards_done: u32,
    /// The most that a player can score, in a game where luck has no part.
    full_points: Option<u32>,
    hiding: Option<Hiding>,
    /// What wins a tie, in words.
    tiebreak_rule: String,
    debrief: Option<Debrief>,
    #[serde(flatten)]
    named: Named,
}

/// A swap, while boards are still being hidden.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Hiding {
    count: usize,
    seconds_left: Option<u64>,
}

/// All of a match that has a name in it.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Named {
    top: Vec<Standing>,
    hiders: Vec<Name>,
    /// Whose turn it is, on a shared board.
    mover: Option<Name>,
    podium: Vec<Step>,
}

/// Those who share a place on the podium.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Step {
    rank: u32,
    points: u32,
    /// It is given only if another rank has the same points.
    tiebreak: Option<u32>,
    count: usize,
    rows: Vec<Standing>,
}

/// A room's projection as JSON, or `None` if there is no such room. On a server with a class list,
/// it has names only for a viewer who `has_token`.
pub fn projection(hall: &Hall, code: RoomCode, has_token: bool) -> Option<Value> {
    let room = hall.rooms.get(code)?;
    let has_names = has_token || !hall.has_class_list;
    let present: usize = rooms_shown(hall, code).map(|room| room.present().len()).sum();
    let teachers = match code {
        RoomCode::Lobby => hall.players.teachers().count(),
        RoomCode::Created(_) => activity::teachers_in(hall, code),
    };
    serde_json::to_value(&Projection {
        room: code,
        players: present.saturating_sub(teachers),
        arrivals: if has_names { arrivals(hall, code) } else { Vec::new() },
        withholds_names: !has_names,
        locked: hall.policy.locked,
        show_names: hall.projector.show_names,
        names_chosen_at: hall.projector.names_chosen_at.as_millisecond(),
        show_join: hall.projector.shows_join(Some(room)),
        join_chosen_at: hall.projector.join_chosen_at.as_millisecond(),
        contest: room.latest_match().map(|contest| progress(contest, hall.now, has_names)),
    })
    .ok()
}

/// The lobby's projector is the whole class's, so a player who makes a room still counts.
fn rooms_shown(hall: &Hall, code: RoomCode) -> impl Iterator<Item = &Room> {
    let is_shown = move |other| code == RoomCode::Lobby || code == other;
    hall.rooms.iter().filter(move |&(other, _)| is_shown(other)).map(|(_, room)| room)
}

fn arrivals(hall: &Hall, code: RoomCode) -> Vec<Name> {
    let latest_first = rooms_shown(hall, code).flat_map(|room| room.present().rev());
    let students = latest_first.map(|id| &hall.players[id]).filter(|player| !player.is_teacher());
    let mut names: Vec<Name> = students.take(MAX_NAMES).map(|it| it.name().clone()).collect();
    names.reverse();
    names
}

fn progress(contest: &Match, now: Now, has_names: bool) -> Progress {
    let plan = contest.plan();
    let about = plan.rules.about();
    let Scoreboard { players, done, .. } = contest.scoreboard(Reader::Projector, 0);
    Progress {
        id: contest.id(),
        title: about.title,
        mode: plan.mode,
        practice: plan.practice,
        running: contest.is_running(),
        paused: contest.is_paused(),
        seconds_left: contest.time_left(now).map(clock::seconds_left),
        seats: players,
        seats_finished: done,
        boards_each: plan.boards,
        boards_done: contest.seats().map(|seat| seat.boards).sum(),
        full_points: plan.rules.full_points().map(|points| points * plan.boards),
        hiding: hiding(contest, now),
        tiebreak_rule: plan.rules.tiebreak_rule(),
        debrief: (!contest.is_running()).then(|| contest.summary().debrief()),
        named: if has_names { named(contest) } else { Named::default() },
    }
}

fn hiders(contest: &Match) -> impl Iterator<Item = &Seat> {
    contest.seats().filter(|seat| seat.setup().is_some() && contest.awaits(seat.player))
}

fn hiding(contest: &Match, now: Now) -> Option<Hiding> {
    let first = hiders(contest).next()?;
    let seconds_left = contest.prompt(first.player, now).and_then(|prompt| prompt.seconds_left);
    Some(Hiding { count: hiders(contest).count(), seconds_left })
}

fn named(contest: &Match) -> Named {
    if !contest.is_running() {
        let rows = contest.scoreboard(Reader::Projector, PODIUM_RANKS as usize + MAX_NAMES).rows;
        return Named { podium: podium(&rows), ..Named::default() };
    }
    let takes_turns = contest.plan().mode == Mode::Turns;
    Named {
        top: contest.scoreboard(Reader::Projector, LANES).rows,
        hiders: hiders(contest).take(MAX_NAMES).map(|seat| seat.name.clone()).collect(),
        mover: if takes_turns { contest.waiting().names.pop() } else { None },
        podium: Vec::new(),
    }
}

/// `rows` are the head of the final standings.
fn podium(rows: &[Standing]) -> Vec<Step> {
    let mut steps = Vec::new();
    for tied in rows.chunk_by(|a, b| a.rank == b.rank) {
        let Standing { rank, sharing, points, tiebreak, .. } = tied[0];
        if rank > PODIUM_RANKS {
            break;
        }
        let was_tiebroken = rows.iter().any(|row| row.points == points && row.rank != rank);
        steps.push(Step {
            rank,
            points,
            tiebreak: was_tiebroken.then_some(tiebreak),
            count: sharing,
            rows: tied.iter().take(MAX_NAMES).cloned().collect(),
        });
    }
    steps
}
