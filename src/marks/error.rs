//! Why no marks were written.

use std::io;

use crate::error::Error;
use crate::gradebook;

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error(transparent)]
    Database(#[from] Error),
    #[error(transparent)]
    Output(#[from] io::Error),
    #[error(transparent)]
    File(#[from] gradebook::Error),
    /// The teacher's choices name something that does not exist, or do not go together.
    #[error("{0}")]
    Choice(String),
    /// The default mark needs a homework or a race. This describes each one that there is.
    #[error("choose the homework or the race to mark.")]
    NoWork(Vec<(super::WorkId, String)>),
}

impl From<csv::Error> for ExportError {
    fn from(error: csv::Error) -> Self {
        // The cause is kept as it is, so that a closed pipe can be recognised.
        match error.into_kind() {
            csv::ErrorKind::Io(error) => Self::Output(error),
            other => Self::Output(io::Error::other(format!("{other:?}"))),
        }
    }
}
