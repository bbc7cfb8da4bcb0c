//! The languages of scripts. A new one is a row here and a file in `drivers/`.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::PathBuf;
use std::{env, fs, io};

pub struct Language {
    /// In lower case, it is also the name of its folder in the club's repository.
    pub name: &'static str,
    pub interpreter: &'static str,
    /// Debian's package of the interpreter.
    pub package: &'static str,
    pub extensions: &'static [&'static str],
    /// The driver's file name and source.
    driver: (&'static str, &'static str),
    /// The arguments that put the driver before a script. `{}` is the driver's folder.
    loading: &'static [&'static str],
    /// What stands before the name of a scalar, of a whole list, and of a list's items.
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
        sigils: ["$", "@", "|@"],
        has_contexts: false,
        main: Some("MAIN"),
    },
];

impl Language {
    /// The interpreter's arguments for its driver. The driver stays in a temporary folder of the
    /// user's, so that Raku compiles it only once.
    pub fn driver_arguments(&self) -> io::Result<Vec<String>> {
        let (name, source) = self.driver;
        let folder = private_folder(source)?;
        if !folder.join(name).exists() {
            puzzle_io::file::replace(&folder.join(name), source.as_bytes())?;
        }
        let place = |word: &&str| word.replace("{}", &folder.to_string_lossy());
        Ok(self.loading.iter().map(place).collect())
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
