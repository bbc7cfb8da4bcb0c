//! A worker's hold on its own streams and memory.

#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, AsRawFd};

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

fn succeeded(status: libc::c_int) -> io::Result<()> {
    if status < 0 {
        Err(io::Error::last_os_error())
    } else {
        Ok(())
    }
}
