//! The words of `--dict` and of the arguments.

use puzzle_io::cli::{self, excerpt};
use puzzle_kit::input::{self, Error, MB, Position};
use word_break::fold_case;

use crate::args::Args;

const LARGEST_FILE: u64 = 64 * MB;

pub struct WordList {
    typed: Vec<String>,
    /// The name of the file, if there is one.
    name: Option<String>,
    lines: String,
}

impl WordList {
    /// Reads the words, and folds their case if the arguments ask for it.
    pub fn read(args: &Args) -> cli::Result<Self> {
        let mut lines = match &args.dict {
            Some(path) => input::read_text(path, LARGEST_FILE)?,
            None => String::new(),
        };
        if args.ignore_case {
            lines = fold_case(&lines)?;
        }
        let typed = args.typed_words().map(|word| Ok(args.fold(word)?.into()));
        Ok(Self {
            typed: typed.collect::<cli::Result<_>>()?,
            name: args.dict.as_ref().map(input::name),
            lines,
        })
    }

    pub fn words(&self) -> Vec<&str> {
        let typed = self.typed.iter().map(String::as_str);
        typed.chain(self.lines.lines().map(input::trim)).collect()
    }

    /// A sign that a list was pasted as it stood, or that the file is not one word a line. No
    /// character is special, so this can only be a warning.
    pub fn doubt(&self) -> Option<Error> {
        if let Some(word) = self.typed.iter().find(|word| word.contains([',', '"'])) {
            let cause = format!(
                "{} is read as one word; give each word as an argument, with no commas",
                excerpt(word)
            );
            return Some(Error::new("arguments", cause));
        }
        let name = self.name.as_ref()?;
        if input::trim(&self.lines).is_empty() {
            return Some(Error::new(name, "the file has no words"));
        }
        let is_separator = |c| input::is_blank(c) || matches!(c, ',' | ';' | '|' | '"');
        let (number, word) = (1..)
            .zip(self.lines.lines().map(input::trim))
            .find(|(_, word)| word.contains(is_separator) || is_in_single_quotes(word))?;
        let cause = format!(
            "{} is read as one word; write one word a line, with no separators or quotes",
            excerpt(word)
        );
        Some(Error::new(name, cause).at(Position::line_start(number)))
    }
}

fn is_in_single_quotes(word: &str) -> bool {
    word.starts_with('\'') && word.ends_with('\'')
}
