//! From `--cmd`, `--call` and `--club` to the solvers of one puzzle.

use std::fs;
use std::path::{Path, PathBuf};

use puzzle_io::cli;
use puzzle_io::text::printable;
use supervise::Confinement;

use super::club::{Submission, Submissions};
use super::judge::Judge;
use super::program::Program;
use super::script::{self, Found, ScriptSolver, Target};
use super::solver::{Limits, Origin, Participant, Solver};
use super::{own, placeholder};
use crate::notice::{Notice, Notify};
use crate::parallel::{self, CORES};
use crate::suite::Suite;

/// The solvers and the judge that were asked for from outside the puzzle.
#[derive(Clone, Default)]
pub struct Sources {
    pub programs: Vec<String>,
    pub uses_stdin: bool,
    /// Each is `FILE` or `FILE:FUNCTION`.
    pub scripts: Vec<String>,
    /// A solver's name, or a script.
    pub reference: Option<String>,
    pub club: Option<PathBuf>,
    pub trusts_club: bool,
    pub judge: Option<String>,
}

impl Sources {
    pub fn is_empty(&self) -> bool {
        !self.has_users() && self.club.is_none()
    }

    /// Whether the user gave a script or program of their own to be judged.
    pub fn has_users(&self) -> bool {
        !self.programs.is_empty() || !self.scripts.is_empty()
    }
}

/// A script or a program that cannot be judged.
pub struct Unusable {
    pub name: String,
    pub cause: String,
    /// Its file, if it is one of the club's.
    pub submission: Option<Submission>,
}

/// Everyone who takes part in a run on one puzzle.
pub struct Lineup {
    /// The puzzle's own, then the user's, and then the club's.
    pub participants: Vec<Participant>,
    pub unusable: Vec<Unusable>,
    /// The club's scripts that are copies of the user's, and so take no part.
    pub copies: Vec<Submission>,
    /// The club's solutions in languages that we do not run.
    pub not_run: Vec<Submission>,
    /// Whether the club's scripts are judged. Beside a solver of the user's, they only vote.
    pub judges_club: bool,
    pub has_club: bool,
    pub judge: Judge,
    pub limits: Limits,
}

impl Lineup {
    /// `own` are the indices of the puzzle's solvers that take part. The suite must still have all
    /// of its cases, since they show how to call a script.
    pub fn new(
        suite: &Suite,
        own: impl IntoIterator<Item = usize>,
        sources: &Sources,
        limits: Limits,
        notify: Notify,
    ) -> cli::Result<Self> {
        let puzzle = &suite.puzzle;
        let own = own.into_iter().map(|index| own::participant(puzzle, index));
        let mut lineup = Self {
            participants: own.collect(),
            unusable: Vec::new(),
            copies: Vec::new(),
            not_run: Vec::new(),
            judges_club: sources.club.is_some() && !sources.has_users(),
            has_club: sources.club.is_some(),
            judge: Judge::new(puzzle, sources.judge.as_deref(), limits),
            limits,
        };
        let reference = sources.reference.as_ref().filter(|name| {
            let (path, _) = split_target(name);
            Path::new(path).is_file()
        });
        if let Some(target) = reference {
            lineup.add_script(target, || Origin::Reference, suite, notify);
        }
        for target in &sources.scripts {
            if Some(target) != reference {
                lineup.add_script(target, || Origin::User, suite, notify);
            }
        }
        for line in &sources.programs {
            match Program::new(line, sources.uses_stdin, suite) {
                Ok(program) => lineup.participants.push(Participant {
                    name: line.clone(),
                    origin: Origin::User,
                    solver: Box::new(program),
                }),
                Err(cause) => lineup.add_unusable(line, cause.to_string(), None),
            }
        }
        let mut participants = lineup.participants.iter();
        let is_club_wanted = lineup.judges_club || participants.any(|one| !one.is_own());
        if let Some(folder) = sources.club.as_ref().filter(|_| is_club_wanted) {
            if !sources.trusts_club && !Confinement::is_enforced() {
                return Err(UNCONFINED.into());
            }
            lineup.add_club(folder, suite, notify)?;
        }
        Ok(lineup)
    }

    /// Whether the report and the exit status are about this participant.
    pub fn judges(&self, participant: &Participant) -> bool {
        self.judges_club || !participant.is_of_club()
    }

    /// Those that the report is about, and that cannot be judged.
    pub fn unjudged(&self) -> impl Iterator<Item = &Unusable> {
        let unusable = self.unusable.iter();
        unusable.filter(|one| self.judges_club || one.submission.is_none())
    }

