//! A worker's side of the [protocol](puzzle_fixture::protocol): read a request, run the puzzle's
//! code, reply.

use std::cell::Cell;
use std::fs::File;
use std::hint::black_box;
use std::io::{self, BufRead, BufReader, Write};
use std::os::fd::AsFd;
use std::time::Instant;
use std::{panic, thread};

use puzzle_fixture::file::InputType;
use puzzle_fixture::judge::Response;
use puzzle_fixture::protocol::{READY, Request};
use puzzle_io::input::MB;
use puzzle_io::{cli, stopwatch};
use rustix::process::{Resource, Rlimit, setrlimit};
use serde_json::to_string;

use crate::code::Code;
use crate::puzzle::Puzzle;

thread_local! {
    /// Where the running solver last panicked.
    static PANICKED_AT: Cell<Option<String>> = const { Cell::new(None) };
}

/// Answers requests until the runner closes the pipe.
pub fn serve(puzzle: &Puzzle, megabytes: u64) -> cli::Result {
    let (requests, mut replies) = take_standard_streams()?;
    // What was printed before now may have left a line open.
    writeln!(replies, "\n{READY}{}", to_string(&puzzle.description)?)?;
    limit_own_memory(megabytes * MB);
    for line in BufReader::new(requests).lines() {
        let reply = answer(puzzle, &line?)?;
        io::stdout().flush()?;
        replies.write_all((reply + "\n").as_bytes())?;
    }
    Ok(())
}

fn answer(puzzle: &Puzzle, line: &str) -> cli::Result<String> {
    let mut parts = line.split('\t');
    let request = serde_json::from_str(parts.next().unwrap_or_default())?;
    let (code, inputs): (_, Vec<&str>) = (&*puzzle.code, parts.collect());
    Ok(match (request, &inputs[..]) {
        (Request::Fit, inputs) => to_string(&puzzle.first_misfit(inputs)?),
        (Request::Solve(solver), [input]) => to_string(&solve(code, solver, input)),
        (Request::Judge(expected, actual), [input]) => {
            to_string(&code.judge(input, &expected.to_string(), &actual.to_string()))
        }
        (Request::Time(solvers), inputs) => to_string(&time(code, &solvers, inputs)?),
        _ => return Err("the request takes one input".into()),
    }?)
}

fn solve(code: &dyn Code, solver: usize, input: &str) -> (Response, f64) {
    // The solver's own panic goes in the response. A panic in a thread that it starts is printed.
    panic::set_hook(Box::new(|panic| match thread::current().name() {
        Some("main") => PANICKED_AT.set(panic.location().map(ToString::to_string)),
        _ => eprintln!("a thread {panic}"),
    }));
    let start = Instant::now();
    let mut response = code.solve(solver, input);
    let seconds = start.elapsed().as_secs_f64();
    drop(panic::take_hook());
    if let (Response::Crashed(message), Some(place)) = (&mut response, PANICKED_AT.take()) {
        *message += &format!("\nat {place}");
    }
    (response, seconds)
}

/// The seconds of each round, first for parsing alone and then for each solver.
fn time(code: &dyn Code, solvers: &[usize], inputs: &[&str]) -> cli::Result<Vec<Vec<f64>>> {
    let solve = &code.prepare(inputs)?;
    let parse = |input: &&str| drop(black_box(code.fits(input)));
    let mut passes: Vec<Box<dyn Fn()>> = vec![Box::new(|| inputs.iter().for_each(parse))];
    for &solver in solvers {
        passes.push(Box::new(move || solve(solver)));
    }
    Ok(stopwatch::take_turns(&passes))
}

/// Returns standard input and output as private files. From then on no solver can read a request,
/// and what it prints goes to standard error, where it cannot pass for a reply.
fn take_standard_streams() -> io::Result<(File, File)> {
    let input = io::stdin().as_fd().try_clone_to_owned()?;
    let output = io::stdout().as_fd().try_clone_to_owned()?;
    rustix::stdio::dup2_stdin(File::open("/dev/null")?)?;
    rustix::stdio::dup2_stdout(io::stderr())?;
    Ok((input.into(), output.into()))
}

/// Makes allocations fail past `bytes`, and crashes leave no core file. macOS ignores the limit on
/// memory, so there the runner's own measuring stops the solver.
fn limit_own_memory(bytes: u64) {
    for (resource, limit) in [(Resource::Data, Some(bytes)), (Resource::Core, Some(0))] {
        let limit = Rlimit {
            current: limit,
            maximum: limit,
        };
        // This fails if a lower limit is in force, which will do.
        _ = setrlimit(resource, limit);
    }
}
