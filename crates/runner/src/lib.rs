//! Checks puzzle solvers against JSON fixtures.
//!
//! The program is [`main`] over a list of puzzles, so tests can run it over solvers of their own.

mod workspace;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use puzzle_kit::{Puzzle, cli};

/// Checks puzzle solvers against JSON fixtures
#[derive(Parser)]
#[command(name = "runner", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// List the puzzles, their solvers and how many cases they have
    List,
}

/// Runs the command on this process's command line.
pub fn main(puzzles: &[Puzzle]) -> ExitCode {
    cli::finish(run(Cli::parse().command, puzzles), std::io::stderr())
}

fn run(command: Command, puzzles: &[Puzzle]) -> cli::Result<ExitCode> {
    match command {
        Command::List => {
            println!("{:?}: {} puzzles", workspace::root(), puzzles.len());
            Ok(ExitCode::SUCCESS)
        }
    }
}
