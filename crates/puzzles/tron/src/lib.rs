//! TRON as MATLAB Cody's tournament plays it: the rules, the hosts and an engine.
//!
//! ```
//! use tron::{Board, Bot, Budget, Cell, Engine, Host, Outcome};
//!
//! let mut board = Board::open(8, 8, [Cell::new(1, 1).unwrap(), Cell::new(6, 6).unwrap()])?;
//! let mut engine = Engine::new(Budget::Nodes(500));
//! let mut host = Host::FIXED_CCW.player(0);
//! let outcome = loop {
//!     let moves = [engine.choose(&board), host.choose(&board.swapped())];
//!     if let Some(outcome) = board.play(moves) {
//!         break outcome;
//!     }
//! };
//! assert_eq!(outcome, Outcome::Win);
//! # Ok::<(), tron::BoardError>(())
//! ```

#[doc(hidden)]
pub mod arena;
mod engine;
mod formats;
mod hosts;
mod puzzle;
mod rules;

pub use engine::{Analysis, Budget, Engine};
pub use formats::ParseBoardError;
pub use hosts::{Host, HostPlayer, UnknownHost};
pub use puzzle::puzzle;
pub use rules::{Board, BoardError, Bot, Cell, Direction, Outcome, Side, Square};

/// The engine's own benchmark and training, for `tron bench` and `examples/train.rs`. Not a stable
/// interface.
#[doc(hidden)]
pub mod workshop {
    pub use crate::engine::bench::{Speed, node_count, positions, speeds};
    pub use crate::engine::training::train;
}
