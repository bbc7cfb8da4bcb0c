//! What `match`, `tournament` and `report` give at the end: a summary, a page and a drawing.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use puzzle_io::cli;
use puzzle_io::text::{printable, printable_json};
use tron_arena::{Kind, Notation, Origin, Output, Part, Replay, Results, Settings, Summary};
use tron_arena::{check_outputs, is_bot_name};

use crate::choices::one_of;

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
    /// Take only share K of N of the games; `tron report` merges the shares' logs
    #[arg(long, value_name = "K/N", value_parser = Part::parse_shard, conflicts_with = "game")]
    pub shard: Option<Part>,
    /// Print only the board of that game after T turns, for `tron move` or your bot
    #[arg(long, value_name = "T", requires = "game", conflicts_with = "format")]
    turn: Option<usize>,
    /// The letter of the bot that sees that board as 1 [default: the game's first]
    #[arg(long, value_name = "LETTER", requires = "turn")]
    seat: Option<char>,
    /// How to write that board [default: a map for a cmd: bot, else a matrix]
    #[arg(long = "as", value_name = "FORM", requires = "turn")]
    #[arg(value_parser = one_of::<Notation>(&["map", "matrix"]))]
    notation: Option<Notation>,
    /// The form of the summary
    #[arg(long, default_value = "human")]
    format: Format,
    /// Write a page that replays the games; it replaces no file but such a page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Draw the first game, or the one that --game names; as the last option with no FILE, in place of the summary
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-")]
    svg: Option<PathBuf>,
}

impl OutputArgs {
    fn files(&self) -> impl Iterator<Item = Output<'_>> {
        let files = [(Kind::Page, &self.html), (Kind::Drawing, &self.svg)];
        files
            .into_iter()
            .filter_map(|(kind, path)| path.as_deref().map(|path| Output { kind, path }))
    }

    /// Makes sure, before any game, that the files can be written and that nothing is lost by it.
    pub fn check(&self, logs: &[PathBuf]) -> cli::Result {
        let svg = self.svg.as_deref().and_then(Path::to_str);
        if let Some(bot) = svg.filter(|svg| is_bot_name(svg)).map(printable) {
            let advice = format!("put --svg last, or write ./{bot}");
            return Err(format!("--svg would take the bot {bot} for its file; {advice}").into());
        }
        let mut outputs: Vec<_> = self.files().collect();
        let kind = Kind::Log;
        outputs.extend(logs.iter().map(|path| Output { kind, path }));
        Ok(check_outputs(&outputs)?)
    }

    /// Results that will gather what these outputs need.
    pub fn results(&self) -> Results {
        let part = self.game.map(Part::Game).or(self.shard);
        Results::new(part.unwrap_or(Part::WHOLE), self.html.is_some())
    }

    /// Writes the files and prints the summary. A failure of one does not lose the others.
    pub fn write(&self, settings: &Settings, results: &Results, origin: &Origin) -> cli::Result {
        let summary = Summary::new(settings, &results.totals);
        let save = |file: Output| -> cli::Result {
            let text = match file.kind {
                Kind::Page => results.page(&summary, origin),
                _ => results.first(settings).map(|first| first.drawing()),
            };
            match text {
                Some(text) if file.is_stdout() => Ok(io::stdout().write_all(text.as_bytes())?),
                Some(text) => Ok(file.write(&text)?),
                None => Ok(()),
            }
        };
        let saved = self.files().map(save).fold(Ok(()), Result::and);
        if self.files().any(|file| file.is_stdout()) {
            return saved;
        }
        let game = self.game.and_then(|_| results.first(settings));
        saved.and(self.print(summary, game, origin))
    }

    fn print(&self, summary: Summary, game: Option<Replay>, origin: &Origin) -> cli::Result {
        #[derive(serde::Serialize)]
        struct Json<'a> {
            #[serde(flatten)]
            summary: Summary<'a>,
            #[serde(flatten)]
            game: Option<Replay<'a>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            note: Option<&'a str>,
        }
        let text = match (game, self.turn, self.format) {
            (Some(game), Some(turn), _) => game.position(turn, self.seat, self.notation)?,
            (None, Some(_), _) => String::new(),
            (Some(game), None, Format::Human) => game.text(),
            (None, None, Format::Human) => summary.to_string(),
            (game, None, Format::Json) => {
                let note = origin.note;
                let json = serde_json::to_string_pretty(&Json {
                    summary,
                    game,
                    note,
                })?;
                printable_json(json + "\n")
            }
        };
        Ok(anstream::stdout().write_all(text.as_bytes())?)
    }
}
