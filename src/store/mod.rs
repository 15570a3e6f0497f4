//! The SQLite database. Everything here blocks, so the server calls it from blocking threads.

mod export;
mod file;
mod read;
mod write;

use std::fs::File;
use std::path::{Path, PathBuf};

use rusqlite::Connection;

pub use self::export::{ExportError, Exporter, Filter, Grouping};
pub use self::file::is_database;
pub use self::read::Reader;
pub use self::write::Writer;

use self::file::Fault;
use crate::chance::Secret;
use crate::error::Error;
use crate::records::{MatchId, PlayerId};

/// A database that a server has to itself.
pub struct Store {
    pub writer: Writer,
    /// A connection of its own, so that no query waits for a write, or holds one up.
    pub reader: Reader,
    pub path: PathBuf,
    pub is_new: bool,
    pub key: Secret,
    pub last_player: PlayerId,
    pub last_match: MatchId,
}

impl Store {
    /// Opens the database, or creates it. A file that is refused is left as it was.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let path = file::full_path(path);
        Self::open_at(path.clone()).map_err(|fault| fault.at(&path))
    }

    fn open_at(path: PathBuf) -> Result<Self, Fault> {
        let lock: File = file::lock(&path)?;
        let (connection, is_new) =
            file::open_for_writing(&path).inspect_err(|_| file::remove_lock(&path))?;
        let highest = |sql: &str| connection.query_row(sql, [], |row| row.get::<_, Option<i64>>(0));
        Ok(Self {
            key: read_key(&connection)?,
            last_player: highest("SELECT max(id) FROM players")?.unwrap_or(0),
            last_match: highest("SELECT max(match_id) FROM results WHERE match_id IS NOT NULL")?
                .unwrap_or(0),
            reader: Reader::new(file::connect_read_only(&path)?)?,
            writer: Writer::new(connection, lock),
            is_new,
            path,
        })
    }
}

/// Reads the generated key, also while a server has the database.
pub fn teacher_key(path: &Path) -> Result<Secret, Error> {
    let read = || Ok(read_key(&file::open_for_reading(path)?)?);
    read().map_err(|fault: Fault| fault.at(path))
}

fn read_key(connection: &Connection) -> rusqlite::Result<Secret> {
    let sql = "SELECT value FROM settings WHERE name = 'teacher_key'";
    connection.query_row(sql, [], |row| Ok(Secret::new(row.get_ref(0)?.as_str()?)))
}
