//! Finds how to call a script, by trying its functions on the examples.
//!
//! The search is made once. Every case is then called in the way that was chosen, so no later
//! search can turn a wrong answer into a pass.

use std::io;
use std::time::Duration;

use puzzle_fixture::case::Case;
use puzzle_fixture::json::Value;
use puzzle_fixture::judge::{Response, Verdict};
use puzzle_io::cli::{self, printable};
use puzzle_io::text::{clip, unknown};

use super::examiner::{Examiner, Limits};
use super::script::{Answer, Arguments, Call, Contents, Function, Script};
use crate::load::Suite;
use crate::notice::{Notice, Notify};
use crate::worker::Server;

const MAX_EXAMPLES: usize = 20;

/// The time for a try, unless `--timeout` says otherwise. A call in the wrong way may never end.
const TIME: Duration = Duration::from_secs(1);

/// How one way of calling fared on the examples.
struct Try {
    call: Call,
    passed: usize,
    /// The different answers that it gave, and of those the right ones.
    answers: Vec<Value>,
    right_answers: Vec<Value>,
    /// Its first failure, in words.
    miss: Option<String>,
}

struct Search<'a> {
    script: &'a Script,
    examples: Vec<&'a Case>,
    /// The first example's input.
    sample: Value,
    driver: Server,
    examiner: Examiner<'a>,
    time: Duration,
}

/// The way to call `script`, through the function that is `named` or the one that fits.
pub fn discover(
    script: &Script,
    named: Option<&str>,
    suite: &Suite,
    limits: Limits,
    notify: Notify,
) -> cli::Result<Call> {
    let path = &script.path;
    let mut driver = script.driver(limits.megabytes());
    let contents: Contents =
        (driver.start()).map_err(|error| lines(&format!("{path} does not load: {error}")))?;
    if let Some(trouble) = contents.trouble.lines().next() {
        notify(Notice::Note(format!(
            "the top level of {path} failed, and was passed over: {trouble}"
        )));
    }
    let examples = examples(suite);
    let first = examples
        .first()
        .ok_or("--call needs a case with an answer to try")?;
    let mut search = Search {
        script,
        sample: first.input.parse()?,
        examples,
        driver,
        examiner: Examiner::new(&suite.puzzle, limits),
        time: limits.timeout.unwrap_or(TIME),
    };
    let tiers = tiers(&contents.functions, named)
        .map_err(|cause| printable(&format!("{path}: {cause}")))?;
    let best = search.best(&tiers)?;

    let (written, count) = (search.written(&best.call), search.examples.len());
    let choice = format!(
        "{written} in {path}, and taking {}",
        best.call.answer.describe()
    );
    let names = Vec::from_iter(contents.functions.iter().map(|function| &*function.name));
    let advice = format!(
        "to name the function, use --call {path}:FUNCTION with one of {}",
        names.join(", ")
    );
    match &best.miss {
        None => notify(Notice::Note(format!("calling {choice}"))),
        Some(_) if best.passed > 0 && best.answers.len() > 1 => notify(Notice::Warning(format!(
            "calling {choice}, which is right for only {} of {count} examples{}",
            best.passed,
            if names.len() > 1 {
                format!("; {advice}")
            } else {
                String::new()
            }
        ))),
        Some(miss) => {
            let puzzle = &suite.puzzle.name;
            return Err(lines(&format!(
                "no call to {path} gives the answers of {puzzle}\nthe nearest was {written}\n{miss}\n{advice}"
            ))
            .into());
        }
    }
    Ok(best.call)
}

/// Anybody's text as the indented lines of an error.
fn lines(text: &str) -> String {
    Vec::from_iter(text.lines().map(printable)).join("\n  ")
}

/// The statement's own examples if there are any, or else the first cases with an answer.
fn examples(suite: &Suite) -> Vec<&Case> {
    let published = suite
        .files
        .iter()
        .filter(|file| file.name() == "examples.json");
    let has_answer = |case: &&Case| !case.expectation.answers().is_empty();
    let mut cases = Vec::from_iter(published.flat_map(|file| &file.cases).filter(has_answer));
    if cases.is_empty() {
        cases.extend(suite.cases().filter(has_answer));
    }
    cases.truncate(MAX_EXAMPLES);
    cases
}

