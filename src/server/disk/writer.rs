//! The task that carries the hall's changes to the disk.
//!
//! It takes everything that has changed as one batch, and commits it. Whatever changes meanwhile
//! is the next batch, so a busy server makes larger commits, and not more of them.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, sleep, timeout};
use tracing::{error, info, warn};

use super::stall::{CHECK_INTERVAL, StallDetector};
use crate::hall::saving::{erasures, storage};
use crate::hall::{Storage, saving};
use crate::records::{Batch, Wipe};
use crate::server::shared::{Shared, blocking};
use crate::store::{Durability, Progress, UpToDate, Writer};

/// No commit waits longer than about this to be made safe from a power cut.
const SYNC_INTERVAL: Duration = Duration::from_millis(400);
/// One of the server's own queries can hold up a checkpoint or two.
const CHECKPOINTS_BEFORE_WARNING: u32 = 5;
const RETRY: Duration = Duration::from_millis(500);
const RETRY_WHEN_STOPPING: Duration = Duration::from_millis(100);
/// Once the server is stopping, commits may fail for this long before the task tries another file.
pub const MAX_FAILING: Duration = Duration::from_secs(2);

struct Task {
    shared: Arc<Shared>,
    /// It is only `None` while a blocking thread has it.
    writer: Option<Writer>,
    progress: Progress,
    /// `export` and `backup` are refused without it.
    up_to_date: Arc<UpToDate>,
    stall_detector: StallDetector,
    /// When the oldest commit that a power cut could undo was made.
    unsynced_since: Option<Instant>,
    needs_checkpoint: bool,
    /// What came of the last step toward wiping forgotten players, and when that was.
    wipe: Wipe,
    wiped_at: Instant,
    /// How many checkpoints in a row have been left incomplete.
    failed_checkpoints: u32,
    /// A rescue has failed, and the log says so.
    has_warned_of_rescue: bool,
}

/// The server is stopping, and commits have failed for too long.
struct GaveUp;

/// What came of a piece of work on the blocking thread.
struct Done<T> {
    returned: T,
    /// It took so long that replies stopped waiting for it.
    has_stalled: bool,
    /// The database's file has been deleted or replaced.
    is_displaced: bool,
}

/// Runs until the server has stopped, and everything is written or the disk has been given up on.
pub async fn run(shared: Arc<Shared>, writer: Writer) {
    let mut task = Task {
        shared,
        progress: writer.progress(),
        up_to_date: writer.up_to_date(),
        writer: Some(writer),
        stall_detector: StallDetector::default(),
        unsynced_since: None,
        needs_checkpoint: true,
        // An earlier run may have stopped before it finished a wipe.
        wipe: Wipe::Blocked,
        wiped_at: Instant::now(),
        failed_checkpoints: 0,
        has_warned_of_rescue: false,
    };
    // If it gives up, `Server::stop` finds what is left in the journal, and reports that.
    let _ = task.write_until_stopped().await;
    // Only the last connection to close can tidy the file.
    task.shared.queries.close().await;
    if let Some(writer) = task.writer.take() {
        blocking(move || writer.close()).await;
    }
}

impl Drop for Task {
    /// After a panic nothing more is written, so the teacher is told and replies stop waiting.
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.set_storage(Storage::Failing);
        }
    }
}

impl Task {
    async fn write_until_stopped(&mut self) -> Result<(), GaveUp> {
        let shared = Arc::clone(&self.shared);
        // No change that is waiting can be older than this.
        let mut gathering_since = Instant::now();
        while !shared.stopping.is_cancelled() {
            // A wipe goes on between batches, which are empty if need be.
            let is_wiping = self.wipe == Wipe::UnderWay;
            if !is_wiping && shared.with_hall(|hall| saving::has_changes(hall)) == Some(false) {
                let changed = shared.stopping.run_until_cancelled(shared.has_changes.notified());
                let is_idle = timeout(SYNC_INTERVAL, changed).await.is_err();
                gathering_since = Instant::now();
                if is_idle {
                    self.tidy().await?;
                    continue;
                }
            }
            // A batch is written even if its change has been undone, since a reply may wait for it.
            let oldest = gathering_since;
            gathering_since = Instant::now();
            self.write_batch(oldest, Durability::Crash).await?;
        }
        self.write_batch(gathering_since, Durability::PowerCut).await
    }

