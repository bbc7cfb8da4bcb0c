//! The club's repository, which has `challenge-WEEK/MEMBER/LANGUAGE/ch-TASK.EXTENSION`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use puzzle_fixture::file::entries;
use puzzle_io::text::printable;
use puzzle_io::{cli, input};
use regex::Regex;

use super::outside::Uncheckable;
use super::script::{LANGUAGES, Language};
use crate::suite::week_and_task;

pub struct Member {
    /// As in `alpha/perl`, with the file's name too if there are several.
    pub name: String,
    pub path: PathBuf,
    /// The folder that the script can read.
    pub club: PathBuf,
    pub starts_slowly: bool,
}

/// The scripts for a puzzle in `folder`, which is the repository or any part of the puzzle's week.
pub fn scripts(folder: &Path, puzzle: &str) -> cli::Result<Vec<Member>> {
    let unnumbered =
        || format!("--club needs a weekly task, such as `new --week` adds, and {puzzle} is none");
    let (week, task) = week_and_task(puzzle).ok_or_else(unnumbered)?;
    let week = format!("challenge-{week:03}");
    let top = folder
        .canonicalize()
        .map_err(|error| input::Error::new(input::name(folder), error))?;
    let club = readable_part(&top, &week);
    let top = Some(top.join(&week))
        .filter(|inner| inner.is_dir())
        .unwrap_or(top);

    let for_task = Regex::new(&format!(r"(?i)^(ch|task)[-_]?0?{task}(\D|$)"))?;
    let of_week = Regex::new(r"^challenge-\d+$")?;
    let mut paths = vec![top];
    for _ in ["member", "language", "file"] {
        let inside = |path: PathBuf| entries(&path).unwrap_or(vec![path]);
        paths = paths.into_iter().flat_map(inside).collect();
    }
    let member = |path: PathBuf| {
        let mut names = path.iter().rev().map(|name| name.to_string_lossy());
        let [file, folder, member, above] = [(); 4].map(|()| names.next().unwrap_or_default());
        let language = language_of(&path)?;
        let starts_slowly = language.quick_start.is_some();
        let language = language.name.to_lowercase();
        let is_script = folder.to_lowercase().starts_with(&language)
            && for_task.is_match(&file)
            && path.is_file()
            // A link must not make us read, or show, a file of the user's.
            && path.canonicalize().is_ok_and(|real| real.starts_with(&club));
        let name = printable(&format!("{member}/{language}"));
        (is_script && (above == week || !of_week.is_match(&above))).then(|| Member {
            name,
            path: path.clone(),
            club: club.clone(),
            starts_slowly,
        })
    };
    let mut members = Vec::from_iter(paths.into_iter().filter_map(member));
    for same in members
        .chunk_by_mut(|a, b| a.name == b.name)
        .filter(|same| same.len() > 1)
    {
        for member in same {
            member.name += &printable(&format!(
                "/{}",
                member.path.file_name().unwrap_or_default().display()
            ));
        }
    }
    if members.is_empty() {
        let example = format!("{week}/MEMBER/perl/ch-{task}.pl");
        return Err(printable(&format!(
            "{} has no script for {puzzle}, such as {example}",
            folder.display()
        ))
        .into());
    }
    Ok(members)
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

fn language_of(path: &Path) -> Option<&'static Language> {
    let extension = path.extension()?;
    // Perl's modules and tests stand beside the scripts.
    let is_script = |known: &&str| extension == *known && !["pm", "t"].contains(known);
    LANGUAGES
        .iter()
        .find(|language| language.extensions.iter().any(is_script))
}

/// What would let more of the club's scripts run: one command that installs every module that they
/// lack, and the latest version of each language that they ask for.
pub fn needs<'a>(uncheckable: impl Iterator<Item = &'a Uncheckable> + Clone) -> Vec<String> {
    let (mut commands, mut needs) = (Vec::new(), Vec::new());
    for language in LANGUAGES {
        let uncheckable = uncheckable
            .clone()
            .filter_map(|one| Some((one.of_club.as_deref()?, &*one.cause)));
        let uncheckable =
            Vec::from_iter(uncheckable.filter(|(path, _)| {
                language_of(path).is_some_and(|its| its.name == language.name)
            }));
        let missing = language.missing_modules(uncheckable.iter().map(|(path, _)| *path));
        if !missing.is_empty() {
            commands.push(format!(
                "{} {}",
                language.installer,
                Vec::from_iter(missing).join(" ")
            ));
        }
        let asking = Regex::new(&format!(r"{} v?([\d.]+) required", language.name))
            .expect("the regex is valid");
        let versions = Vec::from_iter(
            uncheckable
                .iter()
                .filter_map(|(_, cause)| Some(asking.captures(cause)?.get(1)?.as_str())),
        );
        if let Some(latest) = BTreeSet::from_iter(&versions).last() {
            needs.push(format!(
                "{} {} is what {} of the scripts ask for",
                language.name,
                latest,
                versions.len()
            ));
        }
    }
    if !commands.is_empty() {
        needs.push(format!(
            "to install the missing modules: {}",
            commands.join(" && ")
        ));
    }
    needs
}
