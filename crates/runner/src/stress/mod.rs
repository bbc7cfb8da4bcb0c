//! Finds an input on which the solvers disagree, and shrinks it.

mod ceiling;
mod finding;
mod given;
pub mod growth;
mod panel;
mod save;
mod search;
mod trial;

pub use finding::Finding;
pub use panel::{Panel, Role};
pub use save::save;
pub use search::{Listener, Plan, Search, Tally};
pub use trial::{Standard, Trial};
