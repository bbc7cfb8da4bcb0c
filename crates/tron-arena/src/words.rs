//! Small pieces of wording that the reports share.

/// What reports call a bot, since names may be long or equal.
pub fn letter(bot: usize) -> char {
    char::from(b'A' + bot as u8)
}

/// As in `1 loss` and `2 losses`.
pub fn count(number: u64, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}
