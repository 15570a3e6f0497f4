//! Filling a gradebook that the teacher uploads.

use std::io::Write;
use std::sync::Arc;

use axum::Extension;
use axum::body::Body;
use axum::extract::Query;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use tracing::info;

use super::downloads::Filters;
use super::files;
use super::reply::{Failure, Reply};
use super::state::Teach;
use crate::gradebook::FillOptions;
use crate::marks::{Exporter, Fill, Filled};
use crate::name::Name;

/// The options of `hurklehall export --into`.
#[derive(Deserialize)]
pub struct Options {
    /// Without it, the refusal lists the columns that could be filled.
    #[serde(default)]
    column: String,
    mark: Option<String>,
    full_marks: Option<f64>,
    out_of: Option<f64>,
    #[serde(default)]
    keep: bool,
}

/// Answers with one line of JSON that holds the plan, and then the file that the plan makes. So
/// what the page downloads is what it showed.
pub async fn fill(
    Extension(teach): Extension<Arc<Teach>>,
    Query(options): Query<Options>,
    Query(filters): Query<Filters>,
    body: Body,
) -> Reply {
    let upload = files::receive(&teach, body).await?;
    let filter = filters.read()?;
    let work = move |database: &_| {
        let Options { full_marks, out_of, keep, .. } = options;
        let fill = Fill {
            column: &options.column,
            mark: options.mark.as_deref(),
            options: FillOptions { full_marks, out_of, keep },
        };
        let exporter = Exporter::in_server(database, Timestamp::now())?;
        let filled = exporter.fill(&files::read(&upload)?, fill, &filter)?;
        let plan = serde_json::to_string(&describe(&filled)).map_err(Failure::internal)?;
        let mut answer = files::scratch_file(database)?;
        writeln!(answer, "{plan}")?;
        answer.write_all(&filled.bytes)?;
        info!(command = "gradebook", "teacher action");
        files::send(answer)
    };
    teach.work(work).await
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Report<'a> {
    /// What was counted, and out of what.
    summary: String,
    column: &'a str,
    unchanged: usize,
    changes: Vec<Change<'a>>,
    unmatched: Vec<Unmatched<'a>>,
    guests: &'a [Name],
    without_row: &'a [Name],
    only_bots: &'a [Name],
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Change<'a> {
    sheet: Option<&'a str>,
    line: usize,
    name: &'a str,
    old: Option<&'a str>,
    new: &'a str,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Unmatched<'a> {
    sheet: Option<&'a str>,
    line: usize,
    reason: String,
}

fn describe(filled: &Filled) -> Report<'_> {
    let Filled { counted, plan, guests, without_row, only_bots, .. } = filled;
    let changes = plan.changes.iter().map(|change| Change {
        sheet: change.place.sheet.as_deref(),
        line: change.place.line,
        name: &change.name,
        old: change.old.as_deref(),
        new: &change.new,
    });
    let unmatched = plan.left.iter().map(|left| Unmatched {
        sheet: left.place.sheet.as_deref(),
        line: left.place.line,
        reason: left.why(),
    });
    Report {
        summary: plan.summary(counted),
        column: &plan.column,
        unchanged: plan.unchanged,
        changes: changes.collect(),
        unmatched: unmatched.collect(),
        guests,
        without_row,
        only_bots,
    }
}
