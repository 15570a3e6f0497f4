//! The one connection that writes, and the file that it writes to.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rusqlite::Connection;
use rusqlite::config::DbConfig::SQLITE_DBCONFIG_ENABLE_FKEY as FOREIGN_KEYS;
use tracing::{debug, warn};

use super::fault::Fault;
use super::file::{self, Identity};
use super::locks::{self, UpToDate};
use super::{backup, leavers, write};
use crate::error::Error;
use crate::records::{Batch, Change, Wipe};

/// What a commit has to survive.
#[derive(Clone, Copy, PartialEq)]
pub enum Durability {
    /// The end of the process. The system has the data, and need not have written it to the disk.
    Crash,
    /// The end of the machine. This covers every earlier commit too.
    PowerCut,
}

/// SQLite reports progress after this many of its instructions, which take microseconds.
const INSTRUCTIONS_IN_A_STEP: i32 = 200;

/// Counts SQLite's steps, so that another thread can tell slow from stuck.
#[derive(Clone, Default)]
pub struct Progress(Arc<AtomicU64>);

impl Progress {
    pub fn read(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }

    /// Counts from inside each statement, so that no long one passes for a stalled disk.
    fn follow(&self, connection: &mut Connection) -> rusqlite::Result<()> {
        let steps = Arc::clone(&self.0);
        let count_and_go_on = move || {
            steps.fetch_add(1, Ordering::Relaxed);
            false
        };
        connection.progress_handler(INSTRUCTIONS_IN_A_STEP, Some(count_and_go_on))
    }
}

pub struct Writer {
    connection: Connection,
    path: PathBuf,
    identity: Identity,
    durability: Durability,
    progress: Progress,
    up_to_date: Arc<UpToDate>,
    /// The write-ahead log, and the pages that it has yet to replace, may hold a forgotten player.
    must_empty_log: bool,
    /// One for each file that it has written to. They are declared last, so that they are released
    /// after the connection has closed.
    locks: Vec<File>,
}

impl Writer {
    /// Takes the database for this process alone, creating or upgrading it if need be. Also says
    /// whether it is new.
    pub(super) fn open(path: &Path, progress: Progress) -> Result<(Self, bool), Fault> {
        let lock = locks::take(path)?;
        let opened = file::open_for_writing(path);
        if opened.is_err() {
            locks::remove(path);
        }
        let (mut connection, is_new) = opened?;
        progress.follow(&mut connection)?;
        let writer = Self {
            up_to_date: Arc::new(UpToDate::new(path)?),
            // An earlier run may have stopped between forgetting a player and emptying the log.
            must_empty_log: !is_new,
            connection,
            path: path.to_owned(),
            identity: Identity::of(path),
            durability: Durability::PowerCut,
            progress,
            locks: vec![lock],
        };
        Ok((writer, is_new))
    }

    pub(super) fn connection(&self) -> &Connection {
        &self.connection
    }

    pub fn progress(&self) -> Progress {
        self.progress.clone()
    }

    /// What other processes are told about the file that is being written to.
    pub fn up_to_date(&self) -> Arc<UpToDate> {
        Arc::clone(&self.up_to_date)
    }

    /// Writes all of a batch, or none of it.
    pub fn commit(&mut self, batch: &Batch, durability: Durability) -> rusqlite::Result<()> {
        if self.durability != durability {
            let level = if durability == Durability::PowerCut { "FULL" } else { "NORMAL" };
            self.connection.pragma_update(None, "synchronous", level)?;
            self.durability = durability;
        }
        self.must_empty_log |= batch.changes.iter().any(|it| matches!(it, Change::Forgotten(_)));
        // A leaver's results outlast the player's row that they refer to.
        let checks_references = !batch.removes_players();
        if self.connection.db_config(FOREIGN_KEYS)? != checks_references {
            self.connection.set_db_config(FOREIGN_KEYS, checks_references)?;
        }
        write::commit(&mut self.connection, batch)
    }

    /// Takes one short step toward leaving nothing of merged and forgotten players in the files.
    pub fn wipe(&mut self) -> Wipe {
        self.try_wipe().unwrap_or_else(|error| {
            debug!(%error, "the database's files cannot be wiped for now");
            Wipe::Blocked
        })
    }

    fn try_wipe(&mut self) -> rusqlite::Result<Wipe> {
        if leavers::any(&self.connection)? {
            // Each slice reuses the room that the last one took in the log.
            if !self.checkpoint()? {
                return Ok(Wipe::Blocked);
            }
            let transaction = self.connection.transaction()?;
            leavers::settle_next(&transaction)?;
            transaction.commit()?;
            return Ok(Wipe::UnderWay);
        }
        if self.must_empty_log && !file::empty_log(&self.connection)? {
            return Ok(Wipe::Blocked);
        }
        self.must_empty_log = false;
        Ok(Wipe::Done)
    }

    /// Moves what is in the write-ahead log into the database's own file, and says whether that is
    /// now complete. Another program that is in the middle of reading can prevent it.
    pub fn checkpoint(&self) -> rusqlite::Result<bool> {
        self.connection.query_row("PRAGMA wal_checkpoint(PASSIVE)", [], |row| {
            let (is_busy, logged, moved): (bool, i64, i64) = row.try_into()?;
            Ok(!is_busy && logged == moved)
        })
    }

    /// Whether the database's name no longer leads to the files that are being written.
    pub fn is_displaced(&self) -> bool {
        Identity::of(&self.path) != self.identity
    }

    /// Copies a displaced database to a new file, and writes to that from now on.
    pub fn move_to_backup(&mut self) -> Result<PathBuf, Error> {
        let path = backup::rescue(&self.connection, &self.path)?;
        let (mut moved, _) = Self::open(&path, self.progress()).map_err(|fault| fault.at(&path))?;
        // Left as it is, the old log would be applied to whatever file now has the old name.
        if let Err(error) = self.connection.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)") {
            warn!(%error, "delete the -wal file of the old database before using its name again");
        }
        moved.locks.append(&mut self.locks);
        *self = moved;
        Ok(path)
    }

    /// Leaves one complete file, which can be copied, or read without making others beside it.
    pub fn close(self) {
        let Err(error) = self.connection.execute_batch("PRAGMA journal_mode = DELETE") else {
            return;
        };
        debug!(%error, "the database keeps its write-ahead log, since something else has it open");
        if !self.checkpoint().unwrap_or(false) {
            warn!(
                database = %self.path.display(),
                "the latest results are only in the -wal file, so a plain copy of the database \
                 would miss them. Close any program that has it open, and copy it with \
                 `hurklehall backup`"
            );
        }
    }
}
