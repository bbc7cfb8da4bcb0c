//! Stands in for `linux/` on systems that enforce nothing.

use std::io;
use std::path::Path;
use std::process::Command;

use super::Policy;
use crate::child::Child;
use crate::group::Group;

pub(super) fn is_available() -> bool {
    false
}

pub(super) fn spawn(mut command: Command, group: Group, _: &Path, _: &Policy) -> io::Result<Child> {
    Child::spawn_in(group, &mut command)
}
