//! Which of the functions that a script ran on the examples are its solutions.

use std::io;

use puzzle_fixture::json::Value;
use puzzle_io::text::clip;

use super::fit::{Fit, words};
use super::sighted::{SeenCall, Sighted, is_right, sighted};
use super::{Choice, Finder};
use crate::execute::script::{
    Answer, Context, Driver, Feed, Form, Part, Target, Until, Watch, has_label,
};

impl Finder<'_> {
    /// The choice that one run of the script leads to, if it ran a likely function on an example.
    pub(super) fn watched(
        &mut self,
        watch: &Watch,
        feed: &Feed,
        driver: &mut Option<Driver>,
    ) -> io::Result<Option<Choice>> {
        let script = self.script.clone();
        // A script may stop at a guard, but this is never one.
        let is_broken = |line: &&str| {
            script
                .language
                .unknown_name
                .is_some_and(|words| line.contains(words))
        };
        let last_words = watch.stop.as_deref().unwrap_or_default();
        if let Some(line) = last_words
            .lines()
            .find(is_broken)
            .filter(|_| self.named.is_none())
        {
            let path = script.title();
            return Ok(Some(Err(format!(
                "{path} fails by itself: {line}\nto check a function of it even so, give --call {path}:FUNCTION"
            ))));
        }
        let all = sighted(watch, &self.examples, self.named, &script.reading);
        let is_fed = watch.has_read_input || !feed.words.is_empty();
        let (mut solutions, mut doubts) = (Vec::new(), Vec::new());
        for seen in &all {
            // At the script's end its variables may have changed. So that process serves only if it
            // gives the right answers that the script got; any other stops where the script calls.
            let name = seen.function.to_owned();
            let target = |driver| {
                Target::new(
                    &script,
                    Some((name.clone(), feed.clone(), Until::CallOf(name.clone()))),
                    driver,
                )
            };
            // A script that was given an example in a way that it does not expect passes on garbage.
            let mut forms = seen.forms.clone();
            if is_fed && !forms[0].is_plain() {
                let fields = &self.examples[0].fields;
                forms.extend(Form::for_parameters(fields, &forms[0].order()));
            }
            let mut chosen = target(driver.take());
            let mut fit = self.fit(&chosen, &forms, seen.context, None)?;
            if self.named.is_none() && self.is_bystander(seen, &fit, all.len()) {
                *driver = chosen.take_driver();
                continue;
            }
            if !fit.is_right() || self.wrong_call(seen, &fit).is_some() {
                chosen = target(None);
                fit = self.fit(&chosen, &forms, seen.context, None)?;
            }
            let doubt = self.doubt(seen, &fit, all.len()).or_else(|| {
                let mut calls = seen.calls.iter().filter(|_| fit.is_right());
                calls.find_map(|call| self.misreport(call, fit.answer, is_fed.then_some(watch)))
            });
            match doubt.filter(|_| self.named.is_none()) {
                Some(doubt) => doubts.push(format!("{name}: {doubt}")),
                None => solutions.push((chosen, fit)),
            }
        }
        Ok(match doubts.is_empty() {
            true => (!solutions.is_empty()).then_some(Ok(solutions)),
            false => Some(Err(
                self.unclear(doubts, watch.sightings.iter().map(|call| &*call.function))
            )),
        })
    }

    /// Whether it only reads, shows or tests the input, or shows an answer that it is given.
    fn is_bystander(&self, seen: &Sighted, fit: &Fit, candidates: usize) -> bool {
        let is_guard = seen.context == Context::Void && fit.is_silent() && candidates > 1;
        !fit.is_right()
            && (is_guard || seen.is_told_the_answer || fit.echoed == self.examples.len())
    }

    /// Why neither a pass nor a failure of this function would be the script's.
    fn doubt(&self, seen: &Sighted, fit: &Fit, candidates: usize) -> Option<String> {
        let wrong_call = self.wrong_call(seen, fit);
        if fit.is_right() {
            let differs = |call: &SeenCall| {
                format!(
                    "it is right when the runner calls it, but not in the script's own call on {}",
                    call.case.name
                )
            };
            return wrong_call.map(differs);
        }
        let forgets_to_return = fit.is_silent()
            && fit.answered == 0
            && (candidates == 1 || seen.context != Context::Unknown);
        let is_meant = fit.is_solution()
            || fit.answered > 0 && candidates == 1
            || fit.has_died
            || forgets_to_return;
        // What the script passes beside the input may be right for one example only.
        let is_faithful =
            fit.form.extras().is_empty() || wrong_call.is_some() || seen.calls.is_empty();
        fit.miss
            .clone()
            .filter(|_| fit.is_test || !(is_meant && is_faithful))
    }

    /// A call of the script's own that got a wrong answer.
    fn wrong_call<'s>(&self, seen: &'s Sighted, fit: &'s Fit) -> Option<&'s SeenCall<'s>> {
        let script = &self.script;
        let answer = fit.answer;
        seen.calls_like(&fit.form).find(|call| {
            let is_shown = match answer {
                Answer::Printed(_) => !call.reply.printed.is_empty(),
                Answer::Reported(_) => seen.context != Context::List && call.has_value,
                Answer::ChangedArgument => false,
                _ => call.has_value,
            };
            let is_only_answer = !self.examiner.puzzle.has_judge;
            is_shown
                && is_only_answer
                && !is_right(
                    call.case,
                    &answer.find(&call.reply, script.language, &script.reading),
                )
        })
    }

    /// What is amiss if the script goes on to print another answer than the one that it got.
    /// A run that was `fed` the example has no other work than to show it.
    fn misreport(&self, call: &SeenCall, answer: Answer, fed: Option<&Watch>) -> Option<String> {
        if matches!(answer, Answer::Printed(_)) || self.examiner.puzzle.has_judge {
            return None;
        }
        let reading = &self.script.reading;
        let got = answer.find(&call.reply, self.script.language, reading);
        let mut lines = call
            .sequel
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty());
        let labelled = lines.clone().find(|line| has_label(line));
        let last_words = fed.and_then(|watch| watch.stop.as_deref()?.lines().next());
        let line = labelled.or(lines.clone().next()).or(last_words)?;
        let is_shown = |text: &str| {
            let is_it = |shown| is_right(call.case, &shown) || shown == got;
            Part::ALL
                .iter()
                .any(|part| is_it(reading.read(part.of(text))))
        };
        let is_mentioned = match &got {
            Value::Bool(_) => !reading.is_answer(&reading.read(Part::Start.of(line))),
            _ => words(call.sequel)
                .join(" ")
                .contains(&words(&got.to_word()).join(" ")),
        };
        // With no label, text may be any remark, and `true` or 1 the outcome of a comparison.
        let is_claim = match labelled {
            Some(_) => !is_mentioned || reading.is_answer(&reading.read(Part::All.of(line))),
            None if fed.is_some() && (!is_mentioned || Some(line) == last_words) => true,
            None if line.contains(char::is_alphabetic) => line.eq_ignore_ascii_case("false"),
            None => !words(line).is_empty() && (line != "1" || got == Value::Bool(false)),
        };
        let is_amiss = is_claim && !is_shown(call.sequel) && !lines.any(is_shown);
        (is_amiss && call.has_value || line.starts_with("not ok ")).then(|| {
            let name = &call.case.name;
            let line = clip(line, 100);
            format!("it is right on {name}, but the script then prints {line:?}")
        })
    }
}
