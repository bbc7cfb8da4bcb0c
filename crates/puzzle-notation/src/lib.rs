//! The grammar of the values that statements and programs write.
//!
//! ```text
//! value = string | list | map | word
//! list  = open {value [","]} close                 in (), [] or {}
//! map   = open {value arrow value [","]} close     where an arrow is `=>`, `:` or `=`
//! word  = any other run of characters, such as `-1`, `True` or `undef`
//! ```
//!
//! One parser reads it in two dialects. A [`Cursor`] reads what a person *wrote*: it repairs a
//! typo with a note, or refuses with a reason. [`items`] reads what a program *printed*, and
//! repairs nothing. Either gives a [`Literal`], which holds only spellings: whether `1` is a number,
//! a string or `true` is for the caller to say.
//!
//! ```
//! use puzzle_notation::{Cursor, Literal, items};
//!
//! let list = Literal::List(vec![Literal::Bare("1".into()), Literal::Quoted("a".into())]);
//! assert_eq!(items("(1, 'a')"), Some(vec![list.clone()]));
//! assert_eq!(items("(1, 'a'"), None);
//! assert_eq!(Cursor::new("(1, 'a'").value(), Ok(list));
//! ```
//!
//! This crate is internal, and can change in any release.

mod cursor;
mod grammar;
mod literal;
mod message;
mod repair;
mod string;
mod word;

pub use cursor::{Cursor, is_space};
pub use grammar::items;
pub use literal::{Literal, is_number};
pub use message::{Notes, Result, excerpt};
pub use repair::{MAX_WRITTEN_BYTES, check_size};
