//! How many words a solver takes.

/// Why a solver cannot take a word list.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TooLarge {
    /// The words are longer in all than the solver's limit.
    #[error("the {solver} solver takes at most {megabytes} MB of words")]
    Words {
        /// The solver's name.
        solver: &'static str,
        /// Its limit.
        megabytes: usize,
    },
    /// The regular expression has more states than its engine can number.
    #[error("the words are too many for one regular expression")]
    Pattern,
}

/// The words that count, which are those that are not empty, if they are within
/// the limit of `solver`.
pub(crate) fn usable<'a>(
    words: &'a [impl AsRef<str>],
    solver: &'static str,
    megabytes: usize,
) -> Result<impl Iterator<Item = &'a str> + Clone, TooLarge> {
    let words = words.iter().map(AsRef::as_ref);
    if words.clone().map(str::len).sum::<usize>() > megabytes << 20 {
        return Err(TooLarge::Words { solver, megabytes });
    }
    Ok(words.filter(|word| !word.is_empty()))
}
