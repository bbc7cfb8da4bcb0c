//! The `tron` binary from end to end, and the fixtures.
//!
//! The tests in `octave` and `browser` need those programs, and run only with `--ignored`.

mod boards;
mod browser;
mod causes;
mod engine;
mod faults;
mod logs;
mod matches;
mod octave;
mod outputs;
mod positions;
mod release;
mod replays;
mod scratch;
mod verdicts;

puzzle_kit::test_fixtures!(tron::puzzle());
