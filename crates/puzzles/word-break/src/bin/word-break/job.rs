//! Builds the dictionaries that the arguments call for, once, and answers texts from them.

use std::io::{self, Write};

use puzzle_io::cli;
use puzzle_kit::input::Error;
use word_break::{Dictionary, TooLarge, dp, regex};

use crate::args::{Args, Solver};
use crate::spelling::composed;
use crate::{misread, report};

pub struct Job<'a> {
    args: &'a Args,
    words: Words<'a>,
    /// Only the automaton can list splits, so it is built for them if another solver is chosen.
    splitter: Option<Dictionary>,
    /// A warning about the word list, to go with the first `false`.
    doubt: Option<Error>,
    has_warned: bool,
}

/// The chosen solver's dictionary.
enum Words<'a> {
    Automaton(Dictionary),
    Regex(regex::Dictionary),
    Dp(dp::Dictionary<'a>),
}

impl<'a> Job<'a> {
    pub fn new(args: &'a Args, words: &'a [&str], doubt: Option<Error>) -> Result<Self, TooLarge> {
        let mut splitter = None;
        if (args.split || args.all) && args.solver != Solver::Automaton {
            splitter = Some(Dictionary::new(words)?);
        }
        Ok(Self {
            args,
            splitter,
            words: match args.solver {
                Solver::Automaton => Words::Automaton(Dictionary::new(words)?),
                Solver::Regex => Words::Regex(regex::Dictionary::new(words)?),
                Solver::Dp => Words::Dp(dp::Dictionary::new(words)?),
            },
            doubt,
            has_warned: false,
        })
    }

    pub fn answer(&mut self, text: &str, out: &mut impl Write) -> cli::Result {
        let args = self.args;
        let original = &*composed(text);
        let text = args.fold(original);
        let answer = self.words.can_split(&text);
        if !answer && !self.has_warned {
            self.warn(original);
        }

        let splits = match (&self.words, &self.splitter) {
            (Words::Automaton(words), _) | (_, Some(words)) if args.split || args.all => {
                words.splits(&text)
            }
            _ => return Ok(writeln!(out, "{answer}")?),
        };
        if args.split || !answer {
            write!(out, "{answer}{}", if args.lines { '\t' } else { '\n' })?;
        }
        if !answer {
            return Ok(report::stuck(original, splits.longest_prefix(), out)?);
        }
        for split in splits.take(args.most_splits()) {
            report::split(original, &split, out)?;
        }
        Ok(())
    }

    /// Gives a likely cause of the `false` for `text`, if there is one.
    fn warn(&mut self, text: &str) {
        let about_words = self.doubt.as_ref().map(Error::to_string);
        if let Some(warning) = about_words.or_else(|| misread::about_text(text)) {
            cli::warn(warning, io::stderr());
            self.has_warned = true;
        }
    }
}

impl Words<'_> {
    fn can_split(&self, text: &str) -> bool {
        match self {
            Self::Automaton(words) => words.can_split(text),
            Self::Regex(words) => words.can_split(text),
            Self::Dp(words) => words.can_split(text),
        }
    }
}
