//! Reads the examples out of a puzzle's statement: text in, typed values out.
//!
//! It knows The Weekly Challenge (Markdown, saved HTML or pasted text; a whole
//! week or one task) and TopCoder. An example is read exactly, read with a
//! [`Warning`] that says what had to be interpreted, or skipped with one that
//! says why. The crate touches no file and no network.
//!
//! ```
//! use puzzle_statement::Type;
//!
//! let tasks = puzzle_statement::read("Input: @ints = (3, 4)\nOutput: 7")?;
//! assert_eq!(tasks[0].fields[0].name, "ints");
//! assert_eq!(tasks[0].output, Type::Int);
//! assert_eq!(tasks[0].examples[0].input[0].to_string(), "[3, 4]");
//! # Ok::<(), puzzle_statement::Error>(())
//! ```

/// A regular expression that is compiled on first use.
macro_rules! regex {
    ($pattern:expr) => {{
        static REGEX: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($pattern).expect("a valid pattern"));
        &*REGEX
    }};
}

mod html;
mod notation;
mod page;
mod task;
mod topcoder;
mod types;
mod value;
mod weekly;
mod wording;

pub use task::{Example, Field, Task, Warning, WarningKind};
pub use types::Type;
pub use value::Value;

/// The size of the largest statement that [`read`] takes.
pub const MAX_BYTES: usize = 4 << 20;

/// Why a text cannot be a statement at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is larger than [`MAX_BYTES`].
    #[error("the statement is larger than {} MB", MAX_BYTES >> 20)]
    TooLarge,
    /// The text is a document in the named format.
    #[error("this is {0}; save the statement as plain text, Markdown or HTML")]
    Format(&'static str),
    /// A TopCoder statement does not say what its method takes and returns.
    #[error("line {line}: cannot read the method's signature: {reason}")]
    Signature {
        /// The line of the signature, from 1.
        line: usize,
        /// What is wrong with it.
        reason: String,
    },
}

/// Reads the tasks of a statement, in the order of the page.
///
/// There is always at least one, though it may have no examples.
pub fn read(text: &str) -> Result<Vec<Task>, Error> {
    let lines = page::lines(text)?;
    let mut tasks = match topcoder::read(&lines)? {
        Some(task) => vec![task],
        None => weekly::read(&lines),
    };
    for task in &mut tasks {
        task.warnings.sort_by_key(|warning| warning.line);
    }
    Ok(tasks)
}
