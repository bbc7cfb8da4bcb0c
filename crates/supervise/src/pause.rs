//! Ctrl-Z. The terminal stops only our own process group, so we stop the children's, and their
//! clocks stand still until we go on.

use std::io;
use std::thread;
use std::time::Instant;

use rustix::process::{Signal, kill_process, kill_process_group};
use signal_hook::consts::SIGTSTP;
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use crate::group::groups;

pub(crate) fn catch() -> io::Result<()> {
    let mut signals = Signals::new([SIGTSTP])?;
    thread::Builder::new().spawn(move || signals.forever().for_each(|_| pause()))?;
    Ok(())
}

fn pause() {
    let mut groups = groups();
    let start = Instant::now();
    for group in &groups.live {
        _ = kill_process_group(group.id, Signal::STOP);
        // The keeper must stay awake, in case we are killed meanwhile.
        _ = kill_process(group.id, Signal::CONT);
    }
    _ = emulate_default_handler(SIGTSTP);
    groups.paused += start.elapsed();
    for group in &groups.live {
        _ = kill_process_group(group.id, Signal::CONT);
    }
}
