//! Coming and going: connecting, taking a name, rejoining, disconnecting, and leaving memory.

use std::net::IpAddr;
use std::task::{Poll, Waker, ready};
use std::time::Duration;

use super::abuse::Pattern;
use super::players::{Presence, Role, Unread};
use super::{abuse, eviction, guessing};
use crate::hall::play::homework;
use crate::hall::rooms::match_events::{show_final_standings, with_matches_of};
use crate::hall::rooms::{challenges, invitations, membership, watching};
use crate::hall::{Hall, Patience, activity, play, saving};
use crate::ids::{ConnectionId, PlayerId, RoomCode};
use crate::matches::{Pause, Solo};
use crate::name::Name;
use crate::protocol::{
    CloseReason, Ending, Event, Format, Goodbye, Held, Screen, Welcome, advised,
};
use crate::records::{Credentials, Kind, Profile, SeatState, StoredPlayer};
use crate::secret::Secret;
use crate::text::{Style, time};

/// After a longer stop the lesson is over, and its open boards are closed.
pub(in crate::hall) const MAX_DOWNTIME: Duration = Duration::from_secs(60 * 60);
/// A new name whose connection ends sooner than this is probably from a bot's loop.
const BRIEF_CONNECTION: Duration = Duration::from_secs(10);

/// Registers a connection. `waker` is woken whenever it has news to send.
pub fn connect(
    hall: &mut Hall,
    connection: ConnectionId,
    address: IpAddr,
    format: Format,
    waker: Waker,
) {
    hall.connections.open(connection, address, format, waker, hall.now.uptime);
    if hall.is_stopping {
        close(hall, connection, CloseReason::Shutdown);
    }
}

/// Starts the answer to a line. The line also shows that earlier output has arrived.
pub fn begin_reply(hall: &mut Hall, connection: ConnectionId) {
    hall.connections.begin_reply(connection, hall.now.uptime);
    if let Some(id) = hall.connections.player_at(connection)
        && hall.players[id].unread != Unread::default()
        && !hall.connections.outbox(connection).has_missed_news()
    {
        hall.players.get_mut(id).unread = Unread::default();
    }
}

/// Ends the answer to a line. It waits for all that has happened, so that a crash cannot undo it.
pub fn end_reply(hall: &mut Hall, connection: ConnectionId, patience: Patience) {
    hall.connections.end_reply();
    let ticket = saving::latest_ticket(hall);
    hall.connections.outbox(connection).wait.add(ticket, patience, hall.now.uptime);
}

/// Empties a connection's outbox, once its wait for the disk is over.
pub fn take_output(hall: &mut Hall, connection: ConnectionId) -> Poll<Screen> {
    let now = hall.now.uptime;
    if let Some(id) = hall.connections.player_at(connection) {
        // An invitation that waited for a game to end goes out with the end of that game.
        invitations::show_waiting(hall, id);
    }
    let outbox = hall.connections.outbox(connection);
    ready!(outbox.poll_disk(&mut hall.journal, now));
    if outbox.take_missed_news()
        && let Some(id) = hall.connections.player_at(connection)
    {
        hall.connections.reply_unasked(connection);
        hall.screen(id)
            .notice(Event::Missed, "You missed some messages. Here is what is happening now.");
        catch_up(hall, id);
        invitations::show_waiting(hall, id);
        hall.connections.end_reply();
        // Looking at a board lets its clocks act, and they may have made a new result.
        ready!(hall.connections.outbox(connection).poll_disk(&mut hall.journal, now));
    }
    Poll::Ready(hall.connections.screen(connection).take())
}

/// Brings a stored player into memory, until the next tick, unless they are there already.
pub fn load(hall: &mut Hall, stored: StoredPlayer) {
    let id = stored.profile.id;
    if !hall.players.is_only_stored(id) {
        return;
    }
    hall.players.add(stored.profile, Role::Student, true);
    hall.players.get_mut(id).homework_done = stored.homework_done.into_iter().collect();
    for (slot, saved) in stored.kept_games {
        if let Some(solo) = Solo::restore(&saved) {
            hall.solo_games.restore(id, slot, saved.is_current, solo);
        }
    }
}

