//! The words of `--dict` and of the arguments.

use puzzle_kit::input::{self, Error, MB};

use crate::args::Args;
use crate::misread;
use crate::spelling::composed;

const LARGEST_FILE: u64 = 64 * MB;

pub struct WordList {
    typed: Vec<String>,
    lines: String,
    /// A sign that the words are not those that were meant.
    pub doubt: Option<Error>,
}

impl WordList {
    /// Reads the words, and spells them as they are matched.
    pub fn read(args: &Args) -> Result<Self, Error> {
        let typed: Vec<String> = args.typed_words().cloned().collect();
        let mut doubt = misread::about_arguments(&typed);
        let mut lines = String::new();
        if let Some(path) = &args.dict {
            lines = input::read_text(path, LARGEST_FILE)?;
            doubt = doubt.or_else(|| misread::about_file(&input::name(path), &lines));
        }
        let spell = |words: String| args.fold(composed(words)).into_owned();
        Ok(Self {
            typed: typed.into_iter().map(spell).collect(),
            lines: spell(lines),
            doubt,
        })
    }

    pub fn words(&self) -> Vec<&str> {
        let typed = self.typed.iter().map(String::as_str);
        typed.chain(self.lines.lines().map(input::trim)).collect()
    }
}
