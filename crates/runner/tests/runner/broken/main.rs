//! The runner over solvers that are broken on purpose, for its own tests. It is never installed.

mod faults;
mod planted;
mod sizes;

fn main() -> std::process::ExitCode {
    runner::main(&[faults::puzzles(), planted::puzzles(), sizes::puzzles()].concat())
}
