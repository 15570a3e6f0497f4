//! `hurklehall check`: testing a student's program against the handout.

use std::ffi::OsString;

use std::process::ExitCode;

use anyhow::Context;
use clap::Args;

use super::exercise::{print, until_stopped};
use crate::config::Config;
use crate::exercises::Program;
use crate::exercises::check::Check;

const CANNOT_RUN: u8 = 2;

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
