//! `{FIELD}`, `{week}` and `{task}` in a command or a script's path.

use puzzle_fixture::flat;
use puzzle_fixture::json::Value;
use puzzle_fixture::shape::Shape;
use puzzle_io::cli;
use puzzle_io::text::{printable, suggest};

use crate::suite::{Puzzle, week_and_task};

/// A word of a command.
pub enum Word {
    Fixed(String),
    Field(String),
}

/// `text` with a weekly puzzle's numbers in it. The week has three digits, as the club's folders do.
pub fn with_numbers(text: &str, puzzle: &Puzzle) -> cli::Result<String> {
    let numbers = week_and_task(&puzzle.name);
    let mut filled = text.to_owned();
    for (placeholder, number) in [
        ("{week}", numbers.map(|(week, _)| format!("{week:03}"))),
        ("{task}", numbers.map(|(_, task)| task.to_string())),
    ] {
        // `${task}` is a shell's own.
        let found = filled.rmatch_indices(placeholder).map(|(at, _)| at);
        let found: Vec<usize> = found.filter(|&at| !filled[..at].ends_with('$')).collect();
        for at in found {
            let name = &puzzle.name;
            let lack =
                || format!("{placeholder} needs a puzzle named pwc-WEEK-TASK-…, and {name} is not");
            filled.replace_range(
                at..at + placeholder.len(),
                number.as_ref().ok_or_else(lack)?,
            );
        }
    }
    Ok(filled)
}

/// The words of the command `line`, the program first.
pub fn words(line: &str, puzzle: &Puzzle) -> cli::Result<Vec<Word>> {
    let command = supervise::command(line)?;
    let fields = puzzle.input.fields().unwrap_or_default();
    let fields = || fields.iter().map(|(name, _)| name.as_str());
    let word = |word: &std::ffi::OsStr| {
        let word = word.to_string_lossy();
        let braced = word
            .strip_prefix('{')
            .and_then(|word| word.strip_suffix('}'));
        if let Some(field) = fields().find(|field| braced == Some(field)) {
            return Ok(Word::Field(field.into()));
        }
        // In quotes, it is likely to be code, as in `awk '{print}'`.
        let is_quoted = ['"', '\'']
            .iter()
            .any(|quote| line.contains(&format!("{quote}{word}{quote}")));
        let is_name = |name: &&str| {
            name.starts_with(char::is_alphabetic)
                && name.chars().all(|c| c.is_alphanumeric() || c == '_')
        };
        match (with_numbers(&word, puzzle)?, braced.filter(is_name)) {
            (filled, Some(name)) if filled == word && !is_quoted => Err(printable(&format!(
                "{word} is no field of {}; {} (to pass it as it is, quote it)",
                puzzle.name,
                suggest(name, fields())
            ))
            .into()),
            (filled, _) => Ok(Word::Fixed(filled)),
        }
    };
    let words = [command.get_program()]
        .into_iter()
        .chain(command.get_args());
    words.map(word).collect()
}

/// The arguments for `input`. Unless a word is a field, or the input `goes_elsewhere`, it is added as
/// a flat one, and gives `None` if it is not that.
pub fn arguments(
    words: &[Word],
    input: &Value,
    shape: &Shape,
    goes_elsewhere: bool,
) -> Option<Vec<String>> {
    let mut arguments = Vec::new();
    for word in words {
        match word {
            Word::Fixed(word) => arguments.push(word.clone()),
            Word::Field(name) => {
                arguments.extend(input.get(name).into_iter().flat_map(flat::words))
            }
        }
    }
    if !goes_elsewhere && words.iter().all(|word| matches!(word, Word::Fixed(_))) {
        arguments.extend(flat::arguments(input, shape)?);
    }
    Some(arguments)
}
