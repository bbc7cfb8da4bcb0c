//! `--call`: a script, or a function in it, as a solver.

use std::collections::BTreeSet;
use std::io;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use puzzle_fixture::case::Case;
use puzzle_fixture::json::Value;
use puzzle_fixture::judge::{Response, Verdict};
use puzzle_io::text::{clip, printable};
use regex::Regex;
use script_solver::{Call, Example, LANGUAGES, OutputParser, Refusal, Script, Task, discover};

use super::club::Submission;
use super::judge::Judge;
use super::solver::{Instance, Judged, Limits, Solver};
use crate::shell::shell_word;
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
    Club(&'a Submission),
}

pub struct Found {
    /// One for each answer that the script gives.
    pub solvers: Vec<ScriptSolver>,
    /// What the script's author is told of that choice.
    pub notes: Vec<String>,
}

pub struct ScriptSolver {
    call: Call,
    judged: Judged,
}

/// The solvers in a script, or why it cannot be judged.
pub fn open(target: Target, suite: &Suite, judge: &Judge, limits: Limits) -> Result<Found, String> {
    let (path, function, club) = match target {
        Target::User { path, function } => (path.into(), function, None),
        Target::Club(entry) => (entry.path.to_string_lossy(), None, Some(&*entry.club)),
    };
    let cases = examples(suite);
    let task = task(suite, &cases, limits).ok_or("--call needs a case with an answer to try")?;
    let script = Script::open(&path, club).map_err(|error| error.to_string())?;
    let interpreter = script.language.interpreter;
    let check = |index: usize, answer: &Value| {
        let case = cases[index];
        let judgement = judge.judge(case, &Response::Answered(answer.clone()))?;
        Ok(match judgement.verdict {
            Verdict::Pass => Ok(()),
            _ => Err(clip(&case.expectation.to_string(), 100)),
        })
    };
    let found = discover(script, function, task.clone(), &check)
        .map_err(|error| error.to_string())?
        .map_err(|refusal| match club {
            Some(_) => explain(refusal, Vec::new()),
            None => {
                let remedies = remedies(&refusal, &suite.puzzle.name, interpreter, &path, &task);
                explain(refusal, remedies)
            }
        })?;
    let solver = |call: Call| ScriptSolver {
        judged: Judged {
            script: path.to_string(),
            function: call.function().map(String::from),
            call: call.written().to_owned(),
            answer: call.answer(),
        },
        call,
    };
    Ok(Found {
        solvers: found.calls.into_iter().map(solver).collect(),
        notes: found.notes,
    })
}

/// The cases that show how to call a script: the first few examples that are not large.
fn examples(suite: &Suite) -> Vec<&Case> {
    const MOST: usize = 20;
    const LARGE: usize = 4096;

    let shortest = suite.examples().map(|case| case.input.len()).min();
    let is_small = |case: &&Case| case.input.len() <= LARGE.max(shortest.unwrap_or(0));
    suite.examples().filter(is_small).take(MOST).collect()
}

fn task(suite: &Suite, cases: &[&Case], limits: Limits) -> Option<Arc<Task>> {
    let example = |case: &&Case| {
        Some(Example {
            name: case.name.clone(),
            input: case.input.parse().ok()?,
        })
    };
    let examples: Vec<Example> = cases.iter().map(example).collect::<Option<_>>()?;
    let fields = suite.puzzle.input.fields_of(&examples.first()?.input);
    Some(Arc::new(Task {
        field_names: fields.iter().map(|(name, _)| name.to_string()).collect(),
        parser: output_parser(suite),
        timeout: cases.iter().map(|case| limits.timeout_of(case)).max()?,
        megabytes: limits.megabytes(),
        examples,
    }))
}

/// What reads printed text as a value of the type that the puzzle's answers have.
pub fn output_parser(suite: &Suite) -> OutputParser {
    let answers = suite.cases().flat_map(|case| case.expectation.answers());
    let inputs = suite.cases().filter_map(|case| case.input.parse().ok());
    OutputParser::new(&answers.collect::<Vec<_>>(), &inputs.collect::<Vec<_>>())
}

/// The commands that could judge a script that was refused, each with what it does.
fn remedies(
    refusal: &Refusal,
    puzzle: &str,
    interpreter: &str,
    path: &str,
    task: &Task,
) -> Vec<String> {
    let check = format!("runner check {}", shell_word(puzzle));
    let mut remedies = Vec::new();
    for function in refusal.functions.iter().take(4) {
        let target = shell_word(&format!("{path}:{}", function.trim_start_matches('$')));
        remedies.push(format!(
            "to judge {function} alone: {check} --call {target}"
        ));
    }
    if refusal.suggests_cmd {
        let fields = task.field_names.iter().map(|name| format!(" {{{name}}}"));
        let line = format!(
            "{interpreter} {}{}",
            shell_word(path),
            fields.collect::<String>()
        );
        remedies.push(format!(
            "to give it arguments of your choice, if it prints only the answer: {check} --cmd {}",
            shell_word(&line)
        ));
    }
    remedies.extend(
        refusal
            .advice
            .map(|advice| format!("to have the script judged: {advice}")),
    );
    remedies
}

fn explain(refusal: Refusal, remedies: Vec<String>) -> String {
    let texts = [vec![refusal.reason], refusal.seen, remedies].concat();
    let lines: Vec<String> = texts
        .iter()
        .flat_map(|text| text.lines())
        .map(printable)
        .collect();
    lines.join("\n  ")
}

impl Solver for ScriptSolver {
    fn start(&self, _: Limits) -> io::Result<Box<dyn Instance + '_>> {
        Ok(Box::new(self.call.start()))
    }

    fn judged(&self) -> Option<&Judged> {
        Some(&self.judged)
    }
}

impl Instance for script_solver::Instance<'_> {
    fn solve(&mut self, input: &str, timeout: Duration) -> io::Result<Attempt> {
        self.answer(&input.parse().map_err(io::Error::other)?, timeout)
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
