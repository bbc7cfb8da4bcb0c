//! A puzzle as the rest of the runner knows it, wherever its code is.

use std::io;
use std::ops::Deref;
use std::path::PathBuf;

use puzzle_fixture::file::InputType;
use puzzle_fixture::json::Fault;
use puzzle_fixture::protocol::Description;
use puzzle_fixture::shape::Shape;

use crate::worker::Worker;

/// More megabytes than any machine has. Only solvers are held to a limit.
const UNLIMITED: u64 = 1 << 30;

pub struct Puzzle {
    description: Description,
    /// The binary that serves it.
    program: PathBuf,
}

/// A puzzle that cannot be run.
pub struct Unbuilt {
    pub name: String,
    /// The compiler's errors, or another cause.
    pub errors: String,
}

impl Puzzle {
    /// Asks `program` about the puzzle called `name`.
    pub(super) fn served_by(program: PathBuf, name: &str) -> Result<Self, String> {
        let description = (Worker::new(&program, name, UNLIMITED).describe())
            .map_err(|error| format!("its binary must call `puzzle_kit::main`, but {error}"))?;
        if description.name != name {
            return Err(format!(
                "its `Puzzle::builder` calls it `{}`; give it the name of its folder",
                description.name
            ));
        }
        Ok(Self {
            description,
            program,
        })
    }

    pub fn worker(&self, megabytes: u64) -> Worker {
        Worker::new(&self.program, &self.name, megabytes)
    }
}

impl Deref for Puzzle {
    type Target = Description;

    fn deref(&self) -> &Description {
        &self.description
    }
}

impl InputType for Puzzle {
    fn shape(&self) -> &Shape {
        &self.input
    }

    fn first_misfit(&self, inputs: &[&str]) -> io::Result<Option<(usize, Fault)>> {
        self.worker(UNLIMITED).first_misfit(inputs)
    }
}
