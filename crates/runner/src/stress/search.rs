//! Tries input after input.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::io;

use puzzle_fixture::json::Value;

use super::generate::Generator;
use super::trial::{Panel, Trial};

/// What became of the inputs tried.
#[derive(Default)]
pub struct Coverage {
    /// The puzzle's type or its check refused them.
    pub dropped: usize,
    /// Every solver declined them.
    pub declined: usize,
    /// Just one solver took them.
    pub alone: usize,
    pub compared: usize,
    /// Why the search ended early with no finding.
    pub cut_short: Option<String>,
}

/// Runs up to `runs` different inputs that the puzzle accepts, until one shows a fault.
pub fn search(
    panel: &mut Panel,
    generator: &mut Generator,
    runs: usize,
    run_done: &dyn Fn(),
) -> io::Result<(Coverage, Option<Trial>)> {
    /// A puzzle may accept few inputs, so the search gives up on finding new ones.
    const DRAWS_PER_RUN: usize = 10;

    let (mut coverage, mut seen, hasher) =
        (Coverage::default(), HashSet::new(), RandomState::new());
    let draws = (0..runs.saturating_mul(DRAWS_PER_RUN)).map(|_| generator.next());
    for input in draws.filter(|input: &Value| seen.insert(hasher.hash_one(input))) {
        let trial = panel.try_input(input);
        if supervise::interrupted() {
            coverage.cut_short = Some("interrupted".into());
            return Ok((coverage, None));
        }
        let Some(trial) = trial? else {
            coverage.dropped += 1;
            continue;
        };
        match trial.takers() {
            0 => coverage.declined += 1,
            1 => coverage.alone += 1,
            _ => coverage.compared += 1,
        }
        if trial.fault.is_some() {
            return Ok((coverage, Some(trial)));
        }
        run_done();
        if coverage.declined + coverage.alone + coverage.compared == runs {
            return Ok((coverage, None));
        }
    }
    coverage.cut_short = Some(format!(
        "stopped short of {runs} inputs: in {} draws, the rest were repeats or rejected",
        runs.saturating_mul(DRAWS_PER_RUN)
    ));
    Ok((coverage, None))
}
