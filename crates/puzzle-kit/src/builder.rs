//! Builds a puzzle from its typed check, solvers and judge.

use std::fmt::Display;
use std::sync::Arc;

use puzzle_fixture::protocol::Description;
use puzzle_fixture::trace;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::code::Functions;
use crate::puzzle::Puzzle;

/// A [`Puzzle`] in the making, with input `I` and output `O`.
#[must_use = "finish the puzzle with `build`"]
pub struct Builder<I, O> {
    name: &'static str,
    solvers: Vec<&'static str>,
    reference: Option<&'static str>,
    stress_and_bench: bool,
    functions: Functions<I, O>,
}

impl Puzzle {
    /// Starts a puzzle whose cases are in `fixtures/<name>/`.
    pub fn builder<I, O>(name: &'static str) -> Builder<I, O> {
        Builder {
            name,
            solvers: Vec::new(),
            reference: None,
            stress_and_bench: true,
            functions: Functions {
                check: Box::new(|_| Ok(())),
                solvers: Vec::new(),
                judge: None,
            },
        }
    }
}

impl<I: DeserializeOwned + 'static, O: Serialize + 'static> Builder<I, O> {
    /// Refuses inputs outside the puzzle's rules. No solver sees an input that fails it.
    pub fn check<E: Display>(
        mut self,
        check: impl Fn(&I) -> Result<(), E> + Send + Sync + 'static,
    ) -> Self {
        self.functions.check =
            Box::new(move |input| check(input).map_err(|error| error.to_string()));
        self
    }

    /// Adds a solver. The first is the default. A solver that reaches `todo!()` shows as unsolved.
    pub fn solver(
        self,
        name: &'static str,
        solve: impl Fn(&I) -> O + Send + Sync + 'static,
    ) -> Self {
        self.partial_solver(name, move |input| Ok::<O, String>(solve(input)))
    }

    /// Adds a solver that may decline an input beyond its range. That case shows as skipped, with
    /// the error as the reason.
    pub fn partial_solver<E: Display>(
        mut self,
        name: &'static str,
        solve: impl Fn(&I) -> Result<O, E> + Send + Sync + 'static,
    ) -> Self {
        let solve = move |input: &I| solve(input).map_err(|why| why.to_string());
        self.functions.solvers.push(Box::new(solve));
        self.solvers.push(name);
        self
    }

    /// Names the solver whose answers `runner stress` trusts, if it is not the first.
    pub fn reference(mut self, solver: &'static str) -> Self {
        self.reference = Some(solver);
        self
    }

    /// Settles answers that do not equal the expected one: `judge(input, expected, actual)` passes
    /// the answer or says what is wrong with it.
    ///
    /// `X` is usually the output type. A case whose expected value does not read as an `X` is
    /// settled by equality alone.
    pub fn judge<X: DeserializeOwned, E: Display>(
        mut self,
        judge: impl Fn(&I, &X, &O) -> Result<(), E> + Send + Sync + 'static,
    ) -> Self
    where
        O: DeserializeOwned,
    {
        self.functions.judge = Some(Box::new(move |input, expected, actual| {
            let expected = serde_json::from_str(expected).ok()?;
            Some(match serde_json::from_str(actual) {
                Ok(actual) => judge(input, &expected, &actual).map_err(|error| error.to_string()),
                Err(error) => Err(format!(
                    "the answer does not fit the puzzle's output: {error}"
                )),
            })
        }));
        self
    }

    /// Leaves the puzzle out of `runner stress` and `runner bench`.
    pub fn without_stress_and_bench(mut self) -> Self {
        self.stress_and_bench = false;
        self
    }

    /// Finishes the puzzle.
    ///
    /// # Panics
    ///
    /// If it has no solver, two solvers share a name, or the reference is none of them.
    #[track_caller]
    pub fn build(self) -> Puzzle {
        let name = self.name;
        let solvers = self.solvers;
        assert!(!solvers.is_empty(), "the puzzle {name} has no solver");
        for (index, solver) in solvers.iter().enumerate() {
            assert!(
                !solvers[..index].contains(solver),
                "the puzzle {name} has two solvers called {solver}"
            );
        }
        let wanted = self.reference.unwrap_or(solvers[0]);
        let Some(reference) = solvers.iter().position(|solver| *solver == wanted) else {
            panic!("the reference of the puzzle {name}, {wanted}, is none of its solvers");
        };
        let description = Description {
            name: name.to_owned(),
            solvers: solvers.iter().map(ToString::to_string).collect(),
            reference,
            input: trace::shape::<I>(),
            has_judge: self.functions.judge.is_some(),
            takes_stress_and_bench: self.stress_and_bench,
        };
        let code = Arc::new(self.functions);
        Puzzle { description, code }
    }
}
