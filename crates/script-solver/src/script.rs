//! A script's file, and where its processes run.

use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use puzzle_io::input;
use puzzle_io::text::printable;
use supervise::{Child, Confinement};

use crate::installation::Sandbox;
use crate::language::{LANGUAGES, Language};

/// A script that is ready to be run.
pub struct Script {
    /// As it was given.
    pub path: String,
    /// What it is written in.
    pub language: &'static Language,
    pub(crate) text: String,
    pub(crate) driver_folder: PathBuf,
    /// Those on its `#!` line.
    flags: Vec<String>,
    home: Home,
}

enum Home {
    /// The user's own script runs in the current folder, and its guesses in this scratch one.
    User(Confinement),
    Stranger(Sandbox),
}

/// Whether a run is one that the script's author meant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Intent {
    AsWritten,
    /// The script gets arguments that it may take for something else, such as a file to write.
    Guess,
}

impl Script {
    /// Opens one of the user's own, or with the folder of a `club`, a stranger's.
    pub fn open(path: &str, club: Option<&Path>) -> io::Result<Self> {
        let bytes = fs::read(path)
            .map_err(|error| io::Error::other(input::Error::new(input::name(path), error)))?;
        let text = String::from_utf8_lossy(&bytes).into_owned();
        let shebang = text.strip_prefix("#!").and_then(|rest| rest.lines().next());
        let shebang = shebang.unwrap_or_default();
        let language = language_of(path, shebang)?;
        let words = shebang.split_whitespace();
        let flags = words
            .skip_while(|word| !word.contains(&language.name.to_lowercase()))
            .skip(1)
            .take_while(|word| word.starts_with('-') && !["--", "-*-"].contains(word));
        let driver_folder = language.install_driver()?;
        let home = match club {
            None => Home::User(scratch_folder()?),
            Some(club) => Sandbox::new(
                language.interpreter,
                language.in_sandbox,
                path.as_ref(),
                club,
                &driver_folder,
            )
            .map(Home::Stranger)
            .map_err(|error| explain(language, error))?,
        };
        Ok(Self {
            path: path.to_owned(),
            language,
            flags: flags.map(String::from).collect(),
            text,
            driver_folder,
            home,
        })
    }

    pub(crate) fn is_strangers(&self) -> bool {
        matches!(self.home, Home::Stranger(_))
    }

    /// What messages call it. The club's have names of their own, and long paths.
    pub fn title(&self) -> &str {
        match self.path.rsplit_once('/') {
            Some((_, file)) if self.is_strangers() => file,
            _ => &self.path,
        }
    }

    pub(crate) fn mentions_any(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.text.contains(word))
    }

    /// A folder that each of its processes can read.
    pub(crate) fn folder(&self) -> &Path {
        match &self.home {
            Home::User(scratch) => scratch.folder(),
            Home::Stranger(sandbox) => sandbox.folder(),
        }
    }

    /// Its path from the folder in which it runs.
    pub(crate) fn path_for(&self, intent: Intent) -> io::Result<PathBuf> {
        match intent {
            Intent::AsWritten => Ok(self.path.clone().into()),
            Intent::Guess => std::path::absolute(&self.path),
        }
    }

    /// Starts the interpreter, with the arguments and variables that `complete` adds.
    pub(crate) fn spawn(
        &self,
        intent: Intent,
        complete: impl FnOnce(&mut Command) -> &mut Command,
    ) -> io::Result<Child> {
        let mut command = match &self.home {
            Home::User(_) => Command::new(self.language.interpreter),
            Home::Stranger(sandbox) => sandbox.command(),
        };
        complete(command.env("RAKUDO_ERROR_COLOR", "0").args(&self.flags));
        let child = match (&self.home, intent) {
            (Home::Stranger(sandbox), _) => sandbox.spawn(command),
            (Home::User(_), Intent::AsWritten) => Child::spawn(&mut command),
            (Home::User(scratch), Intent::Guess) => {
                command.current_dir(scratch.folder().join("here"));
                scratch.spawn(command)
            }
        };
        child.map_err(|error| explain(self.language, error))
    }
}

fn language_of(path: &str, shebang: &str) -> io::Result<&'static Language> {
    let extension = Path::new(path).extension().unwrap_or_default();
    let has_extension = |language: &&Language| {
        let mut known = language.extensions.iter();
        known.any(|known| extension.eq_ignore_ascii_case(known))
    };
    let is_named = |language: &&Language| shebang.contains(&language.name.to_lowercase());
    let language = LANGUAGES.iter().find(has_extension);
    language.or(LANGUAGES.iter().find(is_named)).ok_or_else(|| {
        let all = LANGUAGES.iter();
        let all: Vec<_> = all
            .map(|one| format!("{} (.{})", one.name, one.extensions[0]))
            .collect();
        let (path, all) = (printable(path), all.join(", "));
        io::Error::other(format!(
            "{path}: --call takes {all}; use --cmd for other languages"
        ))
    })
}

/// Where the system keeps a script from writing through them, links in `here` let it read what is in
/// the current folder, such as its modules or a list of words.
fn scratch_folder() -> io::Result<Confinement> {
    const MOST_LINKS: usize = 1000;

    let scratch = Confinement::light()?;
    let here = scratch.folder().join("here");
    fs::create_dir(&here)?;
    if Confinement::is_enforced() {
        let entries = fs::read_dir(env::current_dir()?).into_iter().flatten();
        for entry in entries.flatten().take(MOST_LINKS) {
            // Raku must be able to make a `.precomp` of its own.
            if entry.file_name() != ".precomp" {
                symlink(entry.path(), here.join(entry.file_name()))?;
            }
        }
    }
    Ok(scratch)
}

fn explain(language: &Language, error: io::Error) -> io::Error {
    if error.kind() != io::ErrorKind::NotFound {
        return error;
    }
    io::Error::other(format!(
        "a {} script needs `{}` on the PATH; on Debian, install the package {}",
        language.name, language.interpreter, language.package
    ))
}
