//! The `jump-game` command.

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use jump_game::{EmptyList, answer, bfs, recursive, route};
use puzzle_io::cli;
use puzzle_io::memory::ExitWhenFull;
use puzzle_kit::input::{MB, Numbers, Reader};

#[global_allocator]
static ALLOCATOR: ExitWhenFull = ExitWhenFull;

const LARGEST_FILE: u64 = 16 * 1024 * MB;

/// The longest list that is held in memory, rather than streamed.
const MOST_HELD: usize = 200_000_000;

/// Prints the fewest jumps from the first number to the last, or -1.
///
/// Each number is the longest jump forward from its place.
#[derive(Parser)]
#[command(version, arg_required_else_help = true)]
#[command(
    after_help = "Example: jump-game 2 3 1 1 4 --path\n\nExit status: 0 for any answer, 2 for bad usage or input."
)]
struct Args {
    /// The list of whole numbers
    #[arg(value_name = "INT", allow_negative_numbers = true)]
    #[arg(required_unless_present = "file")]
    ints: Vec<String>,

    /// Read the list from a file (- for standard input)
    #[arg(long, conflicts_with = "ints")]
    file: Option<PathBuf>,

    /// The solver to use
    #[arg(long, value_name = "NAME", default_value = "bfs")]
    solver: Solver,

    /// Also print the indices of a shortest route, counted from 0
    #[arg(long)]
    path: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Solver {
    /// Level by level, in linear time and constant space
    Bfs,
    /// Memoised recursion, for short lists
    Recursive,
}

fn main() -> ExitCode {
    let args = Args::parse_from(std::env::args_os().map(shield_negative));
    cli::finish(run(&args), io::stderr())
}

/// Keeps a pasted piece of a list, like `-3,`, from being taken for a flag.
fn shield_negative(arg: OsString) -> OsString {
    match arg.as_encoded_bytes() {
        [b'-', b'0'..=b'9', rest @ ..] if !rest.iter().all(u8::is_ascii_digit) => {
            [" ".into(), arg].into_iter().collect()
        }
        _ => arg,
    }
}

fn run(args: &Args) -> cli::Result {
    let typed = args.ints.join(" ");
    let mut numbers = Numbers::new(match &args.file {
        Some(path) => Reader::open(path, LARGEST_FILE)?,
        None => Reader::new("arguments", typed.as_bytes(), LARGEST_FILE),
    });

    let mut search = bfs::Search::new();
    let mut held = Vec::new();
    let mut empty = true;
    while let Some(batch) = numbers.next_batch()? {
        empty = false;
        search.feed(batch);
        if args.path || (args.solver == Solver::Recursive && held.len() <= recursive::LONGEST) {
            if held.len() + batch.len() > MOST_HELD {
                return Err(format!("--path takes at most {MOST_HELD} numbers").into());
            }
            held.extend(batch);
        }
    }
    if empty {
        return Err(EmptyList.into());
    }
    let jumps = match args.solver {
        Solver::Bfs => search.jumps(),
        Solver::Recursive => recursive::solve(&held)?,
    };

    let mut out = BufWriter::new(io::stdout().lock());
    writeln!(out, "{}", answer(jumps))?;
    if let Some(route) = route(&held).filter(|_| args.path) {
        cli::write_spaced(&mut out, route)?;
    }
    Ok(out.flush()?)
}
