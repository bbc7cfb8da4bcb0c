//! Our TRON bot.
//!
//! A game has two phases. While the players can still meet, the `search` looks ahead and the
//! `evaluation` judges what it sees, on the floods of the `vector` code. The search assumes the best
//! replies, and a model of the `opponent` tips it towards moves that exploit worse ones. Once the
//! players are walled apart, the `endgame` fills the engine's region. Start reading at `engine`.
//!
//! This crate is internal, and can change in any release.

mod adjudication;
mod analysis;
pub mod bench;
mod budget;
mod endgame;
mod engine;
mod evaluation;
mod maps;
mod opponent;
mod position;
mod search;
#[cfg(test)]
mod tests;
#[cfg(any(test, feature = "training"))]
mod training;
mod value;
mod vector;

pub use adjudication::{adjudicate, holding_move, most_moves};
pub use budget::Budget;
pub use engine::{Engine, new_engine};
#[cfg(any(test, feature = "training"))]
pub use training::{NetworkKind, train};
