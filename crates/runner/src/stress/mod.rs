//! Finds an input on which the solvers disagree, and shrinks it.

mod corpus;
mod edit;
mod generate;
mod given;
mod letters;
mod random;
mod rules;
mod save;
mod search;
mod shrink;
mod size;
mod trial;

pub use save::save;
pub use search::{Coverage, Finding, Search};
pub use trial::Panel;
