//! The `tron` command: single moves, a bot on a pipe, matches, tournaments and reports.

mod bench;
mod choices;
mod matches;
mod origin;
mod output;
mod progress;
mod report;
mod run;
mod solo;

use std::process::ExitCode;

use clap::Parser;
use puzzle_io::cli;
use puzzle_io::memory::ExitWhenFull;
use tron_arena::bot_help;

#[global_allocator]
static ALLOCATOR: ExitWhenFull = ExitWhenFull;

/// TRON as MATLAB Cody's tournament plays it: an engine, and an arena for any bots
#[derive(Parser)]
#[command(name = "tron", version)]
#[command(after_help = "Exit status: 0 whoever wins, 2 for bad usage or input.")]
enum Command {
    /// Read one board and print the engine's move: N, E, S or W
    Move(solo::MoveArgs),
    /// Play one game on standard input and output, in the AI Challenge protocol
    Serve(solo::BudgetArgs),
    /// Play two bots against each other; by default, the Cody match
    #[command(after_help = bot_help())]
    Match(matches::MatchArgs),
    /// Play every bot against every other, and print a cross table
    #[command(after_help = bot_help())]
    Tournament(matches::TournamentArgs),
    /// Play the first bot against each of the others, which do not play each other
    #[command(after_help = bot_help())]
    Gauntlet(matches::TournamentArgs),
    /// Merge game logs into one summary, replay page or drawing
    Report(report::ReportArgs),
    /// Print the engine's speed on each instruction set, and a node count
    Bench(bench::BenchArgs),
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Move(args) => solo::one_move(&args),
        Command::Serve(args) => solo::serve(&args),
        Command::Match(args) => matches::play_match(args),
        Command::Tournament(args) => matches::play_tournament(args, false),
        Command::Gauntlet(args) => matches::play_tournament(args, true),
        Command::Report(args) => report::report(&args),
        Command::Bench(args) => bench::bench(&args),
    };
    cli::finish(result, std::io::stderr())
}
