//! `tron bench`: the engine's speed, and its deterministic node count.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use puzzle_io::table::Table;
use puzzle_io::{cli, stopwatch};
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
    let boards = match args.files.as_slice() {
        [] => bench::positions(),
        files => files
            .iter()
            .map(|file| read_board(file, str::parse))
            .collect::<Result<_, _>>()?,
    };
    let mut out = anstream::stdout();
    writeln!(out, "Evaluations a second on {} positions\n", boards.len())?;
    writeln!(out, "{}", speeds(&Workload::all(&boards), boards.len()))?;
    writeln!(
        out,
        "{} nodes to depth {TURNS}",
        bench::node_count(&boards, TURNS)
    )?;
    Ok(ExitCode::SUCCESS)
}

/// The instruction sets take turns, and each keeps its best rate.
fn speeds(workloads: &[Workload], positions: usize) -> Table {
    let passes = workloads.iter().flat_map(|workload| {
        [Workload::territory, Workload::full].map(|pass| move || pass(workload))
    });
    let rounds = stopwatch::take_turns(&passes.collect::<Vec<_>>());
    let rate = |seconds: &[f64]| {
        let best = seconds.iter().copied().fold(f64::INFINITY, f64::min);
        format!("{:.0}", positions as f64 / best)
    };
    let mut table = Table::new(["instructions", "territory", "full"]).right_from(1);
    for (workload, [territory, full]) in workloads.iter().zip(rounds.as_chunks().0) {
        table.row([workload.instructions(), rate(territory), rate(full)]);
    }
    table
}
