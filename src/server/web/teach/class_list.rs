//! Previewing and importing a class list while the server runs.

use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::Query;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use tracing::info;

use super::files;
use super::reply::{Failure, Reply};
use super::state::Teach;
use crate::gradebook::{self, ClassList, Columns};
use crate::hall::people::class_list::{
    self, Difference, Edition, Entry, Import, Mover, Outcome, Plan, Snapshot,
};
use crate::hall::people::moderation;
use crate::hall::{Hall, Policy};
use crate::name::Name;
use crate::records::Renaming;
use crate::store;

/// An import starts again if players change meanwhile, but only this many times.
const MAX_TRIES: usize = 10;

/// The options of `hurklehall import`.
#[derive(Deserialize)]
pub struct Options {
    /// Without it, this is a preview.
    #[serde(default)]
    import: bool,
    name: Option<String>,
    last_name: Option<String>,
    id: Option<String>,
    #[serde(default)]
    drop_missing: bool,
    #[serde(default)]
    all_sections: bool,
    /// Ids, one on each line.
    #[serde(default)]
    same: String,
    #[serde(default)]
    new: String,
}

pub async fn upload(
    Extension(teach): Extension<Arc<Teach>>,
    Query(options): Query<Options>,
    body: Body,
) -> Reply {
    let file = files::receive(&teach, body).await?;
    // In a task of its own, it goes on to the end even if the page is closed.
    tokio::spawn(carry_out(teach, file, options)).await.map_err(Failure::internal)?
}

async fn carry_out(teach: Arc<Teach>, file: File, options: Options) -> Reply {
    let is_preview = !options.import;
    let upload = Arc::new(Upload { teach: Arc::clone(&teach), file, options });
    for _ in 0..MAX_TRIES {
        let upload = Arc::clone(&upload);
        if let Some(report) = teach.work(move |database| upload.attempt(database)).await? {
            // A long list can use up the patience of one wait before its commit reaches the disk.
            if is_preview || teach.is_saved().await || teach.is_saved().await {
                return Ok(report);
            }
            return Err(Failure::not_saved("so a crash now would undo this import"));
        }
        // Each new name outdates the plan, and an import ends by locking the server anyway.
        teach.with_hall(|hall| {
            moderation::set_policy(hall, Policy { locked: true, ..hall.policy() });
        })?;
    }
    let why = "Players kept coming and going, so nothing was imported. The server is now locked. \
               Try again.";
    Err(Failure::new(StatusCode::CONFLICT, why))
}

struct Upload {
    teach: Arc<Teach>,
    file: File,
    options: Options,
}

impl Upload {
    /// Plans the import and, unless this is a preview, applies it. That is one step of the hall,
    /// and so one commit: a crash leaves all of it, or none.
    ///
    /// Gives `None`, having changed nothing, if players changed between the two.
    fn attempt(&self, database: &Path) -> Reply<Option<Response>> {
        let (list, import) = self.read()?;
        let (in_memory, edition, written) = self.teach.with_hall(|hall| {
            let snapshot = Snapshot::of(hall, |id| hall.connections().is_connected(id));
            (snapshot, Edition::of(hall), hall.journal().written())
        })?;
        let stored = store::Snapshot::in_server(database)?;
        let plan = class_list::plan(&in_memory, &import, &stored.profiles()?)
            .map_err(|conflicts| Failure::from(conflicts).with_columns(list.headers.clone()))?;
        drop((in_memory, import));
        if self.options.import {
            let affected = stored.players_with_bots(&plan.affected())?;
            let apply = |hall: &mut Hall| {
                // A player who has left memory since may have changed after their row was read.
                hall.players().last_unloaded() <= written
                    && Edition::of(hall) == edition
                    && class_list::apply(hall, &plan, affected)
            };
            if !self.teach.with_hall(apply)? {
                return Ok(None);
            }
            info!(command = "import", students = plan.entries.len(), "teacher action");
        }
        Ok(Some(describe(&list, &plan)))
    }

    /// The list's students are moved into the import.
    fn read(&self) -> Reply<(ClassList, Import)> {
        let Options { name, last_name, id, drop_missing, all_sections, same, new, .. } =
            &self.options;
        let names = name.iter().chain(last_name).cloned().collect();
        let columns = Columns { names, id: id.clone() };
        let mut list = gradebook::read_list(&files::read(&self.file)?, &columns)?;
        if *drop_missing && let Some(why) = list.why_incomplete() {
            let why = format!("A student who is in the file could be dropped, because {why}.");
            return Err(Failure::bad_input(why).with_columns(list.headers));
        }
        let import = Import {
            students: std::mem::take(&mut list.students),
            drop_missing: *drop_missing,
            all_sections: *all_sections,
            same: same.lines().map(str::to_owned).collect(),
            new: new.lines().map(str::to_owned).collect(),
            now: Timestamp::now(),
        };
        Ok((list, import))
    }
}

/// Not built with `json!`, whose values would take many times the memory for a long list.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Report<'a> {
    source: &'a str,
    columns: &'a [String],
    used: &'a [(&'static str, String)],
    unread_sheets: &'a [String],
    skipped: Vec<Skipped<'a>>,
    students: Vec<Listed<'a>>,
    renamings: &'a [Renaming],
    movers: &'a [Mover],
    missing: Vec<Missing<'a>>,
    /// Why the missing cannot be dropped: a student may be in a part that was not read.
    why_incomplete: Option<String>,
    in_other_sections: usize,
    disconnected: &'a [Name],
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Skipped<'a> {
    line: usize,
    reason: &'a str,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Listed<'a> {
    name: &'a Name,
    id: Option<&'a str>,
    section: Option<&'a str>,
    outcome: &'static str,
    changes: &'a [Difference],
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Missing<'a> {
    name: &'a Name,
    dropped: bool,
}

fn describe(list: &ClassList, plan: &Plan) -> Response {
    let skipped = list.skipped.iter().map(|row| Skipped { line: row.line, reason: &row.reason });
    let missing = plan.missing.iter().map(|it| Missing { name: &it.name, dropped: it.is_dropped });
    Json(Report {
        source: &list.source,
        columns: &list.headers,
        used: &list.columns,
        unread_sheets: &list.unread_sheets,
        skipped: skipped.collect(),
        students: plan.entries.iter().map(describe_entry).collect(),
        renamings: &plan.renamings,
        movers: &plan.movers,
        missing: missing.collect(),
        why_incomplete: list.why_incomplete(),
        in_other_sections: plan.in_other_sections,
        disconnected: &plan.disconnected,
    })
    .into_response()
}

fn describe_entry(Entry { student, name, outcome, differences }: &Entry) -> Listed<'_> {
    let outcome = match outcome {
        Outcome::Added => "added",
        Outcome::TakesOver(_) => "takes_over",
        Outcome::Changed(_) | Outcome::Unchanged(_) => "listed",
    };
    Listed {
        name,
        id: student.student_id.as_deref(),
        section: student.section.as_deref(),
        outcome,
        changes: differences,
    }
}
