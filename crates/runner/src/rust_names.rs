//! Turns what people call things into names that folders, Cargo and Rust accept.

use puzzle_io::cli;
use puzzle_io::text::excerpt;

const MAX_NAME: usize = 64;

const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else \
    enum extern false final fn for gen if impl in let loop macro match mod move mut override priv \
    pub ref return self static struct super trait true try type typeof unsafe unsized use virtual \
    where while yield";

/// Rust's own crates, tools and primitive types, which a crate would hide, and the folders that
/// Cargo keeps beside binaries.
const RESERVED: &str = "alloc core proc_macro std test clippy diagnostic miri rust_analyzer rustfmt \
    bool char str f16 f32 f64 f128 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize \
    build deps examples incremental";

/// Clippy refuses these as the names of variables.
const PLACEHOLDERS: &str = "foo baz quux";

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// The ASCII words of a text, in lower case: `TurtleGame #2` has `turtle`, `game` and `2`.
fn words(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut last = ' ';
    for c in text.chars().filter(|c| !"'’".contains(*c)) {
        if c.is_ascii_uppercase() && last.is_ascii_lowercase() {
            spaced.push(' ');
        }
        spaced.push(if c.is_ascii_alphanumeric() {
            c.to_ascii_lowercase()
        } else {
            ' '
        });
        last = c;
    }
    spaced.split_whitespace().map(String::from).collect()
}

/// The puzzle's name for what the user typed.
pub fn puzzle(typed: &str) -> cli::Result<String> {
    let words = words(typed);
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "-_ ".contains(c);
    let name = words.join(if typed.contains('_') && !typed.contains('-') {
        "_"
    } else {
        "-"
    });
    if !typed.chars().all(is_allowed) || name.is_empty() || name.len() > MAX_NAME {
        let rule = format!("use up to {MAX_NAME} ASCII letters, digits, `-` and `_`");
        return Err(format!("{} cannot name a puzzle; {rule}", excerpt(typed)).into());
    }
    Ok(name)
}

/// The name of a week's task, with as many words of its title as keep it short.
pub fn of_task(week: u32, task: u32, title: &str) -> String {
    let mut name = format!("pwc-{week}-{task}");
    for word in words(title) {
        if name.len() + word.len() >= MAX_NAME {
            break;
        }
        name.extend(["-", &word]);
    }
    name
}

/// What Rust code calls a package. Cargo tells packages apart by this too.
pub fn library(package: &str) -> String {
    package.replace('-', "_")
}

/// A puzzle's package has the puzzle's name if it can, and else `puzzle-` before it.
pub fn package(puzzle: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut package = puzzle.to_owned();
    while package.starts_with(|c: char| c.is_ascii_digit())
        || is_among(&package, KEYWORDS)
        || is_among(&library(&package), RESERVED)
        || is_taken(&package)
    {
        package.insert_str(0, "puzzle-");
    }
    package
}

/// A distinct variable for each of an input's keys.
pub fn variables<'a>(keys: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let mut variables = Vec::new();
    for key in keys {
        let mut stem = words(key).join("_");
        if !stem.starts_with(|c: char| c.is_ascii_alphabetic()) {
            stem.insert_str(0, "arg");
        }
        let is_refused = is_among(&stem, KEYWORDS) || is_among(&stem, PLACEHOLDERS);
        let first = if is_refused {
            format!("{stem}_")
        } else {
            stem.clone()
        };
        let mut candidates = [first]
            .into_iter()
            .chain((2..).map(|n| format!("{stem}_{n}")));
        variables.extend(candidates.find(|candidate| !variables.contains(candidate)));
    }
    variables
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn puzzles_are_named_in_lower_case_or_refused() {
        assert_eq!(puzzle("TurtleGame II").unwrap(), "turtle-game-ii");
        assert_eq!(puzzle("two__sum_").unwrap(), "two_sum");
        for bad in ["", "--", "../up", "a/b", "é", &"a".repeat(65)] {
            assert!(puzzle(bad).is_err(), "{bad}");
        }
        assert_eq!(of_task(7, 2, "Who's \"Next\"?"), "pwc-7-2-whos-next");
    }

    #[test]
    fn packages_keep_clear_of_what_rust_and_cargo_own() {
        let is_taken = |name: &str| ["kit", "puzzle-kit"].contains(&name);
        for name in ["match", "3sum", "std", "proc-macro", "build", "rustfmt"] {
            assert_eq!(package(name, is_taken), format!("puzzle-{name}"));
        }
        assert_eq!(package("kit", is_taken), "puzzle-puzzle-kit");
        assert_eq!(package("two-sum", is_taken), "two-sum");
    }

    #[test]
    fn variables_are_legal_and_distinct() {
        let keys = ["type", "N", "n", "maxLen", "_1", "é", "foo", "Self"];
        assert_eq!(
            variables(keys),
            [
                "type_", "n", "n_2", "max_len", "arg1", "arg", "foo_", "self_"
            ]
        );
    }
}
