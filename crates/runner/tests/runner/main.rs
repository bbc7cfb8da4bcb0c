//! The runner, driven from outside as a user would drive it.

mod bench;
mod calls;
mod check;
mod faults;
mod loading;
mod programs;
mod raku;
mod reach;
mod release;
mod scratch;
mod stress;
mod watching;
mod weekly;
