//! Child processes that cannot hang us, flood us or outlive us.
//!
//! A [`Child`] runs in a process group of its own, led by a *keeper*: a shell that waits on a pipe
//! from us and kills the group when that pipe closes. The kernel closes it however we end, SIGKILL
//! included, so only a process that leaves the group on purpose can stay behind. A strict
//! [`Confinement`] prevents that too.
//!
//! This crate is internal, and can change in any release. All waiting is done with `poll`, on the
//! caller's thread and against a deadline.

// Elsewhere it is empty, and leaves puzzle-io to give the one error.
#![cfg(unix)]

mod child;
mod confinement;
mod group;
mod interrupt;
mod memory;
mod pause;
mod pipes;
mod stop;
mod tail;

use std::process::Command;

pub use child::Child;
pub use confinement::Confinement;
pub use group::has_room_for_idle_child;
pub use interrupt::{INTERRUPTED, catch_interrupts, interrupted};
pub use stop::Stop;

/// Why a line of text is not a command.
#[derive(Debug, thiserror::Error)]
pub enum CommandError {
    /// It holds no word.
    #[error("the command is empty")]
    Empty,
    /// It cannot be split.
    #[error("the command has an unclosed quote or ends in a backslash")]
    Unclosed,
}

/// Splits `line` into words as a shell would. The command is run without one.
pub fn command(line: &str) -> Result<Command, CommandError> {
    let words = shlex::split(line).ok_or(CommandError::Unclosed)?;
    let (program, arguments) = words.split_first().ok_or(CommandError::Empty)?;
    let mut command = Command::new(program);
    command.args(arguments);
    Ok(command)
}
