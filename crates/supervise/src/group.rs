//! A child's process group, and the list of all such groups.

use std::io::{self, PipeReader, PipeWriter};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{self, Command, Stdio};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rustix::process::{Pid, Resource, Signal, getrlimit, kill_process_group, setrlimit};

/// All the groups that exist.
pub(crate) struct Groups {
    pub live: Vec<Entry>,
    /// All the time that they have spent stopped.
    pub paused: Duration,
    /// The pipe that every keeper waits on. Nothing is written to it, and it closes when we end.
    lifeline: Option<(PipeReader, PipeWriter)>,
}

#[derive(Clone)]
pub(crate) struct Entry {
    /// The group's number, which is its keeper's too.
    pub id: Pid,
    /// The folder that the group must not overfill.
    pub scratch: Option<PathBuf>,
    pub has_overfilled: bool,
}

/// A pause holds this lock, so no child starts and no deadline passes during a pause. Starting a
/// process holds it too, since macOS cannot open a pipe and hide it from other children in one step.
pub(crate) fn groups() -> MutexGuard<'static, Groups> {
    static GROUPS: Mutex<Groups> = Mutex::new(Groups {
        live: Vec::new(),
        paused: Duration::ZERO,
        lifeline: None,
    });
    GROUPS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A process group, led by its keeper. Dropping it kills every process in it.
pub(crate) struct Group {
    keeper: process::Child,
}

impl Group {
    pub fn new(scratch: Option<PathBuf>) -> io::Result<Self> {
        LazyLock::force(&DESCRIPTORS);
        let mut groups = groups();
        let lifeline = match &groups.lifeline {
            Some(pipe) => pipe,
            None => groups.lifeline.insert(io::pipe()?),
        };
        let keeper = Command::new("/bin/sh")
            .args(["-c", "trap '' HUP INT TERM; read line; kill -s KILL 0"])
            .process_group(0)
            .stdin(lifeline.0.try_clone()?)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        groups.live.push(Entry {
            id: Pid::from_child(&keeper),
            scratch,
            has_overfilled: false,
        });
        Ok(Self { keeper })
    }

    pub fn id(&self) -> Pid {
        Pid::from_child(&self.keeper)
    }

    /// Whether the group was killed for writing too much.
    pub fn has_overfilled(&self) -> bool {
        let is_this_one = |entry: &Entry| entry.id == self.id() && entry.has_overfilled;
        groups().live.iter().any(is_this_one)
    }

    pub fn kill(&self) {
        // The keeper has not been waited for, so the group's number is still ours.
        _ = kill_process_group(self.id(), Signal::KILL);
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.kill();
        groups().live.retain(|entry| entry.id != self.id());
        _ = self.keeper.wait();
    }
}

/// The processes in each group on this machine.
#[cfg(target_os = "linux")]
pub(crate) fn processes_by_group() -> std::collections::HashMap<Pid, Vec<libc::pid_t>> {
    let mut groups = std::collections::HashMap::<_, Vec<_>>::new();
    let entries = std::fs::read_dir("/proc").into_iter().flatten().flatten();
    for pid in entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()) {
        // SAFETY: the call takes no pointer. rustix's is unsound for a kernel thread, whose group is 0.
        #[allow(unsafe_code)]
        let group = unsafe { libc::getpgid(pid) };
        if let Some(group) = Pid::from_raw(group.max(0)) {
            groups.entry(group).or_default().push(pid);
        }
    }
    groups
}

/// How many descriptors we may have open, after raising the soft limit as far as we need and may.
static DESCRIPTORS: LazyLock<u64> = LazyLock::new(|| {
    /// The most that macOS grants.
    const WANTED: u64 = 10_240;

    let mut limit = getrlimit(Resource::Nofile);
    let granted = limit.maximum.unwrap_or(WANTED).min(WANTED);
    limit.current = limit.current.map(|current| current.max(granted));
    _ = setrlimit(Resource::Nofile, limit);
    getrlimit(Resource::Nofile).current.unwrap_or(WANTED)
});

/// Whether a child that has nothing to do may be kept for later. If not, the system's limit on open
/// files is near, and keeping the child could prevent another from starting.
pub fn has_room_for_idle_child() -> bool {
    // A child takes at most four descriptors. Half of all are left for the children at work.
    groups().live.len() as u64 * 4 <= *DESCRIPTORS / 2
}
