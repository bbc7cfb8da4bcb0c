//! Runs a script in a few ways, and gathers the facts that `decide` needs.

mod functions;
mod marking;
mod programs;

use std::io;
use std::sync::Arc;

use puzzle_fixture::shape::Shape;
use puzzle_io::text::clip;
use supervise::Stop;

use crate::agreement::failed_test;
use crate::call::Call;
use crate::decide::{Doubt, decide};
use crate::driver::{Mode, Run};
use crate::program_layout::ProgramInput;
use crate::running::Process;
use crate::script::{Intent, Script};
use crate::task::{Check, Task};
use crate::traced::{Recognizer, run_inside};
use crate::trial::{Facts, Trial};
use functions::Functions;
use marking::Observer;

/// What is judged in a script.
pub struct Found {
    /// One for each answer that the script gives.
    pub calls: Vec<Call>,
    /// What its author should know of that choice.
    pub notes: Vec<String>,
}

/// Why a script cannot be judged.
pub struct Refusal {
    /// A sentence that names the script.
    pub reason: String,
    /// What was seen, a line each.
    pub seen: Vec<String>,
    /// The functions that could be named instead.
    pub functions: Vec<String>,
    /// Whether `--cmd` might pass the input in the way that the script takes it.
    pub suggests_cmd: bool,
    /// A change to the script that would let it be judged.
    pub advice: Option<&'static str>,
}

/// Finds what to judge in a script: the function that is `named`, or else what the script runs.
pub fn discover(
    script: Script,
    named: Option<&str>,
    task: Arc<Task>,
    check: Check,
) -> io::Result<Result<Found, Refusal>> {
    let script = Arc::new(script);
    let observer = Observer {
        script: &script,
        task: &task,
        check,
        recognizer: Recognizer::new(&task, script.language.typing),
    };
    // A script that asks for input gets what a user who only pressed Enter would give it.
    let nothing = ProgramInput {
        words: Vec::new(),
        typed: "\n".into(),
    };
    let mut process = Process::new(&script, &task);
    let own = process.start(Intent::AsWritten, Mode::Trace(&nothing, None))?;
    let refusal = |reason: String, seen: Vec<String>| Refusal {
        reason: format!("{} {reason}", script.title()),
        seen,
        functions: Vec::new(),
        suggests_cmd: false,
        advice: None,
    };
    let failure = failure(&own);
    if matches!(own.ending, Err(Stop::Exited(_)))
        && own.calls.is_empty()
        && let Some(failure) = &failure
    {
        return Ok(Err(refusal(
            format!("does not load: {failure}"),
            Vec::new(),
        )));
    }

    let mut functions = Functions::new(&observer, process, own.clone(), nothing);
    let mut facts = Facts {
        failure,
        has_simple_answers: matches!(task.parser.shape(), Shape::Float | Shape::Bool),
        ..Facts::default()
    };
    if let Some(name) = named {
        facts.named = match functions.named(name)? {
            Ok(trials) => trials,
            Err(reason) => return Ok(Err(refusal(reason, Vec::new()))),
        };
    } else {
        let layouts = observer.program_layouts(&own);
        facts.may_take_input = !layouts.is_empty();
        // Listing the functions takes time, and their parameters only help to order several fields.
        let needs_parameters = facts.may_take_input && task.field_names.len() > 1;
        let listed = if needs_parameters {
            functions.listed()
        } else {
            Vec::new()
        };
        facts.script = observer.whole_script(layouts, &own, &listed)?;
        if facts.script.is_empty() {
            (facts.called, facts.difference) = functions.called()?;
        }
        if facts.script.is_empty() && only_defines(&own) && !takes_input(&script, &own) {
            facts.uncalled = functions.uncalled()?;
        }
    }

    Ok(match decide(&facts) {
        Ok(trials) => {
            let call = |trial: &Trial| Call::new(script.clone(), task.clone(), trial.clone());
            Ok(Found {
                calls: trials.iter().map(call).collect(),
                notes: notes(trials, &own, &script, named.is_some()),
            })
        }
        Err((doubt, trial)) => Err(Refusal {
            functions: functions.choices(named.or(doubted_function(doubt, trial, &facts))),
            suggests_cmd: match doubt {
                Doubt::NothingToRun => takes_input(&script, &own) || facts.failure.is_some(),
                Doubt::Layout => !facts.script.is_empty(),
                _ => false,
            },
            advice: advice(doubt, trial),
            ..refusal(
                format!("cannot be judged: {}", doubt.sentence()),
                seen(doubt, trial, &facts, &own),
            )
        }),
    })
}

