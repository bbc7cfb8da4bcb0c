//! The puzzle contract, the fixture format, the judge and the input reader.

#[doc(hidden)]
pub mod cli;
pub mod input;
