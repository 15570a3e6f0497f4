//! The command line.

mod backup;
mod bot;
mod check;
mod exercise;
mod export;
mod files;
mod flags;
mod import;
mod key;
mod logging;
mod mark;
mod play;
mod serve;
mod signals;

use std::env::{self, VarError};
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use anyhow::{Context, bail};
use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Arg, CommandFactory, FromArgMatches, Parser, Subcommand};

use self::flags::{FileFlags, Seeded, ServerFlags};
use self::key::KEY_VARIABLE;
use crate::config::{self, Config};

const EXAMPLES: &str = "\
Examples:
  hurklehall                               Serve a class, and print how to join
  hurklehall key                           Print the key for the `teacher` command
  hurklehall --db year9.db --port 4000     Serve another class
  hurklehall config > class.toml           Write the settings to a file to edit
  hurklehall --config class.toml           Serve with them
  hurklehall play hurkle                   Play one game here, with no server
  hurklehall backup year9-copy.db          Copy the database, also while a server runs
  hurklehall bot hurkle -- ./mybot         Run your program on 500 boards
  hurklehall check treasure -- w5p2.c      Test your Treasure Hunt assignment
  hurklehall mark treasure class.zip --output marks.csv
  hurklehall import class.csv              Add a class list
  hurklehall export --by player --output marks.csv

Environment:
  HURKLEHALL_TEACHER_KEY   A teacher's key of your own (12 characters or more)
  RUST_LOG                 What is logged, such as `warn` or `hurklehall=debug` [default: info]";

/// A classroom server for Treasure Hunt and Hurkle, played from telnet, SSH or a browser.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    files: FileFlags,
    #[command(flatten)]
    server: ServerFlags,
}

#[derive(Subcommand)]
enum Command {
    /// Run the server (the default)
    Serve(ServerFlags),
    /// Print the teacher's key
    Key(key::Options),
    /// Play one game in this terminal, with no network and no database
    Play(Seeded<play::Options>),
    /// Run your own program on many boards, or on the class's server
    Bot {
        #[command(flatten)]
        seeded: Seeded<bot::Options>,
        /// The server's port, if --join names none [default: 2323]
        #[arg(long, value_name = "N")]
        port: Option<u16>,
    },
    /// Test your own Treasure Hunt or Hurkle program against its handout
    Check(Seeded<check::Options>),
    /// Compile and check a whole class's programs, and write their marks
    Mark(Seeded<mark::Options>),
    /// Add a class list, so that students sign in as themselves
    Import(import::Options),
    /// Print the listed students and their rejoin codes, as CSV
    Codes,
    /// Write results and marks, also while a server runs
    Export(export::Options),
    /// Write a complete copy of the database, also while a server runs
    Backup(backup::Options),
    /// Print the default settings, with a note on what they do
    Config,
}

/// Parses this process's arguments, or exits with the reason.
fn parse() -> CommandLine {
    let mut parser = CommandLine::command();
    let matches = parser.get_matches_mut();
    if let Some(name) = matches.subcommand_name()
        && let Some(subcommand) = parser.find_subcommand(name)
    {
        // Any flag of the server's can come before a subcommand's name, but few apply to all.
        let is_given = |flag: &&Arg| {
            matches.value_source(flag.get_id().as_str()) == Some(ValueSource::CommandLine)
        };
        let is_taken =
            |flag: &&Arg| subcommand.get_arguments().any(|own| own.get_id() == flag.get_id());
        let misplaced = parser.get_arguments().filter(is_given).find(|flag| !is_taken(flag));
        if let Some(flag) = misplaced {
            let why = format!("'{flag}' does not apply to '{name}'");
            parser.error(ErrorKind::ArgumentConflict, why).exit();
        }
    }
    CommandLine::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
}

/// Runs the `hurklehall` command with this process's arguments.
pub fn run_command_line() -> ExitCode {
    #[cfg(unix)]
    if let Some(failure) = crate::exercises::launch::launch_if_asked() {
        return failure;
    }
    let status = match run(parse()) {
        Ok(status) => status,
        // As in `hurklehall export | head`: the reader has all that it wants.
        Err(error) if is_broken_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("hurklehall: {error:#}");
            ExitCode::FAILURE
        }
    };
    if status != ExitCode::SUCCESS {
        keep_window_open();
    }
    status
}

fn is_broken_pipe(error: &anyhow::Error) -> bool {
    let io_error = error.downcast_ref::<io::Error>();
    io_error.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Windows closes the window of a program that was double-clicked as soon as it exits.
fn keep_window_open() {
    if cfg!(windows) && env::args_os().len() == 1 && io::stdin().is_terminal() {
        eprintln!("Press Enter to close.");
        let _ = io::stdin().read_line(&mut String::new());
    }
}

fn run(CommandLine { command, files, server }: CommandLine) -> anyhow::Result<ExitCode> {
    signals::survive_file_size_limit()?;
    let Some(command) = command else {
        return serve::run(with_key(server.apply(files.settings()?)?)?, server.log_format);
    };
    // `server` has the flags from before the subcommand's name. Those after it come second.
    let settings = || server.apply(files.settings()?);
    let seeded_settings = |seed: Option<u64>| -> anyhow::Result<Config> {
        Ok(Config { seed: seed.or(server.seed), ..settings()? })
    };
    match command {
        Command::Serve(flags) => {
            let config = with_key(flags.apply(settings()?)?)?;
            return serve::run(config, flags.log_format.or(server.log_format));
        }
        Command::Key(options) => key::run(&options, with_key(settings()?)?)?,
        Command::Play(Seeded { options, seed }) => play::run(&options, &seeded_settings(seed)?)?,
        Command::Bot { seeded: Seeded { options, seed }, port } => {
            let mut config = seeded_settings(seed)?;
            config.listen.port = port.unwrap_or(config.listen.port);
            return bot::run(&options, &config);
        }
        Command::Check(Seeded { options, seed }) => {
            return Ok(check::run(&options, seed.or(server.seed)));
        }
        Command::Mark(Seeded { options, seed }) => {
            return mark::run(&options, seed.or(server.seed));
        }
        Command::Import(options) => import::run(options, settings()?)?,
        Command::Codes => export::codes(&settings()?.database)?,
        Command::Export(options) => export::run(&options, &settings()?.database)?,
        Command::Backup(options) => backup::run(&options, &settings()?.database)?,
        Command::Config => io::stdout().write_all(config::DEFAULTS.as_bytes())?,
    }
    Ok(ExitCode::SUCCESS)
}

/// Adds the teacher's key, if the environment has one.
fn with_key(config: Config) -> anyhow::Result<Config> {
    match env::var(KEY_VARIABLE) {
        Ok(key) => config.with_teacher_key(&key).context(KEY_VARIABLE),
        Err(VarError::NotPresent) => Ok(config),
        Err(VarError::NotUnicode(_)) => bail!("{KEY_VARIABLE} is not UTF-8"),
    }
}
