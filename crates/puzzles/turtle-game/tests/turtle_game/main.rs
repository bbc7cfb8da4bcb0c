//! The fixtures, the solvers against plain ones, and the binary end to end.

mod binary;
mod solvers;

puzzle_kit::test_fixtures!(turtle_game::puzzle());
