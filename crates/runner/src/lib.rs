//! Checks puzzle solvers against JSON fixtures.
//!
//! Imports run one way. `commands` reads the arguments, prints, and picks the exit status. `report`
//! renders what the workflows return: `review`, `bench`, `stress`, `check` and `scaffold`. These run
//! `solvers` on the cases of a `suite`. A puzzle's code only ever runs in a `worker`.
//!
//! This library is internal. It lets the tests run the program over solvers of their own.

mod bench;
mod check;
mod commands;
mod notice;
mod parallel;
mod report;
mod review;
mod rust_names;
mod scaffold;
mod shell;
mod solvers;
mod status;
mod stress;
mod suite;
mod worker;

#[doc(hidden)]
pub use commands::main;
