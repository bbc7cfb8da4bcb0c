//! Everything that release 0.1.0 made public, as a user's program calls it.

use std::error::Error;

use word_break::automaton::{self, Split, Splits};
use word_break::{Dictionary, TooLarge, dp, fold_case, regex};

const WORDS: [&str; 4] = ["a", "an", "nice", "ice"];

/// Compiles only for what can be copied, printed and shared between threads.
fn shared<T: Clone + std::fmt::Debug + Send + Sync>(value: &T) -> T {
    value.clone()
}

#[test]
fn solving() -> Result<(), TooLarge> {
    let owned = WORDS.map(String::from);
    let fast: automaton::Dictionary = shared(&Dictionary::new(&owned)?);
    let plain: dp::Dictionary<'_> = shared(&dp::Dictionary::new(&owned)?);
    let pattern: regex::Dictionary = shared(&regex::Dictionary::new(&WORDS)?);
    for (text, expected) in [("anice", true), ("Anice", false), ("", false)] {
        let answers = [
            fast.can_split(text),
            plain.can_split(text),
            pattern.can_split(text),
        ];
        assert_eq!(answers, [expected; 3]);
    }
    let folded: String = fold_case("ANice")?;
    assert_eq!(folded, "anice");
    Ok(())
}

#[test]
fn splitting() -> Result<(), Box<dyn Error + Send + Sync>> {
    let dictionary = Dictionary::new(&WORDS)?;
    let splits: Splits<'_> = shared(&dictionary.splits("anice")?);
    let splits: Vec<Split<'_>> = splits.collect();
    assert!(splits[0].words().eq(["a", "nice"]));
    assert_ne!(shared(&splits[0]), splits[1]);
    assert_eq!(dictionary.splits("anicx")?.longest_prefix(), "an");
    Ok(())
}

#[test]
fn refusals() {
    let (solver, megabytes) = ("regex", 4);
    let refusal = regex::Dictionary::new(&["a".repeat(5 << 20)]).unwrap_err();
    assert_eq!(refusal, TooLarge::Words { solver, megabytes });
    let shortage = Vec::<u8>::new().try_reserve(usize::MAX).unwrap_err();
    assert_eq!(TooLarge::from(shortage), TooLarge::Memory);
}

#[test]
fn the_puzzle() {
    let puzzle: puzzle_kit::Puzzle = word_break::puzzle();
    assert_eq!(puzzle.name(), "word-break");
    assert_eq!(puzzle.solvers(), ["automaton", "regex", "dp"]);
}
