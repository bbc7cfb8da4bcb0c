//! A temporary folder that goes away however we end, SIGKILL included.
//!
//! A shell in a process group of its own makes the folder, waits on a pipe from us, and removes the
//! folder when the pipe closes. The kernel closes it if we cannot.

use std::ffi::OsString;
use std::io::{self, Read};
use std::os::unix::ffi::OsStringExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

const KEEPER: &str = r#"
trap '' HUP INT PIPE TERM
folder=$(command -p mktemp -d "$1/tron-XXXXXX") || exit
printf %s "$folder"; exec >&-
read line; command -p rm -rf "$folder""#;

pub struct TempFolder {
    keeper: Child,
    path: PathBuf,
}

impl TempFolder {
    pub fn new() -> io::Result<Self> {
        let parent = std::path::absolute(std::env::temp_dir())?;
        let (mut printed, stdout) = io::pipe()?;
        let keeper = Command::new("/bin/sh")
            .args(["-c", KEEPER, "sh"])
            .arg(&parent)
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(stdout)
            .stderr(Stdio::null())
            .spawn()?;
        let mut path = Vec::new();
        printed.read_to_end(&mut path)?;
        let path = OsString::from_vec(path).into();
        let folder = Self { keeper, path };
        if !folder.path.is_dir() {
            let cause = format!("cannot make a temporary folder in {}", parent.display());
            return Err(io::Error::other(cause));
        }
        Ok(folder)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for TempFolder {
    fn drop(&mut self) {
        // Waiting closes the pipe.
        _ = self.keeper.wait();
    }
}
