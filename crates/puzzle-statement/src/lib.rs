//! Reads the examples out of a puzzle's statement: text in, typed values out.
//!
//! It knows The Weekly Challenge (a whole week or one task), LeetCode and
//! TopCoder, as Markdown, saved HTML or pasted text. An example is read exactly,
//! read with a [`Warning`] that says what had to be interpreted, or skipped with
//! one that says why. The crate touches no file and no network.
//!
//! There are three steps. `page` takes off the wrapping, and gives plain lines. `labelled` cuts
//! those into examples, at the words that `label` lists. `puzzle-notation` reads the values.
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

mod club;
mod error;
mod judging;
mod label;
mod labelled;
mod limits;
mod line;
mod meaning;
mod page;
mod schema;
mod statement;
mod task;
mod topcoder;

pub use club::read_club_examples;
pub use error::{Error, MAX_BYTES};
pub use puzzle_fixture::json::Value;
pub use puzzle_fixture::shape::Shape as Type;
pub use statement::read;
pub use task::{Example, Field, Task, Warning, WarningKind};
