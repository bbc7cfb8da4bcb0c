//! Matches between any TRON bots, from their settings to their reports.
//!
//! [`Settings`] number the games of a match. A [`Run`] has the `referee` play them between the `bots`,
//! and appends the `record` of each to the `log`. [`Results`] gather those records, from a run or from
//! a [`LogReader`], into a [`Summary`] and a [`Replay`].
//!
//! This crate is internal, and can change in any release.

mod account;
mod boards;
mod bots;
mod cause;
mod error;
mod log;
mod outputs;
mod part;
mod pool;
mod record;
mod referee;
mod replay;
mod results;
mod run;
mod settings;
mod sources;
mod statistics;
mod summary;
mod totals;
mod words;

pub use boards::read_board;
pub use bots::{bot_help, is_bot_name, parse_milliseconds, parse_nodes, protocol};
pub use error::Error;
pub use log::LogReader;
pub use outputs::{Kind, Output, check_outputs};
pub use part::Part;
pub use record::Game;
pub use replay::{Notation, Origin, Replay, Source};
pub use results::Results;
pub use run::Run;
pub use settings::{MAX_BOTS, MAX_PAIRS, Settings};
pub use statistics::Sprt;
pub use summary::Summary;
pub use totals::Totals;
