//! How much memory a process group holds, so that a wrapper script cannot hide its children's.

use rustix::process::Pid;

/// Whether the processes in `group` hold more than `limit` bytes. What they share counts once.
#[cfg(target_os = "linux")]
pub(super) fn is_over(group: Pid, limit: u64) -> bool {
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
    let members = crate::group::processes_by_group()
        .remove(&group)
        .unwrap_or_default();
    // The sum of shares is exact but slow, so it is taken only if the quick sum is over the limit.
    let share = |pid| proportional(pid).or_else(|| resident(pid));
    members.iter().filter_map(resident).sum::<u64>() > limit
        && members.iter().filter_map(share).sum::<u64>() > limit
}

/// Whether the processes in `group` hold more than `limit` resident bytes.
#[cfg(not(target_os = "linux"))]
pub(super) fn is_over(group: Pid, limit: u64) -> bool {
    let mut ps = std::process::Command::new("/bin/ps");
    ps.args(["-A", "-o", "pgid=", "-o", "rss="])
        .stdout(std::process::Stdio::piped());
    let started = {
        let _one_at_a_time = crate::group::groups();
        ps.spawn()
    };
    let Ok(table) = started.and_then(|ps| ps.wait_with_output()) else {
        return false;
    };
    let kilobytes: u64 = String::from_utf8_lossy(&table.stdout)
        .lines()
        .filter_map(|row| row.trim().split_once(' '))
        .filter(|(pgid, _)| pgid.parse() == Ok(group.as_raw_nonzero()))
        .filter_map(|(_, resident)| resident.trim().parse::<u64>().ok())
        .sum();
    kilobytes * 1024 > limit
}
