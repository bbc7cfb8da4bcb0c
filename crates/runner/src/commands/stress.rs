//! `runner stress`.

use std::hash::{BuildHasher, RandomState};
use std::process::ExitCode;

use puzzle_fixture::case::Expectation;
use puzzle_io::cli;

use super::options::{Conditions, Outsider};
use super::terminal;
use crate::catalog::Catalog;
use crate::load::{Selection, Source};
use crate::report;
use crate::report::stress::{describe, write_finding};
use crate::report::style::{BOLD, GOOD, detail};
use crate::stress::{Generator, Panel, save, search, shrink};

#[derive(clap::Args)]
pub struct Args {
    /// A puzzle by name, or by week and task, as in 296-1
    puzzle: String,
    #[command(flatten)]
    outsider: Outsider,
    /// Try the same inputs as an earlier run [default: a new seed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many accepted inputs to try [default: 5000, or 1000 with --cmd]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    runs: Option<u32>,
    /// Add what is found to regressions.json, with the reference solver's answer
    #[arg(long)]
    save: bool,
    #[command(flatten)]
    conditions: Conditions,
}

pub fn run(args: Args, catalog: &Catalog) -> cli::Result<ExitCode> {
    let conditions = &args.conditions;
    let names = std::slice::from_ref(&args.puzzle);
    let Selection {
        source,
        suites,
        unbuilt,
        ..
    } = conditions.fixtures.load(catalog, names)?;
    if !unbuilt.is_empty() {
        terminal::print(|out| report::unbuilt(&unbuilt, out))?;
        return Ok(ExitCode::FAILURE);
    }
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

    let program = args.outsider.program(suite);
    supervise::catch_interrupts();
    let seed = args
        .seed
        .unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
    let default_runs = if program.is_some() { 1000 } else { 5000 };
    let runs = args.runs.map_or(default_runs, |runs| runs as usize);
    let mut generator = Generator::new(suite, seed)?;
    let mut panel = Panel::new(suite, program.as_ref(), conditions.limits());
    let bar = terminal::progress(runs);
    let (coverage, found) = search(&mut panel, &mut generator, runs, &move || bar.inc(1))?;
    let found = found
        .map(|trial| {
            shrink(
                trial,
                &mut panel,
                &mut generator,
                default_runs / 4,
                &terminal::notify,
            )
        })
        .transpose()?;

    let name = &suite.puzzle.name;
    let lone = panel.solvers.len() == 1;
    let passed = found.is_none()
        && if lone {
            coverage.alone > 0
        } else {
            coverage.compared > 0
        };
    terminal::print(|out| {
        writeln!(
            out,
            "{BOLD}{name}{BOLD:#}, seed {seed}: {}",
            describe(&coverage, lone)
        )?;
        if let Some(trial) = &found {
            let (seed, runs) = (seed.to_string(), runs.to_string());
            let rerun = conditions.rerun(&args.outsider);
            write_finding(trial, &panel, out)?;
            detail(
                out,
                "rerun",
                &rerun.command(&["stress", name, "--seed", &seed, "--runs", &runs]),
            )?;
        } else if passed && !supervise::interrupted() {
            writeln!(
                out,
                "{GOOD}found no {}crash or timeout{GOOD:#}",
                if lone { "" } else { "disagreement, " }
            )?;
        }
        Ok(())
    })?;
    match found {
        Some(trial) if args.save => {
            let outcome = save(&trial, &panel, suite, &source.folder(name), seed)?;
            terminal::print(|out| writeln!(out, "\n{outcome}"))?;
        }
        None if !passed && !supervise::interrupted() => {
            terminal::fail("nothing was compared: no input got enough answers")
        }
        _ => {}
    }
    Ok(ExitCode::from(u8::from(!passed)))
}
