//! JSON that loses nothing: numbers keep every digit, objects their order, and errors their place.

mod node;
mod number;
mod print;
mod value;

pub use node::{Fault, Node};
pub use number::Number;
pub use print::{one_line, quote};
pub use value::Value;
