//! `tron bench`: the engine's speed, and its deterministic node count.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use puzzle_io::table::Table;
use puzzle_io::{cli, stopwatch};
use tron::Board;
use tron_arena::read_board;
use tron_engine::bench::{self, Workload};

/// The depth of the searches whose nodes are counted.
const TURNS: u8 = 6;

#[derive(clap::Args)]
pub struct BenchArgs {
    /// Boards to measure on, one a file, in place of the built-in positions; - is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn bench(args: &BenchArgs) -> cli::Result<ExitCode> {
    let mut sets = Vec::new();
    if args.files.is_empty() {
        let name = |boards: &[Board]| format!("{0}×{0}", boards[0].width());
        sets.extend(bench::positions().map(|boards| (name(&boards), boards)));
    } else {
        let boards = args.files.iter().map(|file| read_board(file, str::parse));
        sets.push(("given".to_owned(), boards.collect::<Result<_, _>>()?));
    }
    let headings = ["board", "instructions", "territory", "full", "search"];
    let mut table = Table::new(headings).right_from(2);
    let (mut positions, mut nodes) = (0, 0);
    for (name, boards) in &sets {
        positions += boards.len();
        nodes += add_speeds(&mut table, name, boards);
    }
    let title = format!("Evaluations, and search nodes, a second on {positions} positions");
    let text = format!("{title}\n\n{table}\n{nodes} nodes to depth {TURNS}");
    writeln!(anstream::stdout(), "{text}")?;
    Ok(ExitCode::SUCCESS)
}

/// Adds a row for each instruction set, with its best rates, and returns the search's node count.
/// The sets are timed in turns, so that a busy machine slows them all alike.
fn add_speeds(table: &mut Table, name: &str, boards: &[Board]) -> u64 {
    let workloads = Workload::all(boards);
    let nodes = workloads[0].search(TURNS);
    let search = |workload: &Workload| _ = workload.search(TURNS);
    let mut passes = Vec::new();
    for workload in &workloads {
        let kinds: [fn(&Workload); 3] = [Workload::territory, Workload::full, search];
        passes.extend(kinds.map(|pass| move || pass(workload)));
    }
    let rounds = stopwatch::take_turns(&passes);
    let rate = |count: u64, seconds: &[f64]| {
        let best = seconds.iter().copied().fold(f64::INFINITY, f64::min);
        format!("{:.0}", count as f64 / best)
    };
    let positions = boards.len() as u64;
    for (workload, [territory, full, search]) in workloads.iter().zip(rounds.as_chunks().0) {
        table.row([
            name.to_owned(),
            workload.instructions(),
            rate(positions, territory),
            rate(positions, full),
            rate(nodes, search),
        ]);
    }
    nodes
}
