//! The sizes in which limits are stated.

/// A megabyte, the unit of size limits.
pub const MB: u64 = 1 << 20;

/// A number of bytes in the largest unit that divides it.
pub(super) fn show_size(bytes: u64) -> String {
    [(MB << 10, "GB"), (MB, "MB"), (MB >> 10, "kB")]
        .into_iter()
        .find(|(unit, _)| bytes.is_multiple_of(*unit))
        .map_or(format!("{bytes} bytes"), |(unit, name)| {
            format!("{} {name}", bytes / unit)
        })
}
