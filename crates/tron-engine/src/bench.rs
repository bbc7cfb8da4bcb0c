//! What `tron bench` measures: work to time on each instruction set, and a count that changes
//! only with the engine's play.

use std::hint::black_box;

use oorandom::Rand32;
use tron_rules::{Board, Bot, Cell};

use crate::budget::{Budget, Meter};
use crate::engine::Engine;
use crate::evaluation::Evaluator;
use crate::maps::{cody, map};
use crate::position::{Position, TerritorySizes};
use crate::search::{Options, Searcher};
use crate::vector::Instructions;

/// The evaluation of some positions on one instruction set, ready to be timed.
pub struct Workload {
    evaluator: Evaluator<'static>,
    positions: Vec<Position>,
}

impl Workload {
    /// One for each instruction set that the machine has, the fastest first.
    pub fn all(boards: &[Board]) -> Vec<Self> {
        let on = |instructions| Self {
            evaluator: Evaluator {
                instructions,
                ..Evaluator::default()
            },
            positions: boards.iter().map(Position::from).collect(),
        };
        Instructions::available().map(on).collect()
    }

    /// The instruction set's name.
    pub fn instructions(&self) -> String {
        self.evaluator.instructions.to_string()
    }

    /// Searches each position afresh, and returns the nodes that it took.
    pub fn search(&self, turns: u8) -> u64 {
        let mut meter = Meter::unlimited();
        let options = Options {
            max_turns: turns,
            ..Options::default()
        };
        for position in &self.positions {
            let mut searcher = Searcher::new(Budget::default());
            searcher.evaluator = self.evaluator;
            if !self.evaluator.evaluate(position, &mut meter).separated {
                searcher.search(position, options, &mut meter);
            }
        }
        meter.nodes()
    }

    /// Floods each position, and counts each side's cells.
    pub fn territory(&self) {
        let instructions = self.evaluator.instructions;
        for position in &self.positions {
            black_box(instructions.run(TerritorySizes(black_box(position))));
        }
    }

    /// Does for each position all that the search does for a new one: chambers, borders, zones and
    /// the network too.
    pub fn full(&self) {
        let mut meter = Meter::start(Budget::default());
        for position in &self.positions {
            black_box(self.evaluator.evaluate(black_box(position), &mut meter));
        }
    }
}

/// The positions to measure on: from made-up maps of two sizes, and from Cody's board.
pub fn positions() -> [Vec<Board>; 3] {
    let on_maps = |side| {
        let mut rng = Rand32::new(1);
        let maps = std::iter::repeat_with(|| map(side, side, &mut rng)).flatten();
        let contested = maps.filter(|map| !map.is_separated());
        contested.take(12).flat_map(game).collect()
    };
    let starts = [
        [Cell::at(1, 20), Cell::at(24, 1)],
        [Cell::at(1, 40), Cell::at(9, 1)],
        [Cell::at(1, 6), Cell::at(1, 41)],
        [Cell::at(12, 1), Cell::at(37, 48)],
    ];
    let on_cody = starts.into_iter().filter_map(cody).flat_map(game).collect();
    [on_maps(15), on_maps(25), on_cody]
}

/// Every fourth position of the first 60 turns of a game between two engines.
fn game(mut board: Board) -> Vec<Board> {
    let [mut first, mut second] = [0, 1].map(|_| Engine::new(Budget::Nodes(100)));
    let mut boards = Vec::new();
    for turn in 0..60 {
        if turn % 4 == 0 {
            boards.push(board.clone());
        }
        let moves = [first.choose(&board), second.choose(&board.swapped())];
        if board.play(moves).is_some() || board.is_separated() {
            break;
        }
    }
    boards
}
