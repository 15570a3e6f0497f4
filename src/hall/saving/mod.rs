//! Gathering changes for the store.
//!
//! Results, profiles and assignments go into the journal as they happen. Everything else is marked
//! as changed by the type that owns it, and is turned into rows when a batch is taken.

pub mod erasures;
pub(super) mod journal;
pub mod restart;
pub mod storage;

use std::sync::Arc;
use std::task::{Poll, Waker};
use std::time::Duration;

use tracing::info;

use self::journal::{Patience, Storage, Ticket, Wait};
use super::Hall;
use super::people::players::{Player, Players, Presence, Role};
use crate::ids::{PlayerId, RoomCode};
use crate::matches::Match;
use crate::records::{Batch, Change, Record, SavedPlayer, SavedServer};

/// How often the time is recorded while a match's clock runs, and while anyone at all is here.
const MATCH_HEARTBEAT: Duration = Duration::from_millis(750);
pub(super) const IDLE_HEARTBEAT: Duration = Duration::from_secs(10);

/// Queues a player's profile for the store, which makes their name theirs for good.
pub(super) fn save_profile(hall: &mut Hall, id: PlayerId) {
    let player = hall.players.get_mut(id);
    player.ticket = hall.journal.add(Change::Profile(player.profile().clone()));
    player.is_stored = true;
}

/// Stores a player, unless the store has them already.
pub(super) fn ensure_stored(hall: &mut Hall, id: PlayerId) {
    if !hall.players[id].is_stored {
        save_profile(hall, id);
    }
}

/// Saves a minor change to a player who is stored already. Anyone can cause these without end, so
/// they are skipped while the journal is full.
pub(super) fn update_profile(hall: &mut Hall, id: PlayerId) {
    if hall.players[id].is_stored && hall.journal.check_capacity().is_ok() {
        save_profile(hall, id);
    }
}

/// Queues a result for the store, and shows it to its player once it is saved.
pub(super) fn save_result(hall: &mut Hall, record: Record) {
    save_result_as(hall, record, Change::Result);
}

/// As [`save_result`], as the change that `to_change` makes of it.
pub(super) fn save_result_as(
    hall: &mut Hall,
    record: Record,
    to_change: impl FnOnce(Arc<Record>) -> Change,
) {
    let id = record.player;
    let record = Arc::new(record);
    let player = hall.players.get_mut(id);
    info!(
        player = player.name().as_str(),
        game = record.game,
        mode = <&str>::from(record.occasion.mode),
        match_id = record.occasion.match_id.map(|id| id.0),
        ending = <&str>::from(record.ending),
        points = record.score.points,
        "result"
    );
    player.last_result = Some(Arc::clone(&record));
    player.unread.result = true;

    if player.role() == Role::NamelessTeacher {
        return hall.screen(id).show_from(|out| record.show_result(false, out));
    }
    ensure_stored(hall, id);
    let ticket = hall.journal.add(to_change(Arc::clone(&record)));
    hall.players.get_mut(id).ticket = ticket;
    if let Some(outbox) = hall.connections.outbox_of(id) {
        outbox.add_result(record);
        outbox.wait.add(ticket, Patience::Brief, hall.now.uptime);
    }
}

/// Gives a room another match, or none, once the old one's last changes are in the journal.
pub(super) fn replace_match(hall: &mut Hall, code: RoomCode, next: Option<Match>) {
    if let Some(mut old) = hall.rooms.replace_match(code, next) {
        for change in old.take_changes(code) {
            hall.journal.add(change);
        }
    }
}

/// A wait for all that has happened so far.
pub fn wait_for_all(hall: &Hall, patience: Patience) -> Wait {
    let mut wait = Wait::default();
    wait.add(latest_ticket(hall), patience, hall.now.uptime);
    wait
}

/// Says whether the store has what was waited for, once the wait is over.
pub fn poll(hall: &mut Hall, wait: Wait, waker: &Waker) -> Poll<bool> {
    hall.journal.poll(wait, hall.now.uptime, waker)
}

/// Whether a query would miss any change of this player's.
pub fn has_unwritten(hall: &Hall, id: PlayerId) -> bool {
    hall.players[id].ticket > hall.journal.written()
}

/// Whether queries may miss changes for some time yet, because the store cannot keep up.
pub fn is_store_behind(hall: &Hall) -> bool {
    let storage = hall.journal.storage();
    matches!(storage, Storage::Stalled | Storage::Failing | Storage::Displaced(None))
        && latest_ticket(hall) > hall.journal.written()
}

/// Whether [`take_batch`] would have anything in it.
pub fn has_changes(hall: &Hall) -> bool {
    hall.journal.has_gathered()
        || hall.solo_games.has_changes()
        || hall.players.has_changes()
        || hall.rooms.has_changes()
        || hall.policy != hall.last_batch.policy
}

/// Whether a batch should be written even though nothing has changed. After a crash, the time in
/// the last batch says how long each match had run, and how long the server has been down.
pub fn needs_heartbeat(hall: &Hall) -> bool {
    let since = hall.now.uptime - hall.last_batch.taken_at;
    let is_timing = || {
        hall.rooms.iter().any(|(_, room)| room.running_match().is_some_and(|it| !it.is_paused()))
    };
    let is_in_use = || hall.players.iter().next().is_some() || !hall.rooms.playing().is_empty();
    *hall.journal.storage() == Storage::Stalled
        || (since >= MATCH_HEARTBEAT && is_timing())
        || (since >= IDLE_HEARTBEAT && is_in_use())
}

/// The latest batch that holds anything which has happened so far.
pub fn latest_ticket(hall: &Hall) -> Ticket {
    if has_changes(hall) { hall.journal.next_ticket() } else { hall.last_batch.ticket_with_changes }
}

/// Everything that has changed. Call [`mark_written`] once it is committed, before taking another.
pub fn take_batch(hall: &mut Hall) -> Batch {
    hall.last_batch.ticket_with_changes = latest_ticket(hall);
    gather_rows(hall);
    hall.last_batch.policy = hall.policy;
    hall.last_batch.taken_at = hall.now.uptime;
    let server = SavedServer {
        locked: hall.policy.locked,
        chat: hall.policy.chat,
        last_player: hall.players.last_id(),
        last_match: hall.rooms.last_match_id(),
        uptime: hall.now.uptime.as_millis(),
        wall: hall.now.wall,
    };
    Batch { server, changes: hall.journal.take() }
}

/// Adds a row to the journal for each thing that is marked as changed. If a game's code panics,
/// only that solo game or match loses its changes: the rest are in the journal, or still marked.
fn gather_rows(hall: &mut Hall) {
    let Hall { players, rooms, solo_games, journal, .. } = hall;
    for id in players.take_changed() {
        let saved = kept(players, id).map(|player| SavedPlayer {
            profile: player.profile().clone(),
            membership: rooms.membership(id),
            entered: player.entered(),
            is_brief: player.is_brief && player.presence() != Presence::Connected,
        });
        journal.add(Change::Player(id, saved.map(Box::new)));
    }
    while let Some(change) = solo_games.take_change(|id| kept(players, id).is_some()) {
        journal.add(change);
    }
    rooms.take_changes(journal.gathered());
}

/// The player, if they are here and anything of theirs is stored.
fn kept(players: &Players, id: PlayerId) -> Option<&Player> {
    players.get(id).filter(|player| player.role() != Role::NamelessTeacher)
}

/// Reports that the last batch is committed, which lets the replies that waited for it be sent.
pub fn mark_written(hall: &mut Hall) {
    hall.journal.mark_written();
}
