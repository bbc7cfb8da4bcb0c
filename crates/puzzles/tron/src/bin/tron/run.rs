//! Runs a match or a tournament, with its progress on show, and reports.

use std::path::PathBuf;
use std::process::ExitCode;
use std::thread;

use clap::value_parser;
use puzzle_io::cli;
use tron_arena::{Origin, Run, Settings, Source};

use crate::origin::{report_command, this_command};
use crate::output::OutputArgs;
use crate::progress::{Progress, note};

const NEW_GAME: &str = "This is a new game from the same start, and an earlier game with this \
    number may have gone otherwise. To see a game again, play the match with --log.";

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
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(settings: &Settings, args: &RunArgs) -> cli::Result<ExitCode> {
    args.output.check(args.log.as_slice())?;
    supervise::catch_interrupts();
    let mut run = Run::new(settings, args.output.results())?;
    if let Some(log) = &args.log {
        run.resume(log, args.allow_changed_bots)?;
    }
    let (logged, games) = (run.results.totals.games, run.games());
    if logged > 0 {
        note(match args.output.game {
            Some(game) => format!("Game {game} is taken from the log."),
            None => format!("The log already has {logged} of the {games} games."),
        });
    }

    let cores = thread::available_parallelism().map_or(1, usize::from);
    let jobs = args.jobs.map_or(cores, usize::from);
    let mut progress = Progress::new(logged, games);
    run.play(jobs, |game, totals| {
        progress.advance(settings, game, totals)
    })?;
    drop(progress);

    if let Some(files) = run.changed_files() {
        let warning = files + " changed during the match, so the results may mix versions of a bot";
        cli::warn(warning, std::io::stderr());
    }
    let mut status = ExitCode::SUCCESS;
    if supervise::interrupted() {
        status = supervise::INTERRUPTED.into();
        note("Interrupted; these are the results so far.");
        if args.log.is_some() {
            note("The same command plays the rest.");
        }
    }
    let (command, source) = match args.log.as_ref().filter(|log| log.is_file()) {
        Some(log) => (report_command(log), Source::Logs),
        None if run.is_repeatable() => (this_command(), Source::SameGames),
        None => (this_command(), Source::NewGames),
    };
    let is_new_game = args.output.game.is_some() && logged == 0 && !run.is_repeatable();
    let origin = Origin {
        command,
        source,
        note: is_new_game.then_some(NEW_GAME),
    };
    args.output.write(settings, &run.results, &origin)?;
    if is_new_game {
        note(NEW_GAME);
    }
    Ok(status)
}
