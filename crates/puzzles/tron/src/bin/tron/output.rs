//! What `match`, `tournament` and `report` give at the end: a summary, a page and a drawing.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use puzzle_io::input::{self, Error};
use puzzle_io::{cli, file};
use tron_arena::{Game, Results, Settings, Summary};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Human,
    Json,
}

#[derive(clap::Args)]
pub struct OutputArgs {
    /// Take only game N, counting from 1, and show how it ended
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub game: Option<u64>,
    /// The form of the summary
    #[arg(long, default_value = "human")]
    format: Format,
    /// Write a page that replays the games
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Draw the first game, or the one that --game names; with no FILE, in place of the summary
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-")]
    svg: Option<PathBuf>,
}

impl OutputArgs {
    fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.html.iter().chain(&self.svg)
    }

    /// Makes sure, before any game, that the files can be written and that none is a log.
    pub fn check(&self, logs: &[PathBuf]) -> cli::Result {
        if self.html.is_some() && self.html == self.svg {
            return Err("--html and --svg each need a file of their own".into());
        }
        for path in self.files().filter(|path| !input::is_stdin(path)) {
            check_file(path, logs).map_err(|cause| Error::new(input::name(path), cause))?;
        }
        Ok(())
    }

    /// Results that will gather what these outputs need.
    pub fn results(&self) -> Results {
        Results::new(self.game, self.html.is_some())
    }

    /// Writes the files and prints the summary. A failure of one does not lose the others.
    pub fn write(&self, settings: &Settings, results: &Results) -> cli::Result {
        let mut saved = Ok(());
        if let (Some(path), Some(page)) = (&self.html, results.page(settings)?) {
            saved = save(path, &page);
        }
        if let Some(path) = &self.svg
            && let Some(drawing) = results.drawing(settings)?
        {
            saved = saved.and(save(path, &drawing));
        }
        if self.files().any(input::is_stdin) {
            return saved;
        }
        saved.and(self.print(settings, results))
    }

    fn print(&self, settings: &Settings, results: &Results) -> cli::Result {
        #[derive(serde::Serialize)]
        struct Json<'a> {
            #[serde(flatten)]
            summary: Summary<'a>,
            #[serde(skip_serializing_if = "Option::is_none")]
            replay: Option<&'a Game>,
        }
        let (summary, replay) = (results.summary(settings), self.game.and(results.first()));
        let text = match self.format {
            Format::Json => serde_json::to_string_pretty(&Json { summary, replay })? + "\n",
            Format::Human => (results.only_game(settings)?).unwrap_or_else(|| summary.to_string()),
        };
        Ok(anstream::stdout().write_all(text.as_bytes())?)
    }
}

fn check_file(path: &Path, logs: &[PathBuf]) -> io::Result<()> {
    // A device or a pipe is not tried, since opening one can be seen at its other end.
    if path.exists() && !path.is_file() && !path.is_dir() {
        return Ok(());
    }
    let is_new = !path.exists();
    let mut first = [0];
    let mut file = File::options()
        .read(true)
        .append(true)
        .create(true)
        .open(path)?;
    _ = file.read(&mut first)?;
    let real = path.canonicalize()?;
    let is_named = logs
        .iter()
        .flat_map(fs::canonicalize)
        .any(|log| log == real);
    if is_new {
        fs::remove_file(real)?;
    }
    if is_named || first == *b"{" {
        return Err(io::Error::other(
            "this is a log, and will not be overwritten",
        ));
    }
    Ok(())
}

fn save(path: &Path, text: &str) -> cli::Result {
    if input::is_stdin(path) {
        return Ok(io::stdout().write_all(text.as_bytes())?);
    }
    Ok(file::replace(path, text.as_bytes())
        .map_err(|cause| Error::new(input::name(path), cause))?)
}
