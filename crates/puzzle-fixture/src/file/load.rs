//! From a path to its cases.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use puzzle_io::input;

use super::error::Error;
use super::folder::{entries, is_fixture};
use super::input_type::InputType;
use super::parse;
use crate::case::Case;
use crate::json::Fault;

/// The size of the largest fixture file, in bytes.
const MAX_BYTES: u64 = 256 * input::MB;

/// One fixture file.
#[derive(Debug)]
pub struct File {
    /// Where it was read from.
    pub path: PathBuf,
    /// Its cases, in order.
    pub cases: Vec<Case>,
}

impl File {
    /// Reads each fixture file in a puzzle's folder, in the order of their names.
    pub fn load_all(folder: &Path, input: &dyn InputType) -> Vec<Result<Self, Error>> {
        match entries(folder) {
            Ok(paths) => (paths.iter().filter(|path| is_fixture(path)))
                .map(|path| Self::load(path, input))
                .collect(),
            Err(error) => vec![Err(error)],
        }
    }

    /// Reads one fixture file.
    pub fn load(path: &Path, input: &dyn InputType) -> Result<Self, Error> {
        Self::parse(path, &read(path)?, input)
    }

    /// Reads the text of a fixture file; `path` only names it.
    pub fn parse(path: &Path, text: &str, input: &dyn InputType) -> Result<Self, Error> {
        let in_text = |fault| Error::in_text(path, text, &fault);
        let (cases, nodes) = parse::cases(text, input.shape()).map_err(in_text)?;
        let first_misfit = |inputs: &[&str]| {
            (input.first_misfit(inputs)).map_err(|error| Error::at_path(path, error))
        };
        let inputs: Vec<&str> = cases.iter().map(|case| case.input.as_str()).collect();
        if let Some((index, Fault { message, .. })) = first_misfit(&inputs)? {
            // Only the input as it is written can show the place.
            let written = first_misfit(&[nodes[index].written()])?;
            let same = written.filter(|(_, fault)| fault.message == message);
            return Err(in_text(Fault {
                offset: nodes[index].offset() + same.map_or(0, |(_, fault)| fault.offset),
                message: format!("the input does not fit the puzzle: {message}"),
            }));
        }
        let path = path.to_owned();
        Ok(Self { path, cases })
    }

    /// The file's name, without its folder.
    pub fn name(&self) -> Cow<'_, str> {
        self.path.file_name().unwrap_or_default().to_string_lossy()
    }
}

/// The text of a file in a fixtures folder.
pub fn read(path: &Path) -> Result<String, Error> {
    // Opening a named pipe would wait for a writer.
    if path.exists() && !path.is_file() {
        return Err(Error::at_path(path, "is not a regular file"));
    }
    Ok(input::read_text(path, MAX_BYTES)?)
}
