//! The runner, driven from outside as a user would drive it.

mod bench;
mod check;
mod faults;
mod loading;
mod programs;
mod release;
mod scratch;
mod stress;
mod weekly;
