//! Which puzzles a name on the command line stands for.

/// The puzzle called `name`, or else those of a week such as `296`, or one task such as `296-1`.
pub fn select<'a>(name: &str, puzzles: impl IntoIterator<Item = &'a String>) -> Vec<&'a str> {
    let mut found: Vec<&str> = (puzzles.into_iter().map(String::as_str))
        .filter(|puzzle| *puzzle == name || is_of_week(puzzle, name))
        .collect();
    if found.contains(&name) {
        found.retain(|puzzle| *puzzle == name);
    }
    found
}

/// The numbers in a name such as `pwc-296-1-title`.
pub fn week_and_task(puzzle: &str) -> Option<(u32, u32)> {
    let mut numbers = puzzle.strip_prefix("pwc-")?.split('-').map(str::parse);
    numbers.next()?.ok().zip(numbers.next()?.ok())
}

/// The weeks and tasks that a name such as `296`, `296-1` or `pwc-296-1-title` stands for.
pub fn tasks(name: &str) -> Vec<(u32, u32)> {
    let numbers = name.strip_prefix("pwc-").unwrap_or(name);
    match numbers.parse() {
        Ok(week) => vec![(week, 1), (week, 2)],
        Err(_) => week_and_task(&format!("pwc-{numbers}"))
            .into_iter()
            .collect(),
    }
}

fn is_of_week(puzzle: &str, short: &str) -> bool {
    let Some(puzzle) = puzzle.strip_prefix("pwc-") else {
        return false;
    };
    let mut parts = puzzle.split('-').map(str::parse::<u32>);
    let short = short.strip_prefix("pwc-").unwrap_or(short);
    (short.split('-')).all(|part| part.parse().is_ok_and(|n| parts.next() == Some(Ok(n))))
}

#[cfg(test)]
mod tests {
    use super::is_of_week;

    #[test]
    fn a_week_selects_its_own_tasks_only() {
        for short in ["296", "296-1", "pwc-296", "0296"] {
            assert!(is_of_week("pwc-296-1-string-compression", short), "{short}");
        }
        for short in ["29", "2960", "296-2", "1", "", "296-"] {
            assert!(
                !is_of_week("pwc-296-1-string-compression", short),
                "{short}"
            );
        }
    }
}
