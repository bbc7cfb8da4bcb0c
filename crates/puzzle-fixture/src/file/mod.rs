//! The fixture format: files of named cases.

mod error;
mod folder;
mod input_type;
mod load;
mod parse;
mod write;

pub use error::Error;
pub use folder::{SCHEMA, entries, is_aside, is_fixture};
pub use input_type::InputType;
pub use load::{File, read};
pub use write::{append, render};
