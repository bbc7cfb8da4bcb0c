//! The engine's account of a move, in words.

use std::fmt;

use tron_rules::{Board, Direction};

use crate::endgame::bound;
use crate::engine::{Decision, Engine};
use crate::opponent::Advice;
use crate::position::Position;
use crate::search::{self, SearchResult};
use crate::value::{CERTAIN, Value, turns_to_crash};

/// How many moves of a long path are shown.
const MOVES_SHOWN: usize = 60;

/// A move and the reasons for it, which `Display` writes out. Their wording may change.
#[derive(Clone, Debug)]
pub struct Analysis {
    direction: Direction,
    lines: Vec<String>,
}

impl Analysis {
    /// The engine's move.
    pub fn direction(&self) -> Direction {
        self.direction
    }
}

impl fmt::Display for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.lines.join("\n"))
    }
}

impl Engine {
    /// Chooses as [`Bot::choose`](tron_rules::Bot::choose) does, and then takes some more time to put a
    /// value on each of the other moves.
    pub fn explain(&mut self, board: &Board) -> Analysis {
        let decision = self.decide(board);
        let direction = decision.direction();
        let position = Position::from(board);
        let lines = match decision {
            Decision::Trapped => vec!["Every move crashes.".to_owned()],
            Decision::Fill(_) => self.describe_fill(position, direction),
            Decision::Search(result, advice) => self.describe_search(&position, result, advice),
        };
        Analysis { direction, lines }
    }

    fn describe_search(
        &mut self,
        position: &Position,
        mut result: SearchResult,
        advice: Advice,
    ) -> Vec<String> {
        let line = search::principal_variation(position, self.evaluator, &self.state, &result);
        search::rate_the_rest(
            position,
            self.evaluator,
            &mut self.state,
            self.budget,
            &mut result,
        );
        let mut lines = vec![
            format!("depth  {} turns, {} nodes", result.depth, result.nodes),
            "value  0 is even, and beyond ±1 the game is settled".to_owned(),
        ];
        lines.extend(each_move(position, |direction| {
            describe(result.value_of(direction))
        }));
        let side = |side: usize| {
            line.iter()
                .map(|turn| turn[side].letter())
                .collect::<String>()
        };
        lines.extend([
            format!("line   me        {}", side(0)),
            format!("       opponent  {}", side(1)),
        ]);
        let best = result.best();
        let is_outdone = |other| result.value_of(other) >= best.value + CERTAIN / 100;
        match advice {
            Advice::Plan { direction, .. } if direction == best.direction => lines.push(format!(
                "The opponent seems to follow a simple rule, and {direction} makes the most of that."
            )),
            Advice::Lure(_) if Direction::ALL.into_iter().any(is_outdone) => lines.push(format!(
                "{} promises the most if the opponent looks only a few turns ahead.",
                best.direction
            )),
            _ => {}
        }
        lines
    }

    fn describe_fill(&self, position: Position, first: Direction) -> Vec<String> {
        let cells = self.fill.as_ref().map_or(&[][..], |fill| fill.cells());
        let rest = cells
            .windows(2)
            .filter_map(|step| step[0].direction_to(step[1]));
        let path: String = [first]
            .into_iter()
            .chain(rest)
            .take(MOVES_SHOWN)
            .map(Direction::letter)
            .collect();
        let theirs = bound(position.free(), position.heads[1]).moves;
        let mut lines = vec![
            format!(
                "depth  walled apart: a path of {} moves, against at most {theirs}",
                cells.len()
            ),
            "value  the most moves that each leaves room for".to_owned(),
        ];
        lines.extend(each_move(&position, |direction| {
            (1 + bound(position.free(), position.heads[0].step(direction)).moves).to_string()
        }));
        lines.push(format!(
            "line   {path}{}",
            if cells.len() > MOVES_SHOWN { "…" } else { "" }
        ));
        lines
    }
}

fn each_move(position: &Position, describe: impl Fn(Direction) -> String) -> [String; 4] {
    Direction::ALL.map(
        |direction| match position.exits(0).any(|exit| exit == direction) {
            true => format!("  {direction}    {}", describe(direction)),
            false => format!("  {direction}    crashes"),
        },
    )
}

fn describe(value: Value) -> String {
    match turns_to_crash(value) {
        Some(turns) if value > 0 => format!("wins in turn {}", turns + 1),
        Some(turns) => format!("can be made to lose in turn {}", turns + 1),
        None => format!("{:+.2}", f64::from(value) / f64::from(CERTAIN)),
    }
}
