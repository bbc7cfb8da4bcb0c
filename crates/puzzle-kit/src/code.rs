//! A puzzle's typed functions, behind an interface that speaks only JSON.

use std::any::Any;
use std::hint::black_box;
use std::panic::{AssertUnwindSafe, catch_unwind};

use puzzle_fixture::judge::{Response, Ruling};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub type Check<I> = Box<dyn Fn(&I) -> Result<(), String> + Send + Sync>;
pub type Solver<I, O> = Box<dyn Fn(&I) -> Result<O, String> + Send + Sync>;
pub type Judge<I> = Box<dyn Fn(&I, &str, &str) -> Ruling + Send + Sync>;

pub struct Functions<I, O> {
    pub check: Check<I>,
    pub solvers: Vec<Solver<I, O>>,
    pub judge: Option<Judge<I>>,
}

/// [`Functions`] with their types erased. Inputs and answers are JSON text.
pub trait Code: Send + Sync {
    /// Whether `input` reads as the puzzle's input type.
    fn fits(&self, input: &str) -> serde_json::Result<()>;

    /// Checks `input` and solves it with the solver of this index.
    fn solve(&self, solver: usize, input: &str) -> Response;

    fn judge(&self, input: &str, expected: &str, actual: &str) -> Ruling;

    /// Parses `inputs` once, and returns a function that runs a solver on them all, for timing.
    fn prepare(&self, inputs: &[&str]) -> serde_json::Result<Box<dyn Fn(usize) + '_>>;
}

impl<I: DeserializeOwned, O: Serialize> Code for Functions<I, O> {
    fn fits(&self, input: &str) -> serde_json::Result<()> {
        serde_json::from_str::<I>(input).map(drop)
    }

    fn solve(&self, solver: usize, input: &str) -> Response {
        respond(&|| {
            let input = serde_json::from_str(input)
                .map_err(|error| Response::Rejected(format!("the input does not fit: {error}")))?;
            (self.check)(&input).map_err(Response::Rejected)?;
            let answer = self.solvers[solver](&input).map_err(Response::Declined)?;
            serde_json::to_string(&answer)
                .map_err(|error| Response::Crashed(format!("the answer has no JSON form: {error}")))
        })
    }

    fn judge(&self, input: &str, expected: &str, actual: &str) -> Ruling {
        self.judge.as_ref()?(&serde_json::from_str(input).ok()?, expected, actual)
    }

    fn prepare(&self, inputs: &[&str]) -> serde_json::Result<Box<dyn Fn(usize) + '_>> {
        let inputs = inputs.iter().map(|input| serde_json::from_str(input));
        let inputs: Vec<I> = inputs.collect::<Result<_, _>>()?;
        Ok(Box::new(move |solver| {
            for input in &inputs {
                drop(black_box(self.solvers[solver](black_box(input))));
            }
        }))
    }
}

/// Runs `solve`, which gives an answer in JSON, ends early with another response, or panics.
fn respond(solve: &dyn Fn() -> Result<String, Response>) -> Response {
    match catch_unwind(AssertUnwindSafe(solve)) {
        Ok(Ok(json)) => json.parse().map_or_else(
            |fault| Response::Crashed(format!("the answer cannot be read: {fault}")),
            Response::Answered,
        ),
        Ok(Err(response)) => response,
        Err(panic) => of_panic(&*panic),
    }
}

fn of_panic(payload: &(dyn Any + Send)) -> Response {
    let message = payload.downcast_ref::<String>().map(String::as_str);
    match message.or(payload.downcast_ref::<&str>().copied()) {
        Some(message) if message.starts_with("not yet implemented") => Response::Unsolved,
        Some(message) => Response::Crashed(format!("panicked: {message}")),
        None => Response::Crashed("panicked".to_owned()),
    }
}
