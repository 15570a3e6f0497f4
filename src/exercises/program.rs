//! Starting a student's program, saying why it failed, and making sure that it ends.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::path::Path;
use std::process::{ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, ensure};
use tokio::process::{Child, ChildStdin, ChildStdout, Command};

use crate::text::invisible::is_invisible;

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
        let path = Path::new(name);
        // This comes first, because a script that names `env` does start, and only then fails.
        ensure!(
            !(cfg!(unix) && has_crlf_after_interpreter(path)),
            "cannot run {}\nIts #! line has a Windows line ending (CRLF), so the interpreter is \
             not\nfound. Save the file with LF line endings.",
            path.display()
        );
        let mut command = Command::new(name);
        command.args(arguments).stderr(stderr);
        Process::start(command).map_err(|error| {
            anyhow!("cannot run {}: {error}\n{}", path.display(), advice(path, &error))
        })
    }
}

/// What to do about a program that could not be started.
fn advice(path: &Path, error: &io::Error) -> String {
    let name = path.display().to_string();
    let is_missing = error.kind() == ErrorKind::NotFound;
    if is_missing && !path.exists() && name.contains(' ') {
        return format!("The quotation marks make that one name. Leave them out:\n  -- {name}");
    }
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("c") => format!("Compile it first, with cc {name} -o program, and run ./program."),
        Some("py") => {
            // On Windows, `python3` is often only a stub that opens the store.
            let python = if cfg!(windows) { "py" } else { "python3" };
            format!("Name Python too, as in -- {python} {name}")
        }
        _ if is_missing && path.is_file() && path.components().count() == 1 => {
            format!("To run a program in this folder, write ./{name}")
        }
        _ if is_missing => "Check its name, and that it has been compiled.".to_owned(),
        _ => "Check that it is a compiled program, and that you may execute it.".to_owned(),
    }
}

/// Whether this is a script whose `#!` line ends in CRLF. Unix takes the CR as part of a name.
fn has_crlf_after_interpreter(path: &Path) -> bool {
    let Ok(file) = File::open(path) else { return false };
    let mut line = Vec::new();
    let read = BufReader::new(file.take(256)).read_until(b'\n', &mut line);
    // After an option, as in `perl -w`, the CR may do no harm.
    let has_option = line.windows(2).any(|pair| pair == b" -");
    read.is_ok() && line.starts_with(b"#!") && line.ends_with(b"\r\n") && !has_option
}

/// A running program. Dropping this ends it and, on Unix, the processes that it started.
pub struct Process {
    pub child: Child,
    /// It is kept because the child forgets its id once it has been waited for.
    #[cfg(unix)]
    group: Option<rustix::process::Pid>,
}

impl Process {
    /// Starts a command with pipes for its input and output.
    pub fn start(mut command: Command) -> io::Result<(Self, ChildStdin, ChildStdout)> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        // A group of its own lets one signal end the program and whatever it started.
        #[cfg(unix)]
        command.process_group(0);
        let child = command.spawn()?;
        let mut process = Self {
            #[cfg(unix)]
            group: child.id().and_then(|id| rustix::process::Pid::from_raw(id.try_into().ok()?)),
            child,
        };
        let stdin = process.child.stdin.take().ok_or(ErrorKind::BrokenPipe)?;
        let stdout = process.child.stdout.take().ok_or(ErrorKind::BrokenPipe)?;
        Ok((process, stdin, stdout))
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
        // the exit status.
        let deadline = Instant::now() + Duration::from_secs(1);
        while matches!(self.child.try_wait(), Ok(None)) && Instant::now() < deadline {
            std::thread::sleep(Duration::from_micros(100));
        }
    }
}

/// How a program crashed.
#[derive(Clone)]
pub struct Crash {
    /// Such as "crashed with a segmentation fault (signal: 11)".
    pub how: String,
    pub likely_cause: &'static str,
}

impl Crash {
    /// `None` if the program exited by itself, with whatever status.
    pub fn of(status: ExitStatus) -> Option<Self> {
        #[cfg(unix)]
        let code = std::os::unix::process::ExitStatusExt::signal(&status)? as u32;
        // Windows reports a crash as an exit status with both top bits set.
        #[cfg(not(unix))]
        let code = status.code().map(|code| code as u32).filter(|&code| code >= 0xC000_0000)?;
        Some(match code {
            11 | 0xC000_0005 => Self {
                how: format!("crashed with a segmentation fault ({status})"),
                likely_cause: "A missing & in scanf, or an index outside its array.",
            },
            8 | 0xC000_0094 => Self {
                how: format!("crashed with an arithmetic error ({status})"),
                likely_cause: "Dividing by zero, with / or %.",
            },
            _ => Self {
                how: format!("crashed ({status})"),
                likely_cause: "A failed assert, or writing past the end of an array.",
            },
        })
    }
}

/// The start of a line that a program printed, with whatever is invisible in it written out.
pub fn excerpt(line: &str, max_chars: usize) -> String {
    let mut shown = String::new();
    for c in line.chars().take(max_chars + 1) {
        if c.is_control() || is_invisible(c) || (c.is_whitespace() && c != ' ') {
            shown.extend(c.escape_debug());
        } else {
            shown.push(c);
        }
    }
    if shown.chars().count() <= max_chars {
        return shown;
    }
    let start: String = shown.chars().take(max_chars - "...".len()).collect();
    start + "..."
}
