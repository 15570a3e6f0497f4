//! `hurklehall check`: testing a student's program against the handout.

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Context;
use clap::Args;

use super::signals::stop_requested;
use crate::config::Config;
use crate::exercises::Program;
use crate::exercises::check::Check;
use crate::text::{Style, Text, WIDTH};

const CANNOT_RUN: u8 = 2;
/// The status that shells give a command that Ctrl-C stopped.
const INTERRUPTED: u8 = 130;

#[derive(Args)]
#[command(after_help = "\
The program runs on this machine, with your permissions.
Exit status: 0 if every case passes, 1 if not, 2 if the program cannot be run.")]
pub struct Options {
    /// The assignment. Hurkle cannot be checked: its handout does not fix the wording
    #[arg(ignore_case = true, value_parser = ["treasure"])]
    game: String,
    /// Part 1 is the set-up alone, and Part 2 the whole game
    #[arg(long, value_name = "1|2", default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..=2))]
    part: u8,
    /// Compare spacing and blank lines too
    #[arg(long)]
    exact: bool,
    /// The program and its arguments, as in -- ./w5p2
    #[arg(last = true, required = true)]
    program: Vec<OsString>,
}

pub fn run(options: &Options, seed: Option<u64>) -> ExitCode {
    let checked = until_stopped(async {
        let handout = Config::default();
        let rules = handout.game(&options.game).context("there is no such game")?;
        let (with_play, exact, seed) = (options.part == 2, options.exact, seed.unwrap_or(0));
        let report =
            Check { rules, with_play, exact, seed }.run(&Program(&options.program)).await?;
        // The exit status is the verdict, even if nobody reads the report.
        let _ = print(|text| report.write(text));
        Ok(if report.all_pass() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    });
    checked.unwrap_or_else(|error| {
        eprintln!("hurklehall: {error:#}");
        CANNOT_RUN.into()
    })
}

/// Runs an exercise. Ctrl-C drops it, which ends the student's program.
pub fn until_stopped(
    exercise: impl Future<Output = anyhow::Result<ExitCode>>,
) -> anyhow::Result<ExitCode> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let status = runtime.block_on(async {
        let stop = stop_requested()?;
        tokio::select! {
            status = exercise => status,
            () = stop => Ok(INTERRUPTED.into()),
        }
    });
    // On Windows a thread reads each pipe, and a program's own child can keep that open.
    runtime.shutdown_background();
    status
}

/// Prints plain text, wrapped for a terminal.
pub fn print(write: impl FnOnce(&mut Text<'_>)) -> io::Result<()> {
    let mut output = String::new();
    write(&mut Text::new(&mut output, Style::Plain, WIDTH));
    io::stdout().write_all(output.as_bytes())
}
