//! A bot's name, and the player that it stands for in each game.

use std::time::Duration;

use puzzle_io::text::printable;
use tron_engine::{Budget, Engine, Forgetful};
use tron_rules::{Board, Bot, Direction, HOST_NAMES, Host};

use super::program::{Limits, NoMove, Program};
use super::{octave, protocol};
use crate::error::Error;
use crate::sources::Sources;

/// The names that a bot can have, for people to read.
pub fn bot_help() -> String {
    format!(
        "\
Bots:
  engine, engine:nodes=N, engine:time=MS   ours, and its budget for each move
  engine:forgetful   a new engine for each board; options combine, as in engine:forgetful,nodes=N
  {HOST_NAMES}   the hosts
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
    Engine(Budget),
    Forgetful(Budget),
    Host(Host),
    Command(String),
    Octave(octave::Function),
}

impl Entrant {
    pub fn new(name: &str) -> Result<Self, Error> {
        let entrant = match name.split_once(':').unwrap_or((name, "")) {
            _ if name == "engine" => Ok(Self::Engine(Budget::default())),
            ("engine", options) => Self::engine(options),
            ("cmd", line) => Ok(Self::Command(line.to_owned())),
            ("octave", file) => octave::Function::new(file.as_ref()).map(Self::Octave),
            _ => name
                .parse()
                .map(Self::Host)
                .map_err(|_| format!("there is no such bot\n\n{}", bot_help())),
        };
        entrant.map_err(|cause| Error::Bot {
            bot: printable(name),
            cause,
        })
    }

    fn engine(options: &str) -> Result<Self, String> {
        let mut budget = None;
        let mut forgetful = false;
        for option in options.split(',').map(str::trim) {
            match (option.split_once('='), budget) {
                _ if option == "forgetful" => forgetful = true,
                (Some(("nodes", nodes)), None) => budget = Some(Budget::Nodes(parse_nodes(nodes)?)),
                (Some(("time", time)), None) => budget = Some(Budget::Time(parse_milliseconds(time)?)),
                _ => return Err("write engine:nodes=N, engine:time=MS or engine:forgetful, or one budget with forgetful, as in engine:forgetful,nodes=N".to_owned()),
            }
        }
        let entrant = if forgetful {
            Self::Forgetful
        } else {
            Self::Engine
        };
        Ok(entrant(budget.unwrap_or_default()))
    }

    pub fn host(&self) -> Option<Host> {
        match self {
            Self::Host(host) => Some(*host),
            _ => None,
        }
    }

    /// The files that this bot is made of.
    pub fn sources(&self) -> Sources {
        match self {
            Self::Engine(_) | Self::Forgetful(_) | Self::Host(_) => Sources::default(),
            Self::Command(line) => Sources::of_command(line),
            Self::Octave(function) => Sources::of_file(&function.file),
        }
    }

    /// Starts this bot for one game.
    pub fn player(&self, seed: u64, limits: Limits) -> Result<Player, NoMove> {
        Ok(match self {
            Self::Engine(budget) => Player::BuiltIn(Box::new(Engine::new(*budget))),
            Self::Forgetful(budget) => Player::BuiltIn(Box::new(Forgetful(*budget))),
            Self::Host(host) => Player::BuiltIn(Box::new(host.player(seed))),
            Self::Command(line) => {
                let command =
                    supervise::command(line).map_err(|error| NoMove::Fatal(error.to_string()))?;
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
    let time = text
        .parse::<f64>()
        .ok()
        .filter(|&time| time > 0.0 && time <= 86_400_000.0);
    let time = time.ok_or("give a number of milliseconds, above 0 and up to a day")?;
    Ok(Duration::from_secs_f64(time / 1e3))
}
