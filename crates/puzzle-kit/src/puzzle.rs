//! A finished puzzle, which speaks only JSON.

use std::io;
use std::sync::Arc;

use puzzle_fixture::file::InputType;
use puzzle_fixture::json::Fault;
use puzzle_fixture::protocol::Description;
use puzzle_fixture::shape::Shape;

use crate::code::Code;

/// A name, a typed input and output, a check of the input, and one or more solvers.
///
/// ```
/// use puzzle_kit::Puzzle;
///
/// #[derive(serde::Deserialize)]
/// struct Input {
///     ints: Vec<i64>,
/// }
///
/// let puzzle = Puzzle::builder::<Input, i64>("largest")
///     .check(|input| if input.ints.is_empty() { Err("no numbers") } else { Ok(()) })
///     .solver("scan", |input| input.ints.iter().copied().fold(i64::MIN, i64::max))
///     .build();
/// assert_eq!(puzzle.solvers(), ["scan"]);
/// ```
#[derive(Clone)]
pub struct Puzzle {
    pub(crate) description: Description,
    pub(crate) code: Arc<dyn Code>,
}

impl Puzzle {
    /// The puzzle's name.
    pub fn name(&self) -> &str {
        &self.description.name
    }

    /// The solvers' names, the default first.
    pub fn solvers(&self) -> &[String] {
        &self.description.solvers
    }
}

#[doc(hidden)]
impl InputType for Puzzle {
    fn shape(&self) -> &Shape {
        &self.description.input
    }

    fn first_misfit(&self, inputs: &[&str]) -> io::Result<Option<(usize, Fault)>> {
        let fault = |input| Some(Fault::of_serde(&self.code.fits(input).err()?, input));
        let mut inputs = inputs.iter().enumerate();
        Ok(inputs.find_map(|(index, input)| Some((index, fault(input)?))))
    }
}
