//! Every chosen solver meets every chosen case.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, OnceLock};
use std::{io, iter, ptr, thread};

use puzzle_fixture::case::{Case, Expectation};
use puzzle_fixture::file::File;
use puzzle_fixture::judge::{Judgement, Verdict};

use super::examiner::{Examiner, Limits, Solver};
use crate::suite::{Puzzle, Suite};
use crate::worker::Attempt;

/// Each worker takes two processes and four descriptors, of which 256 may be all there are.
const MAX_THREADS: usize = 48;

static CORES: LazyLock<usize> = LazyLock::new(|| {
    thread::available_parallelism()
        .map_or(1, usize::from)
        .min(MAX_THREADS)
});

/// One solver on one case.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub puzzle: &'a Puzzle,
    pub file: &'a File,
    pub case: &'a Case,
    pub solver: Solver<'a>,
}

/// A job that is done.
pub struct Checked<'a> {
    pub job: Job<'a>,
    pub attempt: Attempt,
    pub judgement: Judgement,
}

impl<'a> Job<'a> {
    pub fn solver_name(&self) -> &'a str {
        self.solver.name(self.puzzle)
    }

    /// The case's file and line.
    pub fn place(&self) -> String {
        format!("{}:{}", self.file.path.display(), self.case.line)
    }

    /// Whether the case is about the puzzle's check, which a program has no part in.
    pub(super) fn tests_only_the_check(&self) -> bool {
        self.solver.is_outside() && matches!(self.case.expectation, Expectation::Rejected(_))
    }

    fn run(self, examiner: &mut Examiner) -> io::Result<Checked<'a>> {
        let (mut attempt, judgement) = if self.tests_only_the_check() {
            let reason = "a program is not asked to reject bad input";
            let skipped = Judgement::new(Verdict::Skipped, reason);
            (Attempt::declined(reason), skipped)
        } else {
            examiner.examine(self.solver, self.case)?
        };
        if !judgement.verdict.fails() {
            attempt.printed = String::new();
        }
        Ok(Checked {
            job: self,
            attempt,
            judgement,
        })
    }
}

/// A suite's jobs, case by case.
pub fn jobs<'a>(suite: &'a Suite, solvers: &[Solver<'a>]) -> Vec<Job<'a>> {
    let puzzle = &suite.puzzle;
    let mut jobs = Vec::new();
    for file in &suite.files {
        for case in &file.cases {
            jobs.extend(solvers.iter().map(|&solver| Job {
                puzzle,
                file,
                case,
                solver,
            }));
        }
    }
    jobs
}

/// Runs the jobs on up to `threads` workers, and returns the results in the jobs' order. After
/// Ctrl-C, they are of those that were done.
pub fn run_jobs<'a>(
    jobs: &[Job<'a>],
    limits: Limits,
    threads: usize,
    job_done: &(dyn Fn() + Sync),
) -> io::Result<Vec<Checked<'a>>> {
    let results: Vec<OnceLock<Checked>> = jobs.iter().map(|_| OnceLock::new()).collect();
    let next = AtomicUsize::new(0);
    let failure = OnceLock::new();
    let work = || {
        let mut examiner: Option<Examiner> = None;
        while failure.get().is_none() {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(job) = jobs.get(index) else { break };
            examiner.take_if(|examiner| !ptr::eq(examiner.puzzle, job.puzzle));
            match job.run(examiner.get_or_insert_with(|| Examiner::new(job.puzzle, limits))) {
                Ok(checked) => _ = results[index].set(checked),
                Err(error) => _ = failure.set(error),
            }
            job_done();
        }
    };
    let threads = threads.min(jobs.len()).min(MAX_THREADS);
    thread::scope(|scope| (0..threads).for_each(|_| _ = scope.spawn(work)));
    let done = results.into_iter().filter_map(OnceLock::into_inner);
    match failure.into_inner() {
        Some(error) if !supervise::interrupted() => Err(error),
        _ => Ok(done.collect()),
    }
}

/// What `work` makes of each item, on a thread for each core.
pub fn in_parallel<T: Sync, R: Send + Sync>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let results = Vec::from_iter(items.iter().map(|_| OnceLock::new()));
    let next = AtomicUsize::new(0);
    let take_turns = || {
        let indices = iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        for index in indices.take_while(|&index| index < items.len()) {
            results[index].get_or_init(|| work(&items[index]));
        }
    };
    thread::scope(|scope| {
        (1..CORES.min(items.len())).for_each(|_| _ = scope.spawn(take_turns));
        take_turns();
    });
    results
        .into_iter()
        .filter_map(OnceLock::into_inner)
        .collect()
}

/// The results of each case together.
pub fn by_case<'r, 'a>(results: &'r [Checked<'a>]) -> impl Iterator<Item = &'r [Checked<'a>]> {
    results.chunk_by(|a, b| ptr::eq(a.job.case, b.job.case))
}
