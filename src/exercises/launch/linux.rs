//! Confinement on Linux. Landlock decides which files a process may open, and seccomp which system
//! calls it may make. Neither needs root, and neither can be undone.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Write;
use std::os::fd::{AsRawFd, OwnedFd};

use anyhow::Context;
use landlock::{
    ABI, Access as _, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, path_beneath_rules,
};
use rustix::io::{FdFlags, fcntl_setfd};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule, sock_filter,
};

use super::{Access, Confinement};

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

/// The launcher puts its own process id in place of this.
const OWN_ID: u64 = i32::MAX as u64;

/// A step that loads a call's first argument, and so changes nothing. Unless a filter starts so,
/// the kernel works out its answer to every call in advance, which takes as long as a whole game.
const LOAD_AN_ARGUMENT: sock_filter = sock_filter { code: 0x20, jt: 0, jf: 0, k: 16 };

pub fn confine(access: &Access) -> anyhow::Result<Confinement> {
    let rules = landlock_rules(access)?;
    let filter = as_pipe(&seccomp_filter(access).context("seccomp failed")?)?;
    for file in [&rules, &filter] {
        fcntl_setfd(file, FdFlags::empty())?;
    }
    let argument = format!("{} {}", rules.as_raw_fd(), filter.as_raw_fd());
    Ok(Confinement { argument, wrapper: Vec::new(), _files: vec![rules, filter] })
}

fn landlock_rules(access: &Access) -> anyhow::Result<File> {
    // An older kernel enforces those of these rights that it knows.
    let all = AccessFs::from_all(ABI::V5);
    let read = AccessFs::ReadFile | AccessFs::ReadDir;
    let change = AccessFs::WriteFile | AccessFs::Truncate;
    let write = read | change | AccessFs::MakeReg | AccessFs::RemoveFile;
    let rules = Ruleset::default()
        .handle_access(all)?
        .create()?
        .add_rules(path_beneath_rules(&access.readable, read))?
        .add_rules(path_beneath_rules(&access.executable, read | AccessFs::Execute))?
        .add_rules(path_beneath_rules([&access.folder], write))?
        .add_rules(path_beneath_rules(["/dev/null"], read | change))?;
    let rules: Option<OwnedFd> = rules.into();
    Ok(rules.context("this kernel has no Landlock")?.into())
}

fn seccomp_filter(access: &Access) -> anyhow::Result<BpfProgram> {
    // A refused call fails and does not kill, because honest programs call `system("cls")`.
    let refuse = SeccompAction::Errno(libc::EPERM.cast_unsigned());
    let architecture = std::env::consts::ARCH.try_into()?;
    let filter = if access.starts_others {
        let refused = whatever_the_arguments(COMPILER_MAY_NOT_CALL);
        SeccompFilter::new(refused, SeccompAction::Allow, refuse, architecture)?
    } else {
        let mut allowed = whatever_the_arguments(PROGRAM_MAY_CALL);
        let is_own = SeccompCondition::new(0, SeccompCmpArgLen::Dword, SeccompCmpOp::Eq, OWN_ID)?;
        for call in SENDS_A_SIGNAL {
            allowed.insert(call, vec![SeccompRule::new(vec![is_own.clone()])?]);
        }
        SeccompFilter::new(allowed, refuse, SeccompAction::Allow, architecture)?
    };
    let mut steps = BpfProgram::try_from(filter)?;
    steps.insert(0, LOAD_AN_ARGUMENT);
    Ok(steps)
}

/// A pipe that holds a filter, laid out as the kernel wants it. Ours are well under the 4 KiB that
/// any pipe holds, so the write cannot wait.
fn as_pipe(steps: &BpfProgram) -> std::io::Result<File> {
    let mut bytes = Vec::new();
    for step in steps {
        bytes.extend(step.code.to_ne_bytes());
        bytes.extend([step.jt, step.jf]);
        bytes.extend(step.k.to_ne_bytes());
    }
    let (reader, mut writer) = std::io::pipe()?;
    writer.write_all(&bytes)?;
    Ok(OwnedFd::from(reader).into())
}

fn whatever_the_arguments(calls: &[libc::c_long]) -> BTreeMap<i64, Vec<SeccompRule>> {
    calls.iter().map(|&call| (call, Vec::new())).collect()
}
