//! One run of a program that says when it needs a line, as `c/support/dialogue.c` makes it do.

use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader, Take};
use tokio::process::{ChildStdin, ChildStdout};
use tokio::time::{Instant, timeout_at};

use crate::exercises::c::{Executable, Setting};
use crate::exercises::check::screen::visible;
use crate::exercises::launch::{Stop, ensure_launched};
use crate::exercises::program::{MAX_OUTPUT, Process, excerpt};

/// A note stands between these two, and starts with a letter for its kind.
const NOTE: char = '\u{1e}';
const END: u8 = 0x1f;

/// What a program prints before it next waits.
#[derive(Default)]
pub struct Speech {
    pub text: String,
    /// For each round that a loop began, the index of the line being printed, and which loop.
    pub rounds: Vec<(usize, u32)>,
}

/// A line of output as a report shows it.
pub fn shown(line: &str) -> String {
    format!("  {}", excerpt(line.replace('\t', "    ").trim_end(), 76))
}

pub enum Next {
    /// It waits for a line, in this format of `scanf`'s. Other ways of reading have none.
    Waits(String),
    Stopped(Stop),
}

/// How a program started its random numbers.
#[derive(Clone, PartialEq)]
pub enum Seed {
    Given(String),
    /// It called `rand` first.
    Missing,
}

pub struct Conversation {
    process: Process,
    stdin: ChildStdin,
    stdout: BufReader<Take<ChildStdout>>,
    deadline: Instant,
    pub seed: Option<Seed>,
    _folder: TempDir,
}

impl Conversation {
    pub fn start(executable: &Executable, settings: &[Setting]) -> anyhow::Result<Self> {
        let (job, folder) = executable.job(settings)?;
        let (process, stdin, stdout) = job.start()?;
        let stdout = BufReader::new(stdout.take(MAX_OUTPUT));
        let deadline = Instant::now() + job.terms.limits.clock;
        Ok(Self { process, stdin, stdout, deadline, seed: None, _folder: folder })
    }

    pub async fn say(&mut self, line: &str) {
        // If the program has gone, listening will say why.
        let _ = self.stdin.write_all(format!("{line}\n").as_bytes()).await;
    }

    pub async fn listen(&mut self) -> anyhow::Result<(Speech, Next)> {
        let mut speech = Speech::default();
        let next = match timeout_at(self.deadline, self.read_into(&mut speech)).await {
            Ok(next) => next?,
            Err(_) => Next::Stopped(Stop::ClockLimit),
        };
        speech.text = visible(&speech.text);
        Ok((speech, next))
    }

    async fn read_into(&mut self, speech: &mut Speech) -> anyhow::Result<Next> {
        let mut lines = 0;
        loop {
            let mut bytes = Vec::new();
            self.stdout.read_until(END, &mut bytes).await?;
            let has_more = bytes.pop_if(|last| *last == END).is_some();
            let piece = String::from_utf8_lossy(&bytes);
            let (text, note) = piece.rsplit_once(NOTE).unwrap_or((&piece, ""));
            speech.text += text;
            lines += text.matches('\n').count();
            if !has_more {
                return Ok(Next::Stopped(self.stop().await?));
            }
            match note.split_at_checked(1) {
                Some(("R", format)) => return Ok(Next::Waits(format.to_owned())),
                Some(("S", seed)) => _ = self.seed.get_or_insert(Seed::Given(seed.to_owned())),
                Some(("U", _)) => _ = self.seed.get_or_insert(Seed::Missing),
                Some(("L", number)) => speech.rounds.extend(number.parse().map(|it| (lines, it))),
                _ => {}
            }
        }
    }

    async fn stop(&mut self) -> anyhow::Result<Stop> {
        if self.stdout.get_ref().limit() == 0 {
            return Ok(Stop::EndlessOutput);
        }
        let status = self.process.child.wait().await?;
        // The program's own errors are among its output, so only the launcher writes here.
        let mut errors = Vec::new();
        if let Some(stderr) = self.process.child.stderr.take() {
            stderr.take(MAX_OUTPUT).read_to_end(&mut errors).await?;
        }
        ensure_launched(status, &String::from_utf8_lossy(&errors))?;
        Ok(Stop::of(status))
    }
}
