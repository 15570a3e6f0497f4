//! What a page is told of the match in its player's room.

use serde::Serialize;

use crate::clock;
use crate::hall::rooms::match_events::FINAL_LEADERS;
use crate::hall::views::room::announcement;
use crate::hall::{Hall, activity};
use crate::ids::{MatchId, PlayerId};
use crate::matches::{Match, Pause, Seat};
use crate::name::Name;
use crate::protocol::{Announcement, Mode, Scoreboard, Wait, Waiting};
use crate::records::{End, SeatState};

/// Beside a board there is room for this many leaders, and the player.
const RUNNING_LEADERS: usize = 5;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MatchView {
    /// Its `seconds_left` includes any extra time that the player has.
    #[serde(flatten)]
    plan: Announcement,
    title: &'static str,
    by_teacher: bool,
    /// It is between two who chose each other, one of whom may be the computer.
    is_challenge: bool,
    running: bool,
    paused: bool,
    /// Who or what paused it.
    pause: Option<&'static str>,
    entered: bool,
    /// Why the player cannot enter it while it runs.
    closed: Option<String>,
    seat: Option<SeatView>,
    /// On a shared board, who has each seat. A player who was kicked is not named.
    seats: Option<Vec<Option<Name>>>,
    wait: Option<WaitView>,
    /// It is a swap in which nobody has a board to play yet.
    is_hiding: bool,
    scoreboard: Scoreboard,
    /// Why it ended.
    end: Option<End>,
    can_rematch: bool,
    /// The first few who have asked the host for a rematch.
    asking_for_rematch: Vec<Name>,
}

/// A challenge in another room, which the player is watching or has finished their boards in. It
/// does not give away that room's code.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ChallengeView {
    id: MatchId,
    title: &'static str,
    mode: Mode,
    boards: u32,
    running: bool,
    paused: bool,
    seconds_left: Option<u64>,
    seats: Vec<Option<Name>>,
    wait: Option<WaitView>,
    scoreboard: Scoreboard,
}

impl ChallengeView {
    pub fn of(hall: &Hall, id: PlayerId) -> Option<Self> {
        let own = hall.rooms.room_of(id).latest_match().map(Match::id);
        let followed = activity::followed_match(hall, id);
        let contest = followed.filter(|contest| Some(contest.id()) != own)?;
        let plan = contest.plan();
        Some(Self {
            id: contest.id(),
            title: plan.rules.about().title,
            mode: plan.mode,
            boards: plan.boards,
            running: contest.is_running(),
            paused: contest.is_paused(),
            seconds_left: contest.time_left(hall.now).map(clock::seconds_left),
            seats: contest.names_by_seat(),
            wait: wait(hall, id, contest),
            scoreboard: contest.scoreboard(activity::reader(hall, id), RUNNING_LEADERS),
        })
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SeatView {
    state: &'static str,
    boards_done: u32,
    /// Which of the match's boards the player is on, from 1.
    board_number: u32,
    /// In a swap, the player ran out of time to hide a board, and the server did it.
    hid_too_late: bool,
    /// In a swap between friends, who hid the player's board.
    hider: Option<Name>,
}

/// Whom the match is waiting for, and for how long at most.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct WaitView {
    kind: &'static str,
    #[serde(flatten)]
    waiting: Waiting,
    seconds_left: Option<u64>,
}

impl MatchView {
    pub fn of(hall: &Hall, id: PlayerId, contest: &Match) -> Self {
        let code = hall.rooms.code_of(id);
        let running = contest.is_running();
        let seat = contest.seat(id).filter(|seat| seat.state() != SeatState::Withdrawn);
        let mut plan = announcement(contest, code, hall.now);
        if let Some(left) = contest.time_left_for(id, hall.now) {
            plan.seconds_left = Some(clock::seconds_left(left));
        }
        let refusal = if running { activity::match_to_enter(hall, id).err() } else { None };
        let asking = hall.rooms.room_of(id).asking_for_rematch().iter().take(RUNNING_LEADERS);
        let leaders = if running { RUNNING_LEADERS } else { FINAL_LEADERS };
        Self {
            plan,
            title: contest.plan().rules.about().title,
            by_teacher: contest.is_teachers(),
            is_challenge: contest.is_challenge(),
            running,
            paused: contest.is_paused(),
            pause: contest.paused_by().map(name_of_pause),
            entered: activity::of(hall, id) == activity::Activity::Match,
            closed: refusal.map(|refusal| refusal.message.statement),
            seat: seat.map(|seat| SeatView::of(contest, seat)),
            seats: (contest.plan().mode == Mode::Turns).then(|| contest.names_by_seat()),
            wait: wait(hall, id, contest),
            is_hiding: contest.is_hiding(),
            scoreboard: contest.scoreboard(activity::reader(hall, id), leaders),
            end: contest.end_reason(),
            can_rematch: activity::can_rematch(hall, id),
            asking_for_rematch: asking.map(|&id| hall.players[id].name().clone()).collect(),
        }
    }
}

impl SeatView {
    fn of(contest: &Match, seat: &Seat) -> Self {
        Self {
            state: seat.state().into(),
            boards_done: seat.boards,
            board_number: seat.board_number(),
            hid_too_late: seat.hid_too_late,
            hider: contest.hider_to_name(seat.player).cloned(),
        }
    }
}

fn name_of_pause(pause: Pause) -> &'static str {
    match pause {
        Pause::Until(_) => "host",
        Pause::Teacher => "teacher",
        Pause::Restart => "restart",
        Pause::Rejoining(_) => "rejoining",
    }
}

fn wait(hall: &Hall, id: PlayerId, contest: &Match) -> Option<WaitView> {
    let nobody = Waiting::default;
    let (kind, waiting, left) = match contest.wait(id, hall.now) {
        Some(Wait::YourTurn(left)) => ("your_turn", nobody(), Some(left)),
        Some(Wait::YourHiding(left)) => ("your_hiding", nobody(), Some(left)),
        Some(Wait::Turn(name, left)) => {
            ("turn", Waiting { names: vec![name], count: 1 }, Some(left))
        }
        Some(Wait::Absent(name, left)) if name == *hall.players[id].name() => {
            ("your_return", nobody(), Some(left))
        }
        Some(Wait::Absent(name, left)) => {
            ("absent", Waiting { names: vec![name], count: 1 }, Some(left))
        }
        Some(Wait::Hiding(hiders, left)) => ("hiding", hiders, Some(left)),
        Some(Wait::Entering(absent, left)) => ("entering", absent, Some(left)),
        Some(Wait::Finishing(others, _)) => ("finishing", others, None),
        None => ("your_move", nobody(), Some(contest.last_call(id, hall.now)?)),
    };
    Some(WaitView { kind, waiting, seconds_left: left.map(clock::seconds_left) })
}
