//! Why a server could not be configured, started or stopped.

use std::path::PathBuf;

/// Why a server could not be configured, started or stopped.
///
/// Its `Display` text is written for the person who runs the server: it names the cause and a
/// remedy.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(Problem);

/// Private, so that a new kind of problem breaks nobody's `match`.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Problem {
    #[error("{0}")]
    Settings(String),
    #[error("{}: {reason}", path.display())]
    SettingsFile { path: PathBuf, reason: String },
    #[error("database {}: {reason}", path.display())]
    Database { path: PathBuf, reason: String },
    #[error("cannot listen on {place}: {reason}. {remedy}")]
    Listen { place: String, reason: String, remedy: String },
    #[error("cannot serve HTTPS: {0}")]
    Tls(String),
    #[error("cannot serve SSH, since its host key is unusable: {0}")]
    HostKey(String),
    #[error("{0} results or changes could not be saved before stopping")]
    Unsaved(usize),
    #[error(
        "cannot write {}: {reason}. Check that its folder exists, and that its disk is not full.",
        path.display()
    )]
    Backup { path: PathBuf, reason: String },
    #[error(
        "results could not be saved in the database, which was deleted, moved, replaced, locked or \
         full. {0}"
    )]
    Displaced(String),
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self(problem)
    }
}
