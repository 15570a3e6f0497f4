//! Moving between rooms, and talking in them.

use super::invitations;
use super::match_events::with_match;
use crate::hall::activity::{self, Activity};
use crate::hall::output::broadcast;
use crate::hall::people::abuse;
use crate::hall::people::players::Presence;
use crate::hall::{Hall, saving, views};
use crate::ids::{PlayerId, RoomCode};
use crate::matches::Match;
use crate::protocol::{ErrorCode, Event, Notice, Refusal, Said, advised};

/// Makes a room, with the player in it as its host.
pub fn create(hall: &mut Hall, id: PlayerId) -> Result<(), Refusal> {
    activity::check_no_challenge(hall, id)?;
    let code = new_room(hall, id)?;
    join(hall, id, Some(code))
}

/// Makes an empty room, which its host must then enter.
pub(super) fn new_room(hall: &mut Hall, host: PlayerId) -> Result<RoomCode, Refusal> {
    let code = hall.rooms.create(host, &mut hall.secret_rng);
    code.ok_or_else(|| {
        Refusal::new(ErrorCode::Unavailable, "There are too many rooms. Join one instead.")
    })
}

/// Moves a player to a room, and shows it. `None` is a code that could not be read.
pub fn join(hall: &mut Hall, id: PlayerId, code: Option<RoomCode>) -> Result<(), Refusal> {
    let Some(code) = code.filter(|&code| hall.rooms.get(code).is_some()) else {
        let why = advised(
            "No room has that code.",
            "Ask its host, or type create for a room of your own.",
        );
        return Err(Refusal::new(ErrorCode::NoSuchRoom, why));
    };
    if hall.rooms.code_of(id) == code {
        let why = format!("You are in {} already.", code.described());
        return Err(Refusal::new(ErrorCode::AlreadyThere, why));
    }
    activity::check_no_challenge(hall, id)?;
    move_to(hall, id, code, code);
    show_room(hall, id);
    show_open_match(hall, id);
    mention_closed_match(hall, id);
    Ok(())
}

/// Takes a player out of their room. Whoever walks out of a challenge gives it up.
pub fn go_back(hall: &mut Hall, id: PlayerId) -> Result<(), Refusal> {
    if activity::unfinished_challenge(hall, id).is_some() {
        with_match(hall, hall.rooms.code_of(id), |contest, now| contest.resign(id, now));
    }
    join(hall, id, Some(hall.rooms.way_back(id)))
}

/// Says something to the player's room. From the lobby, the teacher reaches every room.
pub fn say(hall: &mut Hall, id: PlayerId, text: &str) -> Result<(), Refusal> {
    activity::check_may_talk(hall, id)?;
    let code = hall.rooms.code_of(id);
    let name = hall.players[id].name().clone();
    let said = Said { player: &name, text, teacher: hall.players[id].is_teacher() };
    if said.teacher {
        broadcast::announce(hall, code, &said);
    } else {
        broadcast::to_room(hall, code, &said);
    }
    Ok(())
}

/// Tells those at the menu of a lobby of friends that someone there has just connected.
pub(in crate::hall) fn greet_in_lobby(hall: &mut Hall, id: PlayerId) {
    let is_newcomer = hall.rooms.code_of(id) == RoomCode::Lobby && !hall.players[id].is_teacher();
    if !is_newcomer || !activity::is_lobby_for_friends(hall) || !hall.policy.chat {
        return;
    }
    let present = hall.rooms.room_of(id).present();
    let readers: Vec<PlayerId> = present
        .filter(|&other| other != id && activity::of(hall, other) == Activity::Menu)
        .collect();
    if readers.is_empty() || !abuse::is_arrival_news(hall, id) {
        return;
    }
    let player = &hall.players[id];
    let news = advised(
        format!("{} is here.", player.name()),
        format!("Type challenge {} to play.", player.handle()),
    );
    let notice = Notice::new(Event::Arrived, news);
    for reader in readers {
        hall.screen(reader).show(&notice);
    }
}

pub(in crate::hall) fn show_room(hall: &mut Hall, id: PlayerId) {
    let view = views::room(hall, id);
    hall.screen(id).show(&view);
}

/// Announces any match that the player could enter, and says whether there was one.
pub(in crate::hall) fn show_open_match(hall: &mut Hall, id: PlayerId) -> bool {
    let Some(announcement) = views::open_match(hall, id) else { return false };
    hall.screen(id).show(&announcement);
    true
}

/// Tells someone who has just arrived of a running match that they cannot enter.
pub(in crate::hall) fn mention_closed_match(hall: &mut Hall, id: PlayerId) {
    if let Some(notice) = views::closed_match(hall, id) {
        hall.screen(id).show(&notice);
    }
}

