//! `hurklehall export` and `hurklehall codes`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use clap::{ArgGroup, Args, ValueEnum};
use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::files::{
    cannot_write, ensure_may_write, ensure_same_format, is_workbook_name, read_class_file, replace,
    replace_with,
};
use super::play::game_ids;
use crate::gradebook::FillOptions;
use crate::ids::{HomeworkId, MatchId};
use crate::input::when::{self, DayMeans};
use crate::marks::{ExportError, Exporter, FileType, Fill, Filled, Filter, Table, WorkId};
use crate::text::{WIDTH, count};

#[derive(Args)]
#[command(group = ArgGroup::new("destination").args(["output", "dry_run"]).multiple(true))]
pub struct Options {
    /// What each row is
    #[arg(long, default_value = "game")]
    by: By,
    /// Only boards finished since then: 2026-09-01 or 2026-09-01T14:00, in local time
    #[arg(long, value_name = "DATE", value_parser = |text: &str| date(text, DayMeans::Start))]
    since: Option<Timestamp>,
    /// Only boards finished by then. A day alone includes all of that day
    #[arg(long, value_name = "DATE", value_parser = |text: &str| date(text, DayMeans::End))]
    until: Option<Timestamp>,
    /// Only the boards of this match
    #[arg(long = "match", value_name = "ID")]
    match_id: Option<i64>,
    /// Only the boards of this homework
    #[arg(long, value_name = "N", conflicts_with = "match_id")]
    homework: Option<i64>,
    /// Only the boards of this game
    #[arg(long, ignore_case = true, value_parser = game_ids())]
    game: Option<String>,
    /// Only the students in this section of the class list
    #[arg(long, value_name = "NAME")]
    section: Option<String>,
    /// Give each student their bot's results, instead of their own
    #[arg(long)]
    bots: bool,
    /// Write to this file, instead of the screen. A name ending in .xlsx makes an Excel file
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Let --output replace a file that is neither this command's own table nor the gradebook
    #[arg(long, requires = "output")]
    force: bool,
    /// Copy this gradebook to --output, with one column filled in
    #[arg(long, value_name = "FILE", requires_all = ["column", "destination"])]
    into: Option<PathBuf>,
    /// The gradebook's column to fill. The start of its title is enough
    #[arg(long, value_name = "TITLE", requires = "into")]
    column: Option<String>,
    /// The column of --by player to take the marks from [default: the share of a homework's or a
    /// race's boards that were careful]
    #[arg(long, value_name = "COLUMN", requires = "into")]
    mark: Option<String>,
    /// This much of --mark earns the column's maximum. Less is scaled, and more is capped
    #[arg(long, value_name = "N", requires = "into")]
    full_marks: Option<f64>,
    /// The column's maximum, where the gradebook does not state it
    #[arg(long, value_name = "N", requires = "into")]
    out_of: Option<f64>,
    /// Change no cell that is already filled
    #[arg(long, requires = "into")]
    keep: bool,
    /// Show what would change in the gradebook, and write nothing
    #[arg(long, requires = "into")]
    dry_run: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum By {
    /// A row for each board played
    Game,
    /// A row for each player
    Player,
}

fn date(text: &str, day_means: DayMeans) -> Result<Timestamp, &'static str> {
    when::date(text, &TimeZone::system(), day_means)
        .ok_or("write a real date as year-month-day, like 2026-09-01")
}

pub fn run(options: &Options, database: &Path) -> anyhow::Result<()> {
    let chosen_match = options.match_id.map(|id| WorkId::Match(MatchId(id)));
    let chosen_homework = options.homework.map(|id| WorkId::Homework(HomeworkId(id)));
    let filter = Filter {
        work: chosen_match.or(chosen_homework),
        since: options.since,
        until: options.until,
        game: options.game.as_deref().map(str::to_lowercase),
        section: options.section.clone(),
        bots: options.bots,
    };
    if let Some(output) = options.output.as_ref().filter(|_| !options.dry_run) {
        ensure_may_write(output, options.into.as_deref(), options.force, are_own_headers)?;
    }
    if let (Some(gradebook), Some(column)) = (&options.into, &options.column) {
        return fill(gradebook, column, options, database, &filter);
    }
    let table = match options.by {
        By::Game => Table::ByGame,
        By::Player => Table::ByPlayer,
    };
    let Some(output) = &options.output else {
        print(database, table, &filter)?;
        return Ok(());
    };
    let exporter = Exporter::open(database, Timestamp::now())?;
    let file_type = if is_workbook_name(output) { FileType::Xlsx } else { FileType::Csv };
    let rows =
        replace_with(output, |file| match exporter.write_file(file_type, table, &filter, file) {
            Err(ExportError::Output(error)) => Err(error).context(cannot_write(output)),
            other => Ok(other?),
        })?;
    eprintln!("Wrote {} to {}", count(rows, "row"), output.display());
    Ok(())
}

