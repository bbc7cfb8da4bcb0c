//! What `match`, `tournament` and `report` give at the end: a summary, a page and a drawing.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use puzzle_io::cli;
use puzzle_io::input::{self, Error};

use crate::games::{Game, GameSet, Settings};
use crate::replay::{self, Reel};
use crate::stats::{Summary, Tally};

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

/// Gathers from the games what the output needs, and no more.
pub struct Results<'a> {
    args: &'a OutputArgs,
    numbers: GameSet,
    tally: Tally,
    first: Option<Game>,
    reel: Reel,
}

impl<'a> Results<'a> {
    pub fn new(args: &'a OutputArgs) -> Self {
        Self {
            args,
            numbers: GameSet::default(),
            tally: Tally::default(),
            first: None,
            reel: Reel::default(),
        }
    }

    /// Counts a game, unless it is already counted or another was asked for.
    pub fn add(&mut self, game: Game) {
        if self.args.game.is_some_and(|only| only != game.number)
            || !self.numbers.insert(game.number)
        {
            return;
        }
        self.tally.add(&game);
        if self
            .first
            .as_ref()
            .is_none_or(|first| game.number < first.number)
        {
            self.first = Some(game.clone());
        }
        if self.args.html.is_some() {
            self.reel.add(game);
        }
    }

    pub fn numbers(&self) -> &GameSet {
        &self.numbers
    }

    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    /// Writes the files and prints the summary. A failure of one does not lose the other.
    pub fn write(&self, settings: &Settings) -> cli::Result {
        let summary = Summary::new(settings, &self.tally);
        let saved = self.save(settings, &summary);
        if self.args.files().any(input::is_stdin) {
            return saved;
        }
        saved.and(self.print(settings, &summary))
    }

    fn save(&self, settings: &Settings, summary: &Summary) -> cli::Result {
        let field = settings.field()?;
        if let Some(path) = &self.args.html {
            save(path, &replay::page(settings, &field, summary, &self.reel))?;
        }
        if let (Some(path), Some(game)) = (&self.args.svg, &self.first) {
            save(path, &replay::drawing(settings, &field, game))?;
        }
        Ok(())
    }

    fn print(&self, settings: &Settings, summary: &Summary) -> cli::Result {
        #[derive(serde::Serialize)]
        struct Json<'a> {
            #[serde(flatten)]
            summary: &'a Summary<'a>,
            #[serde(skip_serializing_if = "Option::is_none")]
            replay: Option<&'a Game>,
        }
        let mut out = anstream::stdout().lock();
        match (self.args.format, self.args.game.and(self.first.as_ref())) {
            (Format::Json, replay) => writeln!(
                out,
                "{}",
                serde_json::to_string_pretty(&Json { summary, replay })?
            ),
            (Format::Human, Some(game)) => {
                write!(out, "{}", replay::text(settings, &settings.field()?, game))
            }
            (Format::Human, None) => write!(out, "{summary}"),
        }?;
        Ok(())
    }
}

fn save(path: &Path, text: &str) -> cli::Result {
    if input::is_stdin(path) {
        return Ok(io::stdout().write_all(text.as_bytes())?);
    }
    Ok(fs::write(path, text).map_err(|cause| Error::new(input::name(path), cause))?)
}
