//! Checks a puzzle's fixtures from its own `cargo test`, in process and with the runner's judge.

use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;

use puzzle_fixture::case::Case;
use puzzle_fixture::file::File;
use puzzle_fixture::json::Value;
use puzzle_fixture::judge::{Judgement, Response, Verdict, judge};
use puzzle_io::text::{clip, printable};

use crate::puzzle::Puzzle;

/// Declares a test that runs every solver of a puzzle on every case in `fixtures/<puzzle>/`.
///
/// Write `puzzle_kit::test_fixtures!(puzzle());` once in the puzzle's crate.
#[macro_export]
macro_rules! test_fixtures {
    ($puzzle:expr) => {
        #[test]
        fn fixtures() {
            if let Err(failures) =
                $crate::check_fixtures(&$puzzle, env!("CARGO_MANIFEST_DIR").as_ref())
            {
                panic!("{failures}");
            }
        }
    };
}

/// Checks `puzzle` on the nearest `fixtures/<puzzle>/` at or above `start`, and lists what failed.
pub fn check_fixtures(puzzle: &Puzzle, start: &Path) -> Result<(), String> {
    let folder = Path::new("fixtures").join(puzzle.name());
    let found = start
        .ancestors()
        .map(|ancestor| ancestor.join(&folder))
        .find(|folder| folder.is_dir());
    let folder =
        found.ok_or_else(|| format!("no {} at or above {}", folder.display(), start.display()))?;

    let mut cases = 0;
    let mut failures = Vec::new();
    for file in File::load_all(&folder, puzzle) {
        match file {
            Ok(file) => {
                cases += file.cases.len();
                for case in &file.cases {
                    let place = format!("{}:{}: {}", file.path.display(), case.line, case.name);
                    let describe = |failure| printable(&format!("{place}: {failure}"));
                    failures.extend(check_case(puzzle, case).into_iter().map(describe));
                }
            }
            Err(error) => failures.push(error.to_string()),
        }
    }
    if !failures.is_empty() {
        return Err(failures.join("\n"));
    }
    if cases == 0 {
        return Err(format!("{} holds no cases", folder.display()));
    }
    Ok(())
}

fn check_case(puzzle: &Puzzle, case: &Case) -> Vec<String> {
    let mut failures = Vec::new();
    let mut all_skipped = true;
    for (index, solver) in puzzle.solvers().iter().enumerate() {
        let response = solve_in_time(puzzle, index, case);
        let own_judge = |expected: &Value, actual: &Value| {
            let (expected, actual) = (expected.to_string(), actual.to_string());
            puzzle.code.judge(&case.input, &expected, &actual)
        };
        let Judgement { verdict, message } = judge(case, &response, own_judge);
        all_skipped &= verdict == Verdict::Skipped;
        if verdict.fails() {
            let details = [
                Some(format!("expected {}", case.expectation)),
                response.answer().map(|actual| format!("got {actual}")),
                message,
            ];
            let details: Vec<_> = details
                .iter()
                .flatten()
                .map(|detail| clip(detail, 300))
                .collect();
            failures.push(format!(
                "{solver}: {}: {}",
                verdict.name(),
                details.join("; ")
            ));
        }
    }
    if all_skipped {
        failures.push("every solver skipped it".to_owned());
    }
    failures
}

/// Solves on a new thread. If the solver never returns, that thread runs until the test ends.
fn solve_in_time(puzzle: &Puzzle, solver: usize, case: &Case) -> Response {
    /// What a main thread usually has, and so what solvers get from the runner.
    const STACK_BYTES: usize = 8 << 20;

    let (sender, receiver) = mpsc::channel();
    let (puzzle, input) = (puzzle.clone(), case.input.clone());
    let solve = move || _ = sender.send(puzzle.code.solve(solver, &input));
    if let Err(error) = thread::Builder::new()
        .name(case.name.replace('\0', ""))
        .stack_size(STACK_BYTES)
        .spawn(solve)
    {
        return Response::Crashed(error.to_string());
    }
    receiver
        .recv_timeout(case.timeout)
        .unwrap_or_else(|error| match error {
            RecvTimeoutError::Timeout => Response::TimedOut(case.timeout.as_secs_f64()),
            RecvTimeoutError::Disconnected => Response::Crashed("its thread died".to_owned()),
        })
}
