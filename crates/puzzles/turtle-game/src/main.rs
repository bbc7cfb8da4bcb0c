//! The `turtle-game` command.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use puzzle_io::cli;
use puzzle_io::memory::ExitWhenFull;
use puzzle_kit::input::{MB, Reader};
use turtle_game::{BadBoard, Board, Explanation, minimax, parity};

#[global_allocator]
static ALLOCATOR: ExitWhenFull = ExitWhenFull;

const LARGEST_FILE: u64 = 2048 * MB;

/// Prints Win if the first player can force a win on the board, else Lose.
///
/// Two players take turns to remove a cell. Whoever leaves no path of steps down
/// and right from the top left cell to the bottom right loses.
#[derive(Parser)]
#[command(version, arg_required_else_help = true)]
#[command(
    after_help = "Example: turtle-game '...' '.#.' '...' --explain\n\nExit status: 0 for any answer, 2 for bad usage or input."
)]
struct Args {
    /// The rows, of . (present) and # (missing), or the board as {"..", ".."}
    #[arg(value_name = "ROW", required_unless_present = "file")]
    rows: Vec<String>,

    /// Read the board from a file (- for standard input)
    #[arg(long, conflicts_with = "rows")]
    file: Option<PathBuf>,

    /// The solver to use
    #[arg(long, value_name = "NAME", default_value = "parity")]
    solver: Solver,

    /// Also draw the board with a surviving path and a winning move
    #[arg(long)]
    explain: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Solver {
    /// Counts the safe moves, in linear time
    Parity,
    /// Plays the game out, on small boards
    Minimax,
}

fn main() -> ExitCode {
    cli::finish(run(&Args::parse()), io::stderr())
}

fn run(args: &Args) -> cli::Result {
    // The reader passes over blank lines, but an empty argument is a row that went missing.
    if let Some(index) = args.rows.iter().position(String::is_empty) {
        return Err(BadBoard::EmptyRow { row: index + 1 }.into());
    }
    let typed = args.rows.join("\n");
    let board = Board::read(match &args.file {
        Some(path) => Reader::open(path, LARGEST_FILE)?,
        None => Reader::new("arguments", typed.as_bytes(), LARGEST_FILE),
    })?;
    let outcome = match args.solver {
        Solver::Parity => parity::solve(&board),
        Solver::Minimax => minimax::solve(&board)?,
    };

    let mut out = BufWriter::new(io::stdout().lock());
    writeln!(out, "{outcome}")?;
    if args.explain {
        writeln!(out, "\n{}", Explanation::new(&board))?;
    }
    Ok(out.flush()?)
}
