//! A command's input and output: people's text in; answers, errors and exit status out.
//!
//! This crate is internal, and can change in any release. `puzzle_kit::input` is its stable part.

pub mod cli;
pub mod file;
pub mod input;
pub mod memory;
pub mod stopwatch;
pub mod table;
pub mod text;
