//! How much memory a process group holds, so that a wrapper script cannot hide its children's.

/// Whether the processes in `group` hold more than `limit` bytes. What they share counts once.
#[cfg(target_os = "linux")]
pub(super) fn is_over(group: u32, limit: u64) -> bool {
    let file = |pid, name| std::fs::read_to_string(format!("/proc/{pid}/{name}")).ok();
    let resident = |pid: &libc::pid_t| {
        let pages: u64 = file(*pid, "statm")?.split(' ').nth(1)?.parse().ok()?;
        Some(pages * rustix::param::page_size() as u64)
    };
    let proportional = |pid: &libc::pid_t| {
        let sizes = file(*pid, "smaps_rollup")?;
        let kilobytes = sizes.split_once("\nPss:")?.1.split_whitespace().next()?;
        Some(kilobytes.parse::<u64>().ok()? * 1024)
    };
    let entries = std::fs::read_dir("/proc").into_iter().flatten().flatten();
    let pids = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    // SAFETY: the call takes no pointer. rustix's is unsound for a kernel thread, whose group is 0.
    #[allow(unsafe_code)]
    let members = pids.filter(|&pid| unsafe { libc::getpgid(pid) } == group as libc::pid_t);
    let members = Vec::from_iter(members);
    // The second sum is the true one, but the kernel walks every page for it.
    let share = |pid| proportional(pid).or_else(|| resident(pid));
    members.iter().filter_map(resident).sum::<u64>() > limit
        && members.iter().filter_map(share).sum::<u64>() > limit
}

/// Whether the processes in `group` hold more than `limit` resident bytes.
#[cfg(not(target_os = "linux"))]
pub(super) fn is_over(group: u32, limit: u64) -> bool {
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
        > limit
}
