//! The `runner` program: the library's commands, over this workspace's puzzles.

mod puzzles;

fn main() -> std::process::ExitCode {
    runner::main(&puzzles::all())
}
