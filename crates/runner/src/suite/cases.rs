//! A puzzle with its cases and its schema.

use std::path::{Path, PathBuf};
use std::slice;

use puzzle_fixture::case::Case;
use puzzle_fixture::compare::CompareOptions;
use puzzle_fixture::file::{self, File};
use puzzle_fixture::json::Value;
use puzzle_fixture::shape::Shape;
use puzzle_inputs::Model;
use puzzle_io::cli;
use puzzle_io::text::printable;

use super::club_examples::ClubExamples;
use super::puzzle::Puzzle;
use super::source::Source;
use crate::notice::Notify;

/// The file of a puzzle's fixtures that has its statement's examples.
pub const EXAMPLES: &str = "examples.json";

type Errors = Vec<String>;

/// A puzzle and its fixtures.
pub struct Suite {
    pub puzzle: Puzzle,
    pub files: Vec<File>,
    /// Where its cases are from, if the user has none.
    pub club_examples: Option<ClubExamples>,
    /// The path and text of its schema.
    schema: Option<(PathBuf, String)>,
}

impl Suite {
    /// Fails with every fault in the puzzle's files.
    pub(super) fn load(puzzle: Puzzle, source: &Source, notify: Notify) -> Result<Self, Errors> {
        let files = source.load(&puzzle, notify);
        Self::new(puzzle, files, source)
    }

    /// The suite of a puzzle that has no crate. Its types are those of its cases.
    pub(super) fn without_crate(
        name: &str,
        source: &Source,
        notify: Notify,
    ) -> Result<Self, Errors> {
        let untyped = source.load(&Puzzle::of_fixtures(name, Shape::Any), &|_| {});
        let mut untyped: Vec<File> = untyped.into_iter().flatten().collect();
        untyped.sort_by_key(|file| file.name() != EXAMPLES);
        // The narrowest types say where `2.0` is an integer, but a schema may still allow fractions.
        let [narrow, wide] = [Shape::narrowest, Shape::of_values]
            .map(|infer| Puzzle::of_fixtures(name, input_shape(&untyped, infer)));
        Self::new(wide, source.load(&narrow, notify), source)
    }

    pub(super) fn of_club(
        name: &str,
        examples: ClubExamples,
        source: &Source,
    ) -> Result<Self, Errors> {
        let file = examples.file();
        let shape = input_shape(file.as_ref().map_or(&[], slice::from_ref), Shape::of_values);
        let mut suite = Self::new(Puzzle::of_fixtures(name, shape), vec![file], source)?;
        suite.club_examples = Some(examples);
        Ok(suite)
    }

    fn new(
        puzzle: Puzzle,
        loaded: Vec<Result<File, file::Error>>,
        source: &Source,
    ) -> Result<Self, Errors> {
        if loaded.is_empty() {
            return Err(vec![lacks_cases(
                &puzzle.name,
                &source.folder(&puzzle.name),
            )]);
        }
        let errors = loaded.iter().filter_map(|file| file.as_ref().err());
        let errors: Errors = errors.map(ToString::to_string).collect();
        if !errors.is_empty() {
            return Err(errors);
        }
        let schema = source.schema(&puzzle.name);
        let suite = Self {
            puzzle,
            files: loaded.into_iter().flatten().collect(),
            club_examples: None,
            schema: schema.map_err(|error| vec![error.to_string()])?,
        };
        if suite.schema.is_some() && suite.cases().next().is_some() {
            suite.model().map_err(|error| vec![error.to_string()])?;
        }
        Ok(suite)
    }

    /// Fails if its files hold no case, as when no example of its statement could be read.
    pub fn require_cases(&self) -> cli::Result {
        match self.files.first().and_then(|file| file.path.parent()) {
            Some(folder) if self.cases().next().is_none() => {
                Err(lacks_cases(&self.puzzle.name, folder).into())
            }
            _ => Ok(()),
        }
    }

    pub fn cases(&self) -> impl Iterator<Item = &Case> {
        self.files.iter().flat_map(|file| &file.cases)
    }

    /// The statement's own examples if there are any, or else every case with an answer.
    pub fn examples(&self) -> impl Iterator<Item = &Case> {
        let has_answer = |case: &&Case| !case.expectation.answers().is_empty();
        let is_published = |file: &&File| file.name() == EXAMPLES;
        let has_published = (self.files.iter().filter(is_published))
            .any(|file| file.cases.iter().any(|case| has_answer(&case)));
        let files = self
            .files
            .iter()
            .filter(move |file| !has_published || is_published(file));
        files.flat_map(|file| &file.cases).filter(has_answer)
    }

    /// The loosest that any case allows.
    pub fn loosest_options(&self) -> CompareOptions {
        let tolerances = self.cases().map(|case| case.options.tolerance);
        CompareOptions {
            any_order: self.cases().any(|case| case.options.any_order),
            tolerance: tolerances.fold(0.0, f64::max),
        }
    }

    /// Whether the task allows several answers to an input, as any of its cases says.
    pub fn allows_several_answers(&self) -> bool {
        self.cases().any(|case| case.several_answers)
    }

    /// The model of its inputs, from its schema and its cases that have an answer.
    pub fn model(&self) -> cli::Result<Model> {
        let cases =
            (self.files.iter()).flat_map(|file| file.cases.iter().map(move |case| (file, case)));
        let answered = cases.filter(|(_, case)| !case.expectation.answers().is_empty());
        let inputs: Result<Vec<_>, _> = answered
            .clone()
            .map(|(_, case)| case.input.parse())
            .collect();
        let inputs = inputs?;
        let mut model = Model::infer(&self.puzzle.input, &inputs);
        let Some((path, text)) = &self.schema else {
            return Ok(model);
        };
        (model.read_schema(text)).map_err(|fault| file::Error::in_text(path, text, &fault))?;
        for ((file, case), input) in answered.zip(&inputs) {
            if let Some(rule) = model.breach(input) {
                let (place, schema) = (file.path.display(), path.display());
                let breach = format!(
                    "{place}:{}: {} breaks {schema}: {rule}",
                    case.line, case.name
                );
                return Err(printable(&breach).into());
            }
        }
        Ok(model)
    }

    /// Fails if the puzzle has opted out of `stress` and `bench`, of which `command` is one.
    pub fn takes_part_in(&self, command: &str) -> cli::Result {
        if !self.puzzle.takes_stress_and_bench {
            return Err(format!("{} opts out of `runner {command}`", self.puzzle.name).into());
        }
        Ok(())
    }
}

fn input_shape(files: &[File], infer: fn(&[&Value]) -> Shape) -> Shape {
    let cases = files.iter().flat_map(|file| &file.cases);
    let answered = cases.filter(|case| !case.expectation.answers().is_empty());
    let inputs: Vec<Value> = answered
        .filter_map(|case| case.input.parse().ok())
        .collect();
    Shape::of_inputs(&inputs, infer)
}

fn lacks_cases(name: &str, folder: &Path) -> String {
    let folder = folder.display();
    printable(&format!(
        "{name} has no cases: add them to a .json file in {folder}"
    ))
}
