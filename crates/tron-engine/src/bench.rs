//! What `tron bench` measures: work to time on each instruction set, and a count that changes
//! only with the engine's play.

use std::hint::black_box;

use oorandom::Rand32;
use tron_rules::{Board, Bot, Cell};

use crate::adjudication::is_apart;
use crate::budget::{Budget, Meter};
use crate::engine::Engine;
use crate::evaluation::Evaluator;
use crate::maps::map;
use crate::position::{Position, Territories};
use crate::search::{Options, SearchState, search};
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
        let mut meter = Meter::start(Budget::Nodes(u64::MAX));
        for position in &self.positions {
            let options = Options {
                max_turns: turns,
                ..Options::default()
            };
            let mut state = SearchState::new(Budget::default());
            if !self.evaluator.evaluate(position, &mut meter).apart {
                search(position, self.evaluator, options, &mut state, &mut meter);
            }
        }
        meter.nodes()
    }

    /// Floods each position, and counts each side's cells.
    pub fn territory(&self) {
        for position in &self.positions {
            black_box(
                self.evaluator
                    .instructions
                    .run(Territories(black_box(position))),
            );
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

/// The positions to measure on, with the size of their boards: made-up maps, and Cody's board.
pub fn positions() -> [(usize, Vec<Board>); 3] {
    let on_maps = |side| {
        let mut rng = Rand32::new(1);
        let maps = std::iter::repeat_with(|| map(side, side, &mut rng)).flatten();
        (
            side,
            maps.filter(|map| !is_apart(map))
                .take(12)
                .flat_map(game)
                .collect(),
        )
    };
    let starts = [
        [(1, 20), (24, 1)],
        [(1, 40), (9, 1)],
        [(1, 6), (1, 41)],
        [(12, 1), (37, 48)],
    ];
    let side = Board::CODY_SIDE;
    let heads = starts.map(|heads| heads.map(|(row, column)| Cell::at(row, column)));
    let on_cody = heads
        .into_iter()
        .flat_map(|heads| Board::open(side, side, heads));
    [
        on_maps(15),
        on_maps(25),
        (side, on_cody.flat_map(game).collect()),
    ]
}

/// Every fourth position of the first 60 turns of a game between two engines.
fn game(mut board: Board) -> Vec<Board> {
    let mut engines = [0, 1].map(|_| Engine::new(Budget::Nodes(100)));
    let mut boards = Vec::new();
    for turn in 0..60 {
        if turn % 4 == 0 {
            boards.push(board.clone());
        }
        let moves = [
            engines[0].choose(&board),
            engines[1].choose(&board.swapped()),
        ];
        if board.play(moves).is_some() || is_apart(&board) {
            break;
        }
    }
    boards
}
