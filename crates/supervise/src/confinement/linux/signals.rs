//! Keeps a child's signals inside its process group, where Landlock is too old to.
//!
//! A filter cannot tell whose process a number stands for. So the kernel holds each call that sends
//! a signal, and asks a thread of ours. The target is in a register, and cannot change meanwhile.

#![allow(unsafe_code)]

use std::os::fd::{AsRawFd, FromRawFd, OwnedFd, RawFd};
use std::process::Command;
use std::{io, mem, thread};

use rustix::event::{PollFd, PollFlags, poll};
use seccompiler::SeccompAction;

use super::syscalls::{SIGNALLING, compile};
use crate::child::Child;
use crate::group::Group;

pub(super) fn spawn(group: Group, command: &mut Command) -> io::Result<Child> {
    let id = group.id().as_raw_nonzero().get();
    // The child inherits the filter from a thread that then ends, and we keep the descriptor.
    let start = || io::Result::Ok((hold_signals()?, Child::spawn_in(group, command)?));
    let started = thread::scope(|scope| scope.spawn(start).join());
    let (listener, child) = started.unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
    if let Some(listener) = listener {
        thread::Builder::new().spawn(move || serve(&listener, id))?;
    }
    Ok(child)
}

/// Filters this thread, and returns the descriptor on which the kernel asks.
///
/// Only one of a process's filters can have such a descriptor, and some container managers have taken
/// it. Then there is nobody to ask, and the kernel refuses every signal.
fn hold_signals() -> io::Result<Option<OwnedFd>> {
    let calls = SIGNALLING.map(|call| (call, vec![])).into();
    // seccompiler has no name for the action that asks, so another stands in for it.
    let mut filter =
        compile(calls, SeccompAction::Trap, SeccompAction::Allow).map_err(io::Error::other)?;
    for step in &mut filter {
        if u32::from(step.code) == libc::BPF_RET && step.k == libc::SECCOMP_RET_TRAP {
            step.k = libc::SECCOMP_RET_USER_NOTIF;
        }
    }
    seccompiler::apply_filter(&filter).map_err(io::Error::other)?;
    let program = libc::sock_fprog {
        len: filter.len() as u16,
        filter: filter.as_mut_ptr().cast(),
    };
    // SAFETY: `program` points to `len` instructions in the kernel's layout, which it copies.
    let listener = unsafe {
        libc::syscall(
            libc::SYS_seccomp,
            libc::SECCOMP_SET_MODE_FILTER,
            libc::SECCOMP_FILTER_FLAG_NEW_LISTENER,
            &program,
        )
    };
    if listener < 0 {
        return Ok(None);
    }
    // SAFETY: the descriptor is new, and nothing else owns it.
    Ok(Some(unsafe { OwnedFd::from_raw_fd(listener as RawFd) }))
}

/// Answers the kernel until the group's last process is gone.
fn serve(listener: &OwnedFd, group: libc::pid_t) {
    loop {
        let mut ready = [PollFd::new(listener, PollFlags::IN)];
        _ = poll(&mut ready, None);
        if ready[0].revents().contains(PollFlags::IN) {
            answer(listener.as_raw_fd(), group);
        } else if !ready[0].revents().is_empty() {
            return;
        }
    }
}

fn answer(listener: RawFd, group: libc::pid_t) {
    // SAFETY: it holds only integers, and the kernel wants them to be zero.
    let mut request: libc::seccomp_notif = unsafe { mem::zeroed() };
    // SAFETY: the kernel writes one `seccomp_notif`.
    if unsafe { libc::ioctl(listener, libc::SECCOMP_IOCTL_NOTIF_RECV, &mut request) } != 0 {
        return;
    }
    let target = request.data.args[0] as libc::pid_t;
    // SAFETY: the call takes no pointer.
    let target_group = unsafe { libc::getpgid(target) };
    // The keeper must live, so neither it nor the group as a whole can be a target.
    let error = if target <= 0 || target == group {
        libc::EPERM
    } else if target_group == group {
        0
    } else if target_group < 0 {
        libc::ESRCH
    } else {
        libc::EPERM
    };
    let response = libc::seccomp_notif_resp {
        id: request.id,
        val: 0,
        error: -error,
        flags: match error {
            0 => libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32,
            _ => 0,
        },
    };
    // SAFETY: the kernel reads one `seccomp_notif_resp`. It fails only if the caller has died.
    unsafe { libc::ioctl(listener, libc::SECCOMP_IOCTL_NOTIF_SEND, &response) };
}
