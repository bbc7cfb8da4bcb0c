//! How a wait on a child can end, in words that follow its name.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

/// Why a wait on a child ended without what was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    /// The deadline passed.
    #[error("ran out of time")]
    Timeout,
    /// The child ended.
    #[error("{}", describe(*.0))]
    Exited(ExitStatus),
    /// Its standard output passed the size asked for.
    #[error("printed too much")]
    Flood,
    /// It passed its memory limit.
    #[error("ran out of memory")]
    Memory,
    /// It put too much in the scratch folder of its confinement.
    #[error("wrote too much to its scratch folder")]
    Disk,
    /// We were told to stop: see [`super::catch_interrupts`].
    #[error("was interrupted")]
    Interrupted,
}

fn describe(status: ExitStatus) -> String {
    let Some(signal) = status.signal() else {
        return format!("exited with status {}", status.code().unwrap_or_default());
    };
    match signal_hook::low_level::signal_name(signal) {
        Some(name) => format!("was killed by {name}"),
        None => format!("was killed by signal {signal}"),
    }
}
