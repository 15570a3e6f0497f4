//! The SQLite database. Everything here blocks, so the server calls it from blocking threads.

mod backup;
mod export;
mod fault;
mod file;
mod migrations;
mod private;
mod read;
mod rows;
mod write;

use std::fs::File;
use std::path::{Path, PathBuf};

pub use self::export::{ExportError, Exporter, Filter, Grouping};
pub use self::file::is_database;
pub use self::read::Reader;
pub use self::write::Writer;

use self::fault::Fault;
use crate::error::Error;
use crate::ids::{MatchId, PlayerId};
use crate::secret::Secret;

/// A database that a server has to itself.
pub struct Store {
    pub writer: Writer,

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
            key: read::teacher_key(&connection)?,
            last_player: PlayerId(highest("SELECT max(id) FROM players")?.unwrap_or(0)),
            last_match: MatchId(
                highest("SELECT max(match_id) FROM results WHERE match_id IS NOT NULL")?
                    .unwrap_or(0),
            ),
            reader: Reader::new(file::connect_read_only(&path)?)?,
            writer: Writer::new(connection, lock),
            is_new,
            path,
        })
    }
}

/// Reads the generated key, also while a server has the database.
pub fn teacher_key(path: &Path) -> Result<Secret, Error> {
    let read = || Ok(read::teacher_key(&file::open_for_reading(path)?)?);
    read().map_err(|fault: Fault| fault.at(path))
}
