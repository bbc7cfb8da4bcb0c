//! Starts processes one at a time, since macOS cannot open a pipe and hide it from other children
//! in one step.

use std::io;
use std::process::{Child, Command};
use std::sync::{Mutex, PoisonError};

pub(crate) fn in_turn(command: &mut Command) -> io::Result<Child> {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    command.spawn()
}
