//! `--call`: a script, or a function in it, as a solver.

mod answer;
mod call;
mod driver;
mod form;
mod installation;
mod language;

use std::io;
use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use puzzle_io::text::printable;
use puzzle_io::{cli, input};
use supervise::{Child, Confinement};

pub use answer::{Answer, Context, Part, Reply, Wanted, has_label};
pub use call::{Call, Target};
pub use driver::{Driver, Function, Sighting, Until, Watch};
pub use form::{Feed, Form, is_nested};
pub use language::{LANGUAGES, Language};

use self::installation::Sandbox;
use super::examiner::Limits;
use super::reading::Reading;
use crate::suite::Suite;

/// A script, the limits on its loading, and how its answers are read.
pub struct Script {
    pub path: String,
    pub language: &'static Language,
    /// Those on its `#!` line.
    flags: Vec<String>,
    pub reading: Reading,
    loading_time: Duration,
    megabytes: u64,
    /// Where it runs, if it is someone else's.
    sandbox: Option<Sandbox>,
    /// Whether its processes are to start quickly, rather than run fast.
    is_brief: AtomicBool,
}

impl Script {
    pub fn open(path: &str, suite: &Suite, limits: Limits) -> cli::Result<Self> {
        let first = suite
            .examples()
            .next()
            .ok_or("--call needs a case with an answer to try")?;
        let text =
            std::fs::read(path).map_err(|error| input::Error::new(input::name(path), error))?;
        let first_line = text.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let shebang = String::from_utf8_lossy(first_line.strip_prefix(b"#!").unwrap_or_default());
        let extension = Path::new(path)
            .extension()
            .unwrap_or_default()
            .to_ascii_lowercase();
        let is_named =
            |language: &Language, text: &str| text.contains(&language.name.to_lowercase());
        let language = (LANGUAGES.iter())
            .find(|language| language.extensions.iter().any(|known| extension == *known))
            .or_else(|| {
                LANGUAGES
                    .iter()
                    .find(|language| is_named(language, &shebang))
            });
        let language = language.ok_or_else(|| {
            let all = LANGUAGES
                .iter()
                .map(|one| format!("{} (.{})", one.name, one.extensions[0]));
            let all = Vec::from_iter(all).join(", ");
            printable(&format!(
                "{path}: --call takes {all}; use --cmd for other languages"
            ))
        })?;
        let words = shebang
            .split_whitespace()
            .skip_while(|word| !is_named(language, word))
            .skip(1);
        let flags =
            words.take_while(|word| word.starts_with('-') && *word != "--" && *word != "-*-");
        Ok(Self {
            path: path.to_owned(),
            language,
            flags: flags.map(String::from).collect(),
            reading: Reading::of_suite(suite),
            loading_time: limits.timeout_of(first),
            megabytes: limits.megabytes(),
            sandbox: None,
            is_brief: AtomicBool::new(false),
        })
    }

    /// The script as someone else's, which runs in a scratch folder and can write only there.
    pub fn confined(self, club: &Path, is_brief: bool) -> cli::Result<Self> {
        let driver = self.language.driver_folder()?;
        let sandbox = Sandbox::new(self.language.interpreter, self.path.as_ref(), club, &driver);
        Ok(Self {
            sandbox: Some(sandbox.map_err(|error| self.explain(error))?),
            is_brief: AtomicBool::new(is_brief),
            ..self
        })
    }

    pub fn is_confined(&self) -> bool {
        self.sandbox.is_some()
    }

    /// What messages call it. The club's have names of their own, and long paths.
    pub fn title(&self) -> &str {
        let file = Path::new(&self.path)
            .file_name()
            .and_then(|name| name.to_str());
        file.filter(|_| self.is_confined()).unwrap_or(&self.path)
    }

    fn command(&self, before: &[String], feed: &Feed) -> Command {
        let mut command = match &self.sandbox {
            Some(sandbox) => sandbox.command(),
            None => Command::new(self.language.interpreter),
        };
        let is_brief = self.is_brief.load(Ordering::Relaxed);
        command
            .envs(
                self.language
                    .quick_start
                    .filter(|_| is_brief)
                    .map(|name| (name, "1")),
            )
            .env("RAKUDO_ERROR_COLOR", "0")
            .args(&self.flags)
            .args(before)
            .arg(&self.path)
            .args(&feed.words);
        command
    }

    fn spawn(&self, mut command: Command, confinement: Option<&Confinement>) -> io::Result<Child> {
        let child = match (&self.sandbox, confinement) {
            (Some(sandbox), _) => sandbox.spawn(command),
            (None, Some(confinement)) => confinement.spawn(command),
            (None, None) => Child::spawn(&mut command),
        };
        child.map_err(|error| self.explain(error))
    }

    fn explain(&self, error: io::Error) -> io::Error {
        let Language {
            interpreter,
            package,
            ..
        } = self.language;
        match error.kind() {
            io::ErrorKind::NotFound => io::Error::other(format!(
                "{} needs `{interpreter}` on the PATH; on Debian, install the package {package}",
                printable(self.title())
            )),
            _ => error,
        }
    }
}
