//! A player's room, and the match that they could enter.

use crate::clock::{self, Now};
use crate::games::About;
use crate::hall::Hall;
use crate::hall::activity::{self, Activity};
use crate::hall::play::daily::{self, DailyState};
use crate::hall::rooms::watching;
use crate::ids::{PlayerId, RoomCode};
use crate::matches::{Match, Plan};
use crate::protocol::{Announcement, Event, Mode, Notice, RoomView, Wording, advised};
use crate::text::Style;

/// The menu names this many of the others who are here.
const MAX_NAMED: usize = 4;
/// It looks for a challenge to watch in this many rooms.
const MAX_ROOMS_SEARCHED: usize = 40;

/// The player's room, with its menu if they are in no game.
pub fn room(hall: &Hall, id: PlayerId) -> RoomView {
    let mut view = room_without_menu(hall, id);
    if activity::of(hall, id) == Activity::Menu {
        let newest_first = hall.rooms.room_of(id).present().rev();
        let others: Vec<PlayerId> =
            newest_first.filter(|&other| other != id).take(MAX_NAMED).collect();
        view.others = others.iter().map(|&other| hall.players[other].name().clone()).collect();
        view.menu = menu(hall, id, &others);
    }
    view
}

pub fn room_without_menu(hall: &Hall, id: PlayerId) -> RoomView {
    let room = hall.rooms.room_of(id);
    let host = room.host().and_then(|host| hall.players.get(host));
    RoomView {
        code: hall.rooms.code_of(id),
        host: host.map(|host| host.name().clone()),
        hosting: activity::is_host(hall, id),
        players: room.present().len(),
        others: Vec::new(),
        menu: Vec::new(),
    }
}

/// What to type, and what that does. `others` are some of those who are in the same room.
fn menu(hall: &Hall, id: PlayerId, others: &[PlayerId]) -> Vec<(String, String)> {
    let mut menu = Vec::new();
    let mut offer = |command: &str, does: &str| menu.push((command.to_owned(), does.to_owned()));
    let is_in_lobby = hall.rooms.code_of(id) == RoomCode::Lobby;
    let is_teacher = hall.players[id].is_teacher();
    let games = hall.config.games.iter().map(|rules| rules.about());

    if let Some(awaited) = activity::awaited_by(hall, id) {
        offer("cancel", &format!("Stop waiting for {awaited}"));
    }
    if activity::unfinished_challenge(hall, id).is_some() {
        // Most of the usual menu would be refused, or would lose the match.
        offer("play", "Go on with your match");
        offer("resign", "Give it up");
        offer("help", "See what else you can type");
        return menu;
    }
    if activity::is_host(hall, id) {
        for about in games.clone() {
            if let Some(does) = describe_start(about) {
                offer(&format!("start {}", about.id), &does);
            }
        }
    }
    if !is_in_lobby && hall.policy.chat {
        offer("invite NAME", "Ask someone into this room");
    }
    if is_in_lobby && !is_teacher && hall.policy.chat {
        match others.iter().find(|&&other| !hall.players[other].is_teacher()) {
            Some(&rival) => {
                let command = format!("challenge {}", hall.players[rival].handle());
                offer(&command, "Play a match together (or name anyone from who)");
            }
            None => offer("challenge NAME", "Play a match with a friend, once they are connected"),
        }
    }
    let mut rooms = hall.rooms.iter().take(MAX_ROOMS_SEARCHED);
    if is_in_lobby
        && rooms.any(|(code, _)| {
            code != RoomCode::Lobby && watching::match_to_watch(hall, id, code).is_ok()
        })
    {
        offer("watch", "Follow a challenge that is being played (or name a player)");
    }
    if !is_teacher {
        offer("challenge computer", "Play a match against the server (or add hard)");
    }
    match daily::state(hall, id) {
        Some(DailyState::New) => offer("daily", "Dig today's path: the same for all, one attempt"),
        Some(DailyState::Open) => offer("daily", "Go on with today's path"),
        Some(DailyState::Done) => offer("daily", "See today's table"),
        None => {}
    }
    for (command, does) in games.flat_map(|about| about.menu) {
        offer(command, does);
    }
    if activity::check_may_talk(hall, id).is_ok() {
        offer("say TEXT", "Talk to everyone here");
    }
    if is_in_lobby {
        offer("create", "Make a room, for a match with more friends");
    } else {
        offer("leave", &format!("Go back to {}", hall.rooms.way_back(id).described()));
    }
    if hall.connections.format_of(id).shown_style() == Style::Plain {
        offer("display STYLE", "Choose color, or words to read aloud");
    }
    offer("help", "See what else you can type");
    menu
}

/// `None` for a game that is only played alone.
fn describe_start(about: &About) -> Option<String> {
    let modes: Vec<&str> = about.match_modes().map(Mode::into).collect();
    let (usual, others) = modes.split_first()?;
    let mut does = format!("A {} {usual} for the room", about.title);
    if !others.is_empty() {
        does += &format!(" (or add {})", others.join(", or "));
    }
    Some(does)
}

pub fn announcement(contest: &Match, room: RoomCode, now: Now) -> Announcement {
    let plan = Plan { limit: contest.time_left(now), ..contest.plan().clone() };
    Announcement {
        id: contest.id(),
        room,
        game: plan.rules.about().id,
        mode: plan.mode,
        boards: plan.boards,
        practice: plan.practice,
        seconds_left: plan.limit.map(clock::seconds_left),
        description: plan.to_string(),
        is_entering: false,
    }
}

/// The announcement of a match that the player could enter, if there is one.
pub fn open_match(hall: &Hall, id: PlayerId) -> Option<Announcement> {
    let (code, contest) = activity::match_to_enter(hall, id).ok()?;
    Some(announcement(contest, code, hall.now))
}

/// News of a running match that the player cannot enter, if there is one.
pub fn closed_match(hall: &Hall, id: PlayerId) -> Option<Notice> {
    let (code, contest) = activity::nearest_match(hall, id)?;
    let refusal = activity::match_to_enter(hall, id).err()?;
    let Announcement { id: number, description, .. } = announcement(contest, code, hall.now);
    let running = format!("Match {number} is running in {}: {description}.", code.described());
    let news = if hall.players[id].is_teacher() {
        advised(running, "Type standings to follow it.")
    } else {
        Wording { statement: format!("{running} {}", refusal.message.statement), ..refusal.message }
    };
    Some(Notice::new(Event::MatchRunning, news))
}
