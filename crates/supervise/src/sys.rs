//! The system calls that the standard library lacks.

#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

/// When the first interrupt came, in seconds since 1970, or 0.
static INTERRUPTED_AT: AtomicU64 = AtomicU64::new(0);

/// Makes Ctrl-C and SIGTERM set [`interrupted`] and end every wait on a child, so that the program
/// can tidy up. Should it not, another Ctrl-C a moment later ends it.
pub fn catch_interrupts() {
    extern "C" fn note(_signal: libc::c_int) {
        // SAFETY: `time` takes a null pointer, and may be called in a signal handler.
        let now = unsafe { libc::time(std::ptr::null_mut()) } as u64;
        // Tools such as `timeout` send one interrupt twice in an instant.
        let first =
            INTERRUPTED_AT.compare_exchange(0, now.max(1), Ordering::Relaxed, Ordering::Relaxed);
        if first.is_err_and(|first| now > first + 1) {
            // SAFETY: `_exit` may be called in a signal handler.
            unsafe { libc::_exit(super::INTERRUPTED.into()) }
        }
    }
    for signal in [libc::SIGINT, libc::SIGTERM] {
        // SAFETY: the handler touches only an atomic and calls only what a handler may.
        unsafe {
            libc::signal(
                signal,
                note as extern "C" fn(libc::c_int) as libc::sighandler_t,
            )
        };
    }
}

/// Whether an interrupt has come since [`catch_interrupts`].
pub fn interrupted() -> bool {
    INTERRUPTED_AT.load(Ordering::Relaxed) != 0
}

/// Returns this process's standard input and output as private files. From then on, other code
/// reads nothing from standard input, and what it prints goes to standard error.
pub fn take_standard_streams() -> io::Result<(File, File)> {
    let input = io::stdin().as_fd().try_clone_to_owned()?;
    let output = io::stdout().as_fd().try_clone_to_owned()?;
    let nothing = File::open("/dev/null")?;
    for (from, to) in [
        (nothing.as_raw_fd(), libc::STDIN_FILENO),
        (libc::STDERR_FILENO, libc::STDOUT_FILENO),
    ] {
        // SAFETY: both descriptors are open, and `to` stays open.
        succeeded(unsafe { libc::dup2(from, to) })?;
    }
    Ok((input.into(), output.into()))
}

/// Makes this process's allocations fail past `bytes`, and its crashes leave no core file.
///
/// Linux enforces this at once. macOS does not, and relies on [`super::Child::limit_memory`].
pub fn limit_own_memory(bytes: u64) {
    for (resource, limit) in [(libc::RLIMIT_DATA, bytes), (libc::RLIMIT_CORE, 0)] {
        let limit = libc::rlimit {
            rlim_cur: limit as libc::rlim_t,
            rlim_max: limit as libc::rlim_t,
        };
        // SAFETY: the pointer is to a live `rlimit`. The call fails if a lower limit is in force,
        // which will do.
        unsafe { libc::setrlimit(resource, &limit) };
    }
}

pub(super) fn set_nonblocking(pipe: BorrowedFd) -> io::Result<()> {
    // SAFETY: the descriptor is open, and the call takes no pointer.
    succeeded(unsafe { libc::fcntl(pipe.as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK) })
}

/// Waits until `sink` takes bytes, one of `sources` has some, a signal comes or the time is up.
/// Returns which of the sources can be read.
pub(super) fn poll(
    sink: Option<BorrowedFd>,
    sources: [Option<BorrowedFd>; 2],
    time: Duration,
) -> [bool; 2] {
    let entry = |pipe: Option<BorrowedFd>, events| libc::pollfd {
        fd: pipe.map_or(-1, |pipe| pipe.as_raw_fd()),
        events,
        revents: 0,
    };
    let mut entries = [
        entry(sources[0], libc::POLLIN),
        entry(sources[1], libc::POLLIN),
        entry(sink, libc::POLLOUT),
    ];
    let milliseconds = time.as_micros().div_ceil(1000) as libc::c_int;
    // SAFETY: the pointer and the count describe `entries`. A failure leaves nothing ready.
    unsafe {
        libc::poll(
            entries.as_mut_ptr(),
            entries.len() as libc::nfds_t,
            milliseconds,
        )
    };
    [entries[0].revents != 0, entries[1].revents != 0]
}

/// Kills a process group whose leader has not been waited for, so that its number is still ours.
pub(super) fn kill_group(group: u32) {
    // SAFETY: the call takes no pointer.
    unsafe { libc::killpg(group as libc::pid_t, libc::SIGKILL) };
}

#[cfg(target_os = "linux")]
pub(super) fn group_of(pid: u32) -> Option<u32> {
    // SAFETY: the call takes no pointer.
    unsafe { libc::getpgid(pid as libc::pid_t) }.try_into().ok()
}

#[cfg(target_os = "linux")]
pub(super) fn page_size() -> u64 {
    // SAFETY: the call takes no pointer.
    unsafe { libc::sysconf(libc::_SC_PAGESIZE) as u64 }
}

fn succeeded(status: libc::c_int) -> io::Result<()> {
    if status < 0 {
        Err(io::Error::last_os_error())
    } else {
        Ok(())
    }
}
