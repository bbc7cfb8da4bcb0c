//! The runner, driven from outside as a user would drive it.

mod allowed;
mod bench;
mod calls;
mod check;
mod club;
mod confinement;
mod faults;
mod judge;
mod loading;
mod misjudged;
mod programs;
mod raku;
mod reach;
mod release;
mod review;
mod schema;
mod scratch;
mod stress;
mod watching;
mod weekly;
mod whole_scripts;
