//! A task's examples in the club's repository, for a user who has no fixtures of their own.

use std::path::{Path, PathBuf};

use puzzle_fixture::file::{self, File};
use puzzle_fixture::shape::Shape;
use puzzle_io::{cli, input};
use puzzle_statement::{MAX_BYTES, Task, read_club_examples};

#[derive(Clone)]
pub struct ClubExamples {
    pub path: PathBuf,
    pub task: Task,
}

impl ClubExamples {
    /// Looks in `club`, which is the repository or any part of the week.
    pub(super) fn find(club: &Path, week: u32, task: u32) -> cli::Result<Option<Self>> {
        let name = format!("challenge-{week:03}");
        let real = (club.canonicalize()).map_err(|e| input::Error::new(input::name(club), e))?;
        let above = real.ancestors().find(|folder| folder.ends_with(&name));
        let folder = above.map_or(club.join(&name), Path::to_owned);
        let path = folder.join(format!("examples/json/ch-{task}.json"));
        // A link must not make us read, or show, a file of the user's.
        let is_inside = |file: PathBuf| file.starts_with(above.unwrap_or(&real)) && file.is_file();
        if !path.canonicalize().is_ok_and(is_inside) {
            return Ok(None);
        }
        let text = input::read_text(&path, MAX_BYTES as u64)?;
        let task = read_club_examples(&text);
        let task = task.map_err(|fault| file::Error::in_text(&path, &text, &fault))?;
        Ok(Some(Self { path, task }))
    }

    /// The command that makes them the user's own fixtures.
    pub fn command_to_add(&self) -> String {
        format!("runner new --from {}", self.path.display())
    }

    /// The examples as cases, which know their lines in the club's file.
    pub(super) fn file(&self) -> Result<File, file::Error> {
        let mut file = File::parse(&self.path, &self.task.fixture(), &Shape::Any)?;
        for (case, example) in file.cases.iter_mut().zip(&self.task.examples) {
            case.line = example.line;
        }
        Ok(file)
    }
}
