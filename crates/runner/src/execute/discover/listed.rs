//! The solution among the functions of a script that runs none of them on an example.

use std::io;

use puzzle_fixture::json::Value;
use puzzle_fixture::judge::Verdict;
use puzzle_io::text::unknown;

use super::fit::Fit;
use super::sighted::{is_called, received, stem};
use super::{Choice, Finder};
use crate::execute::script::{Context, Driver, Feed, Form, Sighting, Target, Until};

impl Finder<'_> {
    /// Calls each function that takes arguments, and drops those that another one called. There is
    /// no choice if there is no such function.
    pub(super) fn listed(&mut self, feed: &Feed) -> io::Result<Option<Choice>> {
        let script = self.script.clone();
        let (watch, mut driver) = Driver::start(&script, feed, &Until::Listing)?;
        let used = outermost_with_arguments(&watch.sightings);
        let listed = watch.functions.iter();
        let mut functions = Vec::from_iter(listed.map(|one| (&*one.name, &one.parameters[..])));
        functions.extend(used.iter().map(|&name| (name, &[][..])));
        functions.sort_by_key(|(name, _)| *name);
        functions.dedup_by_key(|(name, _)| *name);
        let names = Vec::from_iter(functions.iter().map(|(name, _)| *name));
        let can_take_an_input = |parameters: &[String]| {
            parameters.len() == 1
                || parameters.len() >= self.examples[0].fields.len().max(1)
                || parameters
                    .iter()
                    .any(|name| name.starts_with(['@', '%', '*']))
        };
        functions.retain(|(name, parameters)| match self.named {
            Some(named) => is_called(name, named),
            None if script.language.main == Some(name) => false,
            None => can_take_an_input(parameters) || used.contains(name),
        });
        if let (Some(name), []) = (self.named, &functions[..]) {
            return Ok(Some(Err(format!(
                "{}: {}",
                script.title(),
                unknown("function", name, names)
            ))));
        }

        let target = |name: &str, driver| {
            Target::new(
                &script,
                Some((name.into(), feed.clone(), Until::Listing)),
                driver,
            )
        };
        let (mut fits, mut edges) = (Vec::new(), Vec::new());
        for (name, parameters) in functions {
            let tried = target(name, driver.take());
            let mut calls = Vec::new();
            let forms = Form::for_parameters(&self.examples[0].fields, parameters);
            let fit = self.fit(&tried, &forms, Context::Unknown, Some(&mut calls))?;
            driver = tried.take_driver();
            // One that runs several examples, whichever it is given, is the script's test of them.
            let runs_examples = |calls: &Vec<Sighting>| {
                let mut cases = calls
                    .iter()
                    .filter_map(|call| Some(&received(call, &self.examples)?.0.case.name));
                cases
                    .next()
                    .is_some_and(|first| cases.any(|case| case != first))
            };
            if self.named.is_some()
                || fit.is_right()
                || !(fit.is_test || calls.iter().take(self.examples.len()).all(runs_examples))
            {
                edges.extend(
                    calls
                        .iter()
                        .flatten()
                        .map(|call| (name, stem(&call.function).to_owned())),
                );
                fits.push((name, fit));
            }
        }
        let calls = |caller: &str, callee: &str| edges.contains(&(caller, callee.to_owned()));
        let right = Vec::from_iter(
            fits.iter()
                .filter(|(_, fit)| fit.is_right())
                .map(|(name, _)| *name),
        );
        fits.retain(|(name, _)| {
            !names
                .iter()
                .any(|other| calls(other, name) && !calls(name, other))
        });
        if fits.iter().any(|(name, _)| used.contains(name)) {
            fits.retain(|(name, _)| used.contains(name));
        }

        let is_clear = self.named.is_some()
            || fits.iter().all(|(_, fit)| fit.is_right())
            || matches!(&fits[..], [(name, fit)] if fit.is_solution() || right.iter().any(|helper| calls(name, helper)));
        if !is_clear {
            let doubt = |(name, fit): &(&str, Fit)| {
                Some(format!(
                    "{}: {}",
                    fit.form.written(Some(name), script.language),
                    fit.miss.as_ref()?
                ))
            };
            let doubts = fits
                .iter()
                .filter_map(doubt)
                .chain(watch.stop.as_deref().map(stopped));
            return Ok(Some(Err(self.unclear(doubts.collect(), names))));
        }
        let mut solutions = Vec::new();
        for (name, fit) in fits {
            let target = target(name, driver.take());
            if let Some(stop) = watch.stop.as_ref().filter(|_| !used.contains(&name))
                && let Some(case) = self.first_failure(&target, &fit)?
            {
                return Ok(Some(Err(format!(
                    "{} cannot be checked: {name} fails {case}, but\n{}",
                    script.title(),
                    stopped(stop)
                ))));
            }
            solutions.push((target, fit));
        }
        Ok((!solutions.is_empty()).then_some(Ok(solutions)))
    }

    fn first_failure(&mut self, target: &Target, fit: &Fit) -> io::Result<Option<String>> {
        for case in self
            .suite
            .cases()
            .filter(|case| !case.expectation.answers().is_empty())
        {
            let (exchange, _) = target.exchange(
                (&fit.form, fit.answer.wanted()),
                &case.input,
                self.limits.timeout_of(case),
                None,
            )?;
            let attempt = self.script.attempt(fit.answer, case, &exchange);
            if matches!(
                self.examiner.judge(case, &attempt)?.verdict,
                Verdict::Wrong | Verdict::Crash
            ) {
                return Ok(Some(case.name.clone()));
            }
        }
        Ok(None)
    }
}

/// The outermost functions that the script passed anything to.
fn outermost_with_arguments(calls: &[Sighting]) -> Vec<&str> {
    let has_arguments = |call: &&Sighting| {
        let mut arguments = call.arguments.children().flat_map(Value::children);
        arguments.any(|argument| *argument != Value::Null)
    };
    let calls = calls.iter().filter(has_arguments);
    let depth = calls.clone().map(|call| call.depth).min();
    let outermost = calls.filter(|call| Some(call.depth) == depth);
    outermost.map(|call| &*call.function).collect()
}

fn stopped(last_words: &str) -> String {
    format!(
        "the script stopped at a guard or an exit, so it may have left variables unset\n{last_words}"
    )
}
