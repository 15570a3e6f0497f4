//! Why a database cannot be used. Each message names the remedy.

use std::io;
use std::path::{Path, PathBuf};

use rusqlite::ErrorCode;

use crate::error::{Error, Problem};

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(
        "another hurklehall server is using it. Stop that one, or choose another file with --db."
    )]
    InUse,
    #[error(
        "it is not a hurklehall database, and has been left as it is. \
         Choose another file with --db."
    )]
    Foreign,
    #[error(
        "it is from a newer release (format {0}), and has been left as it is. Upgrade hurklehall."
    )]
    Newer(i32),
    #[error(
        "it is corrupt ({0}), and has been left as it is. \
         Restore a backup, or choose another file with --db."
    )]
    Corrupt(String),
    #[error(
        "there is no such file. Run this in the server's folder, or name the file with --db. Only \
         starting the server, or `import`, makes a new one."
    )]
    Missing,
    #[error(
        "this user has no permission to use {}. Make the user who runs the server its owner \
         (chown), and let its owner read and write it.",
        .0.display()
    )]
    Denied(PathBuf),
    #[error(
        "{0}. Check that its folder exists and can be written to, \
         or choose another file with --db."
    )]
    Io(#[from] io::Error),
    #[error("{0}. Close any program that has it open, and check that its disk is not full.")]
    Sqlite(rusqlite::Error),
    #[error(
        "its server has changes that are not saved yet, so this would be out of date. Close any \
         program that has it open, check that its disk is not full or stuck, and try again."
    )]
    Behind,
    #[error(
        "it could not be upgraded, and has been left as it is. An upgrade needs three times its \
         size free on the disk. The cause was: {0}"
    )]
    Upgrade(Box<Fault>),
}

impl Fault {
    /// Why one of the database's files could not be opened.
    pub fn opening(file: &Path, error: io::Error) -> Self {
        // If the file is not there, the fault is its folder's.
        if error.kind() == io::ErrorKind::PermissionDenied && file.exists() {
            Self::Denied(file.to_owned())
        } else {
            Self::Io(error)
        }
    }

    pub fn at(self, path: &Path) -> Error {
        Problem::Database {
            path: std::path::absolute(path).unwrap_or_else(|_| path.to_owned()),
            reason: self.to_string(),
        }
        .into()
    }
}

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            // An unknown error from SQL that is known to be right means a missing table or column.
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase | ErrorCode::Unknown)
            | None => Self::Corrupt(error.to_string()),
            _ => Self::Sqlite(error),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refused_file_is_named_and_a_refused_folder_is_not_blamed_on_it() {
        let folder = tempfile::TempDir::new().unwrap();
        let file = folder.path().join("class.db.lock");
        let reason = || Fault::opening(&file, io::ErrorKind::PermissionDenied.into()).to_string();
        assert!(reason().contains("its folder"), "{}", reason());
        std::fs::write(&file, "").unwrap();
        assert!(reason().contains("class.db.lock. Make the user"), "{}", reason());
    }
}
