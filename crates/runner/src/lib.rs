//! Checks puzzle solvers against JSON fixtures.
//!
//! The program is `main` over a list of puzzles, so tests can run it over solvers of their own.
//! A case travels one way: `source` and `suite` load it, `check` hands it to a `worker` or a
//! `program`, the kit judges the `attempt`, and `report` tells of it.

mod attempt;
mod bench;
mod check;
mod draft;
mod filter;
mod list;
mod program;
mod report;
mod rerun;
mod source;
mod stress;
mod suite;
mod terminal;
mod weekly;
mod worker;
mod workspace;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use puzzle_io::cli;
use puzzle_kit::Puzzle;

/// Checks puzzle solvers against JSON fixtures
#[derive(Parser)]
#[command(name = "runner", version)]
#[command(
    after_help = "Exit status: 0 for success, 1 for a failed check, 2 for bad usage or input."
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
    List(suite::Fixtures),
    /// Add a puzzle from its statement, or both tasks of a week
    New(weekly::new::Args),
    /// Print a statement's examples as a fixture file
    Import(weekly::import::Args),
    /// Print a solution as one file to submit, with the examples as tests
    Export(weekly::export::Args),
    /// Find and shrink an input on which solvers disagree, crash or hang
    Stress(stress::Args),
    /// Time each puzzle's solvers side by side
    Bench(bench::Args),
    /// Print a completion script for a shell
    Completions {
        /// The shell that will read the script
        shell: clap_complete::Shell,
    },
    /// Run solvers for another runner
    #[command(hide = true)]
    Worker { megabytes: u64 },
}

/// Runs the command on this process's command line. It serves this crate's own programs, and can
/// change in any release.
#[doc(hidden)]
pub fn main(puzzles: &[Puzzle]) -> ExitCode {
    let result = run(Cli::parse().command, puzzles);
    if supervise::interrupted() {
        return ExitCode::from(supervise::INTERRUPTED);
    }
    cli::finish(result, std::io::stderr())
}

fn run(command: Command, puzzles: &[Puzzle]) -> cli::Result<ExitCode> {
    match command {
        Command::All(options) => check::run(options.into(), puzzles),
        Command::Check(args) => check::run(args, puzzles),
        Command::List(fixtures) => list::run(&fixtures, puzzles),
        Command::New(args) => weekly::new::run(&args),
        Command::Import(args) => weekly::import::run(&args),
        Command::Export(args) => weekly::export::run(&args, puzzles),
        Command::Stress(args) => stress::run(args, puzzles),
        Command::Bench(args) => bench::run(args, puzzles),
        Command::Completions { shell } => completions(shell),
        Command::Worker { megabytes } => {
            worker::serve(puzzles, megabytes).map(|()| ExitCode::SUCCESS)
        }
    }
}

fn completions(shell: clap_complete::Shell) -> cli::Result<ExitCode> {
    // The generator panics on a failed write, and would offer hidden commands.
    let commands = Cli::command();
    let visible = commands
        .get_subcommands()
        .filter(|command| !command.is_hide_set());
    let mut runner = clap::Command::new("runner")
        .version(env!("CARGO_PKG_VERSION"))
        .subcommands(visible);
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut runner, "runner", &mut script);
    terminal::print(|out| out.write_all(&script))?;
    Ok(ExitCode::SUCCESS)
}
