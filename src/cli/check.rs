//! `hurklehall check`: testing a student's program against the handout.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Write};
use std::path::{Component, Path};
use std::process::ExitCode;

use anyhow::{Context, bail, ensure};
use clap::{Args, ValueEnum};

use super::exercise::{print, until_stopped};
use crate::exercises::c::{Compilation, Compiler, Source, has_extension, why_not_c};
use crate::exercises::check::{Assignment, Part, Report, Treasure};
use crate::exercises::{Program, progress_bar};

const NO_SCORE: u8 = 2;
const USE_MARK: &str = "For a whole class, use: hurklehall mark GAME FOLDER --output marks.csv";

#[derive(Args)]
#[command(after_help = "\
A C file is confined where the system allows it. Any other program has your permissions.
Exit status: 0 if every rule passes, 1 if not, 2 if the program cannot be given a score.")]
pub struct Options {
    #[command(flatten)]
    assignment: Choice,
    /// Print the score and the verdicts as one JSON object
    #[arg(long)]
    json: bool,
    /// The C files to compile, as in -- w5p2.c, or for Treasure Hunt a program and its arguments
    #[arg(last = true, required = true)]
    program: Vec<OsString>,
}

/// What to check for.
#[derive(Args)]
pub struct Choice {
    /// The assignment
    #[arg(ignore_case = true)]
    game: Game,
    /// Treasure Hunt's Part 1 is the set-up alone, and Part 2 the whole game [default: 2]
    #[arg(long, value_name = "1|2", value_parser = clap::value_parser!(u8).range(1..=2))]
    part: Option<u8>,
    /// Count Treasure Hunt's spacing, blank lines and colour as wording too
    #[arg(long)]
    exact: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Game {
    Treasure,
    Hurkle,
}

impl Choice {
    pub fn resolve(&self, seed: Option<u64>) -> anyhow::Result<Assignment> {
        if let Game::Hurkle = self.game {
            let is_plain = self.part.is_none() && !self.exact && seed.is_none();
            ensure!(is_plain, "--part, --exact and --seed are only for Treasure Hunt");
            return Ok(Assignment::Hurkle);
        }
        let part = if self.part == Some(1) { Part::One } else { Part::Two };
        Ok(Assignment::Treasure(Treasure::new(part, self.exact, seed.unwrap_or(0))?.into()))
    }
}

pub fn run(options: &Options, seed: Option<u64>) -> ExitCode {
    let checked = until_stopped(async {
        let report = check(&options.assignment.resolve(seed)?, &options.program).await?;
        // The exit status is the verdict, even if nobody reads the report.
        let _ = if options.json {
            writeln!(io::stdout(), "{}", serde_json::to_string(&report)?)
        } else {
            print(|text| report.write(text))
        };
        Ok(match report.score {
            Some(100) => ExitCode::SUCCESS,
            Some(_) => ExitCode::FAILURE,
            None => NO_SCORE.into(),
        })
    });
    checked.unwrap_or_else(|error| {
        eprintln!("hurklehall: {error:#}");
        NO_SCORE.into()
    })
}

async fn check(assignment: &Assignment, words: &[OsString]) -> anyhow::Result<Report> {
    let paths: Vec<&Path> = words.iter().map(Path::new).collect();
    let first = paths[0];
    if has_extension(first, "c") || has_extension(first, "h") {
        return check_source(assignment, &paths).await;
    }
    // A command such as `python3` may share its name with a folder here.
    let is_a_class = has_extension(first, "zip") || (first.is_dir() && paths.len() == 1);
    ensure!(!is_a_class, "{} is not a program.\n{USE_MARK}", first.display());
    if let Some(why) = why_not_c(first) {
        bail!("{} {why}", first.display());
    }
    let Assignment::Treasure(treasure) = assignment else {
        bail!("Hurkle is checked from its source, so give the .c file, as in -- hurkle.c");
    };
    let report = treasure.judge_given(&Program(words), &progress_bar(0, "games")).await?;
    // This is what a wildcard makes. It is only a note, because one program can run another.
    let is_alike = |path: &&Path| path.is_file() && path.extension() == first.extension();
    if paths.len() > 1 && paths.iter().all(is_alike) {
        eprintln!("Only {} was checked. The other files were its arguments.", first.display());
        eprintln!("{USE_MARK}");
    }
    Ok(report)
}

/// Compiles the files of one program, shows the compiler's warnings, and judges it.
async fn check_source(assignment: &Assignment, paths: &[&Path]) -> anyhow::Result<Report> {
    let sources = read_sources(paths)?;
    let programs = sources.iter().filter(|source| source.has_main()).count();
    ensure!(programs <= 1, "these files are {programs} programs, and check takes one.\n{USE_MARK}");

    let mut compiler = Compiler::find(assignment.input()).await?;
    if let Err(why) = compiler.confine().await {
        eprintln!("It runs with your permissions, since it cannot be confined: {why:#}");
    }
    let (compilation, messages) = compiler.compile(&sources).await?;
    for message in &messages {
        eprintln!("{message}");
    }
    ensure!(!matches!(compilation, Compilation::Failed), "{} does not compile", paths[0].display());
    assignment.judge(&compilation, &progress_bar(0, "games")).await
}

/// The compiler can read nothing else, so this adds the headers that they name, from the first
/// file's folder or below it.
fn read_sources(paths: &[&Path]) -> anyhow::Result<Vec<Source>> {
    let mut sources = Vec::new();
    for path in paths {
        let bytes = fs::read(path).with_context(|| cannot_read(path))?;
        sources.push(Source::new(path.file_name().unwrap_or_default().into(), &bytes));
    }
    let folder = paths[0].parent().unwrap_or(Path::new(""));
    let mut next = 0;
    while let Some(source) = sources.get(next).cloned() {
        for header in source.headers() {
            let path = source.path.with_file_name(header);
            let is_below = |part| matches!(part, Component::Normal(_) | Component::CurDir);
            let is_new = sources.iter().all(|known| known.path != path);
            if is_new && path.components().all(is_below) {
                sources.extend(fs::read(folder.join(&path)).map(|bytes| Source::new(path, &bytes)));
            }
        }
        next += 1;
    }
    Ok(sources)
}

/// Windows hides the end of a name, so a student may not know what theirs is.
fn cannot_read(path: &Path) -> String {
    let misnamed = ["c.txt", "cpp"].map(|extension| path.with_extension(extension));
    let found = misnamed.iter().find(|other| other.is_file());
    match found.and_then(|other| Some((other, why_not_c(other)?))) {
        Some((other, why)) => format!("{} {why}.\nCannot read {}", other.display(), path.display()),
        None => format!("cannot read {}", path.display()),
    }
}
