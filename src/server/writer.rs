//! The task that carries the hall's changes to the disk.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use tokio::time::Instant;
use tracing::{error, info};

use super::GRACE;
use super::shared::{Shared, blocking};
use super::signal::Signal;
use crate::hall::saving;
use crate::store::Writer;

/// A rest after each commit, in which a busy hall gathers a batch. A commit costs about the same
/// however many results it holds.
const REST: Duration = Duration::from_millis(10);
const RETRY: Duration = Duration::from_millis(500);

pub async fn run(shared: Arc<Shared>, mut writer: Writer, has_changes: Arc<Signal>) {
    let mut give_up: Option<Instant> = None;
    loop {
        // Read before the batch, so that what the shutdown recorded is in it.
        let is_stopping = shared.stopping.is_cancelled();
        let Some(batch) = shared.with_hall(|hall| hall.journal().batch()) else { break };
        if batch.changes.is_empty() {
            if is_stopping {
                break;
            }
            shared.stopping.run_until_cancelled(has_changes.notified()).await;
            continue;
        }
        if is_stopping && *give_up.get_or_insert(Instant::now() + GRACE) <= Instant::now() {
            break;
        }

        let committed;
        (committed, writer) =
            blocking(move || (writer.commit(&batch.changes).map(|()| batch), writer)).await;
        let was_working = shared.can_save.swap(committed.is_ok(), Ordering::Relaxed);
        match committed {
            Ok(batch) => {
                if !was_working {
                    info!("results are being saved again");
                }
                shared.with_hall(|hall| saving::mark_saved(hall, &batch));
                shared.wait(REST, Duration::ZERO).await;
            }
            Err(error) => {
                if was_working {
                    error!(%error, "results cannot be saved; keeping them in memory and retrying");
                }
                shared.wait(RETRY, RETRY / 5).await;
            }
        }
    }
    // Only the last connection to close can tidy the file.
    shared.queries.close().await;
    blocking(move || writer.close()).await;
}
