//! The bots that can enter a match: ours, the hosts, and other people's programs.

mod octave;
mod program;
pub mod protocol;

use std::time::Duration;

use puzzle_io::cli;
use tron::{Board, Bot, Budget, Direction, Engine, Host};

use crate::games::Forfeit;
use program::Program;

pub const HELP: &str = "\
Bots:
  engine, engine:nodes=N, engine:time=MS   ours, and its budget for each move
  fixed-ccw, fixed:SENW (any order), spiral-ccw, wall-hugger, straight, random   the hosts
  cmd:COMMAND     a program that speaks the protocol of the 2010 Google AI Challenge
  octave:FILE.m   a Cody function from the board to a letter, run in GNU Octave";

/// Why a bot gave no move.
pub enum Fault {
    /// It loses this game.
    Forfeit(Forfeit),
    /// It could play no game, so the match stops.
    Fatal(String),
}

/// How long a program is waited for.
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    pub per_move: Duration,
    pub is_stopped: &'a dyn Fn() -> bool,
}

/// A bot in a match. It gives a fresh [`Player`] for each game.
pub enum Entrant {
    Engine(Budget),
    Host(Host),
    Command(String),
    Octave(octave::Function),
}

impl Entrant {
    pub fn new(name: &str) -> Result<Self, String> {
        let entrant = match name.split_once(':').unwrap_or((name, "")) {
            _ if name == "engine" => Ok(Self::Engine(Budget::default())),
            ("engine", budget) => match budget.split_once('=') {
                Some(("nodes", nodes)) => parse_nodes(nodes).map(Budget::Nodes),
                Some(("time", time)) => parse_milliseconds(time).map(Budget::Time),
                _ => Err("write engine:nodes=N or engine:time=MS".to_owned()),
            }
            .map(Self::Engine),
            ("cmd", line) => Ok(Self::Command(line.to_owned())),
            ("octave", file) => octave::Function::new(file.as_ref()).map(Self::Octave),
            _ => name
                .parse()
                .map(Self::Host)
                .map_err(|_| format!("there is no such bot\n\n{HELP}")),
        };
        entrant.map_err(|cause| format!("{}: {cause}", cli::printable(name)))
    }

    pub fn host(&self) -> Option<Host> {
        match self {
            Self::Host(host) => Some(*host),
            _ => None,
        }
    }

    /// Starts this bot for one game.
    pub fn player(&self, seed: u64, limits: Limits) -> Result<Player, Fault> {
        Ok(match self {
            Self::Engine(budget) => Player::BuiltIn(Box::new(Engine::new(*budget))),
            Self::Host(host) => Player::BuiltIn(Box::new(host.player(seed))),
            Self::Command(line) => {
                let command =
                    supervise::command(line).map_err(|error| Fault::Fatal(error.to_string()))?;
                Player::Command(Program::start(command)?)
            }
            Self::Octave(function) => Player::Octave(function.start(seed, limits)?),
        })
    }
}

/// A bot in a game.
pub enum Player {
    BuiltIn(Box<dyn Bot>),
    Command(Program),
    Octave(Program),
}

impl Player {
    pub fn reply(&mut self, board: &Board, limits: Limits) -> Result<Direction, Fault> {
        match self {
            Self::BuiltIn(bot) => Ok(bot.choose(board)),
            Self::Command(program) => protocol::ask(program, board, limits),
            Self::Octave(program) => octave::ask(program, board, limits),
        }
    }

    /// Ends the bot's part in the game.
    pub fn dismiss(self) {
        if let Self::Command(program) | Self::Octave(program) = self {
            program.dismiss();
        }
    }
}

pub fn parse_nodes(text: &str) -> Result<u64, String> {
    let nodes = text.parse().ok().filter(|&nodes| nodes > 0);
    nodes.ok_or_else(|| "give a whole number of nodes, at least 1".to_owned())
}

pub fn parse_milliseconds(text: &str) -> Result<Duration, String> {
    let time = text
        .parse::<f64>()
        .ok()
        .filter(|&time| time > 0.0 && time <= 86_400_000.0);
    let time = time.ok_or("give a number of milliseconds, above 0 and up to a day")?;
    Ok(Duration::from_secs_f64(time / 1e3))
}
