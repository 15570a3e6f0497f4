//! What the teacher's routes answer.

use std::fmt::Display;
use std::io;

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use tracing::error;

use crate::error::Error;
use crate::gradebook;
use crate::hall::people::class_list::{Conflict, Conflicts};
use crate::marks::ExportError;
use crate::text::capitalised;

pub type Reply<T = Response> = Result<T, Failure>;

/// Why a request was not carried out.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Failure {
    #[serde(skip)]
    status: StatusCode,
    message: String,
    /// The file's columns, when choosing among them would help.
    columns: Vec<String>,
    /// The rows of a class list that the teacher has to settle.
    conflicts: Vec<Conflict>,
}

impl Failure {
    pub fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self { status, message: message.into(), columns: Vec::new(), conflicts: Vec::new() }
    }

    pub fn bad_input(message: impl Into<String>) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, message)
    }

    /// The database is behind the hall. `outcome` says what that means for this request.
    pub fn not_saved(outcome: &str) -> Self {
        let why = format!(
            "The latest changes are not saved yet, {outcome}. Close any program that has the \
             database open, and check that its disk is not full."
        );
        Self::new(StatusCode::SERVICE_UNAVAILABLE, why)
    }

    /// Offers a file's columns to choose from.
    pub fn with_columns(self, columns: Vec<String>) -> Self {
        Self { columns, ..self }
    }

    pub fn internal(error: impl Display) -> Self {
        error!(%error, "a request from the teacher's page failed");
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, format!("The server failed: {error}"))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::internal(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::internal(error)
    }
}

/// Where the usual message names a flag of the command, the page offers the columns instead.
impl From<gradebook::Error> for Failure {
    fn from(error: gradebook::Error) -> Self {
        use gradebook::Error::*;
        let (message, columns) = match error {
            NoNames(headers) => {
                let why = "No column is recognisable as the students' names. Choose one.";
                (why.to_owned(), headers)
            }
            NoSuchColumn { wanted, headers, .. } => {
                (format!("The file has no column headed {wanted:?}."), headers)
            }
            RepeatedHeader { header, headers, .. } => (
                format!("Two columns are headed {header:?}. Rename one, or choose another."),
                headers,
            ),
            RepeatedId { id, lines: [first, second], headers } => {
                let why = format!(
                    "Lines {first} and {second} have the same id, {id:?}. Correct the file, or \
                     choose a column that differs for every student."
                );
                (why, headers)
            }
            UnknownTitle { wanted, titles } if wanted.is_empty() => {
                ("The gradebook needs a column for the marks.".to_owned(), titles)
            }
            OverMaximum { name, mark, maximum } => {
                let why = format!(
                    "{name} would get {mark} in a column that is out of {maximum}. Say under \
                     \"Full marks for\" how much should earn {maximum}."
                );
                (why, Vec::new())
            }
            NoMaximum => {
                let why = "The file does not say what the column is out of. Enter that too.";
                (why.to_owned(), Vec::new())
            }
            TwoMaximums { stated, given } => (
                format!("The file says that the column is out of {stated}, not {given}."),
                Vec::new(),
            ),
            other => (other.to_string(), Vec::new()),
        };
        Self::bad_input(message).with_columns(columns)
    }
}

impl From<Conflicts> for Failure {
    fn from(conflicts: Conflicts) -> Self {
        match conflicts {
            Conflicts::Rows(conflicts) => {
                let why = "Nothing can be imported until it is clear who these rows are. If this \
                           is another class, give it a database of its own.";
                Self { conflicts, ..Self::bad_input(why) }
            }
            Conflicts::UnknownId(id) => Self::bad_input(format!("No row has the id {id:?}.")),
            Conflicts::SameAndNew(id) => {
                Self::bad_input(format!("The row of {id:?} cannot be both the same and new."))
            }
        }
    }
}

impl From<ExportError> for Failure {
    fn from(error: ExportError) -> Self {
        match error {
            ExportError::File(error) => error.into(),
            ExportError::Choice(_) | ExportError::NoWork(_) => {
                Self::bad_input(capitalised(&error.to_string()))
            }
            other => Self::internal(other),
        }
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (self.status, Json(self)).into_response()
    }
}
