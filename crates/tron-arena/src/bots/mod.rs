//! The bots that can enter a match: ours, the hosts, and other people's programs.

mod entrant;
mod octave;
mod program;
pub mod protocol;

pub use entrant::{Entrant, bot_help, is_bot_name, parse_milliseconds, parse_nodes};
pub use program::{Limits, NoMove};
