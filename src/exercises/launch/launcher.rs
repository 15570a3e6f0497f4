//! The launcher: a process that limits and confines itself, and then becomes another program.

use std::convert::Infallible;
use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitCode};

use anyhow::{Context, bail};
use rlimit::Resource;

#[cfg(target_os = "linux")]
use super::linux::confine;
#[cfg(target_os = "macos")]
use super::macos::confine;
use super::{FAILURE_STATUS, LAUNCH, Limits, Terms};

/// Gives `None` unless this process was started as a launcher, and then returns only if that
/// fails. Call it before any thread starts, because only the calling thread is confined.
pub fn launch_if_asked() -> Option<ExitCode> {
    let arguments: Vec<OsString> = std::env::args_os().skip(1).collect();
    let [first, token, terms, name, words @ ..] = &arguments[..] else { return None };
    if first != LAUNCH {
        return None;
    }
    let mut command = Command::new(name);
    command.args(words);
    let Err(error) = launch(command, &terms.to_string_lossy());
    eprintln!("{} cannot launch {}: {error:#}", token.display(), name.display());
    Some(FAILURE_STATUS.into())
}

fn launch(mut command: Command, terms: &str) -> anyhow::Result<Infallible> {
    let terms: Terms = serde_json::from_str(terms)?;
    limit(terms.limits).context("cannot set its limits")?;
    #[cfg(target_os = "linux")]
    super::linux::prepare()?;
    if let Some(access) = &terms.access {
        close_inherited_files()?;
        command = confine(command, access)?;
    }
    bail!(command.exec())
}

fn limit(limits: Limits) -> std::io::Result<()> {
    let lower = |resource: Resource, soft: u64, hard: u64| {
        let most = resource.get_hard()?;
        resource.set(soft.min(most), hard.min(most))
    };
    lower(Resource::CORE, 0, 0)?;
    // A program can ignore the signal of the soft limit, but not that of the hard one.
    let seconds = limits.cpu.as_secs();
    lower(Resource::CPU, seconds, seconds + 1)?;
    let bytes = u64::from(limits.file_megabytes) << 20;
    lower(Resource::FSIZE, bytes, bytes)?;
    #[cfg(target_os = "linux")]
    if let Some(megabytes) = limits.megabytes {
        let bytes = u64::from(megabytes) << 20;
        lower(Resource::AS, bytes, bytes)?;
    }
    Ok(())
}

/// Confinement does not cover a file that is already open, such as one that a script left open.
fn close_inherited_files() -> anyhow::Result<()> {
    let mut descriptors: Vec<i32> = Vec::new();
    for entry in std::fs::read_dir("/dev/fd").context("cannot list its open files")? {
        descriptors.extend(entry?.file_name().to_string_lossy().parse::<i32>());
    }
    for descriptor in descriptors.into_iter().filter(|&descriptor| descriptor > 2) {
        // One of them was the listing's own, and is closed already.
        let _ = nix::unistd::close(descriptor);
    }
    Ok(())
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn confine(_: Command, _: &super::Access) -> anyhow::Result<Command> {
    bail!("this system cannot confine programs")
}
