//! A compiled program, and running it in an empty folder of its own.

use std::cell::Cell;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Context;
use tempfile::TempDir;

use super::toolchain::Toolchain;
use crate::exercises::launch::{Access, Job, Limits, Run, Stop, Terms};

/// The program is deleted when this is dropped.
pub struct Executable {
    pub(super) folder: TempDir,
    pub(super) toolchain: Rc<Toolchain>,
    pub(super) is_confined: bool,
}

/// What the code in `support/` can be told about one run.
#[derive(Clone, Copy)]
pub enum Setting {
    /// It is stopped after this much time on the processor.
    Cpu(Duration),
    /// Variables that are given no value start as this, and not as 0.
    Fill(i32),
    /// Only the variable at this site does.
    Site(usize),
    /// It chooses the time and the random numbers.
    Game(u32),
    /// How many rounds of each loop to note.
    Rounds(u32),
}

impl Setting {
    fn variable(self) -> (&'static str, String) {
        match self {
            Self::Cpu(time) => ("MILLISECONDS", time.as_millis().to_string()),
            Self::Fill(number) => ("FILL", number.to_string()),
            Self::Site(site) => ("SITE", site.to_string()),
            Self::Game(game) => ("GAME", game.to_string()),
            Self::Rounds(rounds) => ("ROUNDS", rounds.to_string()),
        }
    }
}

impl Executable {
    /// A correct program needs about a millisecond and a megabyte.
    pub const LIMITS: Limits = Limits {
        cpu: Duration::from_secs(1),
        clock: Duration::from_secs(15),
        megabytes: Some(512),
        file_megabytes: 1,
    };

    pub(super) fn path(&self) -> PathBuf {
        self.folder.path().join(format!("program{}", std::env::consts::EXE_SUFFIX))
    }

    /// One run of it, and the folder for that, which must be kept until the run has ended.
    pub fn job(&self, settings: &[Setting]) -> anyhow::Result<(Job, TempDir)> {
        let folder = TempDir::new().context("cannot make a temporary folder")?;
        let access = self.is_confined.then(|| Access {
            folder: folder.path().to_owned(),
            readable: self.toolchain.libraries.clone(),
            executable: [&self.toolchain.loaders[..], &[self.path()]].concat(),
            starts_others: false,
        });
        let variables = settings.iter().map(|setting| setting.variable());
        let warning = Self::LIMITS.clock.as_secs() - 1;
        let variables = variables.chain([("SECONDS", warning.to_string())]);
        let job = Job {
            words: vec![self.path().into()],
            folder: Some(folder.path().to_owned()),
            environment: Some(variables.map(|(name, value)| (name, value.into())).collect()),
            terms: Terms { limits: Self::LIMITS, access },
        };
        Ok((job, folder))
    }

    pub async fn run(&self, settings: &[Setting], input: &str) -> anyhow::Result<Run> {
        let (job, _folder) = self.job(settings)?;
        job.run(input).await
    }
}

/// The time that a program's runs may take. One that has run out of time has shown that it loops,
/// so it is not waited for as long again.
pub struct Patience {
    at_first: Duration,
    pub timeouts: Cell<usize>,
}

impl Patience {
    pub fn new(at_first: Duration) -> Self {
        Self { at_first, timeouts: Cell::new(0) }
    }

    pub fn setting(&self) -> Setting {
        Setting::Cpu(match self.timeouts.get() {
            0 => self.at_first,
            1..4 => Duration::from_millis(60),
            _ => Duration::from_millis(20),
        })
    }

    pub fn note(&self, stop: &Stop) {
        if stop.is_timeout() {
            self.timeouts.update(|timeouts| timeouts + 1);
        }
    }
}

/// An index outside its array.
pub struct Overrun {
    pub site: usize,
    pub index: i64,
    pub length: i64,
}

impl Overrun {
    /// Takes the note that `support/memory.c` makes out of a run's standard error.
    pub fn take_from(errors: &mut String) -> Option<Self> {
        let (before, rest) = errors.split_once("\u{1e}I")?;
        let (note, after) = rest.split_once('\u{1f}')?;
        let mut numbers = note.split(' ');
        let overrun = Self {
            site: numbers.next()?.parse().ok()?,
            index: numbers.next()?.parse().ok()?,
            length: numbers.next()?.parse().ok()?,
        };
        *errors = format!("{before}{after}");
        Some(overrun)
    }
}
