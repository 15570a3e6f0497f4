//! Previewing and importing a class list while the server runs.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::Query;
use axum::extract::rejection::BytesRejection;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use tracing::info;

use super::reply::{Failure, Reply, uploaded};
use super::state::Teach;
use crate::gradebook::{self, ClassList, Columns};
use crate::hall::people::class_list::{
    self, Difference, Edition, Entry, Import, Mover, Outcome, Plan, Snapshot,
};
use crate::hall::people::moderation;
use crate::hall::{Hall, Policy};
use crate::ids::PlayerId;
use crate::name::Name;
use crate::records::Renaming;
use crate::server::shared::blocking;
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
    body: Result<Bytes, BytesRejection>,
) -> Reply {
    let file = uploaded(body)?;
    let names = [options.name, options.last_name].into_iter().flatten().collect();
    let columns = Columns { names, id: options.id };
    let mut list = teach.work(move |_| Ok(gradebook::read_list(&file, &columns)?)).await?;
    if options.drop_missing
        && let Some(why) = list.why_incomplete()
    {
        let why = format!("A student who is in the file could be dropped, because {why}.");
        return Err(Failure::bad_input(why).with_columns(list.headers));
    }
    let ids = |lines: &str| lines.lines().map(str::to_owned).collect();
    let import = Arc::new(Import {
        students: std::mem::take(&mut list.students),
        drop_missing: options.drop_missing,
        all_sections: options.all_sections,
        same: ids(&options.same),
        new: ids(&options.new),
        now: Timestamp::now(),
    });
    let plan = if options.import {
        // In a task of its own, it goes on to the end even if the page is closed.
        tokio::spawn(carry_out(teach, import)).await.map_err(Failure::internal)??
    } else {
        let planned = make_plan(&teach, import).await;
        planned.map_err(|failure| failure.with_columns(list.headers.clone()))?
    };
    Ok(blocking(move || describe(&list, &plan)).await)
}

async fn make_plan(teach: &Teach, import: Arc<Import>) -> Reply<Plan> {
    let snapshot = teach.with_hall(|hall| in_memory(hall))?;
    let plan = move |database: &_| {
        let stored = store::Snapshot::in_server(database)?.profiles()?;
        Ok(class_list::plan(&snapshot, &import, &stored)?)
    };
    teach.work(plan).await
}

/// The whole list goes in as one step of the hall, and so as one commit: a crash leaves all of it,
/// or none.
async fn carry_out(teach: Arc<Teach>, import: Arc<Import>) -> Reply<Plan> {
    for _ in 0..MAX_TRIES {
        if let Some(plan) = try_to_import(&teach, Arc::clone(&import)).await? {
            info!(command = "import", students = plan.entries.len(), "teacher action");
            // A long list can use up the patience of one wait before its commit reaches the disk.
            let is_saved = teach.is_saved().await || teach.is_saved().await;
            if !is_saved {
                return Err(Failure::not_saved("so a crash now would undo this import"));
            }
            return Ok(plan);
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

/// Plans the import and applies it. Gives `None`, having changed nothing, if players changed
/// between the two.
async fn try_to_import(teach: &Arc<Teach>, import: Arc<Import>) -> Reply<Option<Plan>> {
    let look = |hall: &mut Hall| (in_memory(hall), Edition::of(hall), hall.journal().written());
    let (in_memory, edition, written) = teach.with_hall(look)?;
    let for_the_worker = Arc::clone(teach);
    let plan_and_apply = move |database: &_| {
        let stored = store::Snapshot::in_server(database)?;
        let plan = class_list::plan(&in_memory, &import, &stored.profiles()?)?;
        let actions = plan.actions();
        let ids: Vec<PlayerId> = actions.iter().filter_map(|action| action.player()).collect();
        let affected = stored.players_with_bots(&ids)?;
        let is_applied = for_the_worker.with_hall(|hall| {
            // A player who has left memory since may have changed after their row was read.
            let is_current = hall.players().last_unloaded() <= written;
            is_current
                && Edition::of(hall) == edition
                && class_list::apply(hall, &actions, affected)
        })?;
        Ok(is_applied.then_some(plan))
    };
    teach.work(plan_and_apply).await
}

fn in_memory(hall: &Hall) -> Snapshot {
    Snapshot::of(hall, |id| hall.connections().is_connected(id))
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

pub async fn sections(Extension(teach): Extension<Arc<Teach>>) -> Reply {
    let read = |database: &_| Ok(store::Snapshot::in_server(database)?.sections()?);
    Ok(Json(teach.work(read).await?).into_response())
}
