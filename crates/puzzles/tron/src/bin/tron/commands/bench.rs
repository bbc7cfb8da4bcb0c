//! `tron bench`: the engine's speed, and its deterministic node count.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use puzzle_io::cli;
use tron::workshop;

use super::read_board;

/// The depth of the searches whose nodes are counted.
const TURNS: u8 = 6;

#[derive(clap::Args)]
pub struct BenchArgs {
    /// Boards to measure on, one a file, in place of the built-in positions; - is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn bench(args: &BenchArgs) -> cli::Result<ExitCode> {
    let boards = match args.files.as_slice() {
        [] => workshop::positions(),
        files => files
            .iter()
            .map(|file| read_board(file, str::parse))
            .collect::<Result<_, _>>()?,
    };
    let mut out = io::stdout();
    writeln!(out, "Evaluations a second on {} positions\n", boards.len())?;
    writeln!(
        out,
        "{:<12} {:>10} {:>10}",
        "instructions", "territory", "full"
    )?;
    for speed in workshop::speeds(&boards) {
        writeln!(
            out,
            "{:<12} {:>10.0} {:>10.0}",
            speed.instructions, speed.territory, speed.full
        )?;
    }
    writeln!(
        out,
        "\n{} nodes to depth {TURNS}",
        workshop::node_count(&boards, TURNS)
    )?;
    Ok(ExitCode::SUCCESS)
}
