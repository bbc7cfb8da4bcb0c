//! Ctrl-C as a request to stop, which a second one enforces.

use std::io::{self, Read};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

/// The exit status of a program that Ctrl-C stopped.
pub const INTERRUPTED: u8 = 130;

/// Interrupts this close to the first are the same one: `timeout` sends its own twice.
const ECHO: Duration = Duration::from_secs(1);

static CAME: AtomicBool = AtomicBool::new(false);
static NEXT_IS_FATAL: AtomicBool = AtomicBool::new(false);

/// Makes Ctrl-C, SIGTERM and a closed terminal set [`interrupted`] and end every wait on a child, so
/// that the program can tidy up. Should it not, another Ctrl-C a moment later ends it. Ctrl-Z then
/// stops the children too.
pub fn catch_interrupts() {
    static ONCE: Once = Once::new();
    // If the system refuses, Ctrl-C still ends the program, and the keepers its children.
    ONCE.call_once(|| _ = catch());
}

/// Whether an interrupt has come since [`catch_interrupts`].
pub fn interrupted() -> bool {
    CAME.load(Ordering::Relaxed)
}

fn catch() -> io::Result<()> {
    let (mut alarm, bell) = io::pipe()?;
    thread::Builder::new().spawn(move || {
        _ = alarm.read_exact(&mut [0]);
        thread::sleep(ECHO);
        NEXT_IS_FATAL.store(true, Ordering::Relaxed);
    })?;
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_shutdown(signal, INTERRUPTED.into(), &NEXT_IS_FATAL)?;
        flag::register(signal, &CAME)?;
        low_level::pipe::register(signal, bell.try_clone()?)?;
    }
    if !ignores_hangup() {
        flag::register(SIGHUP, &CAME)?;
    }
    crate::pause::catch()
}

/// Whether we were started to outlast the terminal, as by `nohup`.
#[allow(unsafe_code)]
fn ignores_hangup() -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(SIGHUP, std::ptr::null(), &mut current);
        current.sa_sigaction == libc::SIG_IGN
    }
}
