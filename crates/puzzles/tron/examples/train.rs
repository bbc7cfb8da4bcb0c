//! Trains one of the engine's two networks, and writes its weights.
//!
//! With the default rounds it reproduces the engine's `base.bin` or `exploiting.bin` byte for byte.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use indicatif::{ProgressBar, ProgressStyle};
use puzzle_io::{cli, file};
use tron_engine::NetworkKind;

/// Train one of the engine's networks
#[derive(Parser)]
struct Args {
    /// Where to write the weights
    file: PathBuf,
    /// Train the exploiting network, starting from the engine's base network
    #[arg(long, alias = "sly")]
    exploiting: bool,
    /// How many rounds of games to learn from [default: 3000, or 600 with --exploiting]
    #[arg(long, value_name = "N")]
    rounds: Option<u32>,
}

fn main() -> ExitCode {
    cli::finish(run(&Args::parse()), std::io::stderr())
}

fn run(args: &Args) -> cli::Result<ExitCode> {
    let (kind, rounds) = if args.exploiting {
        (NetworkKind::Exploiting, args.rounds.unwrap_or(600))
    } else {
        (NetworkKind::Base, args.rounds.unwrap_or(3_000))
    };
    let style = ProgressStyle::with_template("{wide_bar} {eta} left, error {msg}")?;
    let bar = ProgressBar::new(rounds.into()).with_style(style);
    let cores = std::thread::available_parallelism()?;
    let weights = tron_engine::train(kind, rounds, cores, |squared_error| {
        bar.set_message(format!("{:.3}", squared_error.sqrt()));
        bar.inc(1);
    });
    bar.finish();
    file::replace(&args.file, &weights)
        .map_err(|error| format!("{}: {error}", args.file.display()))?;
    Ok(ExitCode::SUCCESS)
}