/// Takes a player from their board in their room's match. The seat waits for them.
pub(in crate::hall) fn step_away(hall: &mut Hall, id: PlayerId) {
    let code = hall.rooms.code_of(id);
    if hall.rooms.running_match(code).is_some_and(|contest| contest.awaits(id)) {
        with_match(hall, code, |contest, now| contest.step_away(id, now));
    }
}

/// Moves a player to a room. `home` is where they chose to be, which may be that room.
fn move_to(hall: &mut Hall, id: PlayerId, code: RoomCode, home: RoomCode) {
    invitations::withdraw_rematch(hall, id);
    step_away(hall, id);
    let left = take_out(hall, id);
    enter(hall, id, code);
    hall.rooms.set_came_from(id, home);
    for code in left {
        close_if_empty(hall, code);
    }
}

/// Moves a player to the room of a match that they are about to enter, and shows no menu.
pub(in crate::hall) fn move_for_match(hall: &mut Hall, id: PlayerId, code: RoomCode) {
    move_to(hall, id, code, code);
    show_room_without_menu(hall, id);
}

/// As [`move_for_match`], unless they are there. Leaving it will take them back.
pub(super) fn move_for_challenge(hall: &mut Hall, id: PlayerId, code: RoomCode) {
    let here = hall.rooms.code_of(id);
    if here != code {
        move_to(hall, id, code, hall.rooms.came_from(id).unwrap_or(here));
        show_room_without_menu(hall, id);
    }
}

fn show_room_without_menu(hall: &mut Hall, id: PlayerId) {
    let view = views::room_without_menu(hall, id);
    hall.screen(id).show(&view);
}

/// Puts a connected player who is in no room into this one.
pub(in crate::hall) fn enter(hall: &mut Hall, id: PlayerId, code: RoomCode) {
    hall.rooms.add_member(id, code);
    hall.players.mark_changed(id);
    appear(hall, id, "has joined the room");
}

/// Makes a member present in their room. `news` is what the others are told.
pub(in crate::hall) fn appear(hall: &mut Hall, id: PlayerId, news: &str) {
    let code = hall.rooms.code_of(id);
    broadcast::about_player(hall, code, id, Event::Arrived, news);
    hall.rooms.set_present(id, true);
    if hall.rooms.running_match(code).is_some_and(|contest| contest.awaits(id)) {
        with_match(hall, code, |contest, now| contest.come_back(id, now));
    }
    replace_absent_host(hall, code);
}

/// The opposite of [`appear`]. The player stays a member.
pub(in crate::hall) fn disappear(hall: &mut Hall, id: PlayerId, event: Event, news: &str) {
    let code = hall.rooms.code_of(id);
    hall.rooms.set_present(id, false);
    // The match itself tells a rival that they are away, and for how long they may be.
    if activity::unfinished_challenge(hall, id).is_none() {
        broadcast::about_player(hall, code, id, event, news);
    }
    replace_absent_host(hall, code);
}

/// Takes a player out of their room. A created room goes with its last member.
pub(in crate::hall) fn leave(hall: &mut Hall, id: PlayerId) {
    for code in take_out(hall, id) {
        close_if_empty(hall, code);
    }
}

/// Ends a player's membership. Gives the rooms that they may have been keeping open.
fn take_out(hall: &mut Hall, id: PlayerId) -> [RoomCode; 2] {
    let code = hall.rooms.code_of(id);
    let way_back = hall.rooms.way_back(id);
    hall.players.set_entered(id, None);
    hall.watches.stop(id);
    if hall.players[id].presence() == Presence::Connected {
        disappear(hall, id, Event::Left, "has left the room");
    }
    hall.rooms.remove_member(id);
    hall.players.mark_changed(id);
    replace_absent_host(hall, code);
    [code, way_back]
}

/// Ends the match in a created room that has no members. The room closes too, unless its host is
/// away at a challenge.
pub(in crate::hall) fn close_if_empty(hall: &mut Hall, code: RoomCode) {
    if code == RoomCode::Lobby || hall.rooms.get(code).is_none_or(|room| room.members > 0) {
        return;
    }
    with_match(hall, code, |contest, now| contest.end(now));
    if !hall.rooms.awaits_host(code) {
        saving::replace_match(hall, code, None);
        hall.rooms.remove(code);
    }
}

/// Finds a room a new host if it needs one, and tells the room.
pub(in crate::hall) fn replace_absent_host(hall: &mut Hall, code: RoomCode) {
    if let Some(host) = hall.rooms.replace_absent_host(code, hall.now.uptime) {
        // A challenge needs no host, and the news would only distract from its result.
        if hall.rooms.room_of(host).latest_match().is_some_and(Match::is_challenge) {
            return;
        }
        let news = advised("You host this room now.", "Type help to see what a host can do.");
        hall.screen(host).notice(Event::Host, news);
        broadcast::about_player(hall, code, host, Event::Host, "hosts this room now");
    }
}
