//! A bot's name, and the player that it stands for in each game.

use std::path::PathBuf;
use std::time::Duration;

use tron_engine::{Budget, new_engine};
use tron_rules::{Board, Bot, Direction, Host, host_names};

use super::program::{Limits, NoMove, Program};
use super::{octave, protocol};
use crate::sources::Sources;

/// The names that a bot can have, for people to read.
pub fn bot_help() -> String {
    let hosts = host_names();
    format!(
        "\
Bots:
  engine, engine:nodes=N, engine:time=MS   ours, and its budget for each move
  engine:forgetful   a new engine for each board; options combine, as in engine:forgetful,nodes=N
  {hosts}   the hosts
  cmd:COMMAND     a program that speaks the protocol of the 2010 Google AI Challenge
  octave:FILE.m   a Cody function from the board to a letter, run in GNU Octave"
    )
}

/// Whether this has the form of a bot's name.
pub fn is_bot_name(text: &str) -> bool {
    let has_kind = matches!(text.split_once(':'), Some(("engine" | "cmd" | "octave", _)));
    has_kind || text == "engine" || text.parse::<Host>().is_ok()
}

/// A bot in a match. It gives a fresh [`Player`] for each game.
pub enum Entrant {
    Engine { budget: Budget, forgetful: bool },
    Host(Host),
    Command(String),
    Octave(PathBuf),
}

impl Entrant {
    pub fn new(name: &str) -> Result<Self, String> {
        match name.split_once(':') {
            None if name == "engine" => Self::engine(Vec::new()),
            Some(("engine", options)) => Self::engine(options.split(',').map(str::trim).collect()),
            Some(("cmd", line)) => Ok(Self::Command(line.to_owned())),
            Some(("octave", file)) => Ok(Self::Octave(file.into())),
            _ => match name.parse() {
                Ok(host) => Ok(Self::Host(host)),
                Err(_) => Err(format!("there is no such bot\n\n{}", bot_help())),
            },
        }
    }

    fn engine(mut options: Vec<&str>) -> Result<Self, String> {
        const USAGE: &str = "write engine:nodes=N, engine:time=MS or engine:forgetful, \
            or one budget with forgetful, as in engine:forgetful,nodes=N";
        let forgetful = options.contains(&"forgetful");
        options.retain(|&option| option != "forgetful");
        let budgets: Vec<_> = options.iter().map(|each| each.split_once('=')).collect();
        let budget = match budgets[..] {
            [] => Budget::default(),
            [Some(("nodes", nodes))] => Budget::Nodes(parse_nodes(nodes)?),
            [Some(("time", time))] => Budget::Time(parse_milliseconds(time)?),
            _ => return Err(USAGE.to_owned()),
        };
        Ok(Self::Engine { budget, forgetful })
    }

    /// Whether it is sure to play the same moves again. A clock or another program may not.
    pub fn is_repeatable(&self) -> bool {
        match self {
            Self::Engine { budget, .. } => matches!(budget, Budget::Nodes(_)),
            Self::Host(_) => true,
            Self::Command(_) | Self::Octave(_) => false,
        }
    }

    pub fn host(&self) -> Option<Host> {
        match self {
            Self::Host(host) => Some(*host),
            _ => None,
        }
    }

    /// Adds the files that this bot is made of.
    pub fn add_sources(&self, sources: &mut Sources) {
        match self {
            Self::Engine { .. } | Self::Host(_) => {}
            Self::Command(line) => sources.add_command(line),
            Self::Octave(file) => sources.add_file(file),
        }
    }

    /// Starts this bot for one game.
    pub fn player(&self, seed: u64, limits: Limits) -> Result<Player, NoMove> {
        Ok(match self {
            Self::Engine { budget, forgetful } => Player::BuiltIn(new_engine(*budget, *forgetful)),
            Self::Host(host) => Player::BuiltIn(Box::new(host.player(seed))),
            Self::Command(line) => {
                let command = supervise::command(line).map_err(NoMove::fatal)?;
                Player::Command(Program::start(command)?)
            }
            Self::Octave(file) => Player::Octave(octave::start(file, seed, limits)?),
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
    pub fn reply(&mut self, board: &Board, limits: Limits) -> Result<Direction, NoMove> {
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

/// Reads a budget of nodes.
pub fn parse_nodes(text: &str) -> Result<u64, String> {
    let nodes = text.parse().ok().filter(|&nodes| nodes > 0);
    nodes.ok_or_else(|| "give a whole number of nodes, at least 1".to_owned())
}

/// Reads a time in milliseconds, which may have a fraction.
pub fn parse_milliseconds(text: &str) -> Result<Duration, String> {
    match text.parse::<f64>() {
        Ok(time) if time > 0.0 && time <= 86_400_000.0 => Ok(Duration::from_secs_f64(time / 1e3)),
        _ => Err("give a number of milliseconds, above 0 and up to a day".to_owned()),
    }
}
