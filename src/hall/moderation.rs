//! What only the teacher can do. The caller has checked the teacher's authority.

use tracing::info;

use super::match_events::{with_match, with_matches_of};
use super::{Hall, Policy, Room, membership, presence, saving};
use crate::ids::PlayerId;
use crate::name::Name;
use crate::protocol::{CloseReason, ErrorCode, Event, Refusal};
use crate::records::Change;

/// Gives a player's connection the teacher's authority, in place of any seat.
pub fn promote(hall: &mut Hall, id: PlayerId) {
    hall.players.set_teacher(id, true);
    remove_from_matches(hall, id);
    let news = "You are the teacher, on this connection. Type help for your commands.";
    hall.screen(id).notice(Event::Teacher, news);
    membership::show_room(hall, id);
    membership::mention_closed_match(hall, id);
    presence::explain_restart_pause(hall, id);
    if let Some(warning) = saving::storage_warning(hall.journal.storage()) {
        hall.storage_notice.is_open = true;
        hall.screen(id).show(&warning);
    }
}

/// Changes the lock, or the chat setting.
pub fn set_policy(hall: &mut Hall, policy: Policy) {
    hall.policy = policy;
}

/// Gives a player a name that is free, and retires the old one.
pub fn rename(hall: &mut Hall, teacher: PlayerId, id: PlayerId, name: &Name) {
    let old = hall.players.rename(id, name);
    info!(player_id = id.0, name = name.as_str(), "renamed");
    hall.screen(id).notice(Event::Renamed, "The teacher has given you a new name.");
    presence::welcome(hall, id, false);
    hall.journal.add(Change::Retired(old));
    save_and_confirm(hall, teacher, id, Event::Renamed, format!("#{id} is now {name}."));
}

/// Removes a player, and keeps their results.
pub fn kick(hall: &mut Hall, teacher: PlayerId, id: PlayerId) -> Result<(), Refusal> {
    let player = &hall.players[id];
    let name = player.name().clone();
    if player.is_teacher() {
        return Err(Refusal::new(ErrorCode::NotAllowed, "A teacher cannot be kicked."));
    }
    if player.profile().kicked {
        let why = format!("{name} is out already. admit #{id} undoes that.");
        return Err(Refusal::new(ErrorCode::Kicked, why));
    }
    hall.players.profile_mut(id).kicked = true;
    let news = format!("{name} is removed, and their results are kept. admit #{id} undoes that.");
    save_and_confirm(hall, teacher, id, Event::Kicked, news);
    remove_from_matches(hall, id);
    if let Some(connection) = hall.connections.of_player(id) {
        presence::close(hall, connection, CloseReason::Kicked);
    }
    presence::release(hall, id);
    Ok(())
}

/// Undoes a kick.
pub fn admit(hall: &mut Hall, teacher: PlayerId, id: PlayerId) -> Result<(), Refusal> {
    let name = hall.players[id].name().clone();
    if !hall.players[id].profile().kicked {
        return Err(Refusal::new(ErrorCode::NotKicked, format!("{name} was not kicked.")));
    }
    hall.players.profile_mut(id).kicked = false;
    let news = format!("{name} may rejoin. code #{id} shows the code that they need.");
    save_and_confirm(hall, teacher, id, Event::Admitted, news);
    Ok(())
}

fn remove_from_matches(hall: &mut Hall, id: PlayerId) {
    with_matches_of(hall, id, |contest, now| contest.remove(id, now));
    with_matches_of(hall, id, |contest, _| contest.withdraw(id));
}

/// Brings the tables into line with a changed profile, saves it, and tells the teacher once
/// that is done.
fn save_and_confirm(hall: &mut Hall, teacher: PlayerId, id: PlayerId, event: Event, news: String) {
    let profile = hall.players[id].profile().clone();
    let has_seat = |room: &Room| room.latest_match().and_then(|contest| contest.seat(id)).is_some();
    let seated: Vec<_> =
        hall.rooms.iter().filter(|(_, room)| has_seat(room)).map(|(code, _)| code).collect();
    for code in seated {
        with_match(hall, code, |contest, _| contest.update_player(&profile));
    }
    let (ticket, now) = (saving::save_profile(hall, id), hall.now.uptime);
    hall.connections
        .show_when_saved(teacher, ticket, now, move |screen, _| screen.notice(event, &news));
}
