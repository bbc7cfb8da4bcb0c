//! The languages of scripts. A new one is a row here, a file in `drivers/`, and an entry in
//! `installation.rs`.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs, io};

use regex::Regex;

use crate::installation::{self, Interpreter};
use crate::process::{finish, spawn};

/// What is particular to one language.
pub struct Language {
    /// In lower case, it is also the name of its folder in the club's repository.
    pub name: &'static str,
    /// The usual one comes first.
    pub extensions: &'static [&'static str],
    /// The command that installs modules.
    pub installer: &'static str,
    /// The program on the `PATH`.
    pub interpreter: &'static str,
    /// Debian's package of the interpreter.
    pub(crate) package: &'static str,
    /// What the interpreter needs in the sandbox of the club's scripts.
    pub(crate) in_sandbox: &'static Interpreter,
    /// The driver's file name and source.
    driver: (&'static str, &'static str),
    /// The arguments that load the driver, before the script's path. `{}` is the driver's folder.
    loading: &'static [&'static str],
    /// Those that compile the driver ahead of its use, if the language does that.
    compiling: &'static [&'static str],
    /// If the driver cannot reach into the script: makes the text of a copy that calls the driver.
    pub(crate) instrument: Option<fn(&str) -> String>,
    /// A regex whose first group is a module that a line loads, and the interpreter's arguments to
    /// print those of some modules that are not installed.
    modules: (&'static str, [&'static str; 2]),
    /// A script whose text has one of these words takes arguments.
    pub(crate) argument_words: &'static [&'static str],
    /// One that has one of these may do so. With none of either, it does not.
    pub(crate) argument_hints: &'static [&'static str],
    /// One that has one of these may take `-1` for an option, unless `--` comes first.
    pub(crate) option_words: &'static [&'static str],
    /// If its driver cannot fork, it runs only the script's main function again for each case. A
    /// script that has this word reads its arguments by itself, and needs a new process instead.
    pub(crate) raw_arguments: Option<&'static str>,
    pub(crate) typing: Typing,
    /// For showing a call: what marks the name of a scalar, of a whole list, and of a list's items.
    pub(crate) sigils: [&'static str; 3],
}

/// How far a language keeps numbers, text and truth apart.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Typing {
    Strict,
    /// It converts between them where it must.
    Coercing,
    /// They are one type, and a function returns a list only where one is wanted.
    Untyped,
}

/// Every language that a script may be in.
pub static LANGUAGES: &[Language] = &[
    Language {
        name: "Perl",
        interpreter: "perl",
        package: "perl",
        in_sandbox: &installation::PERL,
        extensions: &["pl", "pm", "t"],
        driver: ("PuzzleDriver.pm", include_str!("drivers/PuzzleDriver.pm")),
        loading: &["-I{}", "-MPuzzleDriver", "--"],
        compiling: &[],
        instrument: None,
        modules: (
            r"(?m)(?:^|;)\s*(?:use|require)\s+([A-Za-z][\w:]*)",
            [
                "-le",
                r#"for $m (@ARGV) { print $m if $m !~ /^v\d/ && !grep -f "$_/$m.pm" =~ s{::}{/}gr, @INC }"#,
            ],
        ),
        argument_words: &["ARGV", "Getopt"],
        argument_hints: &["shift", "pop", "-s"],
        option_words: &["Getopt", "perl -s"],
        raw_arguments: None,
        installer: "cpan",
        sigils: ["$", "\\@", "@"],
        typing: Typing::Untyped,
    },
    Language {
        name: "Python",
        interpreter: "python3",
        package: "python3",
        in_sandbox: &installation::PYTHON,
        extensions: &["py"],
        driver: ("puzzle_driver.py", include_str!("drivers/puzzle_driver.py")),
        loading: &["-B", "{}/puzzle_driver.py"],
        compiling: &[],
        instrument: None,
        modules: (
            r"(?m)^(?:import|from) ([A-Za-z]\w*)",
            [
                "-c",
                "import importlib.util, sys\nfor m in sys.argv[1:]: importlib.util.find_spec(m) or print(m)",
            ],
        ),
        argument_words: &["argv", "argparse"],
        argument_hints: &["optparse", "click", "docopt", "fire", "typer"],
        option_words: &["argparse", "optparse", "getopt", "click", "docopt", "typer"],
        raw_arguments: None,
        installer: "python3 -m pip install",
        sigils: ["", "", "*"],
        typing: Typing::Strict,
    },
    Language {
        name: "Raku",
        interpreter: "raku",
        package: "rakudo",
        in_sandbox: &installation::RAKU,
        extensions: &["raku", "p6", "rk", "pl6"],
        driver: (
            "PuzzleDriver.rakumod",
            include_str!("drivers/PuzzleDriver.rakumod"),
        ),
        loading: &["-I{}", "-MPuzzleDriver", "--"],
        compiling: &["-I{}", "-e", "need PuzzleDriver"],
        instrument: Some(instrument_raku),
        modules: (
            r"(?m)^\s*use\s+([A-Z][a-z][\w-]*(?:::[\w-]+)*)",
            [
                "-e",
                ".put unless $*REPO.resolve(CompUnit::DependencySpecification.new(:short-name($_))) for @*ARGS",
            ],
        ),
        argument_words: &["MAIN", "ARGS"],
        argument_hints: &[],
        option_words: &["MAIN"],
        raw_arguments: Some("ARGS"),
        installer: "zef install",
        sigils: ["$", "@", "|@"],
        typing: Typing::Coercing,
    },
];

