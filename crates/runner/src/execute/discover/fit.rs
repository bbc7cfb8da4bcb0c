//! How well something fits the examples, when it is called in the way that suits it best.

use std::cmp::Reverse;
use std::io;
use std::time::Duration;

use puzzle_fixture::json::Value;
use puzzle_fixture::judge::Verdict;
use puzzle_io::text::clip;

use super::Finder;
use crate::execute::script::{Answer, Context, Form, Reply, Sighting, Target, Wanted, has_label};
use crate::worker::{Attempt, Exchange};

/// How one way of calling fared on the examples.
pub struct Fit {
    pub form: Form,
    pub answer: Answer,
    pub passed: usize,
    /// How many of its results were plainly meant as answers, right or wrong.
    pub answered: usize,
    /// How many only repeated the input, in another type.
    pub echoed: usize,
    /// One for each call that ended well.
    pub results: Vec<Value>,
    /// One for each example that it was tried on.
    pub attempts: Vec<Attempt>,
    pub has_died: bool,
    /// Whether it printed the outcome of a test, as Perl's and Raku's libraries do.
    pub is_test: bool,
    /// Its first failure, in words.
    pub miss: Option<String>,
}

impl Fit {
    pub fn is_right(&self) -> bool {
        self.miss.is_none()
    }

    pub fn varies(&self) -> bool {
        self.results.iter().any(|result| *result != self.results[0])
    }

    /// Whether it solves the task, rightly or not: its answers depend on the input.
    pub fn is_solution(&self) -> bool {
        self.is_right() || self.answered + self.passed > 0 && self.varies()
    }

    pub fn is_silent(&self) -> bool {
        let is_nothing = |result: &Value| ["null", "", "[]"].contains(&&*result.to_word());
        !self.has_died
            && (self.results.iter().all(is_nothing) || self.answered == 0 && !self.varies())
    }
}

