//! Finds an input on which the solvers disagree, and shrinks it.

mod ceiling;
mod edit;
mod finding;
mod given;
pub mod growth;
mod inputs;
mod panel;
mod save;
mod search;
mod shrink;
mod trial;

pub use finding::Finding;
pub use inputs::Inputs;
pub use panel::{Panel, Role};
pub use save::save;
pub use search::{Listener, Plan, Search, Tally};
pub use trial::{Standard, Trial};