    fn add_script(&mut self, given: &str, origin: fn() -> Origin, suite: &Suite, notify: Notify) {
        let target = match placeholder::with_numbers(given, &suite.puzzle) {
            Ok(target) => target,
            Err(cause) => return self.add_unusable(given, cause.to_string(), None),
        };
        let (path, function) = split_target(&target);
        let found = if path.contains('{') && !Path::new(path).exists() {
            let rule = "no such file, and the only placeholders in --call are {week} and {task}";
            Err(printable(&format!("{path}: {rule}")))
        } else {
            let target = Target::User { path, function };
            script::open(target, suite, &self.judge, self.limits)
        };
        match found {
            Ok(found) => {
                for note in &found.notes {
                    notify(Notice::Note(note.clone()));
                }
                self.add_found(&target, found, origin);
            }
            Err(cause) => self.add_unusable(&target, cause, None),
        }
    }

    fn add_club(&mut self, folder: &Path, suite: &Suite, notify: Notify) -> cli::Result {
        let entries = Submissions::find(folder, &suite.puzzle.name, script::language_of)?;
        let users = self.participants.iter().filter(|one| one.is_users());
        let users: Vec<String> = users
            .filter_map(|one| code_of(one.solver.judged()?.script.as_ref()))
            .collect();
        let is_copy = |submission: &Submission| {
            code_of(&submission.path).is_some_and(|code| users.contains(&code))
        };
        let (copies, scripts): (_, Vec<Submission>) =
            entries.scripts.iter().cloned().partition(is_copy);

        notify(Notice::Stage(
            "opening the club's scripts".into(),
            scripts.len(),
        ));
        let opened = parallel::map(&scripts, *CORES, |submission| {
            let found = script::open(Target::Club(submission), suite, &self.judge, self.limits);
            notify(Notice::Step);
            found
        });
        for (submission, found) in scripts.into_iter().zip(opened) {
            let name = entries.name_of(&submission);
            match found {
                Ok(found) => self.add_found(&name, found, || Origin::Club(submission.clone())),
                Err(cause) => self.add_unusable(&name, cause, Some(submission)),
            }
        }
        self.copies = copies;
        self.not_run = entries.others;
        Ok(())
    }

    /// Several solutions in one script each get their function's name too, or a number.
    fn add_found(&mut self, name: &str, found: Found, origin: impl Fn() -> Origin) {
        let function_of = |solver: &ScriptSolver| solver.judged()?.function.clone();
        let functions: Vec<_> = found.solvers.iter().map(function_of).collect();
        for (index, solver) in found.solvers.into_iter().enumerate() {
            let namesakes = functions.iter().filter(|other| **other == functions[index]);
            let name = match &functions[index] {
                _ if functions.len() == 1 => name.to_owned(),
                Some(function) if namesakes.count() == 1 => format!("{name}:{function}"),
                _ => format!("{name}, answer {}", index + 1),
            };
            self.participants.push(Participant {
                name,
                origin: origin(),
                solver: Box::new(solver),
            });
        }
    }

    fn add_unusable(&mut self, name: &str, cause: String, submission: Option<Submission>) {
        let name = name.to_owned();
        self.unusable.push(Unusable {
            name,
            cause,
            submission,
        });
    }
}

const UNCONFINED: &str = "this system cannot keep other people's scripts from your files and the \
    network, as Linux 5.13 with Landlock can; to run them anyway, add --trust-club";

/// One line on the club's scripts that cannot be judged, with what would let more of them run.
pub fn needs<'a>(lineups: impl IntoIterator<Item = &'a Lineup>) -> Option<String> {
    let unusable = lineups.into_iter().flat_map(|lineup| &lineup.unusable);
    let scripts: Vec<(&Path, &str)> = unusable
        .filter_map(|one| Some((&*one.submission.as_ref()?.path, &*one.cause)))
        .collect();
    if scripts.is_empty() || supervise::interrupted() {
        return None;
    }
    let mut parts = vec![format!(
        "{} of the club's scripts could not run",
        scripts.len()
    )];
    parts.extend(script::needs(&scripts));
    Some(parts.join("; "))
}

/// Splits `FILE` or `FILE:FUNCTION`. Either part may hold colons of its own.
fn split_target(target: &str) -> (&str, Option<&str>) {
    let mut splits = target
        .match_indices(':')
        .map(|(at, _)| (&target[..at], Some(&target[at + 1..])));
    splits
        .find(|(path, _)| Path::new(path).is_file())
        .unwrap_or((target, None))
}

/// A script's text, less what a copy may differ in: blank lines, comment lines and line ends.
fn code_of(path: &Path) -> Option<String> {
    let bytes = fs::read(path).ok()?;
    let text = String::from_utf8_lossy(&bytes);
    let lines: Vec<&str> = puzzle_io::input::trim(&text)
        .lines()
        .map(str::trim_end)
        .filter(|line| !line.is_empty() && !line.trim_start().starts_with('#'))
        .collect();
    Some(lines.join("\n"))
}