impl Finder<'_> {
    /// The first of `forms` that is right on every example, or else the nearest. With `calls`, it
    /// explores, and gathers there what the function calls on each example.
    pub(super) fn fit(
        &mut self,
        target: &Target,
        forms: &[Form],
        context: Context,
        mut calls: Option<&mut Vec<Vec<Sighting>>>,
    ) -> io::Result<Fit> {
        let mut fits = Vec::new();
        let is_guess = forms.len() > 1;
        for form in forms {
            let script = self.script.clone();
            let explores = calls.is_some();
            let first = if context == Context::List {
                Wanted::List
            } else {
                Wanted::Value
            };
            let values = self.exchanges(target, (form, first), is_guess, calls.as_deref_mut())?;
            let may_be_several = |reply: &&Reply| {
                script.language.has_contexts || matches!(reply.returned, Value::List(_))
            };
            let asks_for_list = target.function.is_some()
                && first == Wanted::Value
                && replies(&values).iter().any(may_be_several)
                && !(script.language.has_contexts && context == Context::Scalar);
            let more = |finder: &Self, wanted| {
                let mut ignored = Vec::new();
                finder.exchanges(
                    target,
                    (form, wanted),
                    is_guess,
                    explores.then_some(&mut ignored),
                )
            };
            let lists = if asks_for_list {
                more(self, Wanted::List)?
            } else {
                Vec::new()
            };
            for answer in Answer::places(
                &replies(&values),
                &replies(&lists),
                context,
                &script.reading,
            ) {
                let exchanges = match answer.wanted() {
                    wanted if wanted == first || matches!(answer, Answer::Printed(_)) => &values,
                    Wanted::List if asks_for_list => &lists,
                    Wanted::List => continue,
                    _ if target.function.is_none() => continue,
                    wanted => &more(self, wanted)?,
                };
                let fit = self.score(form, answer, exchanges)?;
                if fit.is_right() {
                    return Ok(fit);
                }
                fits.push(fit);
            }
        }
        let merit = |fit: &Fit| {
            (
                fit.is_solution(),
                fit.passed,
                fit.answered,
                fit.results.len(),
            )
        };
        let nearest = fits.into_iter().min_by_key(|fit| Reverse(merit(fit)));
        nearest.ok_or_else(|| io::Error::other("there is no way to pass the input"))
    }

    /// Makes the call on each example, unless its process dies on the first, or a guess crashes there.
    fn exchanges(
        &self,
        target: &Target,
        way: (&Form, Wanted),
        is_guess: bool,
        mut calls: Option<&mut Vec<Vec<Sighting>>>,
    ) -> io::Result<Vec<Exchange<Reply>>> {
        /// A call in a form that is only a guess may never end.
        const GUESS_TIME: Duration = Duration::from_secs(1);

        let mut exchanges = Vec::new();
        for example in &self.examples {
            let usual = if calls.is_some() {
                GUESS_TIME
            } else {
                example.case.timeout
            };
            let time = self.limits.timeout.unwrap_or(usual);
            let inner = calls.as_deref_mut().and_then(|calls| {
                calls.push(Vec::new());
                calls.last_mut()
            });
            exchanges.push(target.exchange(way, &example.case.input, time, inner)?.0);
            if exchanges[0].is_err() || is_guess && replies(&exchanges).is_empty() {
                break;
            }
        }
        Ok(exchanges)
    }

    fn score(
        &mut self,
        form: &Form,
        answer: Answer,
        exchanges: &[Exchange<Reply>],
    ) -> io::Result<Fit> {
        let mut fit = Fit {
            form: form.clone(),
            answer,
            passed: 0,
            answered: 0,
            echoed: 0,
            results: Vec::new(),
            attempts: Vec::new(),
            has_died: false,
            is_test: false,
            miss: None,
        };
        for (example, exchange) in self.examples.iter().zip(exchanges) {
            let case = example.case;
            let attempt = self.script.attempt(answer, case, exchange);
            let verdict = self.examiner.judge(case, &attempt)?.verdict;
            let mut deed = format!("ended in {}", attempt.summary());
            if let Ok((reply, _)) = exchange
                && reply.error.is_none()
            {
                let result = attempt.response.answer().unwrap_or(&Value::Null);
                fit.answered += usize::from(
                    self.script.reading.is_answer(result) && answer.is_meant(reply, result),
                );
                fit.echoed += usize::from(is_echo(
                    reply,
                    &example.fields,
                    self.script.reading.is_answer(&reply.returned),
                ));
                fit.results.push(result.clone());
                fit.is_test |= reply.printed.starts_with("not ok ");
                deed = match (&reply.returned, &*reply.printed) {
                    (returned, "") => format!("returned {returned}"),
                    (Value::Null, printed) => format!("printed {printed:?}"),
                    (returned, printed) => format!("returned {returned} and printed {printed:?}"),
                };
            }
            fit.has_died |= verdict.fails() && verdict != Verdict::Wrong;
            fit.passed += usize::from(verdict == Verdict::Pass);
            if verdict != Verdict::Pass && fit.miss.is_none() {
                let expected = clip(&case.expectation.to_string(), 100);
                fit.miss = Some(format!(
                    "{} expects {expected}, but it {}",
                    case.name,
                    clip(&deed, 300)
                ));
            }
            fit.attempts.push(attempt);
        }
        Ok(fit)
    }
}

/// The replies of the calls that ended well.
fn replies(exchanges: &[Exchange<Reply>]) -> Vec<&Reply> {
    let replies = exchanges.iter().flatten().map(|(reply, _)| reply);
    replies.filter(|reply| reply.error.is_none()).collect()
}

/// Whether it ends in the input, as from a function that parses or shows that.
fn is_echo(reply: &Reply, fields: &[(&str, &Value)], returned_an_answer: bool) -> bool {
    let text = match &*reply.printed {
        "" if !returned_an_answer => &reply.returned.to_word(),
        printed => printed,
    };
    !has_label(text)
        && fields
            .iter()
            .any(|(_, field)| !text.is_empty() && words(text).ends_with(&words(&field.to_word())))
}

/// The words and numbers in `text`, whatever stands between them.
pub fn words(text: &str) -> Vec<&str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '-')
        .filter(|word| !word.is_empty())
        .collect()
}
