//! `runner stress`.

use std::process::ExitCode;
use std::slice;

use puzzle_io::cli;

use super::options::{Conditions, Outside, Search, command_line};
use super::terminal::{self, notify};
use crate::report::human;
use crate::report::stress::{StressReport, write_json};
use crate::solvers::{self, Sources};
use crate::status::Status;
use crate::stress::{self, Inputs, Panel};
use crate::suite::{Catalog, Filter, Selection, Source, Suite};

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
    #[command(flatten)]
    search: Search,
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
    let mut selection = conditions.fixtures.load(
        catalog,
        slice::from_ref(&args.puzzle),
        sources.club.as_deref(),
    )?;
    for puzzle in &selection.unbuilt {
        match args.format {
            Format::Human => terminal::print(|out| human::unchecked(&puzzle.into(), out))?,
            Format::Json => human::unchecked(&puzzle.into(), &mut anstream::stderr())?,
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
    let mut suites = selection.suites.iter();
    let club_examples = suites.find_map(|suite| suite.club_examples.as_ref());
    if let Some(examples) = club_examples
        && args.save
        && catalog.root.is_some()
    {
        let new = examples.command_to_add();
        return Err(format!("in a checkout, --save needs a puzzle; add it with `{new}`").into());
    }
    let plan = args.search.plan(match (args.input, args.generator) {
        (Some(input), _) => Inputs::Typed(input),
        (_, Some(line)) => Inputs::Generated(line),
        _ => Inputs::Drawn,
    });
    if let Some(count) = args.show {
        return show(&selection.suites, plan.seed, count as usize);
    }

    let rerun = conditions.rerun(&sources);
    let mut unsaved = Vec::new();
    let (reports, mut errors) = each_suite(&selection, |suite| {
        let lineup = stress::lineup(suite, &filter, &sources, conditions.limits(), &notify)?;
        let mut panel = Panel::new(suite, &lineup, sources.reference.as_deref(), &notify)?;
        let mut report = StressReport {
            outcome: stress::run(&mut panel, &plan, &notify)?,
            plan: &plan,
            solvers: &filter.solvers,
            rerun: &rerun,
            folder: selection.source.folder(&suite.puzzle.name),
            saved: Vec::new(),
        };
        if args.save {
            match stress::save(&report.outcome, suite, &report.folder, plan.seed) {
                Ok(saved) => report.saved = saved,
                Err(error) => unsaved.push(error.to_string()),
            }
        }
        if args.format == Format::Human {
            terminal::print(|out| report.write(out))?;
        }
        terminal::note_all(solvers::needs([&lineup]));
        if let Some(examples) = &suite.club_examples
            && report.outcome.status() == Status::CannotTell
        {
            let new = examples.command_to_add();
            terminal::note_all([format!("before you add a case, run `{new}`")]);
        }
        Ok(report)
    })?;
    errors.append(&mut unsaved);
    let status = status(reports.iter().map(|one| one.outcome.status()), &errors);
    if args.format == Format::Json {
        let results = reports.iter().map(StressReport::json);
        terminal::print(|out| write_json(status, results, &errors, out))?;
    }
    Ok(status.into())
}

/// What `work` makes of each puzzle until Ctrl-C, and its errors. It fails if there are only errors.
pub fn each_suite<T>(
    selection: &Selection,
    mut work: impl FnMut(&Suite) -> cli::Result<T>,
) -> cli::Result<(Vec<T>, Vec<String>)> {
    supervise::catch_interrupts();
    let (mut results, mut errors) = (Vec::new(), Vec::new());
    for suite in &selection.suites {
        match work(suite) {
            Ok(result) => results.push(result),
            Err(error) => errors.push(error.to_string()),
        }
        if supervise::interrupted() {
            break;
        }
    }
    errors.dedup();
    if results.is_empty() {
        return Err(errors.join("\n").into());
    }
    Ok((results, errors))
}

/// Prints the `errors`, each of which keeps the run from passing, and gives the run's status.
pub fn status(statuses: impl Iterator<Item = Status>, errors: &[String]) -> Status {
    errors.iter().for_each(|error| terminal::fail(error));
    Status::of_all(statuses.chain(errors.iter().map(|_| Status::CannotTell)))
}

fn show(suites: &[Suite], seed: u64, count: usize) -> cli::Result<ExitCode> {
    for suite in suites {
        let model = suite.model()?;
        terminal::note_all(model.describe());
        let mut samples = model.samples(seed).take(count);
        terminal::print(|out| samples.try_for_each(|input| writeln!(out, "{input}")))?;
    }
    Ok(ExitCode::SUCCESS)
}