/// The functions to try: first those that no other calls, since a helper can be right where the
/// solution is wrong. Tests are left out, and `main` comes last.
fn tiers<'a>(all: &'a [Function], named: Option<&str>) -> Result<Vec<Vec<&'a Function>>, String> {
    let short =
        |function: &'a Function| function.name.rsplit(['.', ':']).next().unwrap_or_default();
    if let Some(name) = named.filter(|_| !all.is_empty()) {
        let found = all.iter().find(|function| function.name == name);
        let found = found.or_else(|| all.iter().find(|function| short(function) == name));
        let names = all.iter().map(|function| &*function.name);
        return Ok(vec![vec![
            found.ok_or_else(|| unknown("function", name, names))?,
        ]]);
    }
    let is_harness = |function: &&'a Function| {
        let name = short(function).to_ascii_lowercase();
        name.starts_with("__")
            || name
                .split('_')
                .any(|word| ["main", "test", "tests", "usage"].contains(&word))
    };
    let (harness, others): (Vec<_>, Vec<_>) = all.iter().partition(is_harness);
    let (helpers, entries) = others.iter().partition(|function| {
        let calls = |other: &&Function| {
            other.name != function.name && other.mentions.iter().any(|name| name == short(function))
        };
        others.iter().any(calls)
    });
    match all.is_empty() {
        true => Err("it defines no function; to run it as a program, use --cmd".into()),
        false => Ok(vec![entries, helpers, harness]),
    }
}

impl Search<'_> {
    /// The first try that passes every example, or else the nearest.
    fn best(&mut self, tiers: &[Vec<&Function>]) -> cli::Result<Try> {
        let (mut best, count) = (None::<Try>, self.examples.len());
        for tier in tiers {
            for function in tier {
                let shape = &self.examiner.puzzle.input;
                for arguments in Arguments::all(&self.sample, shape, &function.parameters) {
                    for answers in Answer::all(self.script.language) {
                        for tried in self.try_out(&function.name, &arguments, answers)? {
                            if tried.passed == count {
                                return Ok(tried);
                            }
                            if best
                                .as_ref()
                                .is_none_or(|best| tried.merit() > best.merit())
                            {
                                best = Some(tried);
                            }
                        }
                    }
                }
            }
            // Right more often than not, and not by always saying the same: a solution with a bug.
            if (best.as_ref())
                .is_some_and(|best| 2 * best.passed > count && best.right_answers.len() > 1)
            {
                break;
            }
        }
        Ok(best.ok_or("there is nothing to call")?)
    }

    /// Calls a function on each example, and looks for the answer in each of these places.
    fn try_out(
        &mut self,
        function: &str,
        arguments: &Arguments,
        answers: &[Answer],
    ) -> io::Result<Vec<Try>> {
        let start = |&answer| Try {
            call: Call {
                function: function.into(),
                arguments: arguments.clone(),
                answer,
            },
            passed: 0,
            answers: Vec::new(),
            right_answers: Vec::new(),
            miss: None,
        };
        let mut tries = Vec::from_iter(answers.iter().map(start));
        for case in &self.examples {
            let input = (&*case.input, &self.examiner.puzzle.input);
            let exchange = tries[0]
                .call
                .make(&mut self.driver, input, self.time, true)?;
            for tried in &mut tries {
                let attempt = self.script.attempt(tried.call.answer, case, &exchange);
                let is_right = self.examiner.judge(case, &attempt)?.verdict == Verdict::Pass;
                tried.count(attempt.response.answer(), is_right);
                if !is_right && tried.miss.is_none() {
                    let did = match (&exchange, &attempt.response) {
                        (Ok((reply, _)), Response::Answered(_)) if reply.printed.is_empty() => {
                            format!("returned {}", reply.returned)
                        }
                        (Ok((reply, _)), Response::Answered(_)) => {
                            format!(
                                "returned {} and printed {:?}",
                                reply.returned, reply.printed
                            )
                        }
                        _ => format!("ended in {}", attempt.summary()),
                    };
                    let (name, expected) = (&case.name, clip(&case.expectation.to_string(), 100));
                    tried.miss = Some(format!(
                        "{name} expects {expected}, but it {}",
                        clip(&did, 300)
                    ));
                }
            }
            if exchange.is_err() && tries.iter().all(|tried| tried.passed == 0) {
                break;
            }
        }
        Ok(tries)
    }

    fn written(&self, call: &Call) -> String {
        let shape = &self.examiner.puzzle.input;
        let arguments = call
            .arguments
            .written(&self.sample, shape, self.script.language);
        format!("{}({arguments})", call.function)
    }
}

impl Try {
    fn count(&mut self, answer: Option<&Value>, is_right: bool) {
        self.passed += usize::from(is_right);
        for (seen, belongs) in [
            (&mut self.answers, true),
            (&mut self.right_answers, is_right),
        ] {
            seen.extend(
                answer
                    .filter(|answer| belongs && !seen.contains(answer))
                    .cloned(),
            );
        }
    }

    /// Of two that pass equally many, one that gives answers at all is nearer, and then one whose
    /// answers depend on the input.
    fn merit(&self) -> (bool, usize, usize) {
        (
            self.passed > 0 && self.answers.len() > 1,
            self.passed,
            self.answers.len().min(2),
        )
    }
}
