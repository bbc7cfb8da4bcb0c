//! The worker's side: read a request, run the puzzle's code, reply.

use std::cell::Cell;
use std::io::{self, BufRead, BufReader, Write};
use std::time::Instant;
use std::{panic, thread};

use puzzle_io::cli;
use puzzle_kit::Puzzle;
use puzzle_kit::input::MB;
use puzzle_kit::judge::Outcome;

use super::{Request, Task, timing};

thread_local! {
    /// Where the running solver last panicked.
    static PANICKED_AT: Cell<Option<String>> = const { Cell::new(None) };
}

/// Answers requests until the runner closes the pipe.
pub fn serve(puzzles: &[Puzzle], megabytes: u64) -> cli::Result {
    // From here on, no solver can read a request or print into a reply.
    let (requests, mut replies) = supervise::take_standard_streams()?;
    let mut requests = BufReader::new(requests);
    replies.write_all(b"ready\n")?;
    supervise::limit_own_memory(megabytes * MB);
    let mut line = String::new();
    while requests.read_line(&mut line)? > 0 {
        let reply = answer(puzzles, std::mem::take(&mut line).trim_end())?;
        io::stdout().flush()?;
        replies.write_all((reply + "\n").as_bytes())?;
    }
    Ok(())
}

fn answer(puzzles: &[Puzzle], line: &str) -> cli::Result<String> {
    let (request, inputs) = line.split_once('\t').ok_or("the request has no input")?;
    let Request { puzzle, task } = serde_json::from_str(request)?;
    let puzzle = puzzles
        .iter()
        .find(|known| known.name() == puzzle)
        .ok_or("no such puzzle")?;
    Ok(match task {
        Task::Solve { solver } => serde_json::to_string(&solve(puzzle, solver, inputs))?,
        Task::Judge { expected, actual } => {
            serde_json::to_string(&puzzle.code().judge(inputs, &expected, &actual))?
        }
        Task::Time { solvers } => {
            let inputs: Vec<&str> = inputs.split('\t').collect();
            serde_json::to_string(&timing::measure(puzzle, &solvers, &inputs)?)?
        }
    })
}

fn solve(puzzle: &Puzzle, solver: usize, input: &str) -> (Outcome, f64) {
    // The outcome tells of the solver's own panic. Those of threads that it starts are printed.
    panic::set_hook(Box::new(|panic| match thread::current().name() {
        Some("main") => PANICKED_AT.set(panic.location().map(ToString::to_string)),
        _ => eprintln!("a thread {panic}"),
    }));
    let start = Instant::now();
    let mut outcome = puzzle.code().solve(solver, input);
    let seconds = start.elapsed().as_secs_f64();
    drop(panic::take_hook());
    if let (Outcome::Crashed(message), Some(place)) = (&mut outcome, PANICKED_AT.take()) {
        *message += &format!("\nat {place}");
    }
    (outcome, seconds)
}
