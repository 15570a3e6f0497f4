//! Confinement on Linux. Landlock decides which files a process may open, and seccomp which system
//! calls it may make. Neither needs root, and neither can be undone.

use std::collections::BTreeMap;
use std::os::fd::OwnedFd;
use std::process::Command;

use anyhow::{Context, ensure};
use landlock::{
    ABI, Access as _, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetStatus,
    path_beneath_rules,
};
use nix::libc;
use nix::sys::personality::{self, Persona};
use rustix::process::{Signal, set_parent_process_death_signal};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

use super::Access;

/// All that a student's program may call. Landlock alone would let it use UDP, or change a file's
/// permissions and times.
const PROGRAM_MAY_CALL: &[libc::c_long] = &[
    // Starting and ending.
    libc::SYS_execve,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_arch_prctl,
    libc::SYS_set_tid_address,
    libc::SYS_set_robust_list,
    libc::SYS_rseq,
    libc::SYS_futex,
    libc::SYS_exit,
    libc::SYS_exit_group,
    // Memory.
    libc::SYS_brk,
    libc::SYS_mmap,
    libc::SYS_mprotect,
    libc::SYS_mremap,
    libc::SYS_munmap,
    // Files.
    #[cfg(target_arch = "x86_64")]
    libc::SYS_open,
    libc::SYS_openat,
    libc::SYS_close,
    libc::SYS_read,
    libc::SYS_readv,
    libc::SYS_pread64,
    libc::SYS_write,
    libc::SYS_writev,
    libc::SYS_lseek,
    libc::SYS_fstat,
    libc::SYS_newfstatat,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_dup2,
    libc::SYS_dup3,
    // Its own signals.
    libc::SYS_rt_sigaction,
    libc::SYS_rt_sigprocmask,
    libc::SYS_rt_sigreturn,
    libc::SYS_sigaltstack,
    libc::SYS_getpid,
    libc::SYS_gettid,
    // Time and chance.
    libc::SYS_clock_gettime,
    libc::SYS_gettimeofday,
    libc::SYS_nanosleep,
    libc::SYS_clock_nanosleep,
    libc::SYS_setitimer,
    libc::SYS_getrandom,
];

/// It may send a signal to itself alone, as `abort` does.
const SENDS_A_SIGNAL: [libc::c_long; 3] = [libc::SYS_kill, libc::SYS_tkill, libc::SYS_tgkill];

/// A compiler is this machine's own program, and is only given a student's text. So it is enough
/// that it has no network, and stays in the process group that is ended with it.
const COMPILER_MAY_NOT_CALL: &[libc::c_long] =
    &[libc::SYS_socket, libc::SYS_io_uring_setup, libc::SYS_setsid, libc::SYS_setpgid];

pub fn ensure_has_landlock() -> anyhow::Result<()> {
    let rules = Ruleset::default().handle_access(AccessFs::Execute)?.create()?;
    ensure!(Option::<OwnedFd>::from(rules).is_some(), "this kernel has no Landlock");
    Ok(())
}

/// What every job gets, confined or not.
pub fn prepare() -> anyhow::Result<()> {
    // Otherwise a program that waits would stay behind if we were killed.
    set_parent_process_death_signal(Some(Signal::KILL))?;
    // With fixed addresses, even a stray pointer does the same on each run. Docker refuses this.
    let _ = personality::set(Persona::ADDR_NO_RANDOMIZE);
    Ok(())
}

/// Confines this process, and so the command that it is about to become.
pub fn confine(command: Command, access: &Access) -> anyhow::Result<Command> {
    restrict_files(access)?;
    restrict_calls(access).context("seccomp failed")?;
    Ok(command)
}

fn restrict_files(access: &Access) -> anyhow::Result<()> {
    // An older kernel enforces those of these rights that it knows.
    let all = AccessFs::from_all(ABI::V5);
    let read = AccessFs::ReadFile | AccessFs::ReadDir;
    let change = AccessFs::WriteFile | AccessFs::Truncate;
    let write = read | change | AccessFs::MakeReg | AccessFs::RemoveFile;
    let status = Ruleset::default()
        .handle_access(all)?
        .create()?
        .add_rules(path_beneath_rules(&access.readable, read))?
        .add_rules(path_beneath_rules(&access.executable, read | AccessFs::Execute))?
        .add_rules(path_beneath_rules([&access.folder], write))?
        .add_rules(path_beneath_rules(["/dev/null"], read | change))?
        .restrict_self()?;
    ensure!(status.ruleset != RulesetStatus::NotEnforced, "Landlock is not enforced");
    Ok(())
}

fn restrict_calls(access: &Access) -> anyhow::Result<()> {
    // A refused call fails and does not kill, because honest programs call `system("cls")`.
    let refuse = SeccompAction::Errno(libc::EPERM.cast_unsigned());
    let architecture = std::env::consts::ARCH.try_into()?;
    let filter = if access.starts_others {
        let refused = whatever_the_arguments(COMPILER_MAY_NOT_CALL);
        SeccompFilter::new(refused, SeccompAction::Allow, refuse, architecture)?
    } else {
        let mut allowed = whatever_the_arguments(PROGRAM_MAY_CALL);
        let own_id = u64::from(std::process::id());
        let is_own = SeccompCondition::new(0, SeccompCmpArgLen::Dword, SeccompCmpOp::Eq, own_id)?;
        for call in SENDS_A_SIGNAL {
            allowed.insert(call, vec![SeccompRule::new(vec![is_own.clone()])?]);
        }
        SeccompFilter::new(allowed, refuse, SeccompAction::Allow, architecture)?
    };
    seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?;
    Ok(())
}

fn whatever_the_arguments(calls: &[libc::c_long]) -> BTreeMap<i64, Vec<SeccompRule>> {
    calls.iter().map(|&call| (call, Vec::new())).collect()
}
