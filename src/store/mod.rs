//! The SQLite database. Everything here blocks, so the server calls it from blocking threads.

mod assignments;
mod backup;
mod credentials;
mod daily;
mod fault;
mod file;
mod in_play;
mod leavers;
mod lockouts;
mod locks;
mod merge;
mod migrations;
mod people;
pub mod private;
mod read;
mod rivals;
mod rows;
mod snapshot;
mod totals;
mod write;
mod writer;

use std::path::{Path, PathBuf};

use rusqlite::OptionalExtension;

pub use self::backup::SLICE_BYTES;
pub use self::file::{exists, is_database};
pub use self::lockouts::Lockouts;
pub use self::locks::{UpToDate, is_in_use};
pub use self::read::Reader;
pub use self::snapshot::{Played, Snapshot, WorkId};
pub use self::writer::{Durability, Progress, Writer};

use self::fault::Fault;
use crate::error::{Error, Problem};
use crate::records::{Batch, SavedHall};
use crate::rng;
use crate::secret::Secret;

/// A database that this process has to itself.
pub struct Store {
    pub writer: Writer,
    pub path: PathBuf,
    pub is_new: bool,
    pub key: Secret,
}

impl Store {
    /// Opens the database, creating or upgrading it if need be. A file that is refused is left as
    /// it was.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let path = locks::full_path(path);
        let (writer, is_new) =
            Writer::open(&path, Progress::default()).map_err(|fault| fault.at(&path))?;
        let key = read::teacher_key(writer.connection());
        let key = key.map_err(|error| Fault::from(error).at(&path))?;
        Ok(Self { writer, path, is_new, key })
    }

    /// As [`Store::open`], for a command that must not create a database.
    pub fn open_existing(path: &Path) -> Result<Self, Error> {
        if exists(path) { Self::open(path) } else { Err(Fault::Missing.at(path)) }
    }

    /// Replaces the generated key with a new one.
    pub fn replace_key(&mut self) -> Result<(), Error> {
        let key = Secret::teacher_key(&mut rng::new(None));
        let sql = "UPDATE settings SET value = ? WHERE name = 'teacher_key'";
        self.writer
            .connection()
            .execute(sql, [key.reveal()])
            .map_err(|error| Fault::from(error).at(&self.path))?;
        self.key = key;
        Ok(())
    }

    /// Writes all of a batch, safe from a power cut, or none of it.
    pub fn commit(&mut self, batch: &Batch) -> Result<(), Error> {
        let committed = self.writer.commit(batch, Durability::PowerCut);
        committed.map_err(|error| Fault::from(error).at(&self.path))
    }

    /// A value that is made the first time that it is wanted, and is then kept under this name.
    pub fn kept(&self, name: &str, make: fn() -> Result<String, Error>) -> Result<String, Error> {
        let connection = self.writer.connection();
        let failed = |error| Fault::from(error).at(&self.path);
        if let Some(value) = read::setting(connection, name).optional().map_err(failed)? {
            return Ok(value);
        }
        let value = make()?;
        connection.execute("INSERT INTO settings VALUES (?, ?)", [name, &value]).map_err(failed)?;
        Ok(value)
    }

    /// All that was in play when the last server stopped.
    pub fn load(&self) -> Result<SavedHall, Error> {
        in_play::load(self.writer.connection()).map_err(|error| Fault::from(error).at(&self.path))
    }
}

/// Opens a connection for queries, to a database that this process has open already.
pub fn reader(path: &Path) -> Result<Reader, Error> {
    file::connect_read_only(path).and_then(Reader::new).map_err(|error| Fault::from(error).at(path))
}

/// Reads the generated key, from any format, also while a server has the database.
pub fn teacher_key(path: &Path) -> Result<Secret, Error> {
    let connection = file::open_as_it_is(path).map_err(|fault| fault.at(path))?;
    read::teacher_key(&connection).map_err(|error| Fault::from(error).at(path))
}

/// Writes a complete, private copy to a new file, also while a server has the database.
pub fn back_up(path: &Path, to: &Path) -> Result<(), Error> {
    let connection = file::open_up_to_date(path).map_err(|fault| fault.at(path))?;
    backup::write(&connection, to).map_err(|fault| {
        let reason = match fault {
            Fault::Io(error) => error.to_string(),
            Fault::Sqlite(error) => error.to_string(),
            other => return other.at(path),
        };
        Problem::Backup { path: to.to_owned(), reason }.into()
    })
}
