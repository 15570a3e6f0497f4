//! One run of a job on prepared input, with its time and output bounded.

use std::io;
use std::process::ExitStatus;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::process::ChildStderr;
use tokio::time::sleep;

use super::{Job, ensure_launched};
use crate::exercises::program::{Crash, MAX_OUTPUT};

/// Why a run ended.
pub enum Stop {
    Exited(ExitStatus),
    Crashed(Crash),
    #[cfg_attr(not(unix), expect(dead_code))]
    CpuLimit,
    ClockLimit,
    EndlessOutput,
}

impl Stop {
    pub fn of(status: ExitStatus) -> Self {
        #[cfg(unix)]
        if std::os::unix::process::ExitStatusExt::signal(&status) == Some(nix::libc::SIGXCPU) {
            return Self::CpuLimit;
        }
        match Crash::of(status) {
            Some(crash) => Self::Crashed(crash),
            None => Self::Exited(status),
        }
    }

    pub fn is_success(&self) -> bool {
        matches!(self, Self::Exited(status) if status.success())
    }

    pub fn is_timeout(&self) -> bool {
        matches!(self, Self::CpuLimit | Self::ClockLimit)
    }
}

pub struct Run {
    /// Its lines end in LF, on Windows too.
    pub output: String,
    /// The start of standard error.
    pub errors: String,
    pub stop: Stop,
}

impl Job {
    /// An error is a fault of this machine, and never of the program.
    pub async fn run(&self, input: &str) -> anyhow::Result<Run> {
        let (mut process, mut stdin, stdout) = self.start()?;
        let stderr = process.child.stderr.take();
        let mut output = Vec::new();
        let mut errors = Vec::new();
        let dialogue = async {
            // The input fits a pipe's buffer. A program may end without reading it.
            let _ = stdin.write_all(input.as_bytes()).await;
            drop(stdin);
            let length = stdout.take(MAX_OUTPUT).read_to_end(&mut output).await?;
            if length as u64 == MAX_OUTPUT {
                return Ok(Stop::EndlessOutput);
            }
            process.child.wait().await.map(Stop::of)
        };
        let stop = tokio::select! {
            // A program's last words must be read before its end is noticed.
            biased;
            stop = keep_reading(stderr, &mut errors) => stop?,
            stop = dialogue => stop?,
            () = sleep(self.terms.limits.clock) => Stop::ClockLimit,
        };
        let output = String::from_utf8_lossy(&output).replace("\r\n", "\n");
        let errors = String::from_utf8_lossy(&errors).into_owned();
        if let Stop::Exited(status) = stop {
            ensure_launched(status, &errors)?;
        }
        Ok(Run { output, errors, stop })
    }
}

/// Keeps the start of standard error and discards the rest, so that a full pipe never holds the
/// program up. It returns only if reading fails.
async fn keep_reading(stderr: Option<ChildStderr>, start: &mut Vec<u8>) -> io::Result<Stop> {
    if let Some(mut stderr) = stderr {
        (&mut stderr).take(MAX_OUTPUT).read_to_end(start).await?;
        tokio::io::copy(&mut stderr, &mut tokio::io::sink()).await?;
    }
    std::future::pending().await
}
