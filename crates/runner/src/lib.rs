//! Checks puzzle solvers against JSON fixtures.
//!
//! A case travels one way: `commands` reads the arguments, `suite` finds the puzzles and their
//! cases, `execute` runs and judges them, and `report` tells of it. A puzzle's code only ever runs
//! in a `worker`. Only `commands` prints or picks an exit status.
//!
//! This library is internal. It lets the tests run the program over solvers of their own.

mod commands;
mod execute;
mod notice;
mod report;
mod rust_names;
mod scaffold;
mod stress;
mod suite;
mod worker;

#[doc(hidden)]
pub use commands::main;