/// The function that would meet the same doubt if it were named.
fn doubted_function<'a>(doubt: Doubt, trial: Option<&'a Trial>, facts: &Facts) -> Option<&'a str> {
    let function = trial?.function()?;
    let has_others = facts
        .called
        .iter()
        .any(|other| other.function() != Some(function));
    let is_about_script =
        doubt == Doubt::AcceptedByScript || doubt == Doubt::MayBeNoSolution && has_others;
    (!is_about_script).then_some(function)
}

fn advice(doubt: Doubt, trial: Option<&Trial>) -> Option<&'static str> {
    if matches!(doubt, Doubt::InputWrittenIn | Doubt::NothingToRun) {
        Some("let it take the input as plain arguments, or call a function on one of the examples")
    } else if doubt != Doubt::Layout && trial?.source.is_printed() {
        Some("print `Output:` and then only the answer, on a line of their own")
    } else {
        None
    }
}

fn takes_input(script: &Script, own: &Run) -> bool {
    script.mentions_any(script.language.argument_words)
        || own.ending.is_ok_and(|ending| ending.has_read)
}

fn only_defines(own: &Run) -> bool {
    let ends_at_its_end = own.ending.is_ok_and(|ending| !ending.is_early);
    let passes_nothing = own.calls.iter().all(|call| call.arguments.is_empty());
    own.failure().is_none() && ends_at_its_end && passes_nothing && own.printed.trim().is_empty()
}

/// The last words of a run that did not end well.
fn failure(run: &Run) -> Option<String> {
    let test = failed_test(&run.printed).map(|line| format!("it prints {line:?}"));
    let Some(stop) = run.failure() else {
        return test;
    };
    let lines = run.errors.lines().filter(|line| !line.trim().is_empty());
    let lines: Vec<_> = lines.take(6).map(|line| clip(line, 300)).collect();
    Some(match stop {
        Stop::Exited(_) if !lines.is_empty() => test.unwrap_or(lines.join("\n")),
        _ => test.unwrap_or(format!("it {stop}")),
    })
}

fn seen(doubt: Doubt, trial: Option<&Trial>, facts: &Facts, own: &Run) -> Vec<String> {
    if let Some(trial) = trial {
        let misses = trial.misses().take(2).map(|miss| miss.account.clone());
        let mut way = format!("calling {}", trial.written);
        if trial.function().is_some() || trial.source.is_printed() {
            way += &format!(", and taking {}", trial.source.describe());
        }
        return [way].into_iter().chain(misses).collect();
    }
    let printed = own.printed.trim();
    let account = match (doubt, &facts.failure) {
        (Doubt::Differs, _) => facts.difference.clone(),
        (_, Some(failure)) => Some(format!("by itself: {failure}")),
        _ if printed.is_empty() => None,
        _ => Some(format!("by itself it prints {:?}", clip(printed, 200))),
    };
    account.into_iter().collect()
}

fn notes(trials: &[Trial], own: &Run, script: &Script, is_named: bool) -> Vec<String> {
    let title = script.title();
    let choice = |trial: &Trial| {
        let (call, answer) = (&trial.written, trial.source.describe());
        format!("calling {call} in {title}, and taking {answer}")
    };
    let mut notes: Vec<String> = trials.iter().map(choice).collect();
    if own.ending.is_ok_and(|ending| ending.is_leetcode) {
        notes.push(format!(
            "{title} only defines things, so it gets LeetCode's imports and deep recursion"
        ));
    }
    let judged: Vec<&str> = trials.iter().filter_map(Trial::function).collect();
    if judged.is_empty() || is_named {
        return notes;
    }
    if takes_input(script, own) {
        notes.push(format!(
            "{title} may take input in a way that was not found, which is not checked"
        ));
    }
    let helpers = run_inside(&own.calls, &judged);
    let mut unchecked: Vec<&str> = Vec::new();
    for call in own.calls.iter().filter(|call| !call.arguments.is_empty()) {
        let name = call.function.as_str();
        if !judged.contains(&name) && !helpers.contains(name) && !unchecked.contains(&name) {
            unchecked.push(name);
        }
    }
    if !unchecked.is_empty() {
        let names = unchecked.join(", ");
        notes.push(format!("{title} also runs {names}, which is not checked"));
    }
    notes
}
