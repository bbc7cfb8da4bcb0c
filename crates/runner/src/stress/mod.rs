//! `runner stress`: finds an input on which the solvers disagree, and shrinks it.

mod corpus;
mod dice;
mod generate;
mod save;
mod shrink;
mod trial;

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::process::ExitCode;

use puzzle_io::cli;
use puzzle_io::text::clip;
use puzzle_kit::Puzzle;
use puzzle_kit::fixture::Expectation;
use puzzle_kit::json::Value;
use puzzle_kit::judge::Verdict;

use self::generate::Generator;
use self::trial::{Panel, Trial};
use crate::attempt::Limits;
use crate::program::Program;
use crate::report::last_lines;
use crate::rerun::Rerun;
use crate::source::Source;
use crate::suite::Fixtures;
use crate::terminal::{self, BAD, BOLD, GOOD, counted, detail};

#[derive(clap::Args)]
pub struct Args {
    /// A puzzle by name, or by week and task, as in 296-1
    puzzle: String,
    #[command(flatten)]
    program: Option<Program>,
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
    fixtures: Fixtures,
    #[command(flatten)]
    limits: Limits,
}

/// What became of the inputs tried.
#[derive(Default)]
struct Tally {
    /// The puzzle's type or its check refused them.
    dropped: usize,
    /// Every solver declined them.
    declined: usize,
    /// Just one solver took them.
    alone: usize,
    compared: usize,
}

pub fn run(args: Args, puzzles: &[Puzzle]) -> cli::Result<ExitCode> {
    let (source, suites) = args
        .fixtures
        .load(puzzles, std::slice::from_ref(&args.puzzle))?;
    let [suite] = &suites[..] else {
        let names: Vec<_> = suites.iter().map(|suite| suite.puzzle.name()).collect();
        return Err(format!("stress takes one puzzle at a time: {}", names.join(" or ")).into());
    };
    suite.takes_part_in("stress")?;
    if args.save && matches!(source, Source::BuiltIn) {
        return Err(
            "--save needs a fixtures folder: run it in a checkout, or add --fixtures".into(),
        );
    }
    if !suite.puzzle.code().has_judge()
        && suite
            .cases()
            .any(|case| matches!(case.expectation, Expectation::AnyOf(_)))
    {
        terminal::warn(
            "the fixtures allow several answers, so with no judge right solvers may disagree",
        );
    }

    supervise::catch_interrupts();
    let seed = args
        .seed
        .unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
    let default_runs = if args.program.is_some() { 1000 } else { 5000 };
    let runs = args.runs.map_or(default_runs, |runs| runs as usize);
    let mut generator = Generator::new(suite, seed)?;
    let mut panel = Panel::new(suite, args.program.as_ref(), &args.limits);
    let (tally, found) = search(&mut panel, &mut generator, runs)?;
    let found = found
        .map(|trial| shrink::shrink(trial, &mut panel, &mut generator, default_runs / 4))
        .transpose()?;

    let name = suite.puzzle.name();
    let lone = panel.solvers.len() == 1;
    let passed = found.is_none()
        && if lone {
            tally.alone > 0
        } else {
            tally.compared > 0
        };
    terminal::print(|out| {
        writeln!(
            out,
            "{BOLD}{name}{BOLD:#}, seed {seed}: {}",
            tally.describe(lone)
        )?;
        if let Some(trial) = &found {
            let (seed, runs) = (seed.to_string(), runs.to_string());
            let rerun = Rerun::new(&args.fixtures, &args.limits, args.program.as_ref());
            write_finding(trial, &panel, out)?;
            detail(
                out,
                "rerun",
                &rerun.command(&["stress", name, "--seed", &seed, "--runs", &runs]),
            )?;
        } else if passed {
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
            let outcome = save::save(&trial, &panel, suite, &source.folder(name), seed)?;
            terminal::print(|out| writeln!(out, "\n{outcome}"))?;
        }
        None if !passed => terminal::fail("nothing was compared: no input got enough answers"),
        _ => {}
    }
    Ok(ExitCode::from(u8::from(!passed)))
}

/// Runs up to `runs` different inputs that the puzzle accepts, until one shows a fault.
fn search(
    panel: &mut Panel,
    generator: &mut Generator,
    runs: usize,
) -> io::Result<(Tally, Option<Trial>)> {
    /// A puzzle may accept few inputs, so the search gives up on finding new ones.
    const DRAWS_PER_RUN: usize = 10;

    let (mut tally, mut seen, hasher) = (Tally::default(), HashSet::new(), RandomState::new());
    let bar = terminal::progress(runs);
    let draws = (0..runs.saturating_mul(DRAWS_PER_RUN)).map(|_| generator.next());
    for input in draws.filter(|input: &Value| seen.insert(hasher.hash_one(input))) {
        let Some(trial) = panel.try_input(input)? else {
            tally.dropped += 1;
            continue;
        };
        match trial.takers() {
            0 => tally.declined += 1,
            1 => tally.alone += 1,
            _ => tally.compared += 1,
        }
        if trial.fault.is_some() {
            return Ok((tally, Some(trial)));
        }
        bar.inc(1);
        if tally.declined + tally.alone + tally.compared == runs {
            break;
        }
    }
    Ok((tally, None))
}

impl Tally {
    fn describe(&self, lone: bool) -> String {
        let Self {
            dropped,
            declined,
            alone,
            compared,
        } = *self;
        let tried = counted(dropped + declined + alone + compared, "input");
        let rest = [
            (
                alone,
                if lone {
                    "run"
                } else {
                    "taken by one solver only"
                },
            ),
            (declined, "declined or unsolved"),
            (dropped, "rejected by the puzzle"),
        ];
        let rest = rest
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, what)| format!(", {count} {what}"));
        let caveat = if lone {
            "\nwith a single solver, only crashes and timeouts were sought"
        } else {
            ""
        };
        format!(
            "{tried} tried, {compared} compared{}{caveat}",
            rest.collect::<String>()
        )
    }
}

fn write_finding(trial: &Trial, panel: &Panel, out: &mut dyn Write) -> io::Result<()> {
    let Some((culprit, verdict)) = trial.fault else {
        return Ok(());
    };
    let what = if verdict == Verdict::Wrong {
        "disagreement"
    } else {
        verdict.name()
    };
    writeln!(
        out,
        "\n{BAD}{what}{BAD:#} {BOLD}{} {}, shrunk{BOLD:#}",
        panel.puzzle.name(),
        panel.name(culprit)
    )?;
    detail(out, "input", &trial.input.to_string())?;
    for (index, attempt) in trial.attempts.iter().enumerate() {
        let role = if index == 0 && trial.attempts.len() > 1 {
            "  (the reference)"
        } else {
            ""
        };
        detail(
            out,
            panel.name(index),
            &(clip(&attempt.summary(), 1000) + role),
        )?;
    }
    detail(out, "why", trial.remark.as_deref().unwrap_or_default())?;
    detail(
        out,
        "printed",
        &last_lines(&trial.attempts[culprit].printed),
    )?;
    if trial.attempts[0].outcome.answer().is_none() {
        detail(
            out,
            "hint",
            "if the input is outside the puzzle's rules, make its check reject it",
        )?;
    }
    Ok(())
}
