//! Turns names on the command line into puzzles with their cases, or into every reason why not.

use std::path::{Path, PathBuf};

use puzzle_fixture::case::Case;
use puzzle_fixture::compare::Leeway;
use puzzle_fixture::file::{self, File};
use puzzle_fixture::json::Value;
use puzzle_fixture::shape::Shape;
use puzzle_io::cli;
use puzzle_io::text::{printable, suggest};

use super::catalog::Catalog;
use super::checkout::PUZZLES;
use super::names;
use super::puzzle::{Puzzle, Unbuilt};
use super::source::Source;
use crate::notice::{Notice, Notify};
use puzzle_inputs::Model;

/// A puzzle and its fixtures.
pub struct Suite {
    pub puzzle: Puzzle,
    pub files: Vec<File>,
    /// The path and text of its schema.
    schema: Option<(PathBuf, String)>,
}

impl Suite {
    pub fn cases(&self) -> impl Iterator<Item = &Case> {
        self.files.iter().flat_map(|file| &file.cases)
    }

    /// The statement's own examples if there are any, or else every case with an answer.
    pub fn examples(&self) -> impl Iterator<Item = &Case> {
        let has_answer = |case: &&Case| !case.expectation.answers().is_empty();
        let is_published = |file: &&File| file.name() == "examples.json";
        let has_published = (self.files.iter().filter(is_published))
            .any(|file| file.cases.iter().any(|case| has_answer(&case)));
        let files = self
            .files
            .iter()
            .filter(move |file| !has_published || is_published(file));
        files.flat_map(|file| &file.cases).filter(has_answer)
    }

    /// The loosest that any case allows.
    pub fn loosest_leeway(&self) -> Leeway {
        let tolerances = self.cases().map(|case| case.leeway.tolerance);
        Leeway {
            any_order: self.cases().any(|case| case.leeway.any_order),
            tolerance: tolerances.fold(0.0, f64::max),
        }
    }

    /// Whether the task allows several answers to an input, as any of its cases says.
    pub fn allows_several_answers(&self) -> bool {
        self.cases().any(|case| case.several_answers)
    }

    /// The model of its inputs, from its schema and its cases that have an answer.
    pub fn domain(&self) -> cli::Result<Model> {
        let cases =
            (self.files.iter()).flat_map(|file| file.cases.iter().map(move |case| (file, case)));
        let answered = cases.filter(|(_, case)| !case.expectation.answers().is_empty());
        let inputs: Result<Vec<_>, _> = answered
            .clone()
            .map(|(_, case)| case.input.parse())
            .collect();
        let inputs = inputs?;
        let mut domain = Model::infer(&self.puzzle.input, &inputs);
        let Some((path, text)) = &self.schema else {
            return Ok(domain);
        };
        (domain.read_schema(text)).map_err(|fault| file::Error::in_text(path, text, &fault))?;
        for ((file, case), input) in answered.zip(&inputs) {
            if let Some(rule) = domain.breach(input) {
                let (place, schema) = (file.path.display(), path.display());
                let breach = format!(
                    "{place}:{}: {} breaks {schema}: {rule}",
                    case.line, case.name
                );
                return Err(printable(&breach).into());
            }
        }
        Ok(domain)
    }

    /// Fails if the puzzle has opted out of `stress` and `bench`, of which `command` is one.
    pub fn takes_part_in(&self, command: &str) -> cli::Result {
        match self.puzzle.takes_stress_and_bench {
            true => Ok(()),
            false => Err(format!("{} opts out of `runner {command}`", self.puzzle.name).into()),
        }
    }
}

/// The puzzles that a command is about.
pub struct Selection {
    pub source: Source,
    pub suites: Vec<Suite>,
    pub unbuilt: Vec<Unbuilt>,
    /// Each name that was given, and the puzzles that it stands for.
    pub(super) named: Vec<(String, Vec<String>)>,
}

