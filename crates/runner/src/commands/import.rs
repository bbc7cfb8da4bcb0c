//! `runner import`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use puzzle_io::cli;

use super::terminal::notify;
use crate::scaffold::{Statement, fixture_text};

#[derive(clap::Args)]
pub struct Args {
    /// A statement, as Markdown, HTML or text; - for standard input
    file: PathBuf,
    /// The task to take, if the page has several
    #[arg(long, value_name = "N")]
    task: Option<u32>,
}

pub fn run(args: &Args) -> cli::Result<ExitCode> {
    let statement = Statement::open(&args.file)?;
    let task = statement.readable_task(args.task, &notify)?;
    io::stdout().write_all(fixture_text(task).as_bytes())?;
    Ok(ExitCode::SUCCESS)
}
