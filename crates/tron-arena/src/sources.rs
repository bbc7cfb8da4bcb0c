//! The files that outside bots are made of, so that a log can tell when one was edited.
//!
//! They are the files that a bot's name gives, and their *helpers*: the files beside one, with its
//! extension, whose names it uses. That is how a Python module or an Octave function is found.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::hash::Hasher;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use fnv::FnvHasher;
use puzzle_io::input::{self, MB};
use serde::{Deserialize, Serialize};

/// A checksum of each file, under the name that led to it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sources(BTreeMap<String, String>);

impl Sources {
    /// Adds the program of a command, and every file among its words.
    pub fn add_command(&mut self, line: &str) {
        let words = shlex::split(line).unwrap_or_default();
        if let Some(program) = words.first().filter(|program| !program.contains('/')) {
            let folders = std::env::var_os("PATH").unwrap_or_default();
            let mut paths = std::env::split_paths(&folders).map(|folder| folder.join(program));
            if let Some(sum) = paths.find_map(|path| checksum(&path)) {
                self.0.insert(program.clone(), sum);
            }
        }
        for word in &words {
            self.add_file(word.as_ref());
            // A word may be `--weights=FILE`, or the script of `sh -c`, whose output is no source.
            let parts = word.split([' ', '=', ';', '\'', '"']);
            let mut is_output = false;
            for part in parts.filter(|part| !part.is_empty()) {
                if !is_output {
                    self.add_file(part.as_ref());
                }
                is_output = part.ends_with('>');
            }
        }
    }

    /// Adds a file and its helpers.
    pub fn add_file(&mut self, path: &Path) {
        let mut pending = vec![path.to_owned()];
        while let Some(path) = pending.pop() {
            let name = path.to_string_lossy().into_owned();
            if !self.0.contains_key(&name)
                && let Some(sum) = checksum(&path)
            {
                self.0.insert(name, sum);
                pending.extend(helpers(&path).unwrap_or_default());
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The names of these files that are different or gone in `later`, if any are.
    pub fn changed_in(&self, later: &Self) -> Option<String> {
        let changed = (self.0.iter()).filter(|&(name, sum)| later.0.get(name) != Some(sum));
        let names: Vec<_> = changed.map(|(name, _)| input::name(name)).collect();
        (!names.is_empty()).then(|| names.join(", "))
    }
}

/// FNV-1a, of a plain file that can be read. A pipe or a device is not opened.
fn checksum(path: &Path) -> Option<String> {
    let mut file = BufReader::new(path.is_file().then(|| File::open(path))?.ok()?);
    let mut hasher = FnvHasher::default();
    while let bytes @ [_, ..] = file.fill_buf().ok()? {
        hasher.write(bytes);
        let length = bytes.len();
        file.consume(length);
    }
    Some(format!("{:016x}", hasher.finish()))
}

/// The paths that would be helpers of this file, if they existed.
fn helpers(path: &Path) -> Option<Vec<PathBuf>> {
    let extension = path.extension()?;
    if path.metadata().ok()?.len() > MB {
        return None;
    }
    let bytes = fs::read(path).ok()?;
    let text = String::from_utf8_lossy(&bytes);
    let words = text.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '_');
    let words: BTreeSet<_> = words.filter(|word| !word.is_empty()).collect();
    let beside = |word| path.with_file_name(word).with_extension(extension);
    Some(words.into_iter().map(beside).collect())
}
