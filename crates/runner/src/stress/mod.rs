//! Finds an input on which the solvers disagree, and shrinks it.

mod corpus;
mod generate;
mod random;
mod save;
mod search;
mod shrink;
mod trial;

pub use generate::Generator;
pub use save::save;
pub use search::{Coverage, search};
pub use shrink::shrink;
pub use trial::{Panel, Trial};
