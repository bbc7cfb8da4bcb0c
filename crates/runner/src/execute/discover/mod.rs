//! Finds a script's solutions by watching it run.
//!
//! 1. They are the outermost functions that it runs on an example, by itself or when it is given one.
//! 2. Failing that, it is the whole script, if that answers the examples that it is given.
//! 3. Failing that, it is the one function that no other calls.
//!
//! Anything else is an error. The choice is made once, and every case is called in that way, so no
//! later search can turn a wrong answer into a pass.

mod fit;
mod listed;
mod sighted;
mod watched;

use std::io;
use std::sync::{Arc, Mutex};

use puzzle_fixture::case::Case;
use puzzle_fixture::json::Value;
use puzzle_io::cli;
use puzzle_io::text::printable;

use super::examiner::{Examiner, Limits};
use super::script::{
    Call, Context, Driver, Feed, Form, Function, Part, Script, Target, Until, Watch, is_nested,
};
use crate::notice::{Notice, Notify};
use crate::suite::Suite;
use fit::Fit;
use sighted::{Example, is_right};

const MAX_EXAMPLES: usize = 20;
/// As many as three fields have.
const MAX_ORDERS: usize = 6;

const WRITTEN_IN: &str = "prints the same whatever it is given, so its input is written into it";
const UNKNOWN_WAY: &str =
    "gives no answers to the usual arguments or lines; --cmd can give it others";

/// The solutions, right or wrong, or why it is not clear what they are.
type Choice = Result<Vec<(Target, Fit)>, String>;

struct Finder<'a> {
    script: Arc<Script>,
    /// The function that the user asked for.
    named: Option<&'a str>,
    suite: &'a Suite,
    /// At least one.
    examples: Vec<Example<'a>>,
    examiner: Examiner<'a>,
    limits: Limits,
}

/// The way to call each solution in a script, or just the function that is `named`.
pub fn discover(
    script: Script,
    named: Option<&str>,
    suite: &Suite,
    limits: Limits,
    notify: Notify,
) -> cli::Result<Vec<Call>> {
    let path = script.path.clone();
    let cases = Vec::from_iter(suite.examples().take(MAX_EXAMPLES));
    let inputs = cases
        .iter()
        .map(|case| case.input.parse())
        .collect::<Result<Vec<Value>, _>>()?;
    let example = |(&case, input)| Example {
        case,
        fields: suite.puzzle.input.fields_of(input),
    };
    let mut finder = Finder {
        script: Arc::new(script),
        named,
        suite,
        examples: cases.iter().zip(&inputs).map(example).collect(),
        examiner: Examiner::new(&suite.puzzle, limits),
        limits,
    };
    let indented =
        |text: String| Vec::from_iter(text.trim_end().lines().map(printable)).join("\n  ");
    let solutions = finder.choose(notify)?.map_err(indented)?;

    let announced = |(target, fit): (Target, Fit)| {
        let is_right = fit.is_right();
        let passed = fit.passed;
        // A whole script is slow to run again, and so is a club. A guess had less time than a case.
        let is_kept = target.name().is_none() || target.script.is_confined();
        let made = cases
            .iter()
            .map(|case| case.input.clone())
            .zip(fit.attempts);
        let made = made.filter(|(_, attempt)| {
            is_kept && (attempt.response.answer().is_some() || !target.is_guessed())
        });
        let call = Call {
            made: Mutex::new(made.collect()),
            target,
            form: fit.form,
            answer: fit.answer,
        };
        let choice = format!(
            "calling {} in {path}, and taking {}",
            call.written(),
            call.answer.describe()
        );
        notify(match is_right {
            true => Notice::Note(choice),
            false => Notice::Warning(format!(
                "{choice}, which is right for only {passed} of {} examples",
                cases.len()
            )),
        });
        call
    };
    Ok(solutions.into_iter().map(announced).collect())
}

