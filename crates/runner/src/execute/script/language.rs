//! The languages of scripts, for `--call` and `--club`. A new one is a row here and a file in `drivers/`.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs, io};

use regex::Regex;

use crate::execute::program::{finish, spawn};

pub struct Language {
    /// In lower case, it is also the name of its folder in the club's repository.
    pub name: &'static str,
    pub interpreter: &'static str,
    /// Debian's package of the interpreter.
    pub package: &'static str,
    pub extensions: &'static [&'static str],
    /// The driver's file name and source.
    driver: (&'static str, &'static str),
    /// The arguments that load the driver, before the script's path. `{}` is the driver's folder.
    loading: &'static [&'static str],
    /// Those that compile the driver ahead of its use, if the language does that.
    compiling: &'static [&'static str],
    /// If it is slow to start: a variable that makes it start sooner, and run long loops slower.
    pub quick_start: Option<&'static str>,
    /// For `--club`: a regex whose first group is a module that a line loads, and the interpreter's
    /// arguments to print those of some modules that are not installed.
    modules: (&'static str, [&'static str; 2]),
    /// What it says on a call of a function that does not exist, unless it refuses to compile one.
    pub unknown_name: Option<&'static str>,
    /// The command that installs modules.
    pub installer: &'static str,
    /// For showing a call: what marks the name of a scalar, of a whole list, and of a list's items.
    pub sigils: [&'static str; 3],
    /// Whether a function returns a list only where one is wanted, and `""` or `undef` for false.
    pub has_contexts: bool,
    /// The function that gets the command line, if the language has one.
    pub main: Option<&'static str>,
}

pub const LANGUAGES: &[Language] = &[
    Language {
        name: "Perl",
        interpreter: "perl",
        package: "perl",
        extensions: &["pl", "pm", "t"],
        driver: ("PuzzleDriver.pm", include_str!("drivers/PuzzleDriver.pm")),
        loading: &["-I{}", "-MPuzzleDriver", "--"],
        compiling: &[],
        quick_start: None,
        modules: (
            r"(?m)(?:^|;)\s*(?:use|require)\s+([A-Za-z][\w:]*)",
            [
                "-le",
                r#"for $m (@ARGV) { print $m if $m !~ /^v\d/ && !grep -f "$_/$m.pm" =~ s{::}{/}gr, @INC }"#,
            ],
        ),
        unknown_name: Some("Undefined subroutine &"),
        installer: "cpan",
        sigils: ["$", "\\@", "@"],
        has_contexts: true,
        main: None,
    },
    Language {
        name: "Python",
        interpreter: "python3",
        package: "python3",
        extensions: &["py"],
        driver: ("puzzle_driver.py", include_str!("drivers/puzzle_driver.py")),
        loading: &["-B", "{}/puzzle_driver.py"],
        compiling: &[],
        quick_start: None,
        modules: (
            r"(?m)^(?:import|from) ([A-Za-z]\w*)",
            [
                "-c",
                "import importlib.util, sys\nfor m in sys.argv[1:]: importlib.util.find_spec(m) or print(m)",
            ],
        ),
        unknown_name: Some("NameError: "),
        installer: "python3 -m pip install",
        sigils: ["", "", "*"],
        has_contexts: false,
        main: None,
    },
    Language {
        name: "Raku",
        interpreter: "raku",
        package: "rakudo",
        extensions: &["raku", "p6", "rk", "pl6"],
        driver: (
            "PuzzleDriver.rakumod",
            include_str!("drivers/PuzzleDriver.rakumod"),
        ),
        loading: &["-I{}", "-MPuzzleDriver", "--"],
        compiling: &["-I{}", "-e", "need PuzzleDriver"],
        quick_start: Some("MVM_SPESH_DISABLE"),
        modules: (
            r"(?m)^\s*use\s+([A-Z][a-z][\w-]*(?:::[\w-]+)*)",
            [
                "-e",
                ".put unless $*REPO.resolve(CompUnit::DependencySpecification.new(:short-name($_))) for @*ARGS",
            ],
        ),
        unknown_name: None,
        installer: "zef install",
        sigils: ["$", "@", "|@"],
        has_contexts: false,
        main: Some("MAIN"),
    },
];

impl Language {
    pub fn driver_folder(&self) -> io::Result<PathBuf> {
        private_folder(self.driver.1)
    }

    /// The interpreter's arguments for its driver. The driver stays in a temporary folder of the
    /// user's, so that Raku compiles it only once.
    pub fn driver_arguments(&self) -> io::Result<Vec<String>> {
        let (name, source) = self.driver;
        let folder = private_folder(source)?;
        let placed = |words: &[&str]| {
            Vec::from_iter(
                words
                    .iter()
                    .map(|word| word.replace("{}", &folder.to_string_lossy())),
            )
        };
        let lock = fs::File::open(&folder)?;
        // Not every file system has locks.
        _ = lock.lock();
        if !folder.join(name).exists() {
            puzzle_io::file::replace(&folder.join(name), source.as_bytes())?;
        }
        // A confined script could not keep the compiled driver, and a time limit should not count it.
        if !self.compiling.is_empty() && !folder.join(".precomp").exists() {
            self.output(placed(self.compiling));
        }
        Ok(placed(self.loading))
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

fn private_folder(contents: &str) -> io::Result<PathBuf> {
    let user = rustix::process::geteuid().as_raw();
    let mut hasher = DefaultHasher::new();
    contents.hash(&mut hasher);
    let folder = env::temp_dir().join(format!("runner-{user}-{:x}", hasher.finish()));
    fs::DirBuilder::new()
        .recursive(true)
        .mode(0o700)
        .create(&folder)?;
    match fs::symlink_metadata(&folder)?.uid() == user {
        true => Ok(folder),
        false => Err(io::Error::other(format!(
            "{} is another user's",
            folder.display()
        ))),
    }
}
