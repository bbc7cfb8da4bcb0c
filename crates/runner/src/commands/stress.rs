//! `runner stress`.

use std::hash::{BuildHasher, RandomState};
use std::process::ExitCode;
use std::slice;

use puzzle_fixture::case::Expectation;
use puzzle_io::cli;

use super::options::{Conditions, Outside, command_line};
use super::terminal;
use crate::catalog::Catalog;
use crate::load::{Filter, Source};
use crate::report::{self, stress::StressReport};
use crate::scaffold;
use crate::stress::{Panel, Search, save};

#[derive(clap::Args)]
pub struct Args {
    /// A puzzle by name, or by week and task, as in 296-1
    puzzle: String,
    #[command(flatten)]
    outside: Outside,
    /// Only this solver, held against the reference if it is the only one; may be repeated
    #[arg(long = "solver", value_name = "NAME")]
    solvers: Vec<String>,
    /// Take the inputs from this program: it gets a seed as its argument and prints one as JSON
    #[arg(long = "gen", value_name = "COMMAND", value_parser = command_line)]
    generator: Option<String>,
    /// Try the same inputs as an earlier run [default: a new seed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many accepted inputs to try [default: 5000, or 1000 with --cmd or --gen]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    runs: Option<u32>,
    /// Add what is found to regressions.json, with the reference solver's answer
    #[arg(long)]
    save: bool,
    #[command(flatten)]
    conditions: Conditions,
}

pub fn run(args: Args, catalog: &Catalog) -> cli::Result<ExitCode> {
    let (conditions, limits) = (&args.conditions, args.conditions.limits());
    let mut selection = conditions
        .fixtures
        .load(catalog, slice::from_ref(&args.puzzle))?;
    if !selection.unbuilt.is_empty() {
        terminal::print(|out| report::unbuilt(&selection.unbuilt, out))?;
        return Ok(ExitCode::FAILURE);
    }
    let filter = Filter {
        solvers: args.solvers.clone(),
        cases: Vec::new(),
    };
    filter.apply(&mut selection)?;
    let (source, suites) = (&selection.source, &selection.suites);
    let [suite] = &suites[..] else {
        let names: Vec<_> = suites.iter().map(|suite| &*suite.puzzle.name).collect();
        return Err(format!("stress takes one puzzle at a time: {}", names.join(" or ")).into());
    };
    suite.takes_part_in("stress")?;
    if args.save && matches!(source, Source::BuiltIn(_)) {
        return Err(
            "--save needs a fixtures folder: run it in a checkout, or add --fixtures".into(),
        );
    }
    if !suite.puzzle.has_judge
        && suite
            .cases()
            .any(|case| matches!(case.expectation, Expectation::AnyOf(_)))
    {
        terminal::warn(
            "the fixtures allow several answers, so with no judge right solvers may disagree",
        );
    }

    supervise::catch_interrupts();
    let outsiders = args.outside.solvers(suite, limits)?;
    let seed = (args.seed).unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
    let starts_processes = args.generator.is_some()
        || outsiders
            .iter()
            .any(|one| one.call().is_none_or(|call| call.target.function.is_none()));
    let runs = args
        .runs
        .unwrap_or(if starts_processes { 1000 } else { 5000 }) as usize;
    let panel = Panel::new(
        suite,
        filter.solvers(&suite.puzzle).collect(),
        &outsiders,
        limits,
    );
    let bar = terminal::progress(runs);
    let run_done = || bar.inc(1);
    let mut search = Search::new(suite, panel, seed, &terminal::notify, &run_done)?;
    search.run(runs, args.generator.as_deref())?;
    bar.finish_and_clear();

    let (name, panel) = (&suite.puzzle.name, &search.panel);
    let untested = (0..panel.solvers.len()).filter(|index| !search.coverage.tested.contains(index));
    let untested = Vec::from_iter(untested.map(|index| panel.name(index)));
    let is_clean = search.findings.is_empty() && !supervise::interrupted();
    let (seed_text, runs_text) = (seed.to_string(), runs.to_string());
    let mut again = vec!["stress", name, "--seed", &seed_text, "--runs", &runs_text];
    again.extend(args.solvers.iter().flat_map(|solver| ["--solver", solver]));
    again.extend(args.generator.iter().flat_map(|line| ["--gen", line]));
    let report = StressReport {
        search: &search,
        seed,
        rerun: conditions.rerun(&args.outside).command(&again),
        check_parameter: scaffold::check_parameter(catalog, name),
        passed: is_clean && untested.is_empty(),
    };
    terminal::print(|out| report.write(out))?;
    if let Some(finding) = search.findings.first().filter(|_| args.save) {
        let outcome = save(&finding.trial, panel, suite, &source.folder(name), seed)?;
        terminal::print(|out| writeln!(out, "\n{outcome}"))?;
    } else if is_clean && !report.passed {
        let untested = untested.join(" or ");
        terminal::fail(&format!(
            "nothing was compared with {untested}: no input got enough answers"
        ));
    }
    Ok(ExitCode::from(u8::from(!report.passed)))
}
