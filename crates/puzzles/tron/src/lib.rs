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

mod puzzle;

pub use puzzle::puzzle;
pub use tron_engine::{Budget, Engine};
pub use tron_rules::{
    Board, BoardError, Bot, Cell, Direction, Host, Outcome, ParseBoardError, Side, Square,
    UnknownHost,
};
