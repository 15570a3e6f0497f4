//! Putting changes in the journal, and telling players once the store has them.

use std::sync::Arc;

use tracing::info;

use super::Hall;
use super::journal::{Batch, Ticket};
use super::players::Role;
use crate::ids::PlayerId;
use crate::protocol::Screen;
use crate::records::{Change, Record};

/// Queues a player's profile for the store, which makes their name theirs for good.
pub(super) fn save_profile(hall: &mut Hall, id: PlayerId) -> Ticket {
    let player = hall.players.get_mut(id);
    player.ticket = hall.journal.add(Change::Player(player.profile.clone()));
    player.is_stored = true;
    player.ticket
}

/// Queues a result for the store, and shows it to its player once it is saved.
pub(super) fn save_result(hall: &mut Hall, record: Record) {
    let (id, record) = (record.player, Arc::new(record));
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

    let change = Change::Result(Arc::clone(&record));
    let show = move |screen: &mut Screen, saved: bool| {
        screen.show_from(|out| record.show_result(saved, out));
    };
    if player.role() == Role::NamelessTeacher {
        return show(hall.screen(id), false);
    }
    if !player.is_stored {
        save_profile(hall, id);
    }
    let ticket = hall.journal.add(change);
    hall.players.get_mut(id).ticket = ticket;
    hall.connections.show_when_saved(id, ticket, hall.now.uptime, show);
}

/// Whether any change of this player's is still on its way to the disk.
pub fn has_unsaved(hall: &Hall, id: PlayerId) -> bool {
    hall.players[id].ticket > hall.journal.saved()
}

/// Reports that a batch is on disk, which lets its results be shown.
pub fn mark_saved(hall: &mut Hall, batch: &Batch) {
    hall.journal.mark_saved(batch);
    hall.connections.release(hall.journal.saved(), hall.now.uptime);
}
