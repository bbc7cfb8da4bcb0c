//! The contract: a puzzle is built from typed parts, and then speaks only JSON.

use std::fmt::Display;
use std::hint::black_box;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::fields::field_names;
use crate::judge::Outcome;

type Check<I> = Box<dyn Fn(&I) -> Result<(), String> + Send + Sync>;
type Solver<I, O> = Box<dyn Fn(&I) -> Result<O, String> + Send + Sync>;
type Judge<I> = Box<dyn Fn(&I, &str, &str) -> Option<Result<(), String>> + Send + Sync>;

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
    name: &'static str,
    solvers: Vec<&'static str>,
    reference: usize,
    stress_and_bench: bool,
    code: Arc<dyn Code>,
}

/// A [`Puzzle`] in the making, with input `I` and output `O`.
#[must_use = "finish the puzzle with `build`"]
pub struct Builder<I, O> {
    name: &'static str,
    check: Check<I>,
    solvers: Vec<(&'static str, Solver<I, O>)>,
    reference: Option<&'static str>,
    judge: Option<Judge<I>>,
    stress_and_bench: bool,
}

impl Puzzle {
    /// Starts a puzzle whose cases are in `fixtures/<name>/`.
    pub fn builder<I, O>(name: &'static str) -> Builder<I, O> {
        Builder {
            name,
            check: Box::new(|_| Ok(())),
            solvers: Vec::new(),
            reference: None,
            judge: None,
            stress_and_bench: true,
        }
    }

    /// The puzzle's name.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The solvers' names, the default first.
    pub fn solvers(&self) -> &[&'static str] {
        &self.solvers
    }

    /// The index of the trusted solver.
    #[doc(hidden)]
    pub fn reference(&self) -> usize {
        self.reference
    }

    /// Whether `runner stress` and `runner bench` apply.
    #[doc(hidden)]
    pub fn takes_stress_and_bench(&self) -> bool {
        self.stress_and_bench
    }

    /// The puzzle's own code.
    #[doc(hidden)]
    pub fn code(&self) -> &dyn Code {
        &*self.code
    }
}

impl<I: DeserializeOwned + 'static, O: Serialize + 'static> Builder<I, O> {
    /// Refuses inputs outside the puzzle's rules. No solver sees an input that fails it.
    pub fn check<E: Display>(
        mut self,
        check: impl Fn(&I) -> Result<(), E> + Send + Sync + 'static,
    ) -> Self {
        self.check = Box::new(move |input| check(input).map_err(|error| error.to_string()));
        self
    }

    /// Adds a solver. The first is the default. One that reaches `todo!()` shows as unsolved.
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
        self.solvers.push((
            name,
            Box::new(move |input| solve(input).map_err(|why| why.to_string())),
        ));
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
        self.judge = Some(Box::new(move |input, expected, actual| {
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
        let solvers: Vec<_> = self.solvers.iter().map(|(name, _)| *name).collect();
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
        Puzzle {
            name,
            solvers,
            reference,
            stress_and_bench: self.stress_and_bench,
            code: Arc::new(self),
        }
    }
}

/// A puzzle's code with its types erased. Inputs and answers are JSON text.
pub trait Code: Send + Sync {
    /// The input's fields in the order declared, if it is a struct.
    fn fields(&self) -> Option<&'static [&'static str]>;

    /// Whether `input` reads as the puzzle's input type.
    fn fits(&self, input: &str) -> serde_json::Result<()>;

    /// Checks `input` and solves it with the solver of this index.
    fn solve(&self, solver: usize, input: &str) -> Outcome;

    /// Whether the puzzle has a judge of its own.
    fn has_judge(&self) -> bool;

    /// What the puzzle's own judge says, if it has one that reads this expected value.
    fn judge(&self, input: &str, expected: &str, actual: &str) -> Option<Result<(), String>>;

    /// Parses `inputs` once, and returns a function that runs a solver on them all, for timing.
    fn prepare(&self, inputs: &[&str]) -> serde_json::Result<Box<dyn Fn(usize) + '_>>;
}

impl<I: DeserializeOwned, O: Serialize> Code for Builder<I, O> {
    fn fields(&self) -> Option<&'static [&'static str]> {
        field_names::<I>()
    }

    fn fits(&self, input: &str) -> serde_json::Result<()> {
        serde_json::from_str::<I>(input).map(drop)
    }

    fn solve(&self, solver: usize, input: &str) -> Outcome {
        let steps = || {
            let input =
                serde_json::from_str(input).map_err(|error| Outcome::Crashed(error.to_string()))?;
            (self.check)(&input).map_err(Outcome::Rejected)?;
            let answer = (self.solvers[solver].1)(&input).map_err(Outcome::Declined)?;
            serde_json::to_string(&answer)
                .map_err(|error| Outcome::Crashed(format!("the answer has no JSON form: {error}")))
        };
        match catch_unwind(AssertUnwindSafe(steps)) {
            Ok(Ok(json)) => Outcome::of_json(&json),
            Ok(Err(outcome)) => outcome,
            Err(panic) => Outcome::of_panic(&*panic),
        }
    }

    fn has_judge(&self) -> bool {
        self.judge.is_some()
    }

    fn judge(&self, input: &str, expected: &str, actual: &str) -> Option<Result<(), String>> {
        self.judge.as_ref()?(&serde_json::from_str(input).ok()?, expected, actual)
    }

    fn prepare(&self, inputs: &[&str]) -> serde_json::Result<Box<dyn Fn(usize) + '_>> {
        let inputs: Vec<I> = inputs
            .iter()
            .map(|input| serde_json::from_str(input))
            .collect::<Result<_, _>>()?;
        Ok(Box::new(move |solver| {
            for input in &inputs {
                drop(black_box((self.solvers[solver].1)(black_box(input))));
            }
        }))
    }
}
