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
    /// The binary that serves it, unless it has no solvers.
    pub program: PathBuf,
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

    /// A puzzle that is only a folder of fixtures, with inputs of this shape.
    pub fn of_fixtures(name: &str, input: Shape) -> Self {
        let description = Description {
            name: name.to_owned(),
            solvers: Vec::new(),
            reference: 0,
            input,
            has_judge: false,
            takes_stress_and_bench: true,
        };
        Self {
            description,
            program: PathBuf::new(),
        }
    }

    /// The error for running a puzzle of fixtures alone.
    pub fn lacks_solvers(&self) -> String {
        format!(
            "{} has no solver of its own; give it one with --call, --cmd or --club",
            self.name
        )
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
        if !self.solvers.is_empty() {
            return self.worker(UNLIMITED).first_misfit(inputs);
        }
        let misfit = inputs
            .iter()
            .position(|input| input.parse().is_ok_and(|input| !self.input.admits(&input)));
        let message = "its types are not those of the examples".into();
        Ok(misfit.map(|index| (index, Fault { offset: 0, message })))
    }
}
