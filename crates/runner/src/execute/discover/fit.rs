//! How well one function fits the examples, when it is called in the way that suits it best.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::io;
use std::time::Duration;

use puzzle_fixture::case::Case;
use puzzle_fixture::json::Value;
use puzzle_fixture::judge::Verdict;
use puzzle_io::text::clip;

use crate::execute::examiner::Examiner;
use crate::execute::script::{Answer, Arguments, Call, Function, Language, Reply, Script, Wanted};
use crate::worker::{Attempt, Exchange, Server};

/// How one way of calling fared on the examples.
pub struct Fit {
    pub call: Call,
    /// The call, as its language writes it.
    pub written: String,
    pub passed: usize,
    /// How many of its results were plainly meant as answers, right or wrong.
    answered: usize,
    /// The different results that it gave.
    results: HashSet<Value>,
    /// How far the lengths of its results are from those of the right answers, in all.
    distance: usize,
    /// Its first failure, in words.
    pub miss: Option<String>,
}

impl Fit {
    pub fn is_right(&self) -> bool {
        self.miss.is_none()
    }

    /// Whether the function solves the task, rightly or not: its answers depend on the input.
    pub fn is_solution(&self) -> bool {
        self.is_right() || self.answered + self.passed > 0 && self.results.len() > 1
    }

    /// Whether it gives answers at all, so that the functions which it calls are mere helpers.
    pub fn answers(&self) -> bool {
        self.answered > 0 || self.is_solution()
    }

    /// The nearer to right, the greater.
    pub fn merit(&self) -> impl Ord + use<> {
        let gave_any = self
            .results
            .iter()
            .map(|result| *result != Value::Null)
            .max();
        let nearness = (self.answered, gave_any, Reverse(self.distance));
        (self.is_right(), self.is_solution(), self.passed, nearness)
    }
}

pub struct Fitter<'a> {
    pub script: &'a Script,
    /// At least one.
    pub examples: Vec<&'a Case>,
    pub driver: Server,
    pub examiner: Examiner<'a>,
    /// For each call.
    pub time: Duration,
}

impl Fitter<'_> {
    /// The first way that passes every example, or else the nearest.
    pub fn fit(&mut self, function: &Function) -> io::Result<Fit> {
        let sample: Value = self.examples[0].input.parse().map_err(io::Error::other)?;
        let (shape, mut fits) = (&self.examiner.puzzle.input, Vec::new());
        for arguments in Arguments::all(&sample, shape, &function.parameters) {
            let written = arguments.written(&sample, shape, self.script.language);
            let call = |answer| Call {
                function: function.name.clone(),
                arguments: arguments.clone(),
                answer,
            };
            let values = self.exchanges(&call(Answer::Returned))?;
            let may_be_several = |reply: &&Reply| {
                self.script.language == Language::Perl || matches!(reply.returned, Value::List(_))
            };
            let lists = match replies(&values).iter().any(may_be_several) {
                true => self.exchanges(&call(Answer::ReturnedList))?,
                false => Vec::new(),
            };
            for answer in Answer::places(&replies(&values), &replies(&lists), &self.script.reading)
            {
                let exchanges = match answer.wanted() {
                    Wanted::Value => &values,
                    Wanted::List if !lists.is_empty() => &lists,
                    Wanted::Argument if !replies(&values).is_empty() => {
                        &self.exchanges(&call(answer))?
                    }
                    _ => continue,
                };
                let written = format!("{}({written})", function.name);
                let fit = self.score(call(answer), written, exchanges)?;
                if fit.is_right() {
                    return Ok(fit);
                }
                fits.push(fit);
            }
        }
        let nearest = fits.into_iter().min_by_key(|fit| Reverse(fit.merit()));
        nearest.ok_or_else(|| io::Error::other("there is no way to pass the input"))
    }

    /// Makes the call on each example, unless it hangs on the first.
    fn exchanges(&mut self, call: &Call) -> io::Result<Vec<Exchange<Reply>>> {
        let mut exchanges = Vec::new();
        for case in &self.examples {
            exchanges.push(call.make(&mut self.driver, &case.input, self.time, true)?);
            if exchanges[0].is_err() {
                break;
            }
        }
        Ok(exchanges)
    }

    fn score(
        &mut self,
        call: Call,
        written: String,
        exchanges: &[Exchange<Reply>],
    ) -> io::Result<Fit> {
        let answer = call.answer;
        let mut fit = Fit {
            call,
            written,
            passed: 0,
            answered: 0,
            results: HashSet::new(),
            distance: 0,
            miss: None,
        };
        for (case, exchange) in self.examples.iter().zip(exchanges) {
            let attempt = self.script.attempt(answer, case, exchange);
            let is_right = self.examiner.judge(case, &attempt)?.verdict == Verdict::Pass;
            let expected = case.expectation.to_string();
            if let (Some(result), Ok((reply, _))) = (attempt.response.answer(), exchange) {
                let is_plain =
                    self.script.reading.is_answer(result) && answer.is_meant(reply, result);
                fit.answered += usize::from(is_plain);
                fit.distance += result.to_string().len().abs_diff(expected.len());
                fit.results.insert(result.clone());
            }
            fit.passed += usize::from(is_right);
            if !is_right && fit.miss.is_none() {
                let (expected, deed) = (clip(&expected, 100), clip(&deed(exchange, &attempt), 300));
                fit.miss = Some(format!("{} expects {expected}, but it {deed}", case.name));
            }
        }
        Ok(fit)
    }
}

/// The replies of the calls that ended well.
fn replies(exchanges: &[Exchange<Reply>]) -> Vec<&Reply> {
    let replies = exchanges.iter().flatten().map(|(reply, _)| reply);
    replies.filter(|reply| reply.error.is_none()).collect()
}

/// What came of a call, in words that follow "it".
fn deed(exchange: &Exchange<Reply>, attempt: &Attempt) -> String {
    match exchange {
        Ok((reply, _)) if reply.error.is_none() => match (&reply.returned, &*reply.printed) {
            (returned, "") => format!("returned {returned}"),
            (Value::Null, printed) => format!("printed {printed:?}"),
            (returned, printed) => format!("returned {returned} and printed {printed:?}"),
        },
        _ => format!("ended in {}", attempt.summary()),
    }
}
