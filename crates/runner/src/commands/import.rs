//! `runner import`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use puzzle_io::cli;

use super::terminal::notify;
use crate::scaffold::{Schema, Statement};

#[derive(clap::Args)]
pub struct Args {
    /// A statement, as Markdown, HTML, text or the club's JSON; - for standard input
    file: PathBuf,
    /// The task to take, if the page has several
    #[arg(long, value_name = "N")]
    task: Option<u32>,
    /// Print the limits of the input as input.schema.json, instead of the examples
    #[arg(long)]
    schema: bool,
}

pub fn run(args: &Args) -> cli::Result<ExitCode> {
    let statement = Statement::open(&args.file)?;
    let task = statement.readable_task(args.task, &notify)?;
    let text = if args.schema {
        Schema::of(task).text
    } else {
        task.fixture()
    };
    io::stdout().write_all(text.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}
