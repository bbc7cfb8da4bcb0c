//! What `tron bench` measures: work to time on each instruction set, and a count that changes
//! only with the engine's play.

use std::hint::black_box;

use tron_rules::{Board, Bot, Cell};

use crate::adjudication::walled_apart;
use crate::budget::{Budget, Meter};
use crate::engine::Engine;
use crate::evaluation::Evaluator;
use crate::position::Position;
use crate::search::{Options, SearchState, search};
use crate::vector::{Instructions, Kernel, Lanes, first_reach};

/// The evaluation of some positions on one instruction set, ready to be timed.
pub struct Workload {
    instructions: Instructions,
    positions: Vec<Position>,
}

impl Workload {
    /// One for each instruction set that the machine has, the fastest first.
    pub fn all(boards: &[Board]) -> Vec<Self> {
        let on = |instructions| Self {
            instructions,
            positions: boards.iter().map(Position::from).collect(),
        };
        Instructions::available().map(on).collect()
    }

    /// The instruction set's name.
    pub fn instructions(&self) -> String {
        self.instructions.to_string()
    }

    /// Floods each position, and counts each side's cells and edges.
    pub fn territory(&self) {
        for position in &self.positions {
            black_box(self.instructions.run(Territory(black_box(position))));
        }
    }

    /// Does for each position all that the search does for a new one: chambers, borders, zones and
    /// the network too.
    pub fn full(&self) {
        let evaluator = Evaluator {
            instructions: self.instructions,
            ..Evaluator::default()
        };
        let mut meter = Meter::start(Budget::default());
        for position in &self.positions {
            black_box(evaluator.evaluate(black_box(position), &mut meter));
        }
    }
}

/// Counts the cells and the edges of each side's territory, as most bots' evaluation does.
struct Territory<'a>(&'a Position);

impl Kernel for Territory<'_> {
    type Output = [u32; 4];

    #[inline(always)]
    fn run<L: Lanes>(self) -> [u32; 4] {
        let [mine, theirs] = first_reach::<L>(self.0.free.convert(), self.0.heads).first;
        [mine.len(), mine.edges(), theirs.len(), theirs.edges()]
    }
}

/// Every fourth position of the first 60 turns of some games between two engines.
pub fn positions() -> Vec<Board> {
    let starts = [
        [(1, 20), (24, 1)],
        [(1, 40), (9, 1)],
        [(1, 6), (1, 41)],
        [(12, 1), (37, 48)],
    ];
    let mut boards = Vec::new();
    for heads in starts.map(|heads| heads.map(|(row, column)| Cell::at(row, column))) {
        let mut board =
            Board::open(Board::CODY_SIDE, Board::CODY_SIDE, heads).expect("the starts are legal");
        let mut engines = [0, 1].map(|_| Engine::new(Budget::Nodes(100)));
        for turn in 0..60 {
            if turn % 4 == 0 {
                boards.push(board.clone());
            }
            let moves = [
                engines[0].choose(&board),
                engines[1].choose(&board.swapped()),
            ];
            if board.play(moves).is_some() || walled_apart(&board) {
                break;
            }
        }
    }
    boards
}

/// The nodes that it takes to search each board `turns` deep. It is the same on every machine.
pub fn node_count(boards: &[Board], turns: u8) -> u64 {
    let mut meter = Meter::start(Budget::Nodes(u64::MAX));
    for board in boards.iter().filter(|board| !walled_apart(board)) {
        let options = Options {
            max_turns: turns,
            ..Options::default()
        };
        let mut state = SearchState::new(Budget::Nodes(10_000));
        search(
            &board.into(),
            Evaluator::default(),
            options,
            &mut state,
            &mut meter,
        );
    }
    meter.nodes()
}
