//! The engine's reasons for a move, as `tron move --explain` prints them.

use tron_rules::{Board, Direction};

use crate::endgame::bound;
use crate::engine::{Decision, Engine};
use crate::opponent::Advice;
use crate::position::Position;
use crate::search::SearchResult;
use crate::value::{CERTAIN, Value, turns_to_crash};

/// How many moves of a long path are shown.
const MOVES_SHOWN: usize = 60;

impl Engine {
    /// The move that [`Bot::choose`](tron_rules::Bot::choose) would make, and then lines with the
    /// reasons for it. Putting a value on each of the other moves takes some more time.
    pub fn explain(&mut self, board: &Board) -> String {
        let decision = self.decide(board);
        let direction = decision.direction();
        let position = &Position::from(board);
        let reasons = match decision {
            Decision::Trapped => "Every move crashes.\n".to_owned(),
            Decision::Fill(_) => self.describe_fill(position, direction),
            Decision::Search(result, advice) => self.describe_search(position, result, advice),
        };
        format!("{direction}\n{reasons}")
    }

    fn describe_search(
        &mut self,
        position: &Position,
        mut result: SearchResult,
        advice: Advice,
    ) -> String {
        let line = self.searcher.principal_variation(position, &result);
        let letters = |side: usize| line.iter().map(|turn| turn[side].letter()).collect();
        let [mine, theirs]: [String; 2] = [0, 1].map(letters);
        self.searcher
            .rate_other_moves(position, self.budget, &mut result);
        let values = each_move(position, |direction| describe(result.value_of(direction)));
        let SearchResult { depth, nodes, .. } = result;
        let best = result.best().direction;
        let is_better = |other| result.value_of(other) >= result.value_of(best) + CERTAIN / 100;
        let remark = match advice {
            Advice::Plan { direction, .. } if direction == best => format!(
                "The opponent seems to follow a simple rule, and {best} makes the most of that.\n"
            ),
            Advice::Trap(_) if Direction::ALL.into_iter().any(is_better) => {
                format!("{best} promises the most if the opponent looks only a few turns ahead.\n")
            }
            _ => String::new(),
        };
        format!(
            "depth  {depth} turns, {nodes} nodes\n\
             value  0 is even, and beyond ±1 the game is settled\n{values}\
             line   me        {mine}\n       opponent  {theirs}\n{remark}"
        )
    }

    fn describe_fill(&self, position: &Position, first: Direction) -> String {
        let cells = self.fill.as_ref().map_or(&[][..], |fill| fill.cells());
        let mut path = first.to_string();
        for step in cells.windows(2).take(MOVES_SHOWN - 1) {
            path.extend(step[0].direction_to(step[1]).map(Direction::letter));
        }
        let moves = cells.len();
        if moves > MOVES_SHOWN {
            path.push('…');
        }
        let room = |head| bound(position.free(), head).moves;
        let theirs = room(position.heads[1]);
        let values = each_move(position, |way| 1 + room(position.heads[0].step(way)));
        format!(
            "depth  walled apart: a path of {moves} moves, against at most {theirs}\n\
             value  the most moves that each leaves room for\n{values}\
             line   {path}\n"
        )
    }
}

/// A line for each direction, with its value.
fn each_move<T: ToString>(position: &Position, value_of: impl Fn(Direction) -> T) -> String {
    let line = |direction| {
        let exit = position.exits(0).find(|&exit| exit == direction);
        let value = exit.map_or("crashes".to_owned(), |exit| value_of(exit).to_string());
        format!("  {direction}    {value}\n")
    };
    Direction::ALL.map(line).concat()
}

fn describe(value: Value) -> String {
    match turns_to_crash(value) {
        Some(turns) if value > 0 => format!("wins in turn {}", turns + 1),
        Some(turns) => format!("can be made to lose in turn {}", turns + 1),
        None => format!("{:+.2}", f64::from(value) / f64::from(CERTAIN)),
    }
}
