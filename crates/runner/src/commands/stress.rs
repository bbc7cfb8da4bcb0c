//! `runner stress`.

use std::hash::{BuildHasher, RandomState};
use std::process::ExitCode;
use std::slice;

use puzzle_fixture::json::one_line;
use puzzle_io::cli;

use super::options::{Conditions, Outside, command_line};
use super::terminal::{self, notify};
use crate::report::{self, stress::StressReport};
use crate::solvers::{self, Sources};
use crate::status::Status;
use crate::stress::{self, Inputs, Panel, Plan};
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
    /// How many accepted inputs to try [default: 5000, or 1000 with --cmd, --gen, --club or a whole script]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    runs: Option<u32>,
    /// Print this many sample inputs, and run nothing
    #[arg(long, value_name = "N", conflicts_with_all = ["generator", "input", "save"])]
    show: Option<u32>,
    /// Add each input on which a solver is wrong to regressions.json, with the reference's or the majority's answer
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

pub fn run(args: Args, catalog: &Catalog) -> cli::Result<ExitCode> {
    let conditions = &args.conditions;
    let filter = Filter {
        solvers: args.solvers,
        cases: Vec::new(),
    };
    let sources = Sources {
        reference: args.reference,
        ..args.outside.into()
    };
    let mut selection = conditions
        .fixtures
        .load(catalog, slice::from_ref(&args.puzzle))?;
    for puzzle in &selection.unbuilt {
        match args.format {
            Format::Human => terminal::print(|out| report::unchecked(&puzzle.into(), out))?,
            Format::Json => report::unchecked(&puzzle.into(), &mut anstream::stderr())?,
        }
    }
    if !selection.unbuilt.is_empty() {
        return Ok(Status::Wrong.into());
    }
    filter.apply(&mut selection)?;
    for suite in &selection.suites {
        stress::require_examples(suite, "stress")?;
    }
    if args.save && matches!(selection.source, Source::BuiltIn(_)) {
        return Err(
            "--save needs a fixtures folder: run it in a checkout, or add --fixtures".into(),
        );
    }
    let plan = Plan {
        inputs: match (args.input, args.generator) {
            (Some(input), _) => Inputs::Typed(input),
            (_, Some(line)) => Inputs::Generated(line),
            _ => Inputs::Drawn,
        },
        seed: args.seed.unwrap_or_else(new_seed),
        runs: args.runs.map(|runs| runs as usize),
    };
    if let Some(count) = args.show {
        return show(&selection.suites, plan.seed, count as usize);
    }

    supervise::catch_interrupts();
    let rerun = conditions.rerun(&sources);
    let (mut statuses, mut results, mut errors) = (Vec::new(), Vec::new(), Vec::new());
    let mut stress_one = |suite: &Suite| -> cli::Result {
        let lineup = stress::lineup(suite, &filter, &sources, conditions.limits(), &notify)?;
        let mut panel = Panel::new(suite, &lineup, sources.reference.as_deref(), &notify)?;
        let outcome = stress::run(&mut panel, &plan, &notify)?;
        drop(panel);
        statuses.push(outcome.status());
        let folder = selection.source.folder(&suite.puzzle.name);
        let saved = if args.save {
            stress::save(&outcome, suite, &folder, plan.seed)
        } else {
            Ok(Vec::new())
        };
        let report = StressReport {
            outcome: &outcome,
            plan: &plan,
            solvers: &filter.solvers,
            rerun: &rerun,
            folder: &folder,
            saved: saved.as_deref().unwrap_or_default(),
        };
        match args.format {
            Format::Human => terminal::print(|out| report.write(out))?,
            Format::Json => results.push(report.json()),
        }
        solvers::needs([&lineup])
            .into_iter()
            .for_each(terminal::note);
        saved.map(drop)
    };
    for suite in selection
        .suites
        .iter()
        .take_while(|_| !supervise::interrupted())
    {
        errors.extend(stress_one(suite).err().map(|error| error.to_string()));
    }
    errors.dedup();
    if statuses.is_empty() {
        return Err(errors.join("\n").into());
    }
    errors.iter().for_each(|error| terminal::fail(error));
    statuses.extend(errors.iter().map(|_| Status::CannotTell));
    let status = Status::of_all(statuses);
    if args.format == Format::Json {
        let (passed, verdict) = (status == Status::Right, one_line(&status));
        let (results, unchecked) = (results.join(",\n  "), one_line(&errors));
        terminal::print(|out| {
            writeln!(
                out,
                r#"{{"passed": {passed}, "verdict": {verdict}, "results": ["#
            )?;
            writeln!(out, "  {results}\n], \"unchecked\": {unchecked}}}")
        })?;
    }
    Ok(status.into())
}

pub fn new_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}

fn show(suites: &[Suite], seed: u64, count: usize) -> cli::Result<ExitCode> {
    for suite in suites {
        let domain = suite.domain()?;
        domain.describe().into_iter().for_each(terminal::note);
        let mut samples = domain.samples(seed).take(count);
        terminal::print(|out| samples.try_for_each(|input| writeln!(out, "{input}")))?;
    }
    Ok(ExitCode::SUCCESS)
}