/// A profile with the next number, and a new rejoin code.
pub(in crate::hall) fn new_profile(hall: &mut Hall, name: Name, kind: Kind) -> Profile {
    let id = hall.players.next_id();
    let code = Secret::rejoin_code(&mut hall.secret_rng);
    let credentials = Credentials::default();
    Profile { id, name, code, credentials, style: Style::Live, kicked: false, kind }
}

/// Makes a permanent bot for a player, under a name that is free.
pub fn add_bot(hall: &mut Hall, owner: PlayerId, name: Name) -> PlayerId {
    let profile = new_profile(hall, name, Kind::Bot(owner));
    let id = profile.id;
    hall.players.add(profile, Role::Student, true);
    saving::save_profile(hall, owner);
    saving::save_profile(hall, id);
    id
}

/// Generated names to choose from. Any of them may be taken.
pub fn name_candidates(hall: &mut Hall) -> Vec<Name> {
    Name::candidates(&mut hall.secret_rng)
}

/// Makes a new player for a connection, under a name that is free. Only a teacher has no name.
pub fn sign_up(hall: &mut Hall, connection: ConnectionId, name: Option<Name>) -> PlayerId {
    let role = if name.is_some() { Role::Student } else { Role::NamelessTeacher };
    let name = name.unwrap_or_else(|| Name::trusted("Teacher"));
    let mut profile = new_profile(hall, name, Kind::Guest);
    profile.style = hall.connections.screen(connection).format.style;
    let id = profile.id;
    hall.players.add(profile, role, false);
    attach(hall, connection, id);
    if role == Role::Student {
        hall.players.get_mut(id).is_brief = true;
        abuse::note_pattern(hall, hall.connections.address(connection), Pattern::NewName);
        welcome(hall, id, false);
        catch_up(hall, id);
    }
    id
}

/// Puts a player back where they were. Their old connection, if any, is told and closed.
pub fn rejoin(hall: &mut Hall, connection: ConnectionId, id: PlayerId) {
    if let Some(old) = hall.connections.of_player(id) {
        hall.connections.unbind(old);
        note_time_connected(hall, old, id);
        close(hall, old, CloseReason::Replaced);
        membership::step_away(hall, id);
        hall.players.set_teacher(id, false);
    }
    attach(hall, connection, id);
    hall.connections.note_rejoined(connection);
    // A display chosen at the name prompt beats the remembered one.
    let chosen = hall.connections.screen(connection).format.style;
    let style = if chosen == Style::Live { hall.players[id].profile().style } else { chosen };
    set_style(hall, id, style);
    welcome(hall, id, true);
    catch_up(hall, id);
}

/// Changes how a player's output is displayed, and remembers it.
pub fn set_style(hall: &mut Hall, id: PlayerId, style: Style) {
    hall.screen(id).format.style = style;
    if hall.players[id].profile().style != style {
        hall.players.profile_mut(id).style = style;
        saving::update_profile(hall, id);
    }
}

