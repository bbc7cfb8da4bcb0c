//! `--call`: a function in a Perl or Python script as a solver.
//!
//! A *driver* in the script's language loads it, and greets with its [`Contents`]. A request is the
//! JSON list `[in_fork, function, arguments, wanted]`, where the last is the name of a [`Wanted`].
//! A call in a fork leaves nothing behind. The reply is a [`Reply`], as a list.

mod answer;
mod arguments;
mod reply;

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::time::Duration;

use puzzle_fixture::case::Case;
use puzzle_fixture::json::quote;
use puzzle_fixture::judge::Response;
use puzzle_io::cli;
use puzzle_io::input;
use puzzle_io::text::printable;

pub use answer::{Answer, Wanted};
pub use arguments::Arguments;
pub use reply::{Contents, Function, Language, Reply, SIGILS};

use super::reading::Reading;
use crate::worker::{Attempt, Exchange, Server};

/// A script, and how its answers are read.
pub struct Script {
    pub path: String,
    pub language: Language,
    pub reading: Reading,
}

/// The one way in which a script is called for every case.
#[derive(Clone)]
pub struct Call {
    pub function: String,
    pub arguments: Arguments,
    pub answer: Answer,
}

impl Script {
    pub fn open(path: &str, reading: Reading) -> cli::Result<Self> {
        let text =
            std::fs::read(path).map_err(|error| input::Error::new(input::name(path), error))?;
        let shebang = text
            .split(|&byte| byte == b'\n')
            .next()
            .filter(|line| line.starts_with(b"#!"));
        let shebang = String::from_utf8_lossy(shebang.unwrap_or_default());
        let extension = Path::new(path)
            .extension()
            .unwrap_or_default()
            .to_ascii_lowercase();
        let language = match extension.to_str() {
            Some("pl" | "pm" | "t") => Language::Perl,
            Some("py") => Language::Python,
            _ if shebang.contains("perl") => Language::Perl,
            _ if shebang.contains("python") => Language::Python,
            _ => {
                let rule = "--call takes Perl (.pl) or Python (.py); use --cmd for other languages";
                return Err(printable(&format!("{path}: {rule}")).into());
            }
        };
        Ok(Self {
            path: path.to_owned(),
            language,
            reading,
        })
    }

    pub fn driver(&self, megabytes: u64) -> Server {
        let words = match self.language {
            Language::Perl => ["perl", "-e", include_str!("driver.pl"), "--", &self.path],
            Language::Python => ["python3", "-B", "-c", include_str!("driver.py"), &self.path],
        };
        Server::new(words.map(OsString::from).to_vec(), megabytes)
    }

    /// What came of a call, as an answer to `case`.
    pub fn attempt(&self, answer: Answer, case: &Case, exchange: &Exchange<Reply>) -> Attempt {
        /// How much of the end of what a function printed is kept for a report.
        const KEPT: usize = 4096;

        let (reply, errors) = match exchange {
            Ok(replied) => replied,
            Err(death) => return death.clone(),
        };
        let response = match &reply.error {
            Some(error) => Response::Crashed(error.trim_end().to_owned()),
            None => {
                (self.reading).respond(case, |reading| answer.find(reply, self.language, reading))
            }
        };
        let start = reply
            .printed
            .char_indices()
            .nth_back(KEPT)
            .map_or(0, |(at, _)| at);
        Attempt {
            response,
            seconds: reply.seconds,
            printed: [&reply.printed[start..], errors].concat(),
        }
    }
}

impl Call {
    pub fn make(
        &self,
        driver: &mut Server,
        input: &str,
        timeout: Duration,
        in_fork: bool,
    ) -> io::Result<Exchange<Reply>> {
        let (function, arguments) = (quote(&self.function), self.arguments.of(input)?);
        let wanted = self.answer.wanted().name();
        driver.ask(
            &format!(r#"[{in_fork},{function},{arguments},"{wanted}"]"#),
            timeout,
        )
    }
}
