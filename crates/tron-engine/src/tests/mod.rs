//! The engine's parts against plain versions, and the whole in games.

mod endgame;
mod games;
mod opponent;
mod search;
mod vector;

use tron_rules::{Board, Cell};

fn cody(heads: [(usize, usize); 2]) -> Board {
    Board::open(50, 50, heads.map(|(row, column)| Cell::at(row, column))).unwrap()
}
