//! How writing to the database is going, and what the teachers are told about it.

use std::time::Duration;

use super::journal::Storage;
use crate::hall::Hall;
use crate::hall::output::broadcast;
use crate::protocol::{Event, Notice};

/// A disk that stalls again and again is reported to the teacher at most this often.
const STALL_NOTICE_INTERVAL: Duration = Duration::from_secs(60);

/// Reports how writing is going, tells the teachers if they should know, and says whether it is a
/// change. While it is not going well, replies do not wait for it.
pub fn set(hall: &mut Hall, storage: Storage) -> bool {
    if !hall.journal.set_storage(storage) {
        return false;
    }
    report(hall);
    true
}

/// Gives a warning that was held back for coming too soon after the last, if it still applies.
pub(in crate::hall) fn report_lasting_stall(hall: &mut Hall) {
    if *hall.journal.storage() == Storage::Stalled && !hall.storage_notice.is_open {
        report(hall);
    }
}

fn report(hall: &mut Hall) {
    let now = hall.now.uptime;
    let storage = hall.journal.storage();
    let told = &mut hall.storage_notice;
    let is_too_soon = told.at.is_some_and(|at| now - at < STALL_NOTICE_INTERVAL);
    if *storage == Storage::Stalled && is_too_soon {
        return;
    }
    if let Some(warning) = warning_for(storage) {
        told.at = Some(now);
        told.is_open = true;
        broadcast::to_teachers(hall, &warning);
    } else if told.is_open {
        told.is_open = false;
        let news = "The database is working again, and nothing was lost.";
        broadcast::to_teachers(hall, &Notice::new(Event::StorageRestored, news));
    }
}

/// What a teacher should be told about saving, unless it is going well.
pub(in crate::hall) fn warning_for(storage: &Storage) -> Option<Notice> {
    const AT_RISK: &str = "Play goes on, but a crash now would lose the latest moves and results.";
    const GONE: &str =
        "The database was deleted, moved or replaced, so results are not being saved in it.";
    let warning = match storage {
        Storage::Working => return None,
        Storage::Stalled => {
            format!("The server's disk is slow or stuck, so nothing new is saved yet. {AT_RISK}")
        }
        Storage::Failing => format!(
            "The database cannot be written, so nothing new is saved. {AT_RISK} Check that the \
             disk is not full, and close any program that has the database open."
        ),
        Storage::Displaced(None) => format!("{GONE} No backup could be written. The log says why."),
        Storage::Displaced(Some(backup)) => {
            format!(
                "{GONE} Everything, new results too, is in {backup}. Next time, start the server \
                 with that file."
            )
        }
    };
    Some(Notice::new(Event::StorageTrouble, warning))
}
