//! `runner stress`.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::process::ExitCode;
use std::slice;

use puzzle_fixture::case::Expectation;
use puzzle_fixture::file::SCHEMA;
use puzzle_io::cli;
use puzzle_io::text::unknown;

use super::options::{Conditions, Outside, command_line};
use super::{seating, terminal};
use crate::execute::{Outsider, Uncheckable};
use crate::notice::Notice;
use crate::report::{self, stress::StressReport};
use crate::stress::{Finding, Listener, Panel, Plan, Role, Search, save};
use crate::suite::{Catalog, Filter, Source, Suite};

#[derive(clap::Args)]
pub struct Args {
    /// A puzzle by name or as WEEK-TASK; a week's number stands for both of its tasks
    puzzle: String,
    #[command(flatten)]
    outside: Outside,
    /// Only this solver, held against the reference if it is the only one; may be repeated
    #[arg(long = "solver", value_name = "NAME")]
    solvers: Vec<String>,
    /// Take the answers of this solver or script as right [default: the puzzle's own, or the majority]
    #[arg(long, value_name = "NAME|FILE")]
    reference: Option<String>,
    /// Take the inputs from this program: it gets a seed as its argument and prints one as JSON
    #[arg(long = "gen", value_name = "COMMAND", value_parser = command_line)]
    generator: Option<String>,
    /// Try just this input
    #[arg(long, value_name = "JSON", conflicts_with_all = ["generator", "runs"])]
    input: Option<String>,
    /// Try the same inputs as an earlier run [default: a new seed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many accepted inputs to try [default: 5000, or 1000 with --cmd, --gen or --club]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    runs: Option<u32>,
    /// Print this many sample inputs, and run nothing
    #[arg(long, value_name = "N", conflicts_with_all = ["generator", "input", "save"])]
    show: Option<u32>,
    /// Add what is found to regressions.json, with the reference's or the majority's answer
    #[arg(long)]
    save: bool,
    #[command(flatten)]
    conditions: Conditions,
    /// The form of the report
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Human,
    Json,
}

/// What came of stressing one puzzle.
struct Outcome {
    passed: bool,
    json: String,
    uncheckable: Vec<Uncheckable>,
}

pub fn run(mut args: Args, catalog: &Catalog) -> cli::Result<ExitCode> {
    let fixtures = &args.conditions.fixtures;
    let mut selection = fixtures.load(catalog, slice::from_ref(&args.puzzle))?;
    if !selection.unbuilt.is_empty() {
        match args.format {
            Format::Human => terminal::print(|out| report::unbuilt(&selection.unbuilt, out))?,
            Format::Json => report::unbuilt(&selection.unbuilt, &mut anstream::stderr())?,
        }
        return Ok(ExitCode::FAILURE);
    }
    args.filter().apply(&mut selection)?;
    for suite in &selection.suites {
        suite.takes_part_in("stress")?;
        if suite.examples().next().is_none() {
            return Err("stress needs a case with an answer to start from".into());
        }
    }
    if args.save && matches!(selection.source, Source::BuiltIn(_)) {
        return Err(
            "--save needs a fixtures folder: run it in a checkout, or add --fixtures".into(),
        );
    }
    let seed = (args.seed).unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
    if let Some(count) = args.show {
        return show(&selection.suites, seed, count as usize);
    }
    if let Some(file) = args.reference.as_ref().filter(|name| is_script(name)) {
        args.outside.add_script(file);
    }

    supervise::catch_interrupts();
    let (mut outcomes, mut errors) = (Vec::new(), Vec::new());
    for suite in selection
        .suites
        .iter()
        .take_while(|_| !supervise::interrupted())
    {
        match stress(
            &args,
            suite,
            &selection.source.folder(&suite.puzzle.name),
            seed,
        ) {
            Ok(outcome) => outcomes.push(outcome),
            Err(error) => errors.push(error.to_string()),
        }
    }
    if outcomes.is_empty() {
        errors.dedup();
        return Err(errors.join("\n").into());
    }
    errors
        .iter()
        .for_each(|error| cli::fail(error, std::io::stderr()));
    let passed = errors.is_empty() && outcomes.iter().all(|outcome| outcome.passed);
    if args.format == Format::Json {
        let results = Vec::from_iter(outcomes.iter().map(|outcome| &*outcome.json)).join(",\n  ");
        let unchecked = puzzle_fixture::json::one_line(&errors);
        terminal::print(|out| {
            writeln!(
                out,
                "{{\"passed\": {passed}, \"results\": [\n  {results}\n], \"unchecked\": {unchecked}}}"
            )
        })?;
    }
    seating::tell_needs(outcomes.iter().flat_map(|outcome| &outcome.uncheckable));
    Ok(ExitCode::from(u8::from(!passed)))
}

/// Whether `name` is `FILE` or `FILE:FUNCTION`.
fn is_script(name: &str) -> bool {
    Path::new(name.split(':').next().unwrap_or(name)).is_file()
}