/// A table of an earlier release has fewer columns. One with more has been added to by somebody.
fn are_own_headers(headers: &[String]) -> bool {
    const IN_EVERY_RELEASE: usize = 6;
    let headers: Vec<&str> = headers.iter().map(String::as_str).collect();
    let tables = [Table::ByGame, Table::ByPlayer];
    headers.len() >= IN_EVERY_RELEASE && tables.iter().any(|it| it.headers().starts_with(&headers))
}

fn fill(
    gradebook: &Path,
    column: &str,
    options: &Options,
    database: &Path,
    filter: &Filter,
) -> anyhow::Result<()> {
    let &Options { full_marks, out_of, keep, dry_run, .. } = options;
    let mark = options.mark.as_deref();
    let fill = Fill { column, mark, options: FillOptions { full_marks, out_of, keep } };
    let exporter = Exporter::open(database, Timestamp::now())?;
    let filled = match exporter.fill(&read_class_file(gradebook)?, fill, filter) {
        Err(ExportError::File(error)) => bail!("{}: {error}", gradebook.display()),
        Err(ExportError::NoWork(offers)) => bail!(offer_work(&offers)),
        other => other?,
    };
    let mut report = filled.plan.report(&filled.counted, dry_run);
    report[0] = textwrap::fill(&report[0], WIDTH);
    report.extend(notes(&filled));
    if let Some(output) = &options.output {
        ensure_same_format(gradebook, filled.is_workbook, output)?;
        if !dry_run {
            replace(output, &filled.bytes)?;
            // The gradebook itself may be going to standard output.
            eprintln!("{}\nThe filled gradebook is {}", report.join("\n"), output.display());
            return Ok(());
        }
    }
    report.push("This was only a preview (--dry-run), so nothing was written.".to_owned());
    Ok(writeln!(io::stdout(), "{}", report.join("\n"))?)
}

fn offer_work(offers: &[(WorkId, String)]) -> String {
    let mut lines = vec!["nothing was filled, because no homework or race was chosen.".to_owned()];
    if offers.is_empty() {
        lines.push("No homework has been set, and the teacher has started no race.".to_owned());
    } else {
        lines.push("To mark the share of its boards that were careful, add one of these:".into());
    }
    lines.extend(offers.iter().map(|(work, about)| format!("  --{work}: {about}")));
    lines.push("To count something else, choose it with --mark, as in --mark points.".to_owned());
    lines.join("\n")
}

/// The results that reached no cell, and what to do about each kind.
fn notes(filled: &Filled) -> Vec<String> {
    let mut notes = Vec::new();
    for (heading, names) in [
        (
            "Guests whose results went nowhere. If one is a student, type merge GUEST into STUDENT \
             as the teacher, and fill again:",
            &filled.guests,
        ),
        ("Students who have results, and no row that is surely theirs:", &filled.without_row),
        (
            "Students who have only their bot's results. To use those, add --bots:",
            &filled.only_bots,
        ),
    ] {
        if !names.is_empty() {
            notes.push(textwrap::fill(heading, WIDTH));
            notes.extend(names.iter().map(|name| format!("  {name}")));
        }
    }
    notes
}

pub fn codes(database: &Path) -> anyhow::Result<()> {
    if print(database, Table::Codes, &Filter::default())? == 0 {
        eprintln!("No class list has been imported. `hurklehall import FILE` adds one.");
    }
    Ok(())
}

fn print(database: &Path, table: Table, filter: &Filter) -> anyhow::Result<usize> {
    let exporter = Exporter::open(database, Timestamp::now())?;
    exporter.write_csv(table, filter, io::stdout().lock()).map_err(|error| match error {
        // It is unwrapped, so that a closed pipe can be recognised.
        ExportError::Output(error) => error.into(),
        other => other.into(),
    })
}
