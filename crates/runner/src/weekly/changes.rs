//! Writes a set of files all together, or leaves everything as it was.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use puzzle_io::cli;
use tempfile::NamedTempFile;

use crate::draft;

/// What has been done so far. Dropping it undoes that, last step first.
#[derive(Default)]
pub struct Changes(Vec<Step>);

enum Step {
    Folder(PathBuf),
    File(PathBuf),
    /// The old file is kept under another name, so that putting it back needs no free space.
    Replaced(PathBuf, NamedTempFile),
}

impl Changes {
    /// Creates a file that does not exist yet, and the folders above it.
    pub fn create(&mut self, path: &Path, text: &str) -> cli::Result {
        let missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.is_dir();
        let folders: Vec<_> = path.ancestors().skip(1).take_while(missing).collect();
        for folder in folders.into_iter().rev() {
            fs::create_dir(folder).map_err(failed(folder))?;
            self.0.push(Step::Folder(folder.to_owned()));
        }
        let mut file = File::create_new(path).map_err(failed(path))?;
        self.0.push(Step::File(path.to_owned()));
        Ok(file.write_all(text.as_bytes()).map_err(failed(path))?)
    }

    /// Gives an existing file a new text, in one step.
    pub fn replace(&mut self, path: &Path, text: &str) -> cli::Result {
        let replace = || {
            let path = path.canonicalize()?;
            if path.metadata()?.permissions().readonly() {
                return Err(io::Error::other("it is read-only"));
            }
            let old = draft::beside(&path, &fs::read(&path)?)?;
            draft::beside(&path, text.as_bytes())?.persist(&path)?;
            Ok(Step::Replaced(path, old))
        };
        self.0.push(replace().map_err(failed(path))?);
        Ok(())
    }

    pub fn keep(mut self) {
        self.0.clear();
    }
}

impl Drop for Changes {
    fn drop(&mut self) {
        for step in self.0.drain(..).rev() {
            let (undone, path) = match step {
                Step::Folder(path) => (fs::remove_dir(&path), path),
                Step::File(path) => (fs::remove_file(&path), path),
                Step::Replaced(path, old) => {
                    (old.persist(&path).map(drop).map_err(Into::into), path)
                }
            };
            if let Err(error) = undone {
                super::warn(&format!(
                    "cannot undo the change to {}: {error}",
                    path.display()
                ));
            }
        }
    }
}

fn failed(path: &Path) -> impl Fn(io::Error) -> String {
    move |error| format!("cannot write {}: {error}", path.display())
}
