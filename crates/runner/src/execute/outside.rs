//! From the text of `--cmd` or `--call` to solvers of one puzzle.

use std::path::Path;
use std::sync::atomic::AtomicBool;

use puzzle_io::cli;
use puzzle_io::text::printable;

use super::discover::discover;
use super::examiner::Limits;
use super::placeholder;
use super::program::Program;
use super::reading::Reading;
use super::script::Call;
use crate::load::Suite;
use crate::notice::Notify;

/// A solver that is no part of its puzzle.
pub struct Outsider {
    pub name: String,
    pub way: Way,
    /// Whether it has failed in a fresh process, so that later failures need no second try.
    pub(super) has_failed_afresh: AtomicBool,
}

pub enum Way {
    Program(Program),
    Script(Call),
}

impl Outsider {
    fn new(name: String, way: Way) -> Self {
        Self {
            name,
            way,
            has_failed_afresh: AtomicBool::new(false),
        }
    }

    pub fn call(&self) -> Option<&Call> {
        match &self.way {
            Way::Program(_) => None,
            Way::Script(call) => Some(call),
        }
    }
}

pub fn program(line: &str, stdin: bool, suite: &Suite) -> cli::Result<Vec<Outsider>> {
    let program = Program::new(line, stdin, &suite.puzzle, Reading::of_suite(suite))?;
    Ok(vec![Outsider::new("cmd".into(), Way::Program(program))])
}

/// `target` is `FILE` or `FILE:FUNCTION`, and either part may hold colons of its own.
pub fn script(
    target: &str,
    suite: &Suite,
    limits: Limits,
    notify: Notify,
) -> cli::Result<Vec<Outsider>> {
    let target = placeholder::with_numbers(target, &suite.puzzle)?;
    let mut splits = target
        .match_indices(':')
        .map(|(at, _)| (&target[..at], Some(&target[at + 1..])));
    let (path, function) = splits
        .find(|(path, _)| Path::new(path).is_file())
        .unwrap_or((&target, None));
    if path.contains('{') && !Path::new(path).exists() {
        let rule = "no such file, and the only placeholders in --call are {week} and {task}";
        return Err(printable(&format!("{path}: {rule}")).into());
    }
    let calls = discover(path, function, suite, limits, notify)?;
    let are_several = calls.len() > 1;
    let named = |call: Call| {
        let name = match call.target.name().filter(|_| are_several) {
            Some(function) => format!("call:{function}"),
            None => "call".to_owned(),
        };
        Outsider::new(name, Way::Script(call))
    };
    Ok(calls.into_iter().map(named).collect())
}
