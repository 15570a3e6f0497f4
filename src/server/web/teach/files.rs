//! Uploads and downloads wait in temporary files. So they take no memory while they travel, a
//! failure can still be reported, and a slow client keeps no hold on the database.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;

use axum::body::Body;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use futures::StreamExt;
use tokio::io::AsyncWriteExt;
use tokio_util::io::ReaderStream;

use super::reply::{Failure, Reply};
use super::state::Teach;
use crate::gradebook::{self, MAX_BYTES};
use crate::server::shared::blocking;

const CHUNK_BYTES: usize = 256 * 1024;

/// Where the files are made. The system's temporary folder is often in memory, as under systemd.
pub fn scratch_folder(database: &Path) -> &Path {
    database.parent().unwrap_or(database)
}

/// A file that has no name, so that not even a crash leaves it behind.
pub fn scratch_file(database: &Path) -> io::Result<File> {
    tempfile::tempfile_in(scratch_folder(database))
}

/// Takes in a class list or a gradebook.
pub async fn receive(teach: &Teach, body: Body) -> Reply<File> {
    let database = teach.database()?;
    let mut file = tokio::fs::File::from_std(blocking(move || scratch_file(&database)).await?);
    let mut chunks = body.into_data_stream();
    let mut length = 0;
    while let Some(chunk) = chunks.next().await {
        let why = "Only part of the file arrived. Try again.";
        let chunk = chunk.map_err(|_| Failure::new(StatusCode::BAD_REQUEST, why))?;
        length += chunk.len();
        if length > MAX_BYTES {
            return Err(gradebook::Error::TooLarge.into());
        }
        file.write_all(&chunk).await?;
    }
    file.flush().await?;
    Ok(file.into_std().await)
}

/// All that [`receive`] took in.
pub fn read(mut file: &File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn send(mut file: File) -> Reply {
    let length = file.metadata()?.len();
    file.rewind()?;
    let chunks = ReaderStream::with_capacity(tokio::fs::File::from_std(file), CHUNK_BYTES);
    Ok(([(header::CONTENT_LENGTH, length)], Body::from_stream(chunks)).into_response())
}
