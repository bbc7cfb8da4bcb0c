//! The command line: arguments in, text and an exit status out.

mod bench;
mod check;
mod export;
mod import;
mod list;
mod new;
mod options;
mod review;
mod stress;
mod terminal;

use std::process::ExitCode;
use std::{env, io};

use clap::{CommandFactory, Parser, Subcommand};
use puzzle_fixture::protocol::WORKER_FLAG;
use puzzle_io::cli;

use crate::suite::Catalog;

/// Checks puzzle solvers against JSON fixtures
#[derive(Parser)]
#[command(name = "runner", version)]
#[command(
    after_help = "Exit status: 0 for right, 1 for wrong, and 2 for cannot tell or bad usage."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Check every solver of every puzzle on every case
    All(check::Options),
    /// Check some puzzles, solvers or cases, or a program in any language
    Check(check::Args),
    /// List the puzzles, their solvers and how many cases they have
    List(options::Fixtures),
    /// Add a puzzle from its statement, or both tasks of a week
    New(new::Args),
    /// Print a statement's examples as a fixture file
    Import(import::Args),
    /// Print a solution as one file to submit, with the examples as tests
    Export(export::Args),
    /// Find and shrink an input on which solvers disagree, crash or hang
    Stress(stress::Args),
    /// Time each puzzle's solvers side by side
    Bench(bench::Args),
    /// Give a verdict on every member's solutions to a week's tasks
    Review(review::Args),
    /// Print a completion script for a shell
    Completions {
        /// The shell that will read the script
        shell: clap_complete::Shell,
    },
}

/// Runs the command on this process's command line, with these puzzles linked in.
pub fn main(linked: &[puzzle_kit::Puzzle]) -> ExitCode {
    // The runner is the binary of the linked puzzles, and so their worker.
    if let [_, flag, _, name] = &env::args_os().collect::<Vec<_>>()[..]
        && flag == WORKER_FLAG
        && let Some(puzzle) = linked.iter().find(|puzzle| name == puzzle.name())
    {
        return puzzle_kit::main(puzzle);
    }
    let result = run(Cli::parse().command, linked);
    terminal::clear_progress();
    if supervise::interrupted() {
        return ExitCode::from(supervise::INTERRUPTED);
    }
    cli::finish(result, io::stderr())
}

fn run(command: Command, linked: &[puzzle_kit::Puzzle]) -> cli::Result<ExitCode> {
    let catalog = || Catalog::open(linked);
    match command {
        Command::All(options) => check::all(options, &catalog()?),
        Command::Check(args) => check::run(args, &catalog()?),
        Command::List(fixtures) => list::run(&fixtures, &catalog()?),
        Command::New(args) => new::run(&args, &catalog()?),
        Command::Import(args) => import::run(&args),
        Command::Export(args) => export::run(&args, &catalog()?),
        Command::Stress(args) => stress::run(args, &catalog()?),
        Command::Bench(args) => bench::run(args, &catalog()?),
        Command::Review(args) => review::run(args, &catalog()?),
        Command::Completions { shell } => completions(shell),
    }
}

fn completions(shell: clap_complete::Shell) -> cli::Result<ExitCode> {
    // The generator panics on a failed write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "runner", &mut script);
    terminal::print(|out| out.write_all(&script))?;
    Ok(ExitCode::SUCCESS)
}
