//! Runs a match or a tournament: resumes its log, plays what is missing, and reports.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;
use std::thread;

use clap::value_parser;
use puzzle_io::cli;

use super::note;
use super::output::{OutputArgs, Results};
use super::progress::Progress;
use crate::games::{GameSet, Referee, Settings, Shard, play_all};
use crate::log::Log;

#[derive(clap::Args)]
pub struct RunArgs {
    /// How many games to play at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Append each finished game to this file; the same command resumes from it, or with more
    /// --pairs extends it
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Play only share K of N; `tron report` merges the logs
    #[arg(long, value_name = "K/N", conflicts_with = "game")]
    shard: Option<Shard>,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(settings: &Settings, args: &RunArgs) -> cli::Result<ExitCode> {
    let (total, shard) = (settings.games(), args.shard.unwrap_or(Shard::WHOLE));
    let (wanted, count): (Box<dyn Iterator<Item = u64> + Send>, _) = match args.output.game {
        Some(game) if game > total => {
            return Err(format!("there is no game {game}: the last is {total}").into());
        }
        Some(game) => (Box::new([game].into_iter()), 1),
        None => (Box::new(shard.games(total)), shard.size(total)),
    };
    args.output.check(args.log.as_slice())?;
    supervise::catch_interrupts();
    let referee = Referee::new(settings)?;
    referee.check_bots(&supervise::interrupted)?;

    let mut results = Results::new(&args.output);
    let resume = |path: &PathBuf| {
        Log::resume(path, settings, |game| {
            if shard.holds(game.number) {
                results.add(game);
            }
        })
    };
    let mut log = args.log.as_ref().map(resume).transpose()?;
    let logged: GameSet = results.numbers().clone();
    if results.tally().games() > 0 {
        note(format_args!(
            "The log already has {} of the {count} games.",
            results.tally().games()
        ));
    }

    let is_settled = results.tally().is_settled(settings);
    let missing = wanted
        .take_while(|_| !is_settled)
        .filter(|&game| !logged.contains(game));
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let jobs = args.jobs.map_or(cores, usize::from).min(count as usize);
    let mut progress = Progress::new(results.tally().games(), count);
    let is_sequential = settings.sprt.is_some() && args.output.game.is_none();
    let (mut finished, mut next) = (BTreeMap::new(), 1);
    play_all(&referee, missing, jobs, supervise::interrupted, |game| {
        finished.insert(game.number, game);
        loop {
            // A sequential test takes games in order, or it would favour the short ones, and
            // where it stopped would depend on the threads.
            while results.numbers().contains(next) {
                next += 1;
            }
            match finished.first_entry() {
                Some(first) if !is_sequential || *first.key() == next => {
                    let game = first.remove();
                    log.as_mut().map_or(Ok(()), |log| log.append(&game))?;
                    progress.announce_forfeits(settings, &game);
                    results.add(game);
                    progress.advance(settings, results.tally());
                }
                _ => return Ok(ControlFlow::Continue(())),
            }
            if results.tally().is_settled(settings) {
                return Ok(ControlFlow::Break(()));
            }
        }
    })?;
    drop(progress);

    if supervise::interrupted() {
        let hint = if log.is_some() {
            " The same command plays the rest."
        } else {
            ""
        };
        note(format_args!(
            "Interrupted; these are the results so far.{hint}"
        ));
    }
    results.write(settings)?;
    Ok(if supervise::interrupted() {
        supervise::INTERRUPTED.into()
    } else {
        ExitCode::SUCCESS
    })
}
