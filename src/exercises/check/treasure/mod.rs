//! Judging a student's Treasure Hunt by each of the handout's `rules`.
//!
//! Each of the `cases` is played on our own game to make a `script`, and the program is run on the
//! script's input. Its `output` is cut at the prompts, and facts are read from each `board` and
//! from its `wording`. The `judge` compares those with the script's, and its `findings` over all
//! the cases give the verdicts, and their likely `causes`. The rules on `structs`, named `limits`
//! and `memory` need the source.

mod board;
mod cases;
mod causes;
mod findings;
mod judge;
mod limits;
mod memory;
mod output;
mod rules;
mod script;
mod structs;
mod wording;

use std::ffi::OsString;
use std::path::Path;
use std::process::{ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::Context;
use futures::future::try_join_all;
use indicatif::ProgressBar;

use self::findings::Findings;
use self::judge::Judge;
use self::memory::Played;
pub use self::rules::Part;
use self::rules::Rule;
use self::script::Script;
use super::report::{Criterion, Report, Verdict};
use crate::config::Config;
use crate::exercises::Program;
use crate::exercises::c::{Build, Executable, Overrun, Patience};
use crate::exercises::launch::{Job, Limits, Run, Stop, Terms};

/// A loop in a compiled program is soon stopped, so all of its cases are played. A pause, or a loop
/// in any other program, takes longer than this.
const LONG_WAIT: Duration = Duration::from_secs(2);
/// Once long waits outnumber the other cases by this many, the rest are left out.
const MAX_EXCESS_WAITS: usize = 4;
/// A program that was not compiled here may pause, so this many of its cases run at once.
const BATCH: usize = 10;
/// Other languages are slower to start, and some reserve gigabytes that they never use.
const GIVEN_LIMITS: Limits = Limits {
    cpu: Duration::from_secs(3),
    megabytes: None,
    file_megabytes: 50,
    ..Executable::LIMITS
};

/// A program to play the cases on.
enum Subject<'a> {
    Compiled(&'a Executable),
    Given(Job),
}

/// The test games of one part. It can judge any number of programs.
pub struct Treasure {
    pub part: Part,
    exact: bool,
    scripts: Vec<Script>,
    /// What a correct program reaches in the first cases.
    model: Findings,
}

impl Treasure {
    /// With `exact`, spacing counts as wording. The seed chooses the random games.
    pub fn new(part: Part, exact: bool, seed: u64) -> anyhow::Result<Self> {
        // These are the handout's rules, whatever this machine's configuration says.
        let handout = Config::default();
        let rules = handout.game("treasure").context("there is no such game")?;
        let cases = cases::all(part, seed);
        let scripts: Vec<Script> = cases.iter().map(|it| Script::new(it, rules, part)).collect();
        let mut model = Findings::default();
        for script in &scripts[..cases::TOURS.len()] {
            let stop = Stop::Exited(ExitStatus::default());
            let run = Run { output: script.printed(), errors: String::new(), stop };
            Judge::new(script, &run, false, &mut model).judge(Executable::LIMITS);
        }
        Ok(Self { part, exact, scripts, model })
    }

    pub fn rules(&self) -> Vec<Criterion> {
        Rule::of(self.part).map(|rule| rule.criterion(self.part)).collect()
    }

    pub async fn judge(&self, build: &Build, progress: &ProgressBar) -> anyhow::Result<Report> {
        let (mut findings, games) =
            self.play(&Subject::Compiled(&build.executable), progress).await?;
        if let Some(fault) = memory::first_fault(build, &games).await? {
            findings.add(Rule::Memory, None, fault);
        }
        let of_source = [
            (Rule::Structs, structs::first_fault(&build.code).into()),
            (Rule::NamedLimits, limits::first_fault(&build.code).into()),
            (Rule::Memory, findings.verdict(Rule::Memory, &self.model)),
        ];
        Ok(self.report(&findings, &games, &of_source))
    }

    /// Judges the game alone, and leaves the rules that need the source unreached.
    pub async fn judge_unparsed(
        &self,
        executable: &Executable,
        progress: &ProgressBar,
    ) -> anyhow::Result<Report> {
        let (findings, games) = self.play(&Subject::Compiled(executable), progress).await?;
        Ok(self.report(&findings, &games, &Rule::OF_SOURCE.map(|rule| (rule, Verdict::NotReached))))
    }

    /// Judges a program in any language, by the rules that need no source. It is not confined.
    pub async fn judge_given(
        &self,
        program: &Program<'_>,
        progress: &ProgressBar,
    ) -> anyhow::Result<Report> {
        let (findings, games) = self.play(&Subject::given(program)?, progress).await?;
        let mut report = self.report(&findings, &games, &[]);
        report.notes.push("Give the .c file to check structs, named_limits and memory too.".into());
        Ok(report)
    }

    async fn play(
        &self,
        subject: &Subject<'_>,
        progress: &ProgressBar,
    ) -> anyhow::Result<(Findings, Vec<Played<'_>>)> {
        let (limits, at_once) = match subject {
            Subject::Compiled(_) => (Executable::LIMITS, 1),
            Subject::Given(job) => (job.terms.limits, BATCH),
        };
        let patience = Patience::new(Executable::LIMITS.cpu);
        let mut findings = Findings::default();
        let mut games = Vec::new();
        let mut long_waits = 0;
        while long_waits < games.len() - long_waits + MAX_EXCESS_WAITS {
            let mut batch = self.unplayed(&games);
            progress.set_length((games.len() + batch.len()) as u64);
            batch.truncate(at_once);
            if games.is_empty() {
                batch.truncate(cases::TOURS.len());
            }
            if batch.is_empty() {
                break;
            }
            let start = Instant::now();
            let runs = try_join_all(batch.iter().map(|it| subject.run(it, &patience))).await?;
            if start.elapsed() > LONG_WAIT {
                long_waits += runs.iter().filter(|run| run.stop.is_timeout()).count();
            }
            for (script, mut run) in batch.into_iter().zip(runs) {
                let overrun = Overrun::take_from(&mut run.errors);
                let is_in_step = Judge::new(script, &run, self.exact, &mut findings).judge(limits);
                patience.note(&run.stop);
                games.push(Played { script, run, overrun, is_in_step });
                progress.inc(1);
            }
        }
        Ok((findings, games))
    }

    /// The cases that follow these games: the rest of the list, and then the fallbacks now due.
    fn unplayed<'a>(&'a self, games: &[Played<'a>]) -> Vec<&'a Script> {
        let derailed = games.iter().filter(|game| game.is_derailed());
        let fallbacks = derailed.flat_map(|game| &game.script.fallbacks);
        self.scripts.iter().chain(fallbacks).skip(games.len()).collect()
    }

    /// The verdicts on the source follow those on the game.
    fn report(
        &self,
        findings: &Findings,
        games: &[Played<'_>],
        of_source: &[(Rule, Verdict)],
    ) -> Report {
        let verdict = |rule: Rule| findings.verdict(rule, &self.model);
        let stop = match verdict(Rule::Finishes) {
            Verdict::Broken(fault) => Some(fault.problem),
            Verdict::Passed | Verdict::NotReached => None,
        };
        let of_game = Rule::of(self.part).filter(|rule| !Rule::OF_SOURCE.contains(rule));
        let verdicts = of_game.map(|rule| (rule, verdict(rule))).chain(of_source.iter().cloned());
        let verdicts = verdicts.map(|(rule, it)| (rule.criterion(self.part), it));
        Report {
            cases_not_run: self.unplayed(games).len(),
            notes: causes::likely(findings, games).into_iter().collect(),
            stop,
            ..Report::new(verdicts)
        }
    }
}

impl Subject<'_> {
    /// An error means that the program cannot be started.
    fn given(program: &Program<'_>) -> anyhow::Result<Self> {
        // The real runs go through other programs, which would hide why they cannot start.
        program.start(Stdio::null())?;
        let mut words = Vec::new();
        // Output that waits in a buffer is lost in a crash. AddressSanitizer must be told not to
        // mind the library with which stdbuf prevents that.
        if cfg!(target_os = "linux") && Path::new("/usr/bin/stdbuf").exists() {
            let unbuffered = ["env", "ASAN_OPTIONS=verify_asan_link_order=0", "stdbuf", "-o0"];
            words.extend(unbuffered.map(OsString::from));
        }
        words.extend_from_slice(program.0);
        let terms = Terms { limits: GIVEN_LIMITS, access: None };
        Ok(Self::Given(Job { words, folder: None, environment: None, terms }))
    }

    async fn run(&self, script: &Script, patience: &Patience) -> anyhow::Result<Run> {
        match self {
            Self::Compiled(program) => program.run(&[patience.setting()], &script.typed).await,
            Self::Given(job) => job.run(&script.typed).await,
        }
    }
}
