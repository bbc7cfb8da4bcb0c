//! `tron report`: the results of games that are already played.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use puzzle_io::cli;
use tron_arena::{LogReader, Origin, Source};

use crate::origin::this_command;
use crate::output::OutputArgs;

#[derive(clap::Args)]
pub struct ReportArgs {
    /// Logs of one match or tournament; a game that is in several counts once
    #[arg(value_name = "LOG", required = true)]
    logs: Vec<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn report(args: &ReportArgs) -> cli::Result<ExitCode> {
    args.output.check(&args.logs)?;
    let mut reader = LogReader::default();
    let mut results = args.output.results();
    for path in &args.logs {
        reader.read(path, |settings, game| results.add(settings, game))?;
    }
    for warning in reader.warnings() {
        cli::warn(warning, io::stderr());
    }
    let settings = reader.settings().ok_or("the logs hold no game")?;
    if settings.sprt.is_some() && args.output.shard.is_some() {
        return Err("--shard cannot divide the games of a sequential test".into());
    }
    match (results.totals.games, args.output.game) {
        (0, Some(game)) => return Err(format!("the logs do not hold game {game}").into()),
        (0, None) => return Err("the logs hold no game of this shard".into()),
        _ => {}
    }
    let origin = Origin {
        command: this_command(),
        source: Source::Logs,
        note: None,
    };
    args.output.write(settings, &results, &origin)?;
    Ok(ExitCode::SUCCESS)
}
