//! Starting a compiler or a student's program within limits, and without the teacher's powers.
//!
//! A process can only limit itself. So a [`Job`] starts `launcher.c`, which gives up all that the
//! job must not have, and then becomes the program. What it gives up is decided here. It is in C
//! because our own binary takes several times as long to start as a student's game takes to play.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(any(target_os = "macos", all(unix, test)))]
mod macos;
mod run;

use std::ffi::OsString;
use std::fs::File;
use std::path::PathBuf;
use std::process::{ExitStatus, Stdio};
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::{Context, bail};
use tokio::process::{ChildStdin, ChildStdout, Command};

#[cfg(target_os = "linux")]
use self::linux::confine;
#[cfg(target_os = "macos")]
use self::macos::confine;
pub use self::run::{Run, Stop};
use super::program::{Process, excerpt};

pub const LAUNCHER_SOURCE: &str = include_str!("launcher.c");
/// If the launcher fails, it exits with this status, and its message starts with the token. The
/// program never sees that, so it cannot pass its own failure off as this machine's.
const FAILURE_STATUS: i32 = 125;
static TOKEN: LazyLock<String> = LazyLock::new(|| format!("{:016x}", rand::random::<u64>()));

/// Windows has only the limit by the clock.
#[derive(Clone, Copy)]
pub struct Limits {
    /// Time on the processor, which does not depend on how busy the machine is.
    pub cpu: Duration,
    pub clock: Duration,
    /// Only the launcher sets this one, and only on Linux.
    pub megabytes: u32,
    /// The largest file that it may write.
    pub file_megabytes: u32,
}

/// All that a confined process may touch. It has no network, and cannot outlive its run.
#[derive(Default)]
#[cfg_attr(not(any(target_os = "linux", target_os = "macos")), expect(dead_code))]
pub struct Access {
    /// The one folder in which it may write.
    pub folder: PathBuf,
    pub readable: Vec<PathBuf>,
    pub executable: Vec<PathBuf>,
    /// A compiler starts an assembler and a linker. A student's program starts nothing.
    pub starts_others: bool,
}

/// What the launcher needs in order to confine a process. By default it does not.
#[derive(Default)]
struct Confinement {
    argument: String,
    /// The words that go before the program's.
    wrapper: Vec<OsString>,
    /// It inherits these, so they stay open until it has started.
    _files: Vec<File>,
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn confine(_: &Access) -> anyhow::Result<Confinement> {
    bail!("this system has no way to do so")
}

/// The error says what this system lacks. It needs no compiler, and success proves nothing.
pub fn ensure_offers_confinement() -> anyhow::Result<()> {
    confine(&Access::default()).map(drop)
}

/// A program to start, and how.
pub struct Job {
    /// Its name and its arguments.
    pub words: Vec<OsString>,
    pub limits: Limits,
    /// With none, it runs here, as this user would run it from a shell.
    pub launch: Option<Launch>,
}

/// How the launcher starts a job.
pub struct Launch {
    /// The compiled [`LAUNCHER_SOURCE`].
    pub launcher: PathBuf,
    pub folder: PathBuf,
    /// All of its variables.
    pub environment: Vec<(&'static str, OsString)>,
    /// With none, it can do whatever this user can.
    pub access: Option<Access>,
}

impl Job {
    /// Starts it, with pipes for its input, its output and its errors.
    pub fn start(&self) -> anyhow::Result<(Process, ChildStdin, ChildStdout)> {
        let access = self.launch.as_ref().and_then(|launch| launch.access.as_ref());
        let confinement = access.map(confine).transpose()?.unwrap_or_default();
        let mut words = if cfg!(unix) { self.starter(&confinement) } else { Vec::new() };
        words.extend_from_slice(&self.words);

        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stderr(Stdio::piped());
        if let Some(launch) = &self.launch {
            // Windows programs cannot start without some of its variables.
            if cfg!(unix) {
                command.env_clear();
            }
            command.envs(launch.environment.iter().cloned()).current_dir(&launch.folder);
        }
        Process::start(command).context("cannot start a process")
    }

    /// The command that sets the limits, and then becomes the program whose words follow.
    fn starter(&self, confinement: &Confinement) -> Vec<OsString> {
        let Limits { cpu, megabytes, file_megabytes, .. } = self.limits;
        let seconds = cpu.as_secs();
        let Some(launch) = &self.launch else {
            let blocks = file_megabytes * 2048;
            let script = format!(
                "ulimit -c 0; ulimit -f {blocks}; ulimit -S -t {seconds}; ulimit -H -t {}; \
                 exec \"$@\"",
                seconds + 1
            );
            return ["/bin/sh", "-c", &script, "sh"].map(OsString::from).to_vec();
        };
        let mut words: Vec<OsString> = vec![
            launch.launcher.clone().into(),
            TOKEN.as_str().into(),
            seconds.to_string().into(),
            file_megabytes.to_string().into(),
            megabytes.to_string().into(),
            confinement.argument.as_str().into(),
        ];
        words.extend_from_slice(&confinement.wrapper);
        words
    }
}

/// Makes the launcher's own failure an error, so that it is never taken for the program's.
pub fn ensure_launched(status: ExitStatus, errors: &str) -> anyhow::Result<()> {
    if status.code() == Some(FAILURE_STATUS)
        && let Some(why) = errors.strip_prefix(&*TOKEN)
    {
        bail!("{}", excerpt(why.trim(), 200));
    }
    Ok(())
}
