//! Measures the engine: its speed on each instruction set, and a count that changes only with its play.

use std::hint::black_box;
use std::time::{Duration, Instant};

use super::budget::{Budget, Meter};
use super::evaluation::Evaluator;
use super::position::Position;
use super::referee::walled_apart;
use super::search::{Brief, Memory, search};
use super::vector::{Instructions, Kernel, Lanes, first_reach};
use crate::rules::{Board, Bot, Cell};

/// Evaluations a second on one instruction set.
#[derive(Debug)]
pub struct Speed {
    /// The instruction set's name.
    pub instructions: String,
    /// The flood, with each side's cells and edges counted.
    pub territory: f64,
    /// All that the search does for a new position: chambers, borders, zones and the network too.
    pub full: f64,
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
        let mut engines = [0, 1].map(|_| super::Engine::new(Budget::Nodes(100)));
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

/// The speed of each instruction set that the machine has. They take turns, and each keeps its best.
pub fn speeds(boards: &[Board]) -> Vec<Speed> {
    let positions: Vec<_> = boards.iter().map(Position::from).collect();
    let untimed = |set: Instructions| Speed {
        instructions: set.to_string(),
        territory: 0.0,
        full: 0.0,
    };
    let mut speeds: Vec<_> = Instructions::available().map(untimed).collect();
    let mut meter = Meter::start(Budget::default());
    for _ in 0..20 {
        for (speed, instructions) in speeds.iter_mut().zip(Instructions::available()) {
            let evaluator = Evaluator {
                instructions,
                ..Evaluator::default()
            };
            speed.territory = rate(&positions, |position| instructions.run(Territory(position)))
                .max(speed.territory);
            speed.full = rate(&positions, |position| {
                evaluator.evaluate(position, &mut meter)
            })
            .max(speed.full);
        }
    }
    speeds
}

fn rate<T>(positions: &[Position], mut evaluate: impl FnMut(&Position) -> T) -> f64 {
    let (started, mut count) = (Instant::now(), 0);
    while started.elapsed() < Duration::from_millis(10) {
        positions
            .iter()
            .for_each(|position| _ = black_box(evaluate(black_box(position))));
        count += positions.len();
    }
    count as f64 / started.elapsed().as_secs_f64()
}

/// The nodes that it takes to search each board `turns` deep. It is the same on every machine.
pub fn node_count(boards: &[Board], turns: u8) -> u64 {
    let mut meter = Meter::start(Budget::Nodes(u64::MAX));
    for board in boards.iter().filter(|board| !walled_apart(board)) {
        let brief = Brief {
            max_turns: turns,
            ..Brief::default()
        };
        let mut memory = Memory::new(Budget::Nodes(10_000));
        search(
            &board.into(),
            Evaluator::default(),
            brief,
            &mut memory,
            &mut meter,
        );
    }
    meter.nodes()
}

struct Territory<'a>(&'a Position);

impl Kernel for Territory<'_> {
    type Output = [u32; 4];

    #[inline(always)]
    fn run<L: Lanes>(self) -> [u32; 4] {
        let [mine, theirs] = first_reach::<L>(self.0.free.convert(), self.0.heads).first;
        [mine.len(), mine.edges(), theirs.len(), theirs.edges()]
    }
}
