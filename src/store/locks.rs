//! What other processes can tell of a database's server: that it runs, and that it is up to date.
//!
//! Each is a lock on a file of its own, since one on the database would get in the way of SQLite's.
//! The system lets go of a lock when its process ends, however that happens.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::sleep;
use std::time::Duration;

use super::fault::Fault;
use super::private;

const IN_USE: &str = "lock";
const UP_TO_DATE: &str = "sync";
const PAUSE: Duration = Duration::from_millis(10);
const LOCK_TRIES: usize = 10;
/// A server that is behind is given this many pauses to catch up.
const CATCH_UP_TRIES: usize = 200;

/// Links are followed, so that two names for one file share one lock.
pub fn full_path(path: &Path) -> PathBuf {
    let full = if path.is_symlink() { fs::canonicalize(path) } else { std::path::absolute(path) };
    full.unwrap_or_else(|_| path.to_owned())
}

/// Takes the database for this process alone, for as long as the returned file is open.
pub fn take(database: &Path) -> Result<File, Fault> {
    lock(&database.with_added_extension(IN_USE))
}

/// Tidies up after [`take`], if the database could not be opened.
pub fn remove(database: &Path) {
    // One that stays behind is empty and harmless.
    let _ = fs::remove_file(database.with_added_extension(IN_USE));
}

fn lock(path: &Path) -> Result<File, Fault> {
    let opened = private::options().create(true).truncate(false).open(path);
    let file = opened.map_err(|error| Fault::opening(path, error))?;
    // `is_locked` holds the lock for an instant, so one refusal proves nothing.
    for _ in 0..LOCK_TRIES {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::WouldBlock) => sleep(PAUSE),
            Err(TryLockError::Error(error)) => return Err(error.into()),
        }
    }
    Err(Fault::InUse)
}

/// `None` if there is no such file.
fn is_locked(database: &Path, extension: &str) -> Option<bool> {
    let file = File::open(full_path(database).with_added_extension(extension)).ok()?;
    Some(matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

/// Whether a server has the database.
pub fn is_in_use(database: &Path) -> bool {
    is_locked(database, IN_USE) == Some(true)
}

/// Refuses a database that lacks changes which its server has answered, after a short wait.
pub fn ensure_up_to_date(database: &Path) -> Result<(), Fault> {
    for _ in 0..CATCH_UP_TRIES {
        if !is_in_use(database) || is_locked(database, UP_TO_DATE) != Some(false) {
            return Ok(());
        }
        sleep(PAUSE);
    }
    Err(Fault::Behind)
}

/// A server's word that the database has all that it has answered. Giving or withdrawing it writes
/// nothing, so that works even while the disk hangs.
pub struct UpToDate {
    file: File,
    is_given: AtomicBool,
}

impl UpToDate {
    pub(super) fn new(database: &Path) -> Result<Self, Fault> {
        let file = lock(&database.with_added_extension(UP_TO_DATE))?;
        Ok(Self { file, is_given: AtomicBool::new(true) })
    }

    pub fn is_given(&self) -> bool {
        self.is_given.load(Ordering::Relaxed)
    }

    /// It can fail, if another process is looking at that instant.
    pub fn try_to_give(&self) {
        self.is_given.store(self.file.try_lock().is_ok(), Ordering::Relaxed);
    }

    pub fn withdraw(&self) {
        if self.is_given() && self.file.unlock().is_ok() {
            self.is_given.store(false, Ordering::Relaxed);
        }
    }
}