    /// Commits all that has changed since `oldest`, trying again until that works. The commit is
    /// made safe from `at_least`.
    async fn write_batch(&mut self, oldest: Instant, at_least: Durability) -> Result<(), GaveUp> {
        // Once replies wait for the disk again, this batch has the last of those that did not.
        let is_catching_up = !self.up_to_date.is_given() && self.is_disk_working();
        let batch = self.take_batch().await?;
        let is_overdue = self.unsynced_since.is_some_and(|since| since.elapsed() >= SYNC_INTERVAL);
        let durability =
            if is_overdue || batch.needs_sync() { Durability::PowerCut } else { at_least };
        let has_changes = !batch.changes.is_empty();
        if batch.removes_players() {
            self.wipe = Wipe::UnderWay;
        }
        self.commit_with_retries(Arc::new(batch), durability, oldest).await?;
        if is_catching_up && self.is_disk_working() {
            self.up_to_date.try_to_give();
        }

        self.needs_checkpoint |= has_changes;
        match durability {
            Durability::PowerCut => self.unsynced_since = None,
            Durability::Crash if has_changes && self.unsynced_since.is_none() => {
                self.unsynced_since = Some(oldest);
            }
            Durability::Crash => {}
        }
        self.continue_wipe(oldest).await;
        self.shared.with_hall(|hall| {
            saving::mark_written(hall);
            erasures::report(hall, self.wipe);
        });
        Ok(())
    }

    /// After a panic, all but the row that caused it is still in the hall, for the next try.
    async fn take_batch(&mut self) -> Result<Batch, GaveUp> {
        let mut gives_up_at = None;
        loop {
            if let Some(batch) = self.shared.with_hall(saving::take_batch) {
                return Ok(batch);
            }
            self.set_storage(Storage::Failing);
            self.wait_to_retry(&mut gives_up_at).await?;
        }
    }

    async fn commit_with_retries(
        &mut self,
        batch: Arc<Batch>,
        durability: Durability,
        oldest: Instant,
    ) -> Result<(), GaveUp> {
        let mut gives_up_at = None;
        let mut has_tried_elsewhere = false;
        loop {
            let batch = Arc::clone(&batch);
            let changes = batch.changes.len();
            let commit = move |writer: &mut Writer| writer.commit(&batch, durability);
            let done = self.supervise(oldest, changes, commit).await;
            if done.is_displaced {
                self.rescue().await;
            }
            let Err(error) = done.returned else {
                if !done.has_stalled && self.set_storage(Storage::Working) {
                    info!("results are being saved again");
                }
                return Ok(());
            };
            if self.set_storage(Storage::Failing) {
                error!(%error, "results cannot be saved; keeping them in memory and retrying");
            }
            if let Err(GaveUp) = self.wait_to_retry(&mut gives_up_at).await {
                if has_tried_elsewhere {
                    return Err(GaveUp);
                }
                // The server is stopping, so another file is the last chance for these changes.
                has_tried_elsewhere = true;
                self.rescue().await;
            }
        }
    }

    async fn wait_to_retry(&mut self, gives_up_at: &mut Option<Instant>) -> Result<(), GaveUp> {
        if !self.shared.stopping.is_cancelled() {
            self.shared.wait(RETRY).await;
            return Ok(());
        }
        let deadline = *gives_up_at.get_or_insert(Instant::now() + MAX_FAILING);
        if Instant::now() >= deadline {
            return Err(GaveUp);
        }
        sleep(RETRY_WHEN_STOPPING).await;
        Ok(())
    }

    /// Takes the next step of a wipe, if one is due.
    async fn continue_wipe(&mut self, oldest: Instant) {
        let is_due = match self.wipe {
            Wipe::UnderWay => true,
            Wipe::Blocked => self.wiped_at.elapsed() >= RETRY,
            Wipe::Done => false,
        };
        if is_due {
            self.wipe = self.supervise(oldest, 0, Writer::wipe).await.returned;
            self.wiped_at = Instant::now();
        }
    }

