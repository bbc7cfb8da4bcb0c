//! Runs a match or a tournament, with its progress on show, and reports.

use std::path::PathBuf;
use std::process::ExitCode;
use std::thread;

use clap::value_parser;
use puzzle_io::cli;
use tron_arena::{Run, Settings, Shard};

use crate::output::OutputArgs;
use crate::progress::{Progress, note};

#[derive(clap::Args)]
pub struct RunArgs {
    /// How many games to play at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Append each finished game to this file; the same command resumes from it, or with more
    /// --pairs extends it
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Resume the log even if a file of a bot has changed since it was written
    #[arg(long, requires = "log")]
    allow_changed_bots: bool,
    /// Play only share K of N; `tron report` merges the logs
    #[arg(long, value_name = "K/N", conflicts_with = "game")]
    shard: Option<Shard>,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(settings: &Settings, args: &RunArgs) -> cli::Result<ExitCode> {
    args.output.check(args.log.as_slice())?;
    supervise::catch_interrupts();
    let shard = args.shard.unwrap_or(Shard::WHOLE);
    let mut run = Run::new(settings, shard, args.output.results())?;
    if let Some(log) = &args.log {
        run.resume(log, args.allow_changed_bots)?;
    }
    let logged = run.results().totals().games();
    let games = run.games();
    if logged > 0 {
        note(format_args!(
            "The log already has {logged} of the {games} games."
        ));
    }

    let cores = thread::available_parallelism().map_or(1, usize::from);
    let mut progress = Progress::new(logged, games);
    run.play(args.jobs.map_or(cores, usize::from), &mut |game, totals| {
        progress.announce_forfeits(settings, game);
        progress.advance(settings, totals);
    })?;
    drop(progress);

    if let Some(files) = run.changed_files() {
        let warning =
            format!("{files} changed during the match, so the results may mix versions of a bot");
        cli::warn(warning, std::io::stderr());
    }
    if supervise::interrupted() {
        let hint = if args.log.is_some() {
            " The same command plays the rest."
        } else {
            ""
        };
        note(format_args!(
            "Interrupted; these are the results so far.{hint}"
        ));
    }
    args.output.write(settings, run.results(), true)?;
    Ok(if supervise::interrupted() {
        supervise::INTERRUPTED.into()
    } else {
        ExitCode::SUCCESS
    })
}
