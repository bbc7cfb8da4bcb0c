//! Ctrl-Z. The terminal stops only our own process group, so we stop the children's, and their
//! clocks stand still until we go on.

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use signal_hook::consts::SIGTSTP;
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

pub(crate) struct Family {
    /// The keeper of each child, which leads its group.
    pub keepers: Vec<Pid>,
    /// All the time that they have spent stopped.
    pub paused: Duration,
}

/// A pause holds this, so no child starts and no deadline passes in one.
pub(crate) fn family() -> MutexGuard<'static, Family> {
    static FAMILY: Mutex<Family> = Mutex::new(Family {
        keepers: Vec::new(),
        paused: Duration::ZERO,
    });
    FAMILY.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn catch() -> io::Result<()> {
    let mut signals = Signals::new([SIGTSTP])?;
    thread::Builder::new().spawn(move || signals.forever().for_each(|_| pause()))?;
    Ok(())
}

fn pause() {
    let mut family = family();
    let start = Instant::now();
    for &keeper in &family.keepers {
        _ = kill_process_group(keeper, Signal::STOP);
        // It must stay awake, in case we are killed meanwhile.
        _ = kill_process(keeper, Signal::CONT);
    }
    _ = emulate_default_handler(SIGTSTP);
    family.paused += start.elapsed();
    for &keeper in &family.keepers {
        _ = kill_process_group(keeper, Signal::CONT);
    }
}
