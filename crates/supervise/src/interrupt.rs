//! Ctrl-C asks the program to stop. A second Ctrl-C ends it at once.

use std::io::{self, Read};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

/// The exit status of a program that Ctrl-C stopped.
pub const INTERRUPTED: u8 = 130;

/// An interrupt this soon after the first is ignored, since `timeout` sends its signal twice.
const GRACE_PERIOD: Duration = Duration::from_secs(1);

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);
static NEXT_IS_FATAL: AtomicBool = AtomicBool::new(false);

/// Makes Ctrl-C, SIGTERM and a closed terminal set [`interrupted`] and end every wait on a child, so
/// that the program can tidy up. If it does not stop, another Ctrl-C a moment later ends it. After
/// this call, Ctrl-Z stops the children too.
pub fn catch_interrupts() {
    static ONCE: Once = Once::new();
    // If the system refuses, Ctrl-C still ends the program, and the keepers its children.
    ONCE.call_once(|| _ = catch());
}

/// Whether an interrupt has come since [`catch_interrupts`].
pub fn interrupted() -> bool {
    IS_INTERRUPTED.load(Ordering::Relaxed)
}

fn catch() -> io::Result<()> {
    let (mut reader, writer) = io::pipe()?;
    thread::Builder::new().spawn(move || {
        _ = reader.read_exact(&mut [0]);
        thread::sleep(GRACE_PERIOD);
        NEXT_IS_FATAL.store(true, Ordering::Relaxed);
    })?;
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_shutdown(signal, INTERRUPTED.into(), &NEXT_IS_FATAL)?;
        flag::register(signal, &IS_INTERRUPTED)?;
        low_level::pipe::register(signal, writer.try_clone()?)?;
    }
    if !ignores_hangup() {
        flag::register(SIGHUP, &IS_INTERRUPTED)?;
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