/// Says goodbye on a connection, which closes once that has been sent.
pub fn close(hall: &mut Hall, connection: ConnectionId, reason: CloseReason) {
    if hall.connections.close_reason(connection).is_some() {
        return;
    }
    let mut goodbye = Goodbye::new(reason);
    if let Some(id) = hall.connections.player_at(connection)
        && hall.players[id].role() != Role::NamelessTeacher
        && !matches!(
            reason,
            CloseReason::Kicked | CloseReason::Reset | CloseReason::Merged | CloseReason::Forgotten
        )
    {
        let mut seats = activity::seated_matches(hall, id);
        let held = if hall.is_stopping {
            Some(Held::OverRestart(MAX_DOWNTIME))
        } else if let Some(span) = seats.find_map(|(_, contest)| contest.patience_with(id)) {
            Some(Held::InChallenge(span.min(hall.config.limits.rejoin)))
        } else {
            has_stake(hall, id).then_some(Held::AtMost(hall.config.limits.rejoin))
        };
        let Profile { name, code, .. } = hall.players[id].profile();
        // One who signed in has their code or a key, and the screen may be left for others to see.
        let shows_code = !hall.connections.has_rejoined(connection);
        goodbye.add_rejoin_details(name, code.reveal(), shows_code, held);
    }
    detach(hall, connection, true);
    hall.connections.outbox(connection).close(&goodbye, reason);
}

/// Forgets a connection that has ended, however it ended.
pub fn disconnect(hall: &mut Hall, connection: ConnectionId) {
    detach(hall, connection, false);
    hall.connections.remove(connection);
}

pub(in crate::hall) fn welcome(hall: &mut Hall, id: PlayerId, rejoined: bool) {
    let Profile { name, code, .. } = hall.players[id].profile();
    let welcome = Welcome { name, rejoin_code: code.reveal(), number: id, rejoined };
    hall.connections.screen_of(id).show(&welcome);
}

/// Sends a fresh view: the room, news that may have been lost, and the board.
fn catch_up(hall: &mut Hall, id: PlayerId) {
    if std::mem::take(&mut hall.players.get_mut(id).unread.restart) {
        hall.screen(id)
            .notice(Event::Restarted, "The server was restarted. Everything is as you left it.");
    }
    membership::show_room(hall, id);
    let player = &hall.players[id];
    let is_saved = player.is_stored && hall.journal.is_saved(player.ticket);
    let screen = hall.connections.screen_of(id);
    if let Some(record) = player.last_result.as_ref().filter(|_| player.unread.result) {
        screen.show_from(|out| record.show_result(is_saved, out));
    }
    if let Some(code) = player.unread.standings {
        show_final_standings(hall, id, code);
    }
    invitations::show_again(hall, id);
    watching::show_again(hall, id);
    homework::show_open(hall, id);
    play::show_activity(hall, id);
    membership::mention_closed_match(hall, id);
    challenges::go_on_after_restart(hall, id);
    explain_restart_pause(hall, id);
}

/// Tells a player why the match in their room is paused, if that is because of a restart.
pub(in crate::hall) fn explain_restart_pause(hall: &mut Hall, id: PlayerId) {
    let Some(contest) = hall.rooms.room_of(id).running_match() else { return };
    let why = format!("Match {} is paused, because the server was restarted.", contest.id());
    let news = match contest.paused_by() {
        Some(Pause::Rejoining(moment)) => {
            let left = time(moment - hall.now.uptime);
            format!("{why} It goes on when both players are back, or in {left}.").into()
        }
        Some(Pause::Restart) if activity::is_host(hall, id) => {
            advised(why, "Type resume when the players are back.")
        }
        Some(Pause::Restart) => advised(why, "It goes on when its host types resume."),
        _ => return,
    };
    hall.screen(id).notice(Event::Paused, news);
}

fn attach(hall: &mut Hall, connection: ConnectionId, id: PlayerId) {
    hall.connections.bind(connection, id, hall.now.uptime);
    note_brief_player(hall, id);
    hall.players.get_mut(id).last_solo_move = hall.now.uptime;
    match hall.players.set_presence(id, Presence::Connected) {
        Presence::Connected => return,
        Presence::Held(_) => membership::appear(hall, id, "is back"),
        Presence::Gone => membership::enter(hall, id, RoomCode::Lobby),
    }
    membership::greet_in_lobby(hall, id);
}

