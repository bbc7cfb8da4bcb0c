//! What the runner and a puzzle's process say to each other about cases.
//!
//! A puzzle's binary becomes a *worker* when it is started with [`WORKER_FLAG`] and the megabytes
//! that it may use. It prints a [`Description`], and then answers one request at a time, so whatever
//! a solver printed before a reply belongs to that request. A request is one line: a [`Request`] and
//! then the inputs, all separated by tabs. Everything is JSON.

use serde::{Deserialize, Serialize};

use crate::json::Value;
use crate::shape::Shape;

/// The first argument of a worker.
pub const WORKER_FLAG: &str = "--work-for-runner";

/// What stands before the [`Description`] on its line. Earlier lines are passed over.
pub const READY: &str = "ready\t";

/// All that the runner knows of a puzzle.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Description {
    /// Its name, which is that of its folders.
    pub name: String,
    /// Its solvers' names, the default first.
    pub solvers: Vec<String>,
    /// The index of the trusted solver.
    pub reference: usize,
    /// The type of its input.
    pub input: Shape,
    /// Whether it has a judge of its own.
    pub has_judge: bool,
    /// Whether `runner stress` and `runner bench` apply.
    pub takes_stress_and_bench: bool,
}

/// What to do with the inputs.
#[derive(Serialize, Deserialize)]
pub enum Request {
    /// The reply is as from [`InputType::first_misfit`](crate::file::InputType::first_misfit).
    Fit,
    /// Runs the solver of this index. The reply is its [`Response`](crate::judge::Response) and the
    /// seconds that it took.
    Solve(usize),
    /// Holds an expected answer against an actual one. The reply is a
    /// [`Ruling`](crate::judge::Ruling).
    Judge(Value, Value),
    /// Times passes over all the inputs. The reply has the seconds of each round, first for parsing
    /// and then for each of these solvers.
    Time(Vec<usize>),
}

impl Request {
    /// The line that asks this about `inputs`, without its end. They may be laid out in any way.
    pub fn line(&self, inputs: &[&str]) -> serde_json::Result<String> {
        let mut line = serde_json::to_string(self)?;
        for input in inputs {
            // JSON has these only between its tokens, and spaces keep every offset.
            if input.contains('\t') || input.contains('\n') {
                line.extend(["\t", &input.replace(['\t', '\n'], " ")]);
            } else {
                line.extend(["\t", input]);
            }
        }
        Ok(line)
    }
}