    /// What is done when nothing has changed for a moment.
    async fn tidy(&mut self) -> Result<(), GaveUp> {
        let now = Instant::now();
        if self.unsynced_since.is_some() {
            self.write_batch(now, Durability::PowerCut).await?;
        } else if !self.up_to_date.is_given()
            || self.shared.with_hall(|hall| saving::needs_heartbeat(hall)) == Some(true)
        {
            // An empty batch records that the server is running, and shows that the disk works.
            self.write_batch(now, Durability::Crash).await?;
        }

        self.continue_wipe(now).await;
        self.shared.with_hall(|hall| erasures::report(hall, self.wipe));

        let is_needed = self.needs_checkpoint;
        let checkpoint =
            move |writer: &mut Writer| !is_needed || writer.checkpoint().unwrap_or(false);
        let done = self.supervise(now, 0, checkpoint).await;
        if done.is_displaced {
            self.rescue().await;
        }
        let is_complete = done.returned;
        self.needs_checkpoint = !is_complete;
        self.failed_checkpoints =
            if is_complete { 0 } else { self.failed_checkpoints.saturating_add(1) };
        if self.failed_checkpoints == CHECKPOINTS_BEFORE_WARNING {
            warn!(
                "the latest results are only in the database's -wal file, because another program \
                 is reading it or the disk is full. Copy it with `hurklehall backup`"
            );
        }
        Ok(())
    }

    /// Moves to a new file, because the database was deleted or replaced, or cannot be written.
    async fn rescue(&mut self) {
        let backup = match self.supervise(Instant::now(), 0, Writer::move_to_backup).await.returned
        {
            Ok(path) => {
                error!(
                    backup = %path.display(),
                    "the database was deleted, moved or replaced, or cannot be written. All of it \
                     is in this backup, and new results go there too"
                );
                self.shared.queries.reopen(&path).await;
                if let Some(writer) = &self.writer {
                    self.up_to_date = writer.up_to_date();
                }
                Some(path.display().to_string().into())
            }
            Err(error) => {
                if !self.has_warned_of_rescue {
                    error!(%error, "no backup of the database can be written yet");
                }
                None
            }
        };
        self.has_warned_of_rescue = backup.is_none();
        self.set_storage(Storage::Displaced(backup));
    }

    /// Runs work on a blocking thread, and watches for a stall. `oldest` is when the first reply
    /// began to wait for it, and `changes` is the size of any batch that it commits.
    async fn supervise<T: Send + 'static>(
        &mut self,
        oldest: Instant,
        changes: usize,
        work: impl FnOnce(&mut Writer) -> T + Send + 'static,
    ) -> Done<T> {
        let mut writer =
            self.writer.take().expect("the writer comes back before it is needed again");
        self.stall_detector.begin_work(self.progress.read(), changes);
        let mut running = pin!(blocking(move || {
            let returned = work(&mut writer);
            let done = Done { returned, has_stalled: false, is_displaced: writer.is_displaced() };
            (writer, done)
        }));
        let mut has_stalled = false;
        loop {
            if let Ok((writer, done)) = timeout(CHECK_INTERVAL, &mut running).await {
                self.writer = Some(writer);
                return Done { has_stalled, ..done };
            }
            has_stalled |= self.stall_detector.has_stalled(self.progress.read(), oldest.elapsed());
            if has_stalled && self.set_storage(Storage::Stalled) {
                warn!("the disk is not answering, so moves are answered before they are saved");
            }
        }
    }

    fn is_disk_working(&self) -> bool {
        let storage = self.shared.with_hall(|hall| hall.journal().storage().clone());
        matches!(storage, Some(Storage::Working | Storage::Displaced(Some(_))))
    }

    /// Says whether that is a change.
    fn set_storage(&self, storage: Storage) -> bool {
        // This comes first, because the next step lets replies go out unsaved.
        if storage != Storage::Working {
            self.up_to_date.withdraw();
        }
        self.shared.with_hall(|hall| storage::set(hall, storage)).unwrap_or(false)
    }
}