/// Parts a connection from its player, who is held if they have anything to come back to.
fn detach(hall: &mut Hall, connection: ConnectionId, has_said_goodbye: bool) {
    let Some(id) = hall.connections.unbind(connection) else { return };
    // A page that is reloaded comes back by itself, and must find the same name and code.
    let may_reload = hall.connections.screen(connection).format.client.is_page()
        && !has_said_goodbye
        && hall.players[id].role() != Role::NamelessTeacher;
    // A stop changes nothing for anyone, so that the next start finds them all as they were.
    if hall.is_stopping {
        return;
    }
    note_time_connected(hall, connection, id);
    invitations::end_all_of(hall, id);
    let has_stake = may_reload || has_stake(hall, id);
    membership::step_away(hall, id);
    hall.players.set_teacher(id, false);
    hall.players.set_presence(id, Presence::Held(hall.now.uptime));
    membership::disappear(hall, id, Event::Disconnected, "is disconnected, and may come back");
    if !has_stake {
        release(hall, id);
    }
    for evicted in eviction::choose(hall) {
        release(hall, evicted);
    }
}

/// Has a brief player's row written again as they connect or disconnect. The row calls them brief
/// only if they are disconnected, since the connection that is open at a crash may have lasted.
fn note_brief_player(hall: &mut Hall, id: PlayerId) {
    if hall.players[id].is_brief {
        hall.players.mark_changed(id);
    }
}

/// A player stops being brief once a connection of theirs has lasted for a while.
fn note_time_connected(hall: &mut Hall, connection: ConnectionId, id: PlayerId) {
    note_brief_player(hall, id);
    let lasted = hall.now.uptime - hall.connections.opened(connection);
    if lasted >= BRIEF_CONNECTION {
        hall.players.get_mut(id).is_brief = false;
    } else if hall.players[id].is_brief {
        abuse::note_pattern(hall, hall.connections.address(connection), Pattern::BriefName);
    }
}

/// Whether a player would lose anything by being released.
fn has_stake(hall: &Hall, id: PlayerId) -> bool {
    let player = &hall.players[id];
    let mut seats = activity::seated_matches(hall, id).filter_map(|(_, contest)| contest.seat(id));
    player.role() != Role::NamelessTeacher
        && (hall.policy.locked
            || hall.solo_games.current(id).is_some()
            || hall.solo_games.all(id).any(|solo| !solo.is_kept())
            || hall.rooms.code_of(id) != RoomCode::Lobby
            || seats.any(|seat| seat.state().is_open() || seat.state() == SeatState::Finished))
}

/// Stops holding a player's place: their seats, their solo games and their room.
pub(in crate::hall) fn release(hall: &mut Hall, id: PlayerId) {
    if matches!(hall.players[id].presence(), Presence::Held(_)) {
        with_matches_of(hall, id, |contest, now| contest.remove(id, now));
        play::close_all_solo(hall, id, Ending::Abandoned);
        membership::leave(hall, id);
        hall.players.set_presence(id, Presence::Gone);
        // A game that is kept must be in the store before it can leave memory.
        if hall.solo_games.all(id).next().is_some() {
            hall.players.get_mut(id).ticket = hall.journal.next_ticket();
        }
        unload_if_saved(hall, id);
    }
}

/// Drops a player who is gone from memory, once the store has all that is theirs.
pub(in crate::hall) fn unload_if_saved(hall: &mut Hall, id: PlayerId) {
    let is_owed_a_result =
        activity::seated_matches(hall, id).any(|(_, contest)| contest.board(id).is_some());
    // A bot's section is read from its owner.
    let has_bot_here = !hall.players.bots_of(id).is_empty();
    let is_needed = is_owed_a_result || has_bot_here || guessing::must_stay_in_memory(hall, id);
    if !is_needed && !saving::has_unwritten(hall, id) {
        let was_brief = hall.players[id].is_brief;
        with_matches_of(hall, id, |contest, _| contest.unload(id, was_brief));
        hall.solo_games.unload(id);
        hall.players.unload(id);
    }
}
