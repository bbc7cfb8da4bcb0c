//! Where a statement was published, as far as it says so.

use regex::regex;

use super::sections::Section;
use crate::label;
use crate::line::Line;
use crate::task::weekly_source;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Site {
    /// With the week's number, if the page has it.
    Weekly(Option<u32>),
    LeetCode,
    Unknown,
}

impl Site {
    /// Goes by the file's `text`, which still has its links, and by what was made of it.
    pub fn of(text: &str, lines: &[Line], sections: &[Section]) -> Self {
        let title =
            regex!(r"(?i)^\W*(?:title:\W*)?(?:the |perl )*weekly challenge\W{1,3}([0-9]{1,4})\b");
        let week = lines
            .iter()
            .find_map(|line| title.captures(&line.text)?[1].parse().ok());
        // Below the first example, a link may well lead to some other task.
        let head = label::above_examples(text);
        if week.is_some()
            || sections.iter().any(|section| section.is_weekly)
            || regex!(r"(?i)(the|perl) ?weekly ?challenge").is_match(head)
        {
            Self::Weekly(week)
        } else if regex!(r"leetcode(-cn)?\.(com|cn)/problems/|app=leetcode|- LeetCode<")
            .is_match(head)
        {
            Self::LeetCode
        } else {
            Self::Unknown
        }
    }

    /// The source of one of the page's tasks, which is empty if it is not known.
    pub fn source(self, section: &Section) -> String {
        match (self, &section.title) {
            (Self::Weekly(week), _) => weekly_source(week, section.number),
            (Self::LeetCode, Some(title)) => format!("LeetCode, {title}"),
            (Self::LeetCode, None) => "LeetCode".into(),
            (Self::Unknown, _) => String::new(),
        }
    }
}
