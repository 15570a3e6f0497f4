//! Starting a student's program, saying why it failed, and making sure that it ends.

use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::{ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};
use tokio::process::{Child, ChildStdin, ChildStdout, Command};

/// How long a program may take over one move, or over one case of the checker.
pub const TIMEOUT: Duration = Duration::from_secs(3);
/// More output than this is taken to be endless. It is several times the longest correct output.
pub const MAX_OUTPUT: u64 = 100_000;

/// A program's name and its arguments.
pub struct Program<'a>(pub &'a [OsString]);

impl Program<'_> {
    /// The error is written for a beginner.
    pub(super) fn start(
        &self,
        stderr: Stdio,
    ) -> anyhow::Result<(Process, ChildStdin, ChildStdout)> {
        let (name, arguments) = self.0.split_first().context("name a program after --")?;
        let mut command = Command::new(name);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(stderr);
        // A group of its own lets one signal end the program and whatever it started.
        #[cfg(unix)]
        command.process_group(0);
        let mut child = command.spawn().map_err(|error| cannot_run(Path::new(name), &error))?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let process = Process::new(child);
        let (stdin, stdout) = pipes.context("the program has no pipes")?;
        Ok((process, stdin, stdout))
    }
}

fn cannot_run(path: &Path, error: &io::Error) -> anyhow::Error {
    let name = path.display();
    let advice = match (path.extension().and_then(|extension| extension.to_str()), error.kind()) {
        (Some("c"), _) => {
            format!("Compile it first, with cc {name} -o program, and run ./program.")
        }
        (Some("py"), _) => format!("Name Python too, as in -- python3 {name}"),
        (_, ErrorKind::NotFound) if path.is_file() && path.components().count() == 1 => {
            format!("To run a program in this folder, write ./{name}")
        }
        (_, ErrorKind::NotFound) => "Check its name, and that it has been compiled.".to_owned(),
        _ => "Check that it is a compiled program, and that you may execute it.".to_owned(),
    };
    anyhow!("cannot run {name}: {error}\n{advice}")
}

/// A running program. Dropping this ends it and, on Unix, the processes that it started.
pub(super) struct Process {
    pub child: Child,
    /// It is kept because the child forgets its id once it has been waited for.
    #[cfg(unix)]
    group: Option<rustix::process::Pid>,
}

impl Process {
    fn new(child: Child) -> Self {
        Self {
            #[cfg(unix)]
            group: child.id().and_then(|id| rustix::process::Pid::from_raw(id.try_into().ok()?)),
            child,
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Each of these fails only if there is nothing left to end.
        #[cfg(unix)]
        if let Some(group) = self.group {
            let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
        }
        let _ = self.child.start_kill();
        // This blocks on purpose. The runtime may be about to stop, so it cannot be left to collect
        // the exit status, and it has no other task to hold up.
        let deadline = Instant::now() + Duration::from_secs(1);
        while matches!(self.child.try_wait(), Ok(None)) && Instant::now() < deadline {
            std::thread::sleep(Duration::from_micros(100));
        }
    }
}

/// If the program crashed, says how, and what usually causes that.
pub(super) fn crash(status: ExitStatus) -> Option<(String, &'static str)> {
    #[cfg(unix)]
    let code = std::os::unix::process::ExitStatusExt::signal(&status)? as u32;
    // Windows reports a crash as an exit status with both top bits set.
    #[cfg(not(unix))]
    let code = status.code().map(|code| code as u32).filter(|&code| code >= 0xC000_0000)?;
    let (how, cause) = match code {
        11 | 0xC000_0005 => {
            (" with a segmentation fault", "A missing & in scanf, or an index outside its array.")
        }
        8 | 0xC000_0094 => (" with an arithmetic error", "Dividing by zero, with / or %."),
        _ => ("", "A failed assert, or writing past the end of an array."),
    };
    Some((format!("The program crashed{how} ({status})."), cause))
}

/// The start of a line that a program printed, made safe to show on a terminal.
pub(super) fn excerpt(line: &str, max_chars: usize) -> String {
    let visible = |c: char| if c.is_control() { c.escape_default().collect() } else { vec![c] };
    let mut shown: Vec<char> = line.chars().flat_map(visible).take(max_chars + 1).collect();
    if shown.len() > max_chars {
        shown.splice(max_chars - 3.., ['.'; 3]);
    }
    shown.into_iter().collect()
}
