//! How much memory a process group holds, so that a wrapper script cannot hide its children's.

/// The resident bytes of all the processes in `group`.
#[cfg(target_os = "linux")]
pub(super) fn resident(group: u32) -> u64 {
    let pages = |pid: libc::pid_t| {
        let sizes = std::fs::read_to_string(format!("/proc/{pid}/statm")).ok()?;
        sizes.split(' ').nth(1)?.parse::<u64>().ok()
    };
    let entries = std::fs::read_dir("/proc").into_iter().flatten().flatten();
    let pids = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    // SAFETY: the call takes no pointer. rustix's is unsound for a kernel thread, whose group is 0.
    #[allow(unsafe_code)]
    let members = pids.filter(|&pid| unsafe { libc::getpgid(pid) } == group as libc::pid_t);
    members.filter_map(pages).sum::<u64>() * rustix::param::page_size() as u64
}

/// The resident bytes of all the processes in `group`.
#[cfg(not(target_os = "linux"))]
pub(super) fn resident(group: u32) -> u64 {
    let mut ps = std::process::Command::new("/bin/ps");
    ps.args(["-A", "-o", "pgid=", "-o", "rss="])
        .stdout(std::process::Stdio::piped());
    let table = crate::spawn::in_turn(&mut ps)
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
