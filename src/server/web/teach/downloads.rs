//! The table of marks, their downloads, and a backup.

use std::fs::File;
use std::sync::Arc;

use axum::extract::Query;
use axum::response::IntoResponse;
use axum::{Extension, Json};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::Deserialize;
use tempfile::TempDir;
use tracing::info;

use super::files::{scratch_file, scratch_folder, send};
use super::reply::{Failure, Reply};
use super::state::Teach;
use crate::ids::{HomeworkId, MatchId};
use crate::input::when::{self, DayMeans};
use crate::marks::{Exporter, FileType, Filter, Table, WorkId};
use crate::store::Snapshot;

/// The filters of `hurklehall export`.
#[derive(Deserialize)]
pub struct Filters {
    since: Option<String>,
    until: Option<String>,
    #[serde(rename = "match")]
    match_id: Option<i64>,
    homework: Option<i64>,
    game: Option<String>,
    section: Option<String>,
    #[serde(default)]
    bots: bool,
}

impl Filters {
    pub fn read(self) -> Reply<Filter> {
        let date = |text: String, day_means| {
            when::date(&text, &TimeZone::system(), day_means).ok_or_else(|| {
                Failure::bad_input(format!("{text:?} is not a date. Write one like 2026-09-01."))
            })
        };
        let work = match (self.match_id, self.homework) {
            (Some(_), Some(_)) => {
                return Err(Failure::bad_input("Choose a match or a homework, and not both."));
            }
            (Some(id), None) => Some(WorkId::Match(MatchId(id))),
            (None, homework) => homework.map(|id| WorkId::Homework(HomeworkId(id))),
        };
        Ok(Filter {
            work,
            since: self.since.map(|text| date(text, DayMeans::Start)).transpose()?,
            until: self.until.map(|text| date(text, DayMeans::End)).transpose()?,
            game: self.game,
            section: self.section,
            bots: self.bots,
        })
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum By {
    Game,
    Player,
}

#[derive(Deserialize)]
pub struct Shape {
    by: By,
    format: FileType,
}

pub async fn marks(
    Extension(teach): Extension<Arc<Teach>>,
    Query(shape): Query<Shape>,
    Query(filters): Query<Filters>,
) -> Reply {
    info!(command = "export", "teacher action");
    let filter = filters.read()?;
    let table = match shape.by {
        By::Game => Table::ByGame,
        By::Player => Table::ByPlayer,
    };
    let make = move |database: &_| {
        let exporter = Exporter::in_server(database, Timestamp::now())?;
        let mut file = scratch_file(database)?;
        exporter.write_file(shape.format, table, &filter, &mut file)?;
        send(file)
    };
    teach.work(make).await
}

#[derive(Deserialize)]
pub struct Whose {
    section: Option<String>,
}

pub async fn overview(
    Extension(teach): Extension<Arc<Teach>>,
    Query(Whose { section }): Query<Whose>,
) -> Reply {
    let make = move |database: &_| {
        let exporter = Exporter::in_server(database, Timestamp::now())?;
        Ok(Json(exporter.overview(section)?).into_response())
    };
    teach.work(make).await
}

pub async fn backup(Extension(teach): Extension<Arc<Teach>>) -> Reply {
    info!(command = "backup", "teacher action");
    let copy = |database: &_| {
        // The folder is deleted once the copy is open, so not even a crash leaves that behind.
        let folder = TempDir::new_in(scratch_folder(database))?;
        let path = folder.path().join("backup.db");
        Snapshot::in_server(database)?.write_temporary_copy(&path)?;
        send(File::open(path)?)
    };
    teach.work(copy).await
}