fn show(suites: &[Suite], seed: u64, count: usize) -> cli::Result<ExitCode> {
    for suite in suites {
        let domain = suite.domain()?;
        domain
            .describe()
            .into_iter()
            .for_each(|line| terminal::notify(Notice::Note(line)));
        let mut samples = domain.samples(seed).take(count);
        terminal::print(|out| samples.try_for_each(|input| writeln!(out, "{input}")))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn stress(args: &Args, suite: &Suite, folder: &Path, seed: u64) -> cli::Result<Outcome> {
    let is_ambiguous =
        |case: &puzzle_fixture::case::Case| matches!(case.expectation, Expectation::AnyOf(_));
    if !suite.puzzle.has_judge && suite.cases().any(is_ambiguous) {
        terminal::warn(
            "the fixtures allow several answers, so with no judge right solvers may disagree",
        );
    }
    let limits = args.conditions.limits();
    let domain = suite.domain()?;
    let roster = args.outside.roster(suite, limits, false)?;
    let mut seats = seating::seats(suite, &args.filter(), &roster, limits)?;
    if let Some(reference) = &args.reference {
        let names = Vec::from_iter(seats.iter().map(|(solver, ..)| solver.name(&suite.puzzle)));
        let of_file = |one: &Outsider| {
            one.call()
                .is_some_and(|call| reference.starts_with(&call.target.script.path))
        };
        let of_file = roster
            .outsiders
            .iter()
            .find(|one| of_file(one))
            .map(|one| &*one.name);
        let position = |name: &str| names.iter().position(|known| *known == name);
        let at = position(reference).or_else(|| position(of_file?));
        seats[at.ok_or_else(|| unknown("solver", reference, names.iter().copied()))?].1 =
            Role::Reference;
    }
    let mut panel = Panel::new(suite, &domain, seats, limits);
    if panel.count_solved(&domain)? < 2 {
        terminal::warn(
            "there is nothing to compare with, so only crashes and timeouts are sought; add solvers with --call or --club",
        );
    }

    let starts_processes = |one: &Outsider| {
        one.call().is_none_or(|call| call.target.function.is_none()) || one.is_of_club()
    };
    let is_slow = args.generator.is_some() || roster.outsiders.iter().any(starts_processes);
    let runs = args.runs.unwrap_or(if is_slow { 1000 } else { 5000 }) as usize;
    let (seed_text, runs_text) = (seed.to_string(), runs.to_string());
    let (plan, again) = match (&args.input, &args.generator) {
        (Some(input), _) => (Plan::One(input), vec!["--input", input]),
        (_, Some(generator)) => (
            Plan::Given { runs, generator },
            vec![
                "--seed", &seed_text, "--runs", &runs_text, "--gen", generator,
            ],
        ),
        _ => (
            Plan::Drawn { runs },
            vec!["--seed", &seed_text, "--runs", &runs_text],
        ),
    };
    let solvers = args.solvers.iter().flat_map(|solver| ["--solver", solver]);
    let report = StressReport {
        seed,
        again,
        choice: solvers
            .chain(args.reference.iter().flat_map(|name| ["--reference", name]))
            .collect(),
        rerun: &args.conditions.rerun(&args.outside),
        schema: folder.join(SCHEMA).display().to_string(),
    };
    let bar = terminal::progress(runs);
    let tell = |write: &dyn Fn(&mut dyn std::io::Write) -> std::io::Result<()>| match args.format {
        Format::Human => bar.suspend(|| terminal::print(write)),
        Format::Json => Ok(()),
    };
    let listener = Listener {
        run_done: &|| bar.inc(1),
        found: &|search: &Search, finding: &Finding| {
            tell(&|out| report.finding(search, finding, out))
        },
    };
    let mut search = Search::new(domain, panel, seed, listener);
    tell(&|out| report.opening(&search, out))?;
    search.run(&plan)?;
    bar.finish_and_clear();

    let untested = search.untested();
    let is_clean =
        !search.findings.iter().any(|finding| search.fails(finding)) && !supervise::interrupted();
    let passed = is_clean && untested.is_empty();
    tell(&|out| report.closing(&search, passed, out))?;
    let saved = match args.save {
        true => save(&search, suite, folder, seed)?,
        false => Vec::new(),
    };
    tell(&|out| {
        saved
            .iter()
            .try_for_each(|outcome| writeln!(out, "{outcome}"))
    })?;
    if is_clean && !passed {
        terminal::fail(&format!(
            "nothing was compared with {}: no input got enough answers",
            untested.join(" or ")
        ));
    }
    let json = report.json(&search, passed, &saved);
    Ok(Outcome {
        passed,
        json,
        uncheckable: roster.uncheckable.clone(),
    })
}

impl Args {
    fn filter(&self) -> Filter {
        Filter {
            solvers: self.solvers.clone(),
            cases: Vec::new(),
        }
    }
}
