//! The `word-break` command.

mod args;
mod job;
mod misread;
mod report;
mod spelling;
mod word_list;

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::ExitCode;

use args::Args;
use clap::Parser;
use job::Job;
use puzzle_io::cli;
use puzzle_io::memory::ExitWhenFull;
use puzzle_kit::input::{self, Error, Line, Lines, MB, Position, Reader};
use word_list::WordList;

#[global_allocator]
static ALLOCATOR: ExitWhenFull = ExitWhenFull;

const LONGEST_TEXT: u64 = 256 * MB;
const LARGEST_FILE_OF_LINES: u64 = 16 * 1024 * MB;

fn main() -> ExitCode {
    cli::finish(run(&Args::parse()), io::stderr())
}

fn run(args: &Args) -> cli::Result {
    let is_stdin = |path: &Option<_>| path.as_ref().is_some_and(input::is_stdin);
    if is_stdin(&args.file) && is_stdin(&args.dict) {
        return Err("--file and --dict cannot both read standard input".into());
    }
    let text = match &args.file {
        Some(_) if args.lines => String::new(),
        Some(path) => read_one_line(path)?,
        None => args.string.clone().unwrap_or_default(),
    };
    let list = WordList::read(args)?;
    let words = list.words();
    let mut job = Job::new(args, &words, list.doubt.clone())?;

    let mut out = BufWriter::new(io::stdout().lock());
    match &args.file {
        Some(path) if args.lines => answer_lines(&mut job, path, &mut out)?,
        Some(_) => job.answer(input::trim(&text), &mut out)?,
        None => job.answer(&text, &mut out)?,
    }
    Ok(out.flush()?)
}

/// Reads a file that has one line, apart from blank ones.
fn read_one_line(path: &Path) -> Result<String, Error> {
    let text = input::read_text(path, LONGEST_TEXT)?;
    if input::trim(&text).is_empty() {
        cli::warn(
            Error::new(input::name(path), "the file has no text"),
            io::stderr(),
        );
    }
    let Some((_, more)) = input::trim(&text).split_once('\n') else {
        return Ok(text);
    };
    let before = text.trim_end_matches(input::is_blank).len() - input::trim(more).len();
    let cause = "the text has a second line; join the lines, or answer each with --lines";
    Err(Error::new(input::name(path), cause).at(Position::START.after(&text[..before])))
}

fn answer_lines(job: &mut Job, path: &Path, out: &mut impl Write) -> cli::Result {
    let mut lines = Lines::new(Reader::open(path, LARGEST_FILE_OF_LINES)?, LONGEST_TEXT);
    let mut warned = false;
    while let Some(Line { number, text, .. }) = lines.next_line()? {
        let text = input::trim(text);
        if text.is_empty() && !warned {
            warned = true;
            let blank = Error::new(input::name(path), "a blank line is answered too: false");
            cli::warn(blank.at(Position::line_start(number)), io::stderr());
        }
        job.answer(text, out)?;
        // Whoever writes the lines may be waiting for this answer.
        if !lines.is_ready() {
            out.flush()?;
        }
    }
    Ok(())
}
