//! Starts a child under Landlock and seccomp.

mod files;
mod signals;
mod syscalls;

use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::sync::OnceLock;
use std::{io, thread};

use landlock::{ABI, RulesetCreated};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use seccompiler::BpfProgramRef;

use super::Policy;
use crate::child::Child;
use crate::group::Group;

/// The limits that the kernel keeps for a stranger's script: a file's size, no core dump, and the
/// number of open files.
const LIMITS: [(Resource, u64); 3] = [
    (Resource::Fsize, 16 << 20),
    (Resource::Core, 0),
    (Resource::Nofile, 256),
];

pub(super) fn is_available() -> bool {
    static ANSWER: OnceLock<bool> = OnceLock::new();
    // A filter cannot be removed, so it is tried on a thread that then ends.
    let takes_filter = || {
        let filter = syscalls::FILTER.as_ref();
        filter.is_ok_and(|filter| seccompiler::apply_filter(filter).is_ok())
    };
    *ANSWER.get_or_init(|| {
        files::has_landlock() && thread::spawn(takes_filter).join().unwrap_or(false)
    })
}

pub(super) fn spawn(
    mut command: Command,
    group: Group,
    scratch: &Path,
    policy: &Policy,
) -> io::Result<Child> {
    match policy {
        Policy::Strict {
            readable,
            uses_oldest_landlock,
        } if is_available() => {
            let abi = if *uses_oldest_landlock {
                ABI::V1
            } else {
                ABI::V6
            };
            let rules = files::strict(scratch, readable, abi).map_err(io::Error::other)?;
            restrict(&mut command, rules, syscalls::FILTER.as_deref().ok());
            if files::can_scope_signals(abi) {
                Child::spawn_in(group, &mut command)
            } else {
                signals::spawn(group, &mut command)
            }
        }
        _ => {
            let rules = files::light(scratch).map_err(io::Error::other)?;
            restrict(&mut command, rules, None);
            Child::spawn_in(group, &mut command)
        }
    }
}

/// Makes the child restrict itself, after it has joined its group and before it runs its program.
fn restrict(command: &mut Command, rules: RulesetCreated, filter: Option<BpfProgramRef<'static>>) {
    let mut rules = Some(rules);
    let restrict_self = move || {
        let failure = io::Error::last_os_error;
        if let Some(rules) = rules.take() {
            rules.restrict_self().map_err(|_| failure())?;
        }
        if let Some(filter) = filter {
            for (resource, most) in LIMITS {
                let current = getrlimit(resource).current.unwrap_or(most).min(most);
                let (current, maximum) = (Some(current), Some(current));
                setrlimit(resource, Rlimit { current, maximum })?;
            }
            close_inherited_descriptors()?;
            seccompiler::apply_filter(filter).map_err(|_| failure())?;
        }
        Ok(())
    };
    // SAFETY: between fork and exec, the closure only makes system calls with what was prepared
    // before the fork. It allocates nothing and takes no lock.
    #[allow(unsafe_code)]
    unsafe {
        command.pre_exec(restrict_self)
    };
}

/// Whoever started us may have left files or sockets open, which no rule on opening would cover.
fn close_inherited_descriptors() -> io::Result<()> {
    // SAFETY: the call takes no pointer, and closes nothing before the exec.
    #[allow(unsafe_code)]
    let result = unsafe {
        libc::syscall(
            libc::SYS_close_range,
            3,
            u32::MAX,
            libc::CLOSE_RANGE_CLOEXEC,
        )
    };
    match result {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}
