//! Texts that are dates or times of day, as `2024-02-29` and `23:59` are.

use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
pub enum Calendar {
    Date,
    Time,
}

impl Calendar {
    /// What a text of this [format](crate::stress::letters::in_format) is likely to be.
    pub fn of(format: &str) -> Option<Self> {
        match format {
            "9999-99-99" | "9999/99/99" => Some(Self::Date),
            "99:99" => Some(Self::Time),
            _ => None,
        }
    }

    /// `text` with each number wrapped into its range. One that lacks a number is left alone, since
    /// it breaks its format's rule.
    pub fn valid(self, text: &str) -> String {
        let mut valid = text.to_owned();
        let number = |at: Range<usize>| text.get(at)?.parse::<u32>().ok();
        let mut wrap = |at: Range<usize>, old: u32, least: u32, count: u32| {
            let (new, width) = ((old + count - least) % count + least, at.len());
            if new != old {
                valid.replace_range(at, &format!("{new:0width$}"));
            }
            new
        };
        match (
            self,
            [0..4, 5..7, 8..10].map(number),
            [0..2, 3..5].map(number),
        ) {
            (Self::Date, [Some(year), Some(month), Some(day)], _) => {
                let year = wrap(0..4, year, 1, 9999);
                let is_leap = year % 4 == 0 && year % 100 != 0 || year % 400 == 0;
                let days = match wrap(5..7, month, 1, 12) {
                    2 => 28 + u32::from(is_leap),
                    4 | 6 | 9 | 11 => 30,
                    _ => 31,
                };
                wrap(8..10, day, 1, days);
            }
            (Self::Time, _, [Some(hour), Some(minute)]) => {
                wrap(0..2, hour, 0, 24);
                wrap(3..5, minute, 0, 60);
            }
            _ => {}
        }
        valid
    }

    /// Rust for whether the text `it` has a number out of its range.
    pub fn lack_in_rust(self, it: &str) -> String {
        let numbers = format!("map(|at| {it}.get(at)?.parse::<u32>().ok())");
        match self {
            Self::Date => format!(
                "matches!([0..4, 5..7, 8..10].{numbers}, [Some(y), Some(m), Some(d)] \
                 if y * m * d == 0 || m > 12 || d > match m {{ \
                 2 if y % 4 == 0 && y % 100 != 0 || y % 400 == 0 => 29, 2 => 28, 4 | 6 | 9 | 11 => 30, _ => 31 }})"
            ),
            Self::Time => {
                format!("matches!([0..2, 3..5].{numbers}, [Some(h), Some(m)] if h > 23 || m > 59)")
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Calendar::*;

    #[test]
    fn only_what_is_out_of_range_is_changed() {
        for (calendar, text, valid) in [
            (Date, "2024-02-29", "2024-02-29"),
            (Date, "2000/02/29", "2000/02/29"),
            (Date, "1900-02-29", "1900-02-01"),
            (Date, "0000-16-00", "9999-04-30"),
            (Date, "2024-é", "2024-é"),
            (Time, "23:59", "23:59"),
            (Time, "24:61", "00:01"),
        ] {
            assert_eq!(calendar.valid(text), valid);
        }
    }
}