impl Finder<'_> {
    fn choose(&mut self, notify: Notify) -> io::Result<Choice> {
        let script = self.script.clone();
        let typed = Form::for_program(&self.examples[0].fields, true, &[]);
        let mut feed = typed[0].feed(&self.examples[0].case.input)?;
        let (first, mut driver) = Driver::start(&script, &feed, &Until::End)?;
        if !first.has_ended && first.sightings.is_empty() {
            return Ok(Err(script.does_not_load(&first)));
        }
        if let Some(stop) = first.stop.as_ref().filter(|_| !first.has_ended) {
            let path = &script.path;
            let cause = stop.lines().next().unwrap_or_default();
            let warning = format!("{path} was not watched to its end: {cause}");
            notify(Notice::Warning(warning));
        }
        let mut watched = self.watched(&first, &feed, &mut driver)?;
        let is_main = |one: &&Function| {
            Some(&*one.name) == script.language.main && !one.parameters.is_empty()
        };
        let main = first.functions.iter().find(is_main);
        let main = main.filter(|_| !first.has_read_input);

        let options = main.map_or(&[][..], |main| &main.parameters);
        let mut forms = Form::for_program(&self.examples[0].fields, first.has_read_input, options);
        if watched.is_some() {
            forms.truncate(usize::from(first.has_read_input));
        } else if main.is_none() {
            watched = self.give_an_example(&first, &mut forms, &mut feed)?;
        }
        if is_all_right(&watched) || self.named.is_some() {
            forms.clear();
        }
        let main = main.map(|main| (main.name.clone(), feed.clone(), Until::End));
        let whole = Target::new(&script, main, driver);
        let program = match forms.is_empty() {
            true => None,
            false => Some(self.fit(&whole, &forms, Context::Void, None)?),
        };
        self.settle(watched, program.map(|fit| (whole, fit)), &first, &feed)
    }

    /// Runs the script with an example in each of `forms`, until it passes that on to a
    /// function. This keeps the forms that it seems to take, and a `feed` that passes its guards.
    fn give_an_example(
        &mut self,
        first: &Watch,
        forms: &mut Vec<Form>,
        feed: &mut Feed,
    ) -> io::Result<Option<Choice>> {
        let script = self.script.clone();
        let mut cases = self.examples.iter().map(|example| example.case);
        let unanswered = cases.find(|case| {
            first.has_read_input || !self.shows(first, |answer| is_right(case, answer))
        });
        let example = unanswered.unwrap_or(self.examples[0].case);
        let typed = feed.clone();
        let mut taken = Vec::new();
        let mut ignored = Vec::new();
        for (index, form) in forms.clone().into_iter().enumerate() {
            let given = form.feed(&example.input)?;
            if ignored.contains(&given.words.len()) || !given.is_possible() {
                continue;
            }
            let mut other = None;
            if given != typed {
                let (watch, mut driver) = Driver::start(&script, &given, &Until::End)?;
                if let Some(choice) = self.watched(&watch, &given, &mut driver)? {
                    let choice = self.with_another_example(choice, &form, example)?;
                    *forms = vec![form];
                    return Ok(Some(choice));
                }
                other = Some(watch);
            }
            let watch = other.as_ref().unwrap_or(first);
            if first.stop.is_some() && watch.stop.is_none() {
                *feed = given.clone();
            }
            if !first.has_read_input && watch.printed == first.printed {
                ignored.extend(watch.stop.is_none().then_some(given.words.len()));
                // That may be chance, which the other examples will show.
                taken.extend((index == 0 && !watch.printed.is_empty()).then_some((false, form)));
            } else if self.shows(watch, |answer| is_right(example, answer)) {
                // Other examples may tell it from the next few.
                *forms = forms.drain(index..).take(MAX_ORDERS).collect();
                return Ok(None);
            } else {
                taken.push((watch.stop.is_some(), form));
            }
        }
        taken.sort_by_key(|(has_stopped, _)| *has_stopped);
        *forms = taken.into_iter().take(2).map(|(_, form)| form).collect();
        Ok(None)
    }

    /// The `choice`, unless the script spoils the answer to an example that is unlike the `given`.
    fn with_another_example(
        &mut self,
        choice: Choice,
        form: &Form,
        given: &Case,
    ) -> io::Result<Choice> {
        let mut cases = self.examples.iter().map(|example| example.case);
        let other = cases.find(|case| case.expectation.answers() != given.expectation.answers());
        let feed = other.map(|case| form.feed(&case.input)).transpose()?;
        let Some(feed) = feed.filter(|feed| feed.is_possible() && choice.is_ok()) else {
            return Ok(choice);
        };
        let (watch, mut driver) = Driver::start(&self.script, &feed, &Until::End)?;
        let second = self.watched(&watch, &feed, &mut driver)?;
        Ok(second.filter(Result::is_err).unwrap_or(choice))
    }

    /// Chooses between the functions that were `watched`, which are not right, the whole script as a
    /// `program`, and the functions that exist.
    fn settle(
        &mut self,
        watched: Option<Choice>,
        program: Option<(Target, Fit)>,
        first: &Watch,
        feed: &Feed,
    ) -> io::Result<Choice> {
        let path = self.script.title().to_owned();
        let takes_input = |(target, fit): &(Target, Fit)| {
            let is_unasked = |result| self.shows(first, |answer| answer == result);
            target.name().is_some()
                || first.has_read_input
                || fit.varies()
                || !fit.results.iter().any(is_unasked)
        };
        let program = program.filter(takes_input);
        let told = program.as_ref().and_then(|(_, fit)| {
            Some(format!(
                "{}: {}",
                fit.form.written(None, self.script.language),
                fit.miss.as_ref()?
            ))
        });
        // There are too many ways to type rows, or several fields, to blame a script for ours.
        let fields = &self.examples[0].fields;
        let is_flat = !fields.iter().any(|(_, value)| is_nested(value));
        let lists = fields
            .iter()
            .filter(|(_, value)| matches!(value, Value::List(_)));
        let is_usual = is_flat && (fields.len() == 1 || lists.count() == 0);
        let gives_answers = is_flat && program.as_ref().is_some_and(|(_, fit)| fit.is_solution());
        let program = program.filter(|(_, fit)| match is_usual {
            true => fit.is_right() || fit.varies(),
            false => fit.is_solution() && 2 * fit.passed > self.examples.len(),
        });
        let choice = match (watched, program) {
            (_, Some(program)) if program.1.is_right() => Ok(vec![program]),
            (Some(Err(_)), Some(program)) => Ok(vec![program]),
            (Some(choice), _) => choice,
            (None, program) => match (self.listed(feed)?, program) {
                // Either the script misuses a right function, or it was given its input wrongly.
                (Some(Ok(right)), _) if right.iter().all(|(_, fit)| fit.is_right()) => {
                    let names = right.iter().filter_map(|(target, _)| target.name());
                    match gives_answers {
                        true => Err(self.unclear(Vec::from_iter(told), names)),
                        false => Ok(right),
                    }
                }
                (_, Some(program)) => Ok(vec![program]),
                (Some(choice), None) => choice,
                (None, None) => {
                    let cause = match told.or(first.stop.clone()) {
                        Some(words) => format!("{UNKNOWN_WAY}\n{words}"),
                        None => WRITTEN_IN.to_owned(),
                    };
                    let lack = "it has no function that takes an input";
                    Err(format!("{path} cannot be checked: {lack}, and {cause}"))
                }
            },
        };
        Ok(choice)
    }

    /// Whether some part of what the script printed is such an answer.
    fn shows(&self, watch: &Watch, is_such: impl Fn(&Value) -> bool) -> bool {
        Part::ALL
            .iter()
            .any(|part| is_such(&self.script.reading.read(part.of(&watch.printed))))
    }

    /// The error for a choice that is in doubt.
    fn unclear<'n>(
        &self,
        doubts: Vec<String>,
        functions: impl IntoIterator<Item = &'n str>,
    ) -> String {
        let path = self.script.title();
        let mut choices = Vec::from_iter(functions);
        choices.sort_unstable();
        choices.dedup();
        let choices = choices
            .iter()
            .map(|name| format!("{path}:{}", name.trim_start_matches('$')));
        format!(
            "it is not clear what in {path} solves {}\n{}\nto name it, give --call one of {}",
            self.suite.puzzle.name,
            doubts.join("\n").trim_end(),
            Vec::from_iter(choices).join(", ")
        )
    }
}

fn is_all_right(choice: &Option<Choice>) -> bool {
    matches!(choice, Some(Ok(solutions)) if solutions.iter().all(|(_, fit)| fit.is_right()))
}
