//! `hurklehall export`.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::{Args, ValueEnum};
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;

use crate::ids::MatchId;
use crate::store::{self, ExportError, Exporter, Filter, Grouping};
use crate::text::count;

#[derive(Args)]
pub struct Options {
    /// What each row is
    #[arg(long, default_value = "game")]
    by: By,
    /// Only boards finished since then: 2026-09-01 or 2026-09-01T14:00, in local time
    #[arg(long, value_name = "DATE", value_parser = parse_since)]
    since: Option<Timestamp>,
    /// Only the boards of this match
    #[arg(long = "match", value_name = "ID")]
    match_id: Option<i64>,
    /// Write a file for a spreadsheet, instead of to standard output
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum By {
    /// A row for each board played
    Game,
    /// A row for each player
    Player,
}

impl From<By> for Grouping {
    fn from(by: By) -> Self {
        match by {
            By::Game => Self::Game,
            By::Player => Self::Player,
        }
    }
}

fn parse_since(text: &str) -> Result<Timestamp, String> {
    let local = || TimeZone::system().to_timestamp(text.parse::<DateTime>()?);
    text.parse()
        .or_else(|_| local())
        .map_err(|_: jiff::Error| "write a real date as year-month-day, like 2026-09-01".to_owned())
}

pub fn run(options: &Options, database: &Path) -> anyhow::Result<()> {
    let is_a_database = |path: &Path| {
        let name = path.to_string_lossy();
        store::is_database(Path::new(name.trim_end_matches("-wal").trim_end_matches("-shm")))
    };
    if let Some(path) = &options.output {
        ensure!(
            !is_a_database(path),
            "{} is a database. Give --output another name.",
            path.display()
        );
    }
    let exporter = Exporter::open(database)?;
    let filter = Filter { since: options.since, match_id: options.match_id.map(MatchId) };
    let write = |out: &mut dyn Write| {
        exporter.write(options.by.into(), filter, out).map_err(|error| match error {
            ExportError::Database(error) => anyhow::Error::from(error),
            ExportError::Output(error) => error.into(),
        })
    };
    let Some(path) = &options.output else { return write(&mut io::stdout().lock()).map(drop) };

    let written = File::create(path).map_err(anyhow::Error::from).and_then(|mut file| {
        // Without a byte order mark, Excel reads UTF-8 as a local code page and garbles names.
        file.write_all("\u{feff}".as_bytes())?;
        write(&mut file)
    });
    let rows = written.with_context(|| format!("cannot write {}", path.display()))?;
    eprintln!("Wrote {} to {}", count(rows, "row"), path.display());
    Ok(())
}
