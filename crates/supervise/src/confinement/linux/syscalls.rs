//! The system calls that a stranger's script can make.
//!
//! Every other call fails as if the kernel lacked it, so a call that Linux gains later is refused
//! too. Left out on purpose are those that open sockets, change a file's mode, owner, times or
//! extended attributes, truncate a file by name, leave the process group, or reach into another
//! process. So are `io_uring` and `openat2`, whose requests a filter cannot see.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use libc::*;
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule,
};

/// Calls that send a signal to the process or thread in their first argument.
pub(super) const SIGNALLING: [c_long; 3] = [SYS_kill, SYS_tkill, SYS_tgkill];

#[rustfmt::skip]
const ALLOWED: &[c_long] = &[
    // Descriptors that are already open.
    SYS_read, SYS_readv, SYS_pread64, SYS_preadv, SYS_write, SYS_writev, SYS_pwrite64, SYS_pwritev,
    SYS_lseek, SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_ftruncate, SYS_flock, SYS_fsync,
    SYS_fdatasync, SYS_fstat, SYS_fstatfs, SYS_getdents64, SYS_copy_file_range,
    // Paths, which Landlock guards.
    SYS_newfstatat, SYS_statx, SYS_statfs, SYS_faccessat, SYS_faccessat2, SYS_readlinkat,
    SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_mkdirat, SYS_unlinkat, SYS_renameat2, SYS_umask,
    // Pipes and socket pairs, and waiting for them.
    SYS_pipe2, SYS_eventfd2, SYS_sendto, SYS_recvfrom, SYS_sendmsg, SYS_recvmsg, SYS_shutdown,
    SYS_getsockname, SYS_getsockopt, SYS_setsockopt, SYS_ppoll, SYS_pselect6, SYS_epoll_create1,
    SYS_epoll_ctl, SYS_epoll_pwait,
    // Memory.
    SYS_brk, SYS_mmap, SYS_mremap, SYS_munmap, SYS_mprotect, SYS_madvise, SYS_msync,
    // Processes and threads.
    SYS_clone, SYS_clone3, SYS_execve, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_futex,
    SYS_set_tid_address, SYS_set_robust_list, SYS_rseq, SYS_prctl, SYS_sched_yield,
    // Signals to the process itself.
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigpending, SYS_rt_sigsuspend,
    SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_restart_syscall, SYS_getitimer, SYS_setitimer,
    // Time, and facts about the process and the machine.
    SYS_clock_gettime, SYS_clock_getres, SYS_clock_nanosleep, SYS_nanosleep, SYS_gettimeofday,
    SYS_times, SYS_getrusage, SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getuid,
    SYS_geteuid, SYS_getresuid, SYS_getgid, SYS_getegid, SYS_getresgid, SYS_getgroups, SYS_uname,
    SYS_sysinfo, SYS_getrandom, SYS_getcpu, SYS_sched_getaffinity,
];

/// Older forms of the same calls, which later processors lack.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const OLDER: &[c_long] = &[
    SYS_dup2, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_mkdir, SYS_rmdir, SYS_unlink,
    SYS_rename, SYS_renameat, SYS_pipe, SYS_poll, SYS_select, SYS_epoll_wait, SYS_fork, SYS_vfork,
    SYS_arch_prctl, SYS_alarm, SYS_pause, SYS_time, SYS_getpgrp,
];
/// libc has no name for `renameat` on some 64-bit ARM systems.
#[cfg(not(target_arch = "x86_64"))]
const OLDER: &[c_long] = &[38];

/// The filter. There is none for a processor that seccompiler does not know.
pub(super) static FILTER: LazyLock<Result<BpfProgram, BackendError>> = LazyLock::new(|| {
    let free = [ALLOWED, OLDER, &SIGNALLING].concat();
    let mut calls: BTreeMap<_, _> = free.into_iter().map(|call| (call, vec![])).collect();
    calls.extend(allowed_with_some_arguments()?);
    let refusal = SeccompAction::Errno(ENOSYS as u32);
    compile(calls, SeccompAction::Allow, refusal)
});

pub(super) fn compile(
    calls: BTreeMap<c_long, Vec<SeccompRule>>,
    listed: SeccompAction,
    others: SeccompAction,
) -> Result<BpfProgram, BackendError> {
    let processor = std::env::consts::ARCH.try_into()?;
    SeccompFilter::new(calls, others, listed, processor)?.try_into()
}

/// Each of these calls is allowed if any one of its rules holds.
fn allowed_with_some_arguments() -> Result<Vec<(c_long, Vec<SeccompRule>)>, BackendError> {
    // Before Linux 6.2, Landlock lets `O_TRUNC` empty a file that is opened only to be read.
    let opening = |flags| {
        Ok(vec![
            rule([(flags, MaskedEq(O_TRUNC as u64), 0)])?,
            rule([(flags, MaskedEq(O_ACCMODE as u64), O_WRONLY)])?,
            rule([(flags, MaskedEq(O_ACCMODE as u64), O_RDWR)])?,
        ])
    };
    // Other requests can change a file's attributes, or type on a terminal.
    let requests = [TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX];
    let requests = requests.map(|request| rule([(1, Eq, request as c_int)]));
    // A descriptor's owner is sent signals, and a lease holds up others who open the file.
    const F_SETOWN_EX: c_int = 15;
    let commands = rule([F_SETOWN, F_SETOWN_EX, F_SETLEASE].map(|command| (1, Ne, command)))?;
    // A pair of datagram sockets could still send to any address.
    let stream_pair = rule([(0, Eq, AF_UNIX), (1, MaskedEq(0xf), SOCK_STREAM)])?;
    // Root could raise the limit on a file's size again.
    let own_limits = rule([(0, Eq, 0), (1, Ne, RLIMIT_FSIZE as c_int)])?;
    Ok(vec![
        #[cfg(target_arch = "x86_64")]
        (SYS_open, opening(1)?),
        (SYS_openat, opening(2)?),
        (SYS_ioctl, requests.into_iter().collect::<Result<_, _>>()?),
        (SYS_fcntl, vec![commands]),
        (SYS_socketpair, vec![stream_pair]),
        (SYS_prlimit64, vec![own_limits]),
    ])
}

/// A rule that holds if all of these do. Each is an argument's position, a comparison and a value.
fn rule<const N: usize>(
    conditions: [(u8, SeccompCmpOp, c_int); N],
) -> Result<SeccompRule, BackendError> {
    let conditions = conditions.map(|(position, comparison, value)| {
        SeccompCondition::new(position, SeccompCmpArgLen::Dword, comparison, value as u64)
    });
    SeccompRule::new(conditions.into_iter().collect::<Result<_, _>>()?)
}
