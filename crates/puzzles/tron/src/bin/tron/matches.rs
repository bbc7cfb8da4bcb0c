//! `tron match`, `tournament` and `gauntlet`: from arguments to checked settings.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::value_parser;
use puzzle_io::cli;
use tron_arena::{MAX_BOTS, MAX_PAIRS, Settings, Sprt, parse_milliseconds, read_board};
use tron_rules::{Board, Field, StartSet, Starts};

use crate::choices::one_of;
use crate::run::{RunArgs, run};

const CODY_PAIRS: u64 = 50;
const SPRT_PAIRS: u64 = 10_000;

#[derive(clap::Args)]
pub struct MatchArgs {
    /// The bot whose results are given
    #[arg(default_value = "engine")]
    a: String,
    /// Its opponent
    #[arg(default_value = "fixed-ccw")]
    b: String,
    #[command(flatten)]
    rules: RuleArgs,
    /// Stop once it is clear whether A is ELO0 or ELO1 stronger than B in logistic Elo, with 5% of errors each way
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    #[arg(conflicts_with = "shard")]
    sprt: Option<Sprt>,
    #[command(flatten)]
    run: RunArgs,
}

#[derive(clap::Args)]
pub struct TournamentArgs {
    /// From 2 to 26 bots
    #[arg(value_name = "BOT", required = true, num_args = 2..)]
    bots: Vec<String>,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    run: RunArgs,
}

#[derive(clap::Args)]
struct RuleArgs {
    /// How many starts to play, each from both seats [default: 50, or up to 10000 with --sprt]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MAX_PAIRS))]
    pairs: Option<u64>,
    /// The seed of the starts, and of bots that play at random
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Where the players start [default: cody, or map if the map marks a start]
    ///
    /// cody       any two free cells of row 2 and column 2
    /// all        each Cody start once: 8930 games, or as many pairs of them as --pairs asks for
    /// fair       Cody starts whose territories differ by at most 100 cells
    /// symmetric  a cell beside the border, and its image through the centre
    /// map        the cells that the map marks 1 and 2
    #[arg(long, value_name = "SET", verbatim_doc_comment)]
    #[arg(value_parser = one_of::<StartSet>(&["cody", "all", "fair", "symmetric", "map"]))]
    starts: Option<StartSet>,
    /// The board's side, or WIDTHxHEIGHT, border included and up to 64 [default: 50]
    #[arg(long, value_name = "N", value_parser = parse_size)]
    size: Option<[usize; 2]>,
    /// Play on this text map, with its inner walls
    #[arg(long, value_name = "FILE", conflicts_with = "size")]
    map: Option<PathBuf>,
    /// End a game once the two are walled apart and one is sure to last longer
    #[arg(long)]
    adjudicate: bool,
    /// A program forfeits the game if a move takes longer than this
    #[arg(long, value_name = "MS", default_value = "10000", value_parser = parse_milliseconds)]
    move_limit: Duration,
}

fn parse_size(text: &str) -> Result<[usize; 2], &'static str> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let size = width.parse().and_then(|width| Ok([width, height.parse()?]));
    size.map_err(|_| "write one side, as in 30, or the width and the height, as in 30x20")
}

impl RuleArgs {
    fn settings(&self, bots: Vec<String>, sprt: Option<Sprt>) -> cli::Result<Settings> {
        let [width, height] = self.size.unwrap_or([Board::CODY_SIDE; 2]);
        let field = match &self.map {
            Some(path) => read_board(path, Field::parse)?,
            None => Field::open(width, height)?,
        };
        let starts = match self.starts {
            Some(starts) => starts,
            None if field.marks_a_start() => StartSet::Map,
            None => StartSet::Cody,
        };
        let most = Starts::new(field.clone(), starts, self.seed)?.pairs();
        let pairs = match (self.pairs, most) {
            (Some(pairs), Some(most)) if pairs > most => {
                return Err(format!("--starts all has only {most} pairs on this board").into());
            }
            (Some(pairs), _) | (None, Some(pairs)) => pairs,
            (None, None) if sprt.is_some() => SPRT_PAIRS,
            (None, None) => CODY_PAIRS,
        };
        Ok(Settings {
            bots,
            tournament: false,
            gauntlet: false,
            pairs,
            seed: self.seed,
            starts,
            size: field.size(),
            map: self.map.as_ref().map(|_| field.rows()),
            adjudicate: self.adjudicate,
            move_limit: self.move_limit.as_nanos() as f64 / 1e6,
            sprt,
        })
    }
}

pub fn play_match(args: MatchArgs) -> cli::Result<ExitCode> {
    let settings = args.rules.settings(vec![args.a, args.b], args.sprt)?;
    run(&settings, &args.run)
}

pub fn play_tournament(args: TournamentArgs, gauntlet: bool) -> cli::Result<ExitCode> {
    if args.bots.len() > MAX_BOTS {
        return Err(format!("a tournament takes at most {MAX_BOTS} bots").into());
    }
    let mut settings = args.rules.settings(args.bots, None)?;
    settings.tournament = true;
    settings.gauntlet = gauntlet;
    run(&settings, &args.run)
}
