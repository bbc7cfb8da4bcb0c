//! From a statement to a crate, and from a solution to the file that is submitted.

pub mod download;
mod export;
mod plan;
mod rust_type;
mod rustfmt;
mod schema;
mod statement;
mod template;

pub use export::{export, submit};
pub use plan::{Plan, add, add_fixtures};
pub use schema::Schema;
pub use statement::Statement;
pub use template::{SOLUTION, STATEMENT, examples_path};
