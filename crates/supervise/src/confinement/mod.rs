//! Children that are kept from the user's files, processes and network.
//!
//! On 64-bit Linux, Landlock decides which files they can open, and a seccomp filter which system calls
//! they can make. Other systems enforce nothing.

#[cfg_attr(
    all(
        target_os = "linux",
        target_pointer_width = "64",
        target_endian = "little"
    ),
    path = "linux/mod.rs"
)]
mod enforcement;
mod quota;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use tempfile::TempDir;

use crate::child::Child;
use crate::group::Group;
use crate::stop::Stop;

/// A scratch folder, and the rules for children that work in it. The folder is removed once this
/// and all of its children are dropped.
pub struct Confinement {
    folder: Arc<TempDir>,
    policy: Policy,
}

#[allow(dead_code, reason = "only Linux reads the fields")]
enum Policy {
    Light,
    Strict {
        readable: Vec<PathBuf>,
        uses_oldest_landlock: bool,
    },
}

impl Confinement {
    /// For the user's own script, when it is called in a way that its author may not have meant. It
    /// can read anything and keeps its environment, but writes only in the scratch folder and in
    /// `/dev/shm`, and uses no TCP port, as far as the system can enforce that.
    pub fn light() -> io::Result<Self> {
        Self::new(Policy::Light)
    }

    /// For a stranger's script. Where [`is_enforced`](Self::is_enforced), the script:
    ///
    /// - reads only the system's folders, the scratch folder and what is in `readable`;
    /// - writes only in the scratch folder, up to a quota, and changes no file's attributes;
    /// - opens no socket, signals only its own processes, and cannot leave its process group.
    ///
    /// On every system, it sees only the variables that are set on its command, `HOME` and `TMPDIR`.
    pub fn strict(readable: Vec<PathBuf>) -> io::Result<Self> {
        Self::new(Policy::Strict {
            readable,
            uses_oldest_landlock: false,
        })
    }

    /// For tests: [`strict`](Self::strict), with only what Landlock could do in Linux 5.13.
    pub fn strict_with_oldest_landlock(readable: Vec<PathBuf>) -> io::Result<Self> {
        Self::new(Policy::Strict {
            readable,
            uses_oldest_landlock: true,
        })
    }

    fn new(policy: Policy) -> io::Result<Self> {
        let folder = tempfile::Builder::new()
            .permissions(PermissionsExt::from_mode(0o700))
            .tempdir()?;
        Ok(Self {
            folder: Arc::new(folder),
            policy,
        })
    }

    /// Whether this system can enforce all that [`strict`](Self::strict) promises.
    pub fn is_enforced() -> bool {
        enforcement::is_available()
    }

    /// The scratch folder, which is the children's `TMPDIR`.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Starts `command` under these rules, which bind all that it starts too.
    pub fn spawn(&self, mut command: Command) -> io::Result<Child> {
        command.env("TMPDIR", self.folder());
        let group = match self.policy {
            Policy::Light => Group::new(None)?,
            Policy::Strict { .. } => {
                if quota::is_exceeded(self.folder()) {
                    return Err(io::Error::other(format!("it {}", Stop::Disk)));
                }
                quota::watch();
                inherit_no_variables(command.env("HOME", self.folder()));
                Group::new(Some(self.folder().to_owned()))?
            }
        };
        let mut child = enforcement::spawn(command, group, self.folder(), &self.policy)?;
        child.scratch = Some(self.folder.clone());
        Ok(child)
    }
}

/// Leaves `command` with only the variables that were set on it.
fn inherit_no_variables(command: &mut Command) {
    let set: BTreeMap<OsString, OsString> = command
        .get_envs()
        .filter_map(|(name, value)| Some((name.into(), value?.into())))
        .collect();
    command.env_clear().envs(set);
}
