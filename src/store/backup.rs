//! Copying a whole database through SQLite, which is safe while it is being written.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use rusqlite::Connection;
use rusqlite::backup::Backup;

use super::fault::Fault;
use super::private;
use crate::error::Error;

/// Copies everything, as of one moment.
pub fn copy(from: &Connection, to: &mut Connection) -> rusqlite::Result<()> {
    Backup::new(from, to)?.run_to_completion(i32::MAX, Duration::from_millis(100), None)
}

/// Writes a private, self-contained copy to a file that must not exist. A failure leaves no file.
pub fn write(from: &Connection, path: &Path) -> Result<(), Fault> {
    // Without this, macOS leaves the copy in the drive's cache.
    write_with("PRAGMA fullfsync = ON", from, path)
}

/// As [`write()`], for a copy that is about to be sent and deleted. Forcing it to the disk would
/// only hold up the server's commits.
pub fn write_temporary(from: &Connection, path: &Path) -> Result<(), Fault> {
    write_with("PRAGMA synchronous = OFF", from, path)
}

fn write_with(pragma: &str, from: &Connection, path: &Path) -> Result<(), Fault> {
    drop(private::options().create_new(true).open(path)?);
    let written = Connection::open(path).and_then(|mut to| {
        to.execute_batch(pragma)?;
        copy(from, &mut to)?;
        to.execute_batch("PRAGMA journal_mode = DELETE")
    });
    if written.is_err() {
        // A half-written copy would pass for a backup.
        let _ = fs::remove_file(path);
        let _ = fs::remove_file(beside(path, "-journal"));
    }
    Ok(written?)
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
