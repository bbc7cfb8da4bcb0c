//! `runner all` and `runner check`: every chosen solver meets every chosen case.

use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;
use std::{io, thread};

use puzzle_io::cli::{self, printable};
use puzzle_kit::Puzzle;
use puzzle_kit::fixture::{Case, Expectation, File};
use puzzle_kit::judge::{Judgement, Verdict};

use crate::attempt::{Attempt, Examiner, Limits, Solver};
use crate::filter::Filter;
use crate::program::Program;
use crate::report::{Format, Report};
use crate::rerun::Rerun;
use crate::suite::{Fixtures, Suite};
use crate::terminal;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    fixtures: Fixtures,
    #[command(flatten)]
    limits: Limits,
    /// How many cases to run at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// The form of the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(clap::Args)]
#[command(mut_arg("cmd", |cmd| cmd.conflicts_with("solvers")))]
pub struct Args {
    /// Puzzles by name; a week's number stands for both of its tasks
    #[arg(required = true, value_name = "PUZZLE")]
    puzzles: Vec<String>,
    #[command(flatten)]
    filter: Filter,
    #[command(flatten)]
    program: Option<Program>,
    #[command(flatten)]
    options: Options,
}

impl From<Options> for Args {
    fn from(options: Options) -> Self {
        Self {
            puzzles: Vec::new(),
            filter: Filter::default(),
            program: None,
            options,
        }
    }
}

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

pub fn run(args: Args, puzzles: &[Puzzle]) -> cli::Result<ExitCode> {
    let Args {
        puzzles: names,
        filter,
        program,
        options,
    } = args;
    let start = Instant::now();
    let (_, mut suites) = options.fixtures.load(puzzles, &names)?;
    filter.apply(&mut suites)?;
    let solvers = |puzzle: &Puzzle| match &program {
        Some(program) => vec![Solver::Program(program)],
        None => filter.solvers(puzzle),
    };
    let jobs = suites
        .iter()
        .flat_map(|suite| jobs(suite, solvers(suite.puzzle)));
    let threads = options
        .jobs
        .or(thread::available_parallelism().ok())
        .map_or(1, usize::from);
    let results = run_jobs(jobs.collect(), &options.limits, threads)?;

    let rerun = Rerun::new(&options.fixtures, &options.limits, program.as_ref());
    let report = Report {
        results: &results,
        rerun,
        seconds: start.elapsed().as_secs_f64(),
    };
    terminal::print(|out| report.write(options.format, out))?;
    let gaps = gaps(&results);
    gaps.iter().for_each(terminal::fail);
    Ok(ExitCode::from(u8::from(
        report.failures().next().is_some() || !gaps.is_empty(),
    )))
}

/// A suite's jobs, case by case.
pub fn jobs<'a>(suite: &'a Suite, solvers: Vec<Solver<'a>>) -> Vec<Job<'a>> {
    let cases = suite
        .files
        .iter()
        .flat_map(|file| file.cases.iter().map(move |case| (file, case)));
    let puzzle = suite.puzzle;
    cases
        .flat_map(|(file, case)| {
            solvers.iter().map(move |&solver| Job {
                puzzle,
                file,
                case,
                solver,
            })
        })
        .collect()
}

/// Runs the jobs on up to `threads` workers, and returns the results in the jobs' order.
pub fn run_jobs<'a>(
    jobs: Vec<Job<'a>>,
    limits: &Limits,
    threads: usize,
) -> io::Result<Vec<Checked<'a>>> {
    /// Each worker takes two processes and four descriptors, of which 256 may be all there are.
    const MAX_THREADS: usize = 48;

    supervise::catch_interrupts();
    let results: Vec<OnceLock<Checked>> = jobs.iter().map(|_| OnceLock::new()).collect();
    let (next, failure) = (AtomicUsize::new(0), OnceLock::new());
    let bar = terminal::progress(jobs.len());
    let work = || {
        let mut examiner = Examiner::new(limits);
        while failure.get().is_none() {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(&job) = jobs.get(index) else { break };
            match check(&mut examiner, job) {
                Ok(checked) => _ = results[index].set(checked),
                Err(error) => _ = failure.set(error),
            }
            bar.inc(1);
        }
    };
    thread::scope(|scope| {
        (0..threads.min(jobs.len()).min(MAX_THREADS)).for_each(|_| _ = scope.spawn(work))
    });
    failure.into_inner().map_or(
        Ok(results
            .into_iter()
            .filter_map(OnceLock::into_inner)
            .collect()),
        Err,
    )
}

fn check<'a>(examiner: &mut Examiner, job: Job<'a>) -> io::Result<Checked<'a>> {
    if job.tests_only_the_check() {
        let reason = "a program is not asked to reject bad input";
        let judgement = Judgement {
            verdict: Verdict::Skipped,
            message: Some(reason.to_owned()),
        };
        return Ok(Checked {
            job,
            attempt: Attempt::declined(reason),
            judgement,
        });
    }
    let mut attempt = examiner.attempt(job.puzzle, job.solver, job.case)?;
    let judgement = examiner.judge(job.puzzle, job.case, &attempt);
    if !judgement.verdict.fails() {
        attempt.printed = String::new();
    }
    Ok(Checked {
        job,
        attempt,
        judgement,
    })
}

impl Job<'_> {
    /// Whether the case is about the puzzle's check, which a program has no part in.
    fn tests_only_the_check(&self) -> bool {
        matches!(
            (self.solver, &self.case.expectation),
            (Solver::Program(_), Expectation::Rejected(_))
        )
    }

    /// The case's file and line.
    pub fn place(&self) -> String {
        format!("{}:{}", self.file.path.display(), self.case.line)
    }
}

/// The results of each case together.
pub fn by_case<'r, 'a>(results: &'r [Checked<'a>]) -> impl Iterator<Item = &'r [Checked<'a>]> {
    results.chunk_by(|a, b| std::ptr::eq(a.job.case, b.job.case))
}

/// What went unchecked, so that the run cannot be a success.
fn gaps(results: &[Checked]) -> Vec<String> {
    let skipped = |results: &[Checked]| {
        results
            .iter()
            .all(|result| result.judgement.verdict == Verdict::Skipped)
    };
    let unchecked = by_case(results).filter(|results| {
        let job = results[0].job;
        let everyone = match job.solver {
            Solver::Own(_) => results.len() == job.puzzle.solvers().len(),
            Solver::Program(_) => !job.tests_only_the_check(),
        };
        everyone && skipped(results)
    });
    let describe = |job: Job| {
        printable(&format!(
            "{}: every solver skipped {}",
            job.place(),
            job.case.name
        ))
    };
    let nothing = skipped(results).then(|| "nothing was checked".to_owned());
    unchecked
        .map(|results| describe(results[0].job))
        .chain(nothing)
        .collect()
}
