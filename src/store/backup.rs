//! Copying a whole database through SQLite, which is safe while it is being written.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use rusqlite::Connection;
use rusqlite::backup::{Backup, StepResult};

use super::fault::Fault;
use super::private;
use crate::error::Error;

/// A server's commit waits behind whatever else is being forced to its disk. This much is quick.
pub const SLICE_BYTES: usize = 4 << 20;
const PAGES_IN_A_SLICE: i32 = SLICE_BYTES as i32 / 4096;

/// Copies everything, as of one moment.
pub fn copy(from: &Connection, to: &mut Connection) -> rusqlite::Result<()> {
    Backup::new(from, to)?.run_to_completion(i32::MAX, Duration::from_millis(100), None)
}

/// Writes a private, self-contained copy to a file that must not exist. A failure leaves no file.
pub fn write(from: &Connection, path: &Path) -> Result<(), Fault> {
    write_with(path, |to, file| {
        // Without this, macOS leaves the copy in the drive's cache.
        to.execute_batch("PRAGMA fullfsync = ON")?;
        let one_moment = from.unchecked_transaction()?;
        one_moment.execute_batch("SELECT 1 FROM sqlite_schema")?;
        let backup = Backup::new(from, to)?;
        while backup.step(PAGES_IN_A_SLICE)? != StepResult::Done {
            file.sync_data()?;
        }
        Ok(())
    })
}

/// As [`write()`], for a copy that is about to be sent and deleted, and so need not reach the disk.
pub fn write_temporary(from: &Connection, path: &Path) -> Result<(), Fault> {
    write_with(path, |to, _| {
        to.execute_batch("PRAGMA synchronous = OFF")?;
        Ok(copy(from, to)?)
    })
}

fn write_with(
    path: &Path,
    fill: impl FnOnce(&mut Connection, &File) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let file = private::options().create_new(true).open(path)?;
    let written = Connection::open(path).map_err(Fault::from).and_then(|mut to| {
        fill(&mut to, &file)?;
        Ok(to.execute_batch("PRAGMA journal_mode = DELETE")?)
    });
    drop(file);
    if written.is_err() {
        // A half-written copy would pass for a backup.
        let _ = fs::remove_file(path);
        let _ = fs::remove_file(beside(path, "-journal"));
    }
    written
}

/// Writes a copy of a database that has lost its file, and gives the copy's path. It goes beside
/// the old name if it can, even if that folder has gone too. The temporary folder comes last,
/// because it seldom outlasts a restart.
pub fn rescue(from: &Connection, database: &Path) -> Result<PathBuf, Error> {
    let first_choice = free_path(database, "rescued");
    let made_again = first_choice.parent().map_or(Ok(()), fs::create_dir_all);
    let Err(fault) = made_again.map_err(Fault::from).and_then(|()| write(from, &first_choice))
    else {
        return Ok(first_choice);
    };
    for folder in env::home_dir().into_iter().chain([env::temp_dir()]) {
        let elsewhere = free_path(&folder.join("hurklehall"), "rescued");
        if write(from, &elsewhere).is_ok() {
            return Ok(elsewhere);
        }
    }
    Err(fault.at(&first_choice))
}

/// A free name beside `database`: `class.db` gives `class.LABEL.db`, or else `class.LABEL-2.db`.
pub fn free_path(database: &Path, label: &str) -> PathBuf {
    let mut path = database.with_extension(format!("{label}.db"));
    for number in 2.. {
        if !path.exists() {
            break;
        }
        path = database.with_extension(format!("{label}-{number}.db"));
    }
    path
}

/// The name that SQLite gives one of a database's other files.
pub fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
