//! The command line.

use std::borrow::Cow;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Parser, ValueEnum};
use word_break::fold_case;

/// Prints true if the string can be cut into words from the list, else false.
///
/// Words may repeat or go unused, and no character is special.
#[derive(Parser)]
#[command(version, arg_required_else_help = true)]
#[command(
    after_help = "Example: word-break perlrakuperl raku perl --split\n\nExit status: 0 for any answer, 2 for bad usage or input."
)]
pub struct Args {
    /// The string to cut; with --file, this is a word like the rest
    #[arg(required_unless_present = "file")]
    pub string: Option<String>,

    /// The words
    #[arg(value_name = "WORD")]
    words: Vec<String>,

    /// Read the string from a file (- for standard input)
    #[arg(long)]
    pub file: Option<PathBuf>,

    /// Read more words from a file, one a line (- for standard input)
    #[arg(long, value_name = "FILE")]
    pub dict: Option<PathBuf>,

    /// The solver to use
    #[arg(long, value_name = "NAME", default_value = "automaton")]
    pub solver: Solver,

    /// Answer each line of --file, one answer a line
    #[arg(long, requires = "file")]
    pub lines: bool,

    /// Match capital and small letters alike
    #[arg(long)]
    pub ignore_case: bool,

    /// Also print one way to cut the string, or where it gets stuck
    #[arg(long)]
    pub split: bool,

    /// Print every way to cut the string, one a line, in place of true
    #[arg(long, conflicts_with_all = ["split", "lines"])]
    pub all: bool,

    /// Stop --all after this many
    #[arg(long, value_name = "N", requires = "all", conflicts_with_all = ["split", "lines"])]
    limit: Option<NonZeroUsize>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Solver {
    /// Aho-Corasick with length masks, the fastest
    Automaton,
    /// One regular expression
    Regex,
    /// Dynamic programming over a hash set
    Dp,
}

impl Args {
    /// The words given as arguments.
    pub fn typed_words(&self) -> impl Iterator<Item = &String> {
        let first = self.string.as_ref().filter(|_| self.file.is_some());
        first.into_iter().chain(&self.words)
    }

    /// How many splits to print.
    pub fn most_splits(&self) -> usize {
        match self.limit {
            Some(limit) => limit.get(),
            None if self.all => usize::MAX,
            None => 1,
        }
    }

    /// `text` as it is matched.
    pub fn fold<'a>(&self, text: impl Into<Cow<'a, str>>) -> Cow<'a, str> {
        let text = text.into();
        if self.ignore_case {
            fold_case(&text).into()
        } else {
            text
        }
    }
}
