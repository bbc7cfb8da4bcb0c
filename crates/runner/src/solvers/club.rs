//! The club's repository, which has `challenge-WEEK/MEMBER/LANGUAGE/ch-TASK.EXTENSION`.

use std::path::{Path, PathBuf};

use puzzle_fixture::file::entries;
use puzzle_io::text::printable;
use puzzle_io::{cli, input};
use regex::Regex;

use crate::suite::week_and_task;

/// A member's solution to one task.
#[derive(Clone)]
pub struct Submission {
    pub member: String,
    /// In lower case, as in `perl`. For a language that we do not run, it is its folder's name.
    pub language: String,
    pub path: PathBuf,
    /// The folder that its script may read.
    pub club: PathBuf,
}

/// The solutions to one task.
#[derive(Default)]
pub struct Submissions {
    pub scripts: Vec<Submission>,
    /// Those in languages that we do not run, one for each member and language.
    pub others: Vec<Submission>,
}

impl Submissions {
    /// Looks in `folder`, which is the repository or any part of the puzzle's week. `language_of`
    /// names the language of a file that we can run.
    pub fn find(
        folder: &Path,
        puzzle: &str,
        language_of: fn(&Path) -> Option<&'static str>,
    ) -> cli::Result<Self> {
        let (week, task) = week_and_task(puzzle).ok_or_else(|| {
            format!("--club needs a weekly task, such as `new --week` adds, and {puzzle} is none")
        })?;
        let week = format!("challenge-{week:03}");
        let mut top = folder
            .canonicalize()
            .map_err(|error| input::Error::new(input::name(folder), error))?;
        let club = readable_part(&top, &week);
        if top.join(&week).is_dir() {
            top.push(&week);
        }

        let for_task = Regex::new(&format!(r"(?i)^(ch|task)[-_]?0?{task}(\D|$)"))?;
        let any_week = Regex::new(r"^challenge-\d+$")?;
        let mut found = Self::default();
        for path in files_in(top) {
            let mut names = path.iter().rev().map(|name| name.to_string_lossy());
            let [file, folder, member, above] = [(); 4].map(|()| names.next().unwrap_or_default());
            // A link must not make us read, or show, a file of the user's.
            let is_in_club = || {
                path.canonicalize()
                    .is_ok_and(|real| real.starts_with(&club))
            };
            if above != week && any_week.is_match(&above)
                || any_week.is_match(&member)
                || !is_in_club()
            {
                continue;
            }
            let submission = |language: &str| Submission {
                member: member.to_string(),
                language: language.to_lowercase(),
                path: path.clone(),
                club: club.clone(),
            };
            match language_of(&path) {
                Some(language) if for_task.is_match(&file) && path.is_file() => {
                    found.scripts.push(submission(language));
                }
                None if above == week && is_solution(&path, &for_task) => {
                    found.others.push(submission(&folder));
                }
                _ => {}
            }
        }
        found
            .others
            .dedup_by_key(|submission| submission.short_name());
        // A helper file beside a script, such as `perl/ch-1.sh`, is no solution of its own.
        found.others.retain(|other| {
            let mut scripts = found.scripts.iter();
            !scripts.any(|script| script.path.parent() == other.path.parent())
        });
        if found.scripts.is_empty() && found.others.is_empty() {
            return Err(printable(&format!(
                "{} has no script for {puzzle}, such as {week}/MEMBER/perl/ch-{task}.pl",
                folder.display()
            ))
            .into());
        }
        Ok(found)
    }

    /// As in `alpha/perl`, with the file's name too if the member has several in that language.
    pub fn name_of(&self, submission: &Submission) -> String {
        let name = submission.short_name();
        let namesakes = self
            .scripts
            .iter()
            .filter(|other| other.short_name() == name);
        if namesakes.count() == 1 {
            return name;
        }
        let file = submission.path.file_name().unwrap_or_default();
        format!("{name}/{}", file.display())
    }
}

impl Submission {
    pub fn short_name(&self) -> String {
        format!("{}/{}", self.member, self.language)
    }
}

/// The club's clone, of which `given` is a part or the whole. A week that was copied elsewhere, or
/// into the home folder, stands alone: what is around it is not the club's.
fn readable_part(given: &Path, week: &str) -> PathBuf {
    let week_folder = match given.ancestors().find(|folder| folder.ends_with(week)) {
        Some(folder) => folder.to_owned(),
        None if given.join(week).is_dir() => given.join(week),
        None => return given.to_owned(),
    };
    let above = week_folder.parent().unwrap_or(&week_folder);
    let home = std::env::home_dir().and_then(|home| home.canonicalize().ok());
    let is_clone =
        above == given || above.join(".git").exists() && above.join("challenge-001").exists();
    if is_clone && !home.is_some_and(|home| home.starts_with(above)) {
        above.to_owned()
    } else {
        week_folder
    }
}

/// What lies as deep under `top` as a solution does under its week, and the files above that.
fn files_in(top: PathBuf) -> Vec<PathBuf> {
    let mut paths = vec![top];
    for _ in ["member", "language", "file"] {
        let inside = |path: PathBuf| entries(&path).unwrap_or(vec![path]);
        paths = paths.into_iter().flat_map(inside).collect();
    }
    paths
}

/// Whether `path` is a source file for the task, or a project with one, as in `src/bin/ch-1.rs`.
fn is_solution(path: &Path, for_task: &Regex) -> bool {
    const NOT_CODE: [&str; 6] = ["json", "md", "txt", "t", "pdf", "png"];

    let is_for_task = |path: &Path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let extension = path.extension().unwrap_or_default();
        for_task.is_match(&name) && !NOT_CODE.iter().any(|other| extension == *other)
    };
    is_for_task(path)
        || files_in(path.to_owned())
            .iter()
            .any(|file| is_for_task(file))
}