impl Selection {
    /// Loads the puzzles that `names` stand for, or all of them if there is no name.
    pub fn load(
        catalog: &Catalog,
        names: &[String],
        fixtures: Option<&Path>,
        notify: Notify,
    ) -> cli::Result<Self> {
        let source = Source::find(fixtures, catalog, names, notify)?;
        let (mut errors, mut bare) = (Vec::new(), Vec::new());
        for orphan in source.names(notify)? {
            if catalog.names.contains(&orphan) {
                continue;
            }
            if catalog.root.is_none() && !names.is_empty() {
                bare.push(orphan);
                continue;
            }
            let problem = printable(&format!(
                "{} belongs to no puzzle, as there is no {PUZZLES}/{orphan}; delete it, or if it \
                 is misnamed, {}",
                source.folder(&orphan).display(),
                suggest(&orphan, catalog.names.iter().map(String::as_str))
            ));
            if (names.iter()).any(|name| !names::select(name, [&orphan]).is_empty()) {
                return Err(problem.into());
            } else if names.is_empty() {
                errors.push(problem);
            } else {
                notify(Notice::Warning(problem));
            }
        }
        let (mut wanted, mut named) = (Vec::new(), Vec::new());
        for name in names {
            let puzzles = catalog.select(name, &bare)?;
            named.push((
                name.clone(),
                puzzles.iter().map(ToString::to_string).collect(),
            ));
            wanted.extend(puzzles);
        }
        if names.is_empty() {
            wanted.extend(catalog.names.iter().map(String::as_str));
        }

        let (mut suites, mut unbuilt) = (Vec::new(), Vec::new());
        for puzzle in catalog.get(&wanted, notify)? {
            match puzzle.map(|puzzle| load_suite(puzzle, &source, notify)) {
                Ok(Ok(suite)) => suites.push(suite),
                Ok(Err(more)) => errors.extend(more),
                Err(failure) => unbuilt.push(failure),
            }
        }
        for name in bare.iter().filter(|name| wanted.contains(&name.as_str())) {
            match load_bare_suite(name, &source, notify) {
                Ok(suite) => suites.push(suite),
                Err(more) => errors.extend(more),
            }
        }
        if !errors.is_empty() {
            return Err(errors.join("\nerror: ").into());
        }
        Ok(Self {
            source,
            suites,
            unbuilt,
            named,
        })
    }
}

/// The suite of a puzzle that is only fixtures. Its first example names the fields, in order.
fn load_bare_suite(name: &str, source: &Source, notify: Notify) -> Result<Suite, Vec<String>> {
    let files = source.load(&Puzzle::of_fixtures(name, Shape::Any), &|_| {});
    let untyped = Suite {
        puzzle: Puzzle::of_fixtures(name, Shape::Any),
        files: files.into_iter().flatten().collect(),
        schema: None,
    };
    let parsed = |case: &Case| case.input.parse::<Value>().ok();
    let inputs = Vec::from_iter(
        untyped
            .cases()
            .filter(|case| !case.expectation.answers().is_empty())
            .filter_map(parsed),
    );
    let field = |(key, _): (String, Value)| {
        let shape = Shape::of_values(&Vec::from_iter(
            inputs.iter().filter_map(|input| input.get(&key)),
        ));
        (key, shape)
    };
    let shape = match untyped.examples().find_map(parsed) {
        Some(Value::Object(fields)) => Shape::Struct(fields.into_iter().map(field).collect()),
        _ => Shape::of_values(&Vec::from_iter(&inputs)),
    };
    load_suite(Puzzle::of_fixtures(name, shape), source, notify)
}

fn load_suite(puzzle: Puzzle, source: &Source, notify: Notify) -> Result<Suite, Vec<String>> {
    let (mut files, mut errors) = (Vec::new(), Vec::new());
    for file in source.load(&puzzle, notify) {
        match file {
            Ok(file) => files.push(file),
            Err(error) => errors.push(error.to_string()),
        }
    }
    if errors.is_empty() && files.iter().all(|file| file.cases.is_empty()) {
        errors.push(printable(&format!(
            "{} has no cases: add a .json file of them to {}",
            puzzle.name,
            source.folder(&puzzle.name).display()
        )));
    }
    let schema = source
        .schema(&puzzle.name)
        .map_err(|error| vec![error.to_string()])?;
    let suite = Suite {
        puzzle,
        files,
        schema,
    };
    if errors.is_empty() && suite.schema.is_some() {
        errors.extend(suite.domain().err().map(|error| error.to_string()));
    }
    errors.is_empty().then_some(suite).ok_or(errors)
}
