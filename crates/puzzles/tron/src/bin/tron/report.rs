//! `tron report`: the results of games that are already played.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use puzzle_io::cli;
use tron_arena::LogReader;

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
        let found = |settings: &_, game| results.add(settings, game);
        reader.read(path, found)?;
    }
    reader
        .warnings()
        .for_each(|warning| cli::warn(warning, io::stderr()));
    let settings = reader.settings().ok_or("the logs hold no game")?;
    if let (Some(game), 0) = (args.output.game, results.totals().games()) {
        return Err(format!("the logs do not hold game {game}").into());
    }
    args.output.write(settings, &results, false)?;
    Ok(ExitCode::SUCCESS)
}