/// Raku has no documented way to reach into a script from outside, so phasers at its end hand its
/// routines to the driver. Every line keeps its number.
fn instrument_raku(script: &str) -> String {
    const PHASERS: &str = "

;INIT { PuzzleDriver::watch(UNIT::) }
ENTER { PuzzleDriver::watch(OUTER::) }
END { PuzzleDriver::serve(1, True) }
PuzzleDriver::reach-end();";

    let (code, data) = script.split_at(script.find("\n=finish").unwrap_or(script.len()));
    [&code.replace("$?FILE", "$*PROGRAM-NAME"), PHASERS, data].concat()
}

impl Language {
    /// The folder that holds the driver. It outlasts the run, so that Raku compiles it only once.
    pub(crate) fn install_driver(&self) -> io::Result<PathBuf> {
        let (name, source) = self.driver;
        let folder = private_folder(source)?;
        let lock = fs::File::open(&folder)?;
        // Not every file system has locks.
        _ = lock.lock();
        if !folder.join(name).exists() {
            puzzle_io::file::replace(&folder.join(name), source.as_bytes())?;
        }
        // A confined script could not keep the compiled driver, and a time limit should not count it.
        if !self.compiling.is_empty() && !folder.join(".precomp").exists() {
            self.output(in_folder(self.compiling, &folder));
        }
        Ok(folder)
    }

    /// The interpreter's arguments that load the driver from `folder`.
    pub(crate) fn driver_arguments(&self, folder: &Path) -> Vec<String> {
        in_folder(self.loading, folder)
    }

    /// The modules that these scripts load, and that are neither installed nor beside them.
    pub fn missing_modules<'a>(&self, scripts: impl Iterator<Item = &'a Path>) -> BTreeSet<String> {
        let (loading, probe) = self.modules;
        let loading = Regex::new(loading).expect("the regex is valid");
        let mut modules = BTreeSet::new();
        for script in scripts {
            let text = String::from_utf8_lossy(&fs::read(script).unwrap_or_default()).into_owned();
            let beside = puzzle_fixture::file::entries(script.parent().unwrap_or(script))
                .unwrap_or_default();
            let is_beside = |module: &str| {
                beside.iter().any(|file| {
                    file.file_stem()
                        .is_some_and(|stem| module.split(':').next() == stem.to_str())
                })
            };
            let loaded = loading
                .captures_iter(&text)
                .map(|found| found[1].to_owned());
            modules.extend(loaded.filter(|module| !is_beside(module)));
        }
        let asked = (!modules.is_empty())
            .then(|| self.output(probe.map(String::from).into_iter().chain(modules)));
        asked
            .flatten()
            .unwrap_or_default()
            .lines()
            .map(String::from)
            .collect()
    }

    /// What the interpreter prints for these arguments, if it succeeds.
    fn output(&self, arguments: impl IntoIterator<Item = String>) -> Option<String> {
        let child = spawn(Command::new(self.interpreter).args(arguments));
        let (output, _) = finish(child, "", Duration::from_secs(120), 1024)
            .ok()?
            .ok()?;
        Some(output)
    }
}

fn in_folder(words: &[&str], folder: &Path) -> Vec<String> {
    let placed = |word: &&str| word.replace("{}", &folder.to_string_lossy());
    words.iter().map(placed).collect()
}

/// A folder of this user's in the temporary one, which is the same for the same `contents`.
fn private_folder(contents: &str) -> io::Result<PathBuf> {
    let user = rustix::process::geteuid().as_raw();
    let mut hasher = DefaultHasher::new();
    contents.hash(&mut hasher);
    let folder = env::temp_dir().join(format!("runner-{user}-{:x}", hasher.finish()));
    fs::DirBuilder::new()
        .recursive(true)
        .mode(0o700)
        .create(&folder)?;
    if fs::symlink_metadata(&folder)?.uid() != user {
        let folder = folder.display();
        return Err(io::Error::other(format!("{folder} is another user's")));
    }
    Ok(folder)
}
