//! `--call`: a script, or a function in it, as a solver.

use std::collections::BTreeSet;
use std::io;
use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use puzzle_fixture::case::{Case, Expectation};
use puzzle_fixture::compare::Leeway;
use puzzle_fixture::judge::Response;
use regex::Regex;

use super::club::Entry;
use super::judge::Judge;
use super::solver::{Instance, Judged, Limits, Solver};
use crate::execute::discover::discover;
use crate::execute::reading::Reading;
use crate::execute::script::{Call, LANGUAGES, Script};
use crate::notice::Notice;
use crate::suite::Suite;
use crate::worker::Attempt;

/// A script to open.
pub enum Target<'a> {
    /// The user's own, and the function in it that they named.
    User {
        path: &'a str,
        function: Option<&'a str>,
    },
    /// Someone else's, which is confined.
    Club(&'a Entry),
}

pub struct Found {
    /// One for each function that is judged, or one for the whole script.
    pub solvers: Vec<ScriptSolver>,
    /// What the script's author is told of that choice.
    pub notes: Vec<String>,
}

pub struct ScriptSolver {
    call: Call,
    judged: Judged,
}

struct ScriptInstance<'a>(&'a Call);

/// The solvers in a script, or why it cannot be judged.
pub fn open(
    target: Target,
    suite: &Suite,
    _judge: &Judge,
    limits: Limits,
) -> Result<Found, String> {
    let (script, function) = match target {
        Target::User { path, function } => (Script::open(path, suite, limits), function),
        Target::Club(entry) => {
            let script = Script::open(&entry.path.to_string_lossy(), suite, limits);
            (
                script.and_then(|script| script.confined(&entry.club, false)),
                None,
            )
        }
    };
    let notes = Mutex::new(Vec::new());
    let note = |notice| {
        if let (Notice::Note(text) | Notice::Warning(text), Ok(mut notes)) = (notice, notes.lock())
        {
            notes.push(text);
        }
    };
    let calls = script.and_then(|script| discover(script, function, suite, limits, &note));
    let solver = |call: Call| {
        call.end_processes();
        let judged = Judged {
            script: call.target.script.path.clone(),
            function: call.target.name().map(String::from),
            call: call.written(),
            answer: call.answer.describe().to_owned(),
        };
        ScriptSolver { call, judged }
    };
    let calls = calls.map_err(|cause| cause.to_string())?;
    Ok(Found {
        solvers: calls.into_iter().map(solver).collect(),
        notes: notes.into_inner().unwrap_or_default(),
    })
}

impl Solver for ScriptSolver {
    fn start(&self, _: Limits) -> io::Result<Box<dyn Instance + '_>> {
        Ok(Box::new(ScriptInstance(&self.call)))
    }

    fn keeps_state(&self) -> bool {
        self.judged.function.is_some()
    }

    fn judged(&self) -> Option<&Judged> {
        Some(&self.judged)
    }
}

impl Instance for ScriptInstance<'_> {
    fn solve(&mut self, input: &str, timeout: Duration) -> io::Result<Attempt> {
        let case = Case {
            name: String::new(),
            line: 0,
            input: input.to_owned(),
            expectation: Expectation::AnyOf(Vec::new()),
            leeway: Leeway::EXACT,
            several_answers: false,
            timeout,
            note: None,
        };
        Ok(self.0.attempt(&case, timeout)?.0)
    }
}

impl Drop for ScriptInstance<'_> {
    fn drop(&mut self) {
        self.0.end_processes();
    }
}

/// Reads what a program printed as a value of the type that the puzzle's answers have.
pub struct OutputParser(Reading);

impl OutputParser {
    pub fn new(suite: &Suite) -> Self {
        Self(Reading::of_suite(suite))
    }

    pub fn parse(&self, output: &str) -> Response {
        Response::Answered(self.0.read(output))
    }
}

/// The name of the language, such as `Perl`, if `path` has the extension of a script that we run.
pub fn language_of(path: &Path) -> Option<&'static str> {
    let extension = path.extension()?;
    // Perl's modules and tests stand beside the scripts.
    let is_script = |known: &&str| extension == *known && !["pm", "t"].contains(known);
    let mut languages = LANGUAGES.iter();
    let language = languages.find(|language| language.extensions.iter().any(is_script))?;
    Some(language.name)
}

/// What would let these scripts run, given each one's path and why it does not: one command that
/// installs every module that they lack, and the latest version of each language that they ask for.
pub fn needs(scripts: &[(&Path, &str)]) -> Vec<String> {
    let (mut commands, mut needs) = (Vec::new(), Vec::new());
    for language in LANGUAGES {
        let scripts = scripts
            .iter()
            .filter(|(path, _)| language_of(path) == Some(language.name));
        let missing = language.missing_modules(scripts.clone().map(|(path, _)| *path));
        if !missing.is_empty() {
            let missing: Vec<String> = missing.into_iter().collect();
            commands.push(format!("{} {}", language.installer, missing.join(" ")));
        }
        let asking = Regex::new(&format!(r"{} v?([\d.]+) required", language.name))
            .expect("the regex is valid");
        let versions: BTreeSet<&str> = scripts
            .filter_map(|(_, cause)| Some(asking.captures(cause)?.get(1)?.as_str()))
            .collect();
        if let Some(latest) = versions.last() {
            needs.push(format!("some ask for {} {latest}", language.name));
        }
    }
    if !commands.is_empty() {
        needs.push(format!(
            "to install their modules: {}",
            commands.join(" && ")
        ));
    }
    needs
}
