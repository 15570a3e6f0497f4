//! All that the play page draws itself from.
//!
//! Every frame has it, and a page is sent a frame whenever it has changed. So whatever a player
//! must know belongs here, and not in a notice, which the next one would replace.

mod contest;
mod people;

use std::hash::{DefaultHasher, Hash, Hasher};

use serde::Serialize;
use serde_json::Value;

use self::contest::{ChallengeView, MatchView};
use self::people::{InvitationView, People, offer, people};
use super::room::{announcement, open_match, room};
use crate::games::Rules;
use crate::hall::play::daily::{self, DailyState};
use crate::hall::play::homework::open_homework;
use crate::hall::rooms::watching;
use crate::hall::{Hall, Role, activity};
use crate::ids::{HomeworkId, MatchId, PlayerId, RoomCode};
use crate::name::Name;
use crate::protocol::{Announcement, HomeworkEntry, Messages, Mode, RoomView};
use crate::records::Record;

/// A page counts the seconds for itself, so a running clock is a change only this often.
const CLOCK_STEP_SECONDS: u64 = 15;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename = "page")]
pub struct Page<'a> {
    number: PlayerId,
    name: &'a Name,
    /// Someone who came in with the key alone has none.
    rejoin_code: Option<&'a str>,
    teacher: bool,
    room: RoomView,
    can_chat: bool,
    games: Vec<GameChoices>,
    /// The solo games that wait for the player.
    set_aside: Vec<SetAside>,
    /// The command that would start another solo game like the one that they are in.
    again: Option<String>,
    /// A student's homework that is not past due. It is left out during a game.
    homework: Vec<HomeworkEntry>,
    /// The game that they are in is homework, so leaving it loses nothing.
    is_homework: bool,
    /// There is none for a player who may not play the daily path.
    daily: Option<DailyState>,
    /// The game that they are in is a daily path, so leaving it loses nothing.
    is_daily: bool,
    /// The title of the game that the player is in.
    playing: Option<&'static str>,
    /// The message that shows their board, or the set-up question that they are at.
    #[cfg_attr(test, ts(type = "import('../scripts/shared/messages.js').Board | null"))]
    board: Option<Value>,
    /// Which board the latest `result` message was about.
    last_result: Option<LastResult>,
    watching: Option<Watched>,
    /// It is left out during a game.
    people: Option<People>,
    /// Their own invitation, even during a game.
    offer: Option<InvitationView>,
    /// Where `leave` takes them.
    way_back: RoomCode,
    other_challenge: Option<ChallengeView>,
    /// A match that they could enter.
    invitation: Option<Announcement>,
    /// A match that would let them in, if they went to its room.
    other_match: Option<Announcement>,
    /// Their room's latest match.
    #[serde(rename = "match")]
    contest: Option<MatchView>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct GameChoices {
    id: &'static str,
    title: &'static str,
    /// Each way to play alone: what to send, and what that gives.
    solo: &'static [(&'static str, &'static str)],
    modes: Vec<Mode>,
    size: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SetAside {
    /// The command that goes back to it.
    line: String,
    game: &'static str,
    size: Option<String>,
    homework_id: Option<HomeworkId>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct LastResult {
    /// No two of a player's results have the same one.
    key: String,
    match_id: Option<MatchId>,
    homework_id: Option<HomeworkId>,
    /// Which of the match's boards it was, from 1.
    number: u32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Watched {
    name: Name,
    #[cfg_attr(test, ts(type = "import('../scripts/shared/pictures.js').Drawable | null"))]
    board: Option<Value>,
}

/// A number that changes when a page's state, given as JSON, must be drawn again.
pub fn fingerprint(json: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    for piece in json.split(r#""seconds_left":"#) {
        let digits = piece.bytes().take_while(u8::is_ascii_digit).count();
        let (seconds, rest) = piece.split_at(digits);
        let step = seconds.parse().ok().map(|seconds: u64| seconds / CLOCK_STEP_SECONDS);
        (step, rest).hash(&mut hasher);
    }
    hasher.finish()
}

pub fn page(hall: &Hall, id: PlayerId) -> Page<'_> {
    let player = &hall.players[id];
    let room = room(hall, id);
    let is_entered = activity::of(hall, id) == activity::Activity::Match;
    let current = hall.solo_games.current(id);
    let latest = hall.rooms.room_of(id).latest_match();
    let playing = activity::rules(hall, id).map(|rules| rules.about().title);
    let assignments = if playing.is_none() && !player.is_teacher() {
        open_homework(hall, id).assignments
    } else {
        Vec::new()
    };
    Page {
        number: id,
        name: player.name(),
        rejoin_code: (player.role() != Role::NamelessTeacher)
            .then(|| player.profile().code.reveal()),
        teacher: player.is_teacher(),
        can_chat: activity::check_may_talk(hall, id).is_ok(),
        games: hall.config.games.iter().map(|rules| choices(&**rules)).collect(),
        set_aside: set_aside(hall, id),
        again: current.map(|solo| solo.command(&hall.config)),
        homework: assignments,
        is_homework: current.is_some_and(|solo| solo.homework().is_some()),
        daily: daily::state(hall, id),
        is_daily: daily::is_playing(hall, id),
        playing,
        board: board(hall, id),
        last_result: player.last_result.as_deref().map(last_result),
        watching: watched(hall, id),
        people: playing.is_none().then(|| people(hall, id)),
        offer: offer(hall, id),
        way_back: hall.rooms.way_back(id),
        other_challenge: ChallengeView::of(hall, id),
        invitation: open_match(hall, id).filter(|_| !is_entered),
        other_match: other_match(hall, id),
        contest: latest.map(|contest| MatchView::of(hall, id, contest)),
        room,
    }
}

fn set_aside(hall: &Hall, id: PlayerId) -> Vec<SetAside> {
    let games = hall.solo_games.set_aside_by(id).filter(|solo| solo.daily().is_none());
    games
        .map(|solo| SetAside {
            line: solo.command(&hall.config),
            game: solo.rules().about().id,
            size: solo.rules().size(),
            homework_id: solo.homework(),
        })
        .collect()
}

fn choices(rules: &dyn Rules) -> GameChoices {
    let about = rules.about();
    GameChoices {
        id: about.id,
        title: about.title,
        solo: about.menu,
        modes: about.match_modes().collect(),
        size: rules.size(),
    }
}

/// It comes from the same `show` as a terminal's board, so it holds no more of the secret.
fn board(hall: &Hall, id: PlayerId) -> Option<Value> {
    let mut messages = Messages::default();
    if let Some(solo) = hall.solo_games.current(id) {
        match solo.board() {
            Some(board) => board.show(0, &mut messages),
            None => solo.setup()?.show(&mut messages),
        }
    } else {
        let contest = activity::entered_match(hall, id)?;
        match contest.board(id) {
            Some((board, seeker)) => board.show(seeker, &mut messages),
            None => contest.seat(id)?.setup()?.show(&mut messages),
        }
    }
    messages.as_json().next()
}

fn last_result(record: &Record) -> LastResult {
    let match_id = record.occasion.match_id;
    let number = record.occasion.number;
    let key = format!("{} {match_id:?} {number}", record.finished_at);
    LastResult { key, match_id, homework_id: record.occasion.homework, number }
}

fn watched(hall: &Hall, id: PlayerId) -> Option<Watched> {
    let name = activity::watched_name(hall, id)?;
    let board = watching::view_of_board(hall, id).and_then(|view| view.as_json().next());
    Some(Watched { name, board })
}

/// The lobby's match comes first, since it is the teacher's.
fn other_match(hall: &Hall, id: PlayerId) -> Option<Announcement> {
    let nearest = activity::nearest_match(hall, id).map(|(code, _)| code);
    let lobby = hall.rooms.running_match(RoomCode::Lobby).map(|contest| (RoomCode::Lobby, contest));
    let seated = activity::seated_matches(hall, id).filter(|(_, contest)| contest.awaits(id));
    let (code, contest) = lobby.into_iter().chain(seated).find(|&(code, contest)| {
        Some(code) != nearest && activity::check_admitted(hall, id, contest).is_ok()
    })?;
    Some(announcement(contest, code, hall.now))
}
