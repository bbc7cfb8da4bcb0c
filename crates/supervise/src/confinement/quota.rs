//! The bound on what a stranger's script can keep in its scratch folder.
//!
//! Only a privileged program can give a folder a true quota, so threads measure the folders. They
//! do so all the time, since a script can go on writing while nobody waits for its answer.

use std::io::ErrorKind;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::Once;
use std::time::{Duration, Instant};
use std::{fs, thread};

use rustix::process::{Signal, kill_process_group};

use crate::group::{Entry, groups};

const MAX_BYTES: u64 = 64 << 20;
/// What a file or folder counts for besides its contents, so that their number is bounded too.
const ENTRY_BYTES: u64 = 16 << 10;

/// Starts the threads that kill each group that keeps too much.
pub(super) fn watch() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        thread::spawn(|| patrol(keep_those_with_full_folders));
        #[cfg(target_os = "linux")]
        thread::spawn(|| patrol(keep_those_with_large_deleted_files));
    });
}

fn patrol(keep_offenders: fn(&mut Vec<Entry>)) {
    loop {
        let start = Instant::now();
        let mut offenders = groups().live.clone();
        offenders.retain(|entry| entry.scratch.is_some());
        keep_offenders(&mut offenders);
        let rest = start.elapsed() * 50;
        for entry in &mut groups().live {
            if offenders.iter().any(|offender| offender.id == entry.id) {
                entry.has_overfilled = true;
                _ = kill_process_group(entry.id, Signal::KILL);
            }
        }
        // With hundreds of groups, this still takes only about a fiftieth of one core.
        thread::sleep(rest.clamp(Duration::from_millis(10), Duration::from_millis(500)));
    }
}

fn keep_those_with_full_folders(entries: &mut Vec<Entry>) {
    entries.retain(|entry| entry.scratch.as_deref().is_some_and(is_exceeded));
}

/// A deleted file is in no folder, but takes room for as long as it is open.
#[cfg(target_os = "linux")]
fn keep_those_with_large_deleted_files(entries: &mut Vec<Entry>) {
    let processes = crate::group::processes_by_group();
    entries.retain(|entry| {
        let members = processes.get(&entry.id).into_iter().flatten();
        let bytes_by_inode: std::collections::HashMap<u64, u64> = members
            .flat_map(|pid| fs::read_dir(format!("/proc/{pid}/fd")))
            .flatten()
            .filter_map(|descriptor| fs::metadata(descriptor.ok()?.path()).ok())
            .filter(|file| file.nlink() == 0)
            .map(|file| (file.ino(), file.blocks() * 512))
            .collect();
        bytes_by_inode.values().sum::<u64>() > MAX_BYTES
    });
}

pub(super) fn is_exceeded(scratch: &Path) -> bool {
    let mut bytes = 0;
    let mut folders = vec![scratch.to_owned()];
    while let Some(folder) = folders.pop() {
        let entries = match fs::read_dir(folder) {
            Ok(entries) => entries,
            // A folder that is locked, or nested too deeply to open, could hold any amount.
            Err(error) => match error.kind() {
                ErrorKind::PermissionDenied | ErrorKind::InvalidFilename => return true,
                _ => continue,
            },
        };
        for entry in entries.flatten() {
            match entry.file_type() {
                // The script cannot make links, so this one is ours.
                Ok(kind) if kind.is_symlink() => continue,
                Ok(kind) if kind.is_dir() => folders.push(entry.path()),
                _ => bytes += entry.metadata().map_or(0, |file| file.blocks() * 512),
            }
            bytes += ENTRY_BYTES;
            if bytes > MAX_BYTES {
                return true;
            }
        }
    }
    false
}
