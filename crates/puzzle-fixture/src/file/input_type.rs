//! What reading a fixture has to know of its puzzle.

use std::io;

use crate::json::Fault;
use crate::shape::Shape;

/// A puzzle's input type, whose code may be in another process.
pub trait InputType {
    /// What the type looks like.
    fn shape(&self) -> &Shape;

    /// The index of the first of `inputs` that does not read as the type, and its fault.
    fn first_misfit(&self, inputs: &[&str]) -> io::Result<Option<(usize, Fault)>>;
}

/// With only a shape to go by, any input with its fields fits.
impl InputType for Shape {
    fn shape(&self) -> &Shape {
        self
    }

    fn first_misfit(&self, _: &[&str]) -> io::Result<Option<(usize, Fault)>> {
        Ok(None)
    }
}
