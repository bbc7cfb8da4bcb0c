//! A scratch folder, and children that can write nowhere else.

use std::path::Path;
use std::process::Command;
use std::{io, thread};

use crate::child::Child;

/// A scratch folder, which is removed when this is dropped.
pub struct Confinement {
    folder: tempfile::TempDir,
    shares_memory: bool,
}

impl Confinement {
    /// Makes the folder.
    pub fn new() -> io::Result<Self> {
        Ok(Self {
            folder: tempfile::tempdir()?,
            shares_memory: false,
        })
    }

    /// Lets its children write in `/dev/shm` too, where Python's `multiprocessing` keeps its locks.
    pub fn with_shared_memory(self) -> Self {
        Self {
            shares_memory: true,
            ..self
        }
    }

    /// Whether this system can enforce all that [`spawn`](Self::spawn) asks for.
    pub fn is_enforced() -> bool {
        thread::spawn(|| restrict(&[]).unwrap_or(false))
            .join()
            .unwrap_or(false)
    }

    /// The one folder in which its children can write.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Starts `command`. As far as the system can enforce it, it and its children can write only in
    /// the folder, which is also their `TMPDIR`, and can use no TCP port.
    pub fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        command.env("TMPDIR", self.folder());
        let mut writable = vec![self.folder(), Path::new("/dev/null")];
        writable.extend(self.shares_memory.then_some(Path::new("/dev/shm")));
        // A restriction is for good, and holds for the thread that asks and for all that it starts.
        let confined = || restrict(&writable).and_then(|_| Child::spawn(command));
        let child = thread::scope(|scope| scope.spawn(confined).join());
        child.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

/// Restricts this thread, and says whether its writing and its TCP both are.
#[cfg(target_os = "linux")]
fn restrict(writable: &[&Path]) -> io::Result<bool> {
    use landlock::{
        ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError,
        RulesetStatus, path_beneath_rules,
    };

    let writing = AccessFs::from_write(ABI::V4);
    let restricted = || -> Result<_, RulesetError> {
        let rules = Ruleset::default().handle_access(writing)?;
        let rules = rules
            .handle_access(AccessNet::from_all(ABI::V4))?
            .create()?;
        rules
            .add_rules(path_beneath_rules(writable, writing))?
            .restrict_self()
    };
    Ok(restricted().map_err(io::Error::other)?.ruleset == RulesetStatus::FullyEnforced)
}

#[cfg(not(target_os = "linux"))]
fn restrict(_: &[&Path]) -> io::Result<bool> {
    Ok(false)
}
