//! Telling the teachers that a forgotten player is erased, only once that is true of the files.

use tracing::info;

use super::journal::Ticket;
use crate::hall::Hall;
use crate::hall::output::broadcast;
use crate::ids::PlayerId;
use crate::protocol::{Event, Notice};
use crate::records::Wipe;

/// A forgotten player who may still be in the database's files.
pub struct Erasure {
    player: PlayerId,
    /// The batch that deletes their rows.
    ticket: Ticket,
    /// The teachers know that it is taking a while.
    is_explained: bool,
}

/// Notes a player who has just been forgotten. The teacher's reply waits for the store, so it
/// usually holds the news from [`report`].
pub(in crate::hall) fn begin(hall: &mut Hall, player: PlayerId) {
    let ticket = hall.journal.next_ticket();
    hall.erasures.push(Erasure { player, ticket, is_explained: false });
}

/// Tells the teachers how far the wipe has got. `wipe` must be from after the latest batch was
/// written, or "erased" could be said too soon.
pub fn report(hall: &mut Hall, wipe: Wipe) {
    for mut erasure in std::mem::take(&mut hall.erasures) {
        let player = erasure.player;
        if !hall.journal.is_saved(erasure.ticket) {
            hall.erasures.push(erasure);
            continue;
        }
        match wipe {
            Wipe::Done => {
                info!(player_id = player.0, "erased");
                let news = format!(
                    "#{player} is erased from the database. Logs, backups and earlier exports are \
                     not touched."
                );
                broadcast::to_teachers(hall, &Notice::new(Event::Forgotten, news));
            }
            Wipe::UnderWay | Wipe::Blocked => {
                if !erasure.is_explained {
                    explain_wait(hall, player);
                    erasure.is_explained = true;
                }
                hall.erasures.push(erasure);
            }
        }
    }
}

fn explain_wait(hall: &mut Hall, player: PlayerId) {
    let news = format!(
        "#{player} is removed, but is not wiped from the database's files yet. That takes a while \
         if they had many results, another program is reading the files, or the disk is full. You \
         will be told when it is done."
    );
    broadcast::to_teachers(hall, &Notice::new(Event::Wiping, news));
}
