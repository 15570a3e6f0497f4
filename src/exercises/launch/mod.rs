//! Starting a compiler or a student's program within limits, and without the teacher's powers.
//!
//! A process can only limit itself. So a [`Job`] starts our own binary as a launcher, which gives
//! up all that the job must not have, and then becomes the program.

#[cfg(unix)]
mod launcher;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(any(target_os = "macos", all(unix, test)))]
mod macos;
mod run;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{ExitStatus, Stdio};
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use serde::{Deserialize, Serialize};
use tokio::process::{ChildStdin, ChildStdout, Command};

#[cfg(unix)]
pub use self::launcher::launch_if_asked;
pub use self::run::{Run, Stop};
use super::program::{Process, excerpt};

/// The launcher's first argument. The token, its terms as JSON and the program's words follow.
const LAUNCH: &str = "--launch";
/// If the launcher fails, it exits with this status, and its message starts with the token. The
/// program never sees that, so it cannot pass its own failure off as this machine's.
const FAILURE_STATUS: u8 = 125;
static TOKEN: LazyLock<String> = LazyLock::new(|| format!("{:016x}", rand::random::<u64>()));

/// Windows has only the limit by the clock.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    /// Time on the processor, which does not depend on how busy the machine is.
    pub cpu: Duration,
    pub clock: Duration,
    /// macOS ignores this.
    pub megabytes: Option<u32>,
    /// The largest file that it may write.
    pub file_megabytes: u32,
}

/// All that a confined process may touch. It has no network, and cannot outlive its run.
#[derive(Default, Serialize, Deserialize)]
pub struct Access {
    /// The one folder in which it may write.
    pub folder: PathBuf,
    pub readable: Vec<PathBuf>,
    pub executable: Vec<PathBuf>,
    /// A compiler starts an assembler and a linker. A student's program starts nothing.
    pub starts_others: bool,
}

/// The error says what this system lacks. It needs no compiler, and success proves nothing.
pub fn ensure_offers_confinement() -> anyhow::Result<()> {
    ensure!(cfg!(any(target_os = "linux", target_os = "macos")), "this system has no way to do so");
    #[cfg(target_os = "linux")]
    linux::ensure_has_landlock()?;
    Ok(())
}

/// What the launcher applies to itself.
#[derive(Serialize, Deserialize)]
pub struct Terms {
    pub limits: Limits,
    /// With none, it can do whatever this user can.
    pub access: Option<Access>,
}

/// A program to start, and how.
pub struct Job {
    /// Its name and its arguments.
    pub words: Vec<OsString>,
    /// Where it runs, if not here.
    pub folder: Option<PathBuf>,
    /// All of its variables, if it does not get ours.
    pub environment: Option<Vec<(&'static str, OsString)>>,
    pub terms: Terms,
}

impl Job {
    /// Starts it, with pipes for its input, its output and its errors.
    pub fn start(&self) -> anyhow::Result<(Process, ChildStdin, ChildStdout)> {
        let mut command = self.command()?;
        command.stderr(Stdio::piped());
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        if let Some(environment) = &self.environment {
            // Windows programs cannot start without some of its variables.
            if cfg!(unix) {
                command.env_clear();
            }
            command.envs(environment.iter().cloned());
        }
        Process::start(command).context("cannot start a process")
    }

    fn command(&self) -> anyhow::Result<Command> {
        if cfg!(unix) {
            let mut command = Command::new(std::env::current_exe()?);
            command
                .arg(LAUNCH)
                .arg(&*TOKEN)
                .arg(serde_json::to_string(&self.terms)?)
                .args(&self.words);
            return Ok(command);
        }
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]);
        Ok(command)
    }
}

/// Makes the launcher's own failure an error, so that it is never taken for the program's.
pub fn ensure_launched(status: ExitStatus, errors: &str) -> anyhow::Result<()> {
    if status.code() == Some(FAILURE_STATUS.into())
        && let Some(why) = errors.strip_prefix(&*TOKEN)
    {
        bail!("{}", excerpt(why.trim(), 200));
    }
    Ok(())
}
