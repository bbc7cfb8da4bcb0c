//! What `match`, `tournament` and `report` give at the end: a summary, a page and a drawing.

use std::io::Write;
use std::path::{Path, PathBuf};

use puzzle_io::cli;
use puzzle_io::text::{printable, printable_json};
use tron_arena::{
    Account, Game, Kind, Notation, Origin, Output, Results, Settings, Summary, check_outputs,
    is_bot_name,
};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Human,
    Json,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum NotationArg {
    Map,
    Matrix,
}

#[derive(clap::Args)]
pub struct OutputArgs {
    /// Take only game N, counting from 1, and show how it ended
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub game: Option<u64>,
    /// Print only the board of that game after T turns, for `tron move` or your bot
    #[arg(long, value_name = "T", requires = "game", conflicts_with = "format")]
    turn: Option<usize>,
    /// The letter of the bot that sees that board as 1 [default: the game's first]
    #[arg(long, value_name = "LETTER", requires = "turn")]
    seat: Option<char>,
    /// How to write that board [default: a map for a cmd: bot, else a matrix]
    #[arg(long = "as", value_name = "FORM", requires = "turn")]
    notation: Option<NotationArg>,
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
        files.into_iter().filter_map(|(kind, path)| {
            Some(Output {
                kind,
                path: path.as_ref()?,
            })
        })
    }

    /// Makes sure, before any game, that the files can be written and that nothing is lost by it.
    pub fn check(&self, logs: &[PathBuf]) -> cli::Result {
        if let Some(bot) = self.svg.as_deref().and_then(Path::to_str)
            && is_bot_name(bot)
        {
            let bot = printable(bot);
            return Err(format!(
                "--svg would take the bot {bot} for its file; put --svg last, or write ./{bot}"
            )
            .into());
        }
        let logs = logs.iter().map(|path| Output {
            kind: Kind::Log,
            path,
        });
        Ok(check_outputs(
            &self.files().chain(logs).collect::<Vec<_>>(),
        )?)
    }

    /// Results that will gather what these outputs need.
    pub fn results(&self) -> Results {
        Results::new(self.game, self.html.is_some())
    }

    /// Writes the files and prints the summary. A failure of one does not lose the others. The
    /// command `plays` games, or else only reads them.
    pub fn write(&self, settings: &Settings, results: &Results, plays: bool) -> cli::Result {
        let mut saved = Ok(());
        for file in self.files() {
            let text = match file.kind {
                Kind::Page => results.page(
                    settings,
                    &Origin {
                        command: bare_command(),
                        plays,
                    },
                ),
                _ => results.drawing(settings),
            };
            saved = saved.and(match text {
                None => Ok(()),
                Some(text) if file.is_stdout() => std::io::stdout()
                    .write_all(text.as_bytes())
                    .map_err(Into::into),
                Some(text) => file.write(&text).map_err(Into::into),
            });
        }
        if self.files().any(|file| file.is_stdout()) {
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
            #[serde(flatten)]
            account: Option<Account>,
        }
        let summary = results.summary(settings);
        let replay = self.game.and(results.first());
        let notation = self.notation.map(|notation| match notation {
            NotationArg::Map => Notation::Map,
            NotationArg::Matrix => Notation::Matrix,
        });
        let text = match (self.turn, self.format) {
            (Some(turn), _) => results
                .position(settings, (turn, self.seat, notation))?
                .unwrap_or_default(),
            (None, Format::Json) => {
                let json = Json {
                    summary,
                    replay,
                    account: results.account(),
                };
                printable_json(serde_json::to_string_pretty(&json)? + "\n")
            }
            (None, Format::Human) => results
                .only_game(settings)
                .unwrap_or_else(|| summary.to_string()),
        };
        Ok(anstream::stdout().write_all(text.as_bytes())?)
    }
}

/// This command as a shell would take it, without the options that choose games or outputs.
fn bare_command() -> String {
    const CHOICES: [&str; 8] = [
        "--html", "--svg", "--format", "--shard", "--game", "--turn", "--seat", "--as",
    ];
    let words = std::env::args_os().skip(1);
    let mut words = words
        .map(|word| word.to_string_lossy().into_owned())
        .peekable();
    let mut kept = vec!["tron".to_owned()];
    while let Some(word) = words.next() {
        if CHOICES.contains(&&*word) {
            words.next_if(|value| value == "-" || !value.starts_with('-'));
        } else if !word
            .split_once('=')
            .is_some_and(|(name, _)| CHOICES.contains(&name))
        {
            kept.push(word);
        }
    }
    shlex::try_join(kept.iter().map(String::as_str)).expect("an argument holds no NUL")
}
