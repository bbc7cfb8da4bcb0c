//! Trains the engine's network, and writes its weights.
//!
//! With the default rounds it reproduces the engine's `weights.bin` byte for byte.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use indicatif::{ProgressBar, ProgressStyle};
use puzzle_io::{cli, file};

/// Train the engine's network
#[derive(Parser)]
struct Args {
    /// Where to write the weights
    file: PathBuf,
    /// How many rounds of games to learn from
    #[arg(long, value_name = "N", default_value_t = 3_000)]
    rounds: u32,
}

fn main() -> ExitCode {
    cli::finish(run(&Args::parse()), std::io::stderr())
}

fn run(args: &Args) -> cli::Result<ExitCode> {
    let style = ProgressStyle::with_template("{wide_bar} {eta} left, error {msg}")?;
    let bar = ProgressBar::new(args.rounds.into()).with_style(style);
    let cores = std::thread::available_parallelism()?;
    let weights = tron_engine::train(args.rounds, cores, |squared_error| {
        bar.set_message(format!("{:.3}", squared_error.sqrt()));
        bar.inc(1);
    });
    bar.finish();
    file::replace(&args.file, &weights)
        .map_err(|error| format!("{}: {error}", args.file.display()))?;
    Ok(ExitCode::SUCCESS)
}
