//! How much memory a process group holds, so that a wrapper script cannot hide its children's, and
//! how much more this process can have.

/// Whether the system would give this process `bytes` more. Ask before work that would abort
/// without them. A few kilobytes are taken for granted, so that small jobs pay nothing.
pub fn has_room(bytes: usize) -> bool {
    /// For the small allocations that go with the large ones.
    const SLACK: usize = 1 << 20;
    bytes < 16 << 10
        || std::hint::black_box(&mut Vec::<u8>::new())
            .try_reserve_exact(bytes.saturating_add(SLACK))
            .is_ok()
}

/// The resident bytes of all the processes in `group`.
#[cfg(target_os = "linux")]
pub(super) fn resident(group: u32) -> u64 {
    let pages = |pid: u32| {
        let sizes = std::fs::read_to_string(format!("/proc/{pid}/statm")).ok()?;
        sizes.split(' ').nth(1)?.parse::<u64>().ok()
    };
    let entries = std::fs::read_dir("/proc").into_iter().flatten().flatten();
    let pids = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    let members = pids.filter(|&pid| super::sys::group_of(pid) == Some(group));
    members.filter_map(pages).sum::<u64>() * super::sys::page_size()
}

/// The resident bytes of all the processes in `group`.
#[cfg(not(target_os = "linux"))]
pub(super) fn resident(group: u32) -> u64 {
    let mut ps = std::process::Command::new("/bin/ps");
    ps.args(["-A", "-o", "pgid=", "-o", "rss="])
        .stdout(std::process::Stdio::piped());
    let spawned = super::child::one_at_a_time(|| ps.spawn());
    let table = spawned
        .and_then(|ps| ps.wait_with_output())
        .map(|ps| ps.stdout)
        .unwrap_or_default();
    let kilobytes = |row: &str| {
        let (pgid, rss) = row.trim().split_once(' ')?;
        (pgid.parse() == Ok(group)).then(|| rss.trim().parse::<u64>().ok())?
    };
    String::from_utf8_lossy(&table)
        .lines()
        .filter_map(kilobytes)
        .sum::<u64>()
        * 1024
}
