//! A command's input and output: people's text in; answers, errors and exit status out.
//!
//! This crate is internal, and can change in any release. `puzzle_kit::input` is its stable part.

// Every crate that needs Unix depends on this crate, so Windows users see only this error.
#[cfg(not(unix))]
compile_error!("this project needs Linux or macOS; on Windows, build and run it in WSL");

pub mod cli;
pub mod file;
pub mod input;
pub mod memory;
pub mod stopwatch;
pub mod table;
pub mod text;
