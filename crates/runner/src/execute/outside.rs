//! From `--cmd`, `--call` and `--club` to solvers of one puzzle.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use puzzle_io::cli;
use puzzle_io::text::printable;

use super::discover::discover;
use super::examiner::Limits;
use super::jobs::in_parallel;
use super::program::Program;
use super::reading::Reading;
use super::script::{Call, Script};
use super::{club, placeholder};
use crate::notice::Notify;
use crate::suite::Suite;

/// A solver that is no part of its puzzle.
pub struct Outsider {
    pub name: String,
    pub way: Way,
    /// Whether it has failed in a fresh process, so that later failures need no second try.
    pub(super) has_failed_afresh: AtomicBool,
}

pub enum Way {
    Program(Program),
    Script(Box<Call>),
}

/// A script or a program that cannot be a solver.
#[derive(Clone)]
pub struct Uncheckable {
    /// Empty if it was the only one asked for.
    pub name: String,
    pub cause: String,
    /// Its file, if it is the club's.
    pub of_club: Option<PathBuf>,
}

/// The solvers from outside a puzzle: the user's, and then the club's.
#[derive(Default)]
pub struct Roster {
    pub outsiders: Vec<Outsider>,
    pub uncheckable: Vec<Uncheckable>,
}

impl Outsider {
    fn new(name: String, way: Way) -> Self {
        Self {
            name,
            way,
            has_failed_afresh: AtomicBool::new(false),
        }
    }

    /// Several solutions in one script each get their function's name too.
    fn of_calls(name: &str, calls: Vec<Call>) -> impl Iterator<Item = Self> {
        let are_several = calls.len() > 1;
        calls.into_iter().map(move |call| {
            let name = match call.target.name().filter(|_| are_several) {
                Some(function) => format!("{name}:{function}"),
                None => name.to_owned(),
            };
            Self::new(name, Way::Script(Box::new(call)))
        })
    }

    pub fn call(&self) -> Option<&Call> {
        match &self.way {
            Way::Program(_) => None,
            Way::Script(call) => Some(call),
        }
    }

    pub fn is_of_club(&self) -> bool {
        self.call()
            .is_some_and(|call| call.target.script.is_confined())
    }
}

impl Roster {
    /// The user's own. A lone one is called `cmd` or `call`, and several as they were given.
    pub fn of_user(
        programs: &[String],
        stdin: bool,
        scripts: &[String],
        suite: &Suite,
        limits: Limits,
        notify: Notify,
    ) -> Self {
        let is_lone = programs.len() + scripts.len() == 1;
        let name = |given: &str, kind: &str| if is_lone { kind } else { given }.to_owned();
        let mut roster = Self::default();
        let mut add = |given: &str, made: cli::Result<Vec<Outsider>>| match made {
            Ok(outsiders) => roster.outsiders.extend(outsiders),
            Err(cause) => roster.uncheckable.push(Uncheckable {
                name: name(given, ""),
                cause: cause.to_string(),
                of_club: None,
            }),
        };
        for target in scripts {
            let calls = calls(target, suite, limits, notify);
            add(
                target,
                calls.map(|calls| Outsider::of_calls(&name(target, "call"), calls).collect()),
            );
        }
        for line in programs {
            let program = Program::new(line, stdin, &suite.puzzle, Reading::of_suite(suite));
            add(
                line,
                program
                    .map(|program| vec![Outsider::new(name(line, "cmd"), Way::Program(program))]),
            );
        }
        roster
    }

    /// Adds the scripts for this task that are in `folder`, apart from the user's. If the run
    /// `is_brief`, it is mostly the examples, so no process is kept for more. `progress` gets the
    /// number of scripts as each is done.
    pub fn add_club(
        &mut self,
        folder: &Path,
        suite: &Suite,
        limits: Limits,
        is_brief: bool,
        progress: &(dyn Fn(usize) + Sync),
    ) -> cli::Result {
        let mine = self.outsiders.iter().filter_map(Outsider::call);
        let mine =
            Vec::from_iter(mine.filter_map(|call| fs::canonicalize(&call.target.script.path).ok()));
        let mut members = club::scripts(folder, &suite.puzzle.name)?;
        members.retain(|member| !mine.contains(&member.path));
        // So that the cores finish together.
        members.sort_by_key(|member| !member.starts_slowly);
        let time = suite.examples().map(|case| limits.timeout_of(case)).min();
        let calls_of = |member: &club::Member| {
            let find = |is_brief| {
                let script = Script::open(&member.path.to_string_lossy(), suite, limits)?;
                discover(
                    script.confined(&member.club, is_brief)?,
                    None,
                    suite,
                    limits,
                    &|_| {},
                )
            };
            let start = Instant::now();
            let mut calls = find(is_brief);
            // At full speed it might have kept to its time.
            if is_brief && member.starts_slowly && time.is_some_and(|time| start.elapsed() > time) {
                calls = find(false);
            }
            if is_brief {
                calls.iter().flatten().for_each(Call::end_processes);
            }
            progress(members.len());
            calls.map_err(|cause| cause.to_string())
        };
        let mut found = Vec::from_iter(members.iter().zip(in_parallel(&members, calls_of)));
        found.sort_by_key(|(member, _)| &member.name);
        for (member, calls) in found {
            match calls {
                Ok(calls) => self
                    .outsiders
                    .extend(Outsider::of_calls(&member.name, calls)),
                Err(cause) => self.uncheckable.push(Uncheckable {
                    name: member.name.clone(),
                    cause,
                    of_club: Some(member.path.clone()),
                }),
            }
        }
        Ok(())
    }

    pub fn has_users(&self) -> bool {
        self.outsiders.iter().any(|one| !one.is_of_club())
            || self.uncheckable.iter().any(|one| one.of_club.is_none())
    }

    /// Fails if one of the user's own cannot be a solver.
    pub fn require_users(&self) -> cli::Result {
        let uncheckable = self.uncheckable.iter().find(|one| one.of_club.is_none());
        uncheckable.map_or(Ok(()), |one| Err(one.cause.clone().into()))
    }
}

/// `target` is `FILE` or `FILE:FUNCTION`, and either part may hold colons of its own.
fn calls(target: &str, suite: &Suite, limits: Limits, notify: Notify) -> cli::Result<Vec<Call>> {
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
    discover(
        Script::open(path, suite, limits)?,
        function,
        suite,
        limits,
        notify,
    )
}
