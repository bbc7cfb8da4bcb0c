//! `tron move` and `tron serve`: the engine on its own.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use puzzle_io::cli;
use tron::{Board, Bot, Budget, Engine};
use tron_arena::{parse_milliseconds, parse_nodes, protocol, read_board};

#[derive(clap::Args)]
pub struct BudgetArgs {
    /// Think for this many milliseconds a move; fractions are allowed
    #[arg(long, value_name = "MS", value_parser = parse_milliseconds, conflicts_with = "nodes")]
    time: Option<Duration>,
    /// Search this many positions a move, which plays alike on every machine [default: 1000]
    #[arg(long, value_name = "N", value_parser = parse_nodes)]
    nodes: Option<u64>,
}

impl BudgetArgs {
    fn engine(&self) -> Engine {
        let budget = self.nodes.map_or(Budget::default(), Budget::Nodes);
        Engine::new(self.time.map_or(budget, Budget::Time))
    }
}

#[derive(clap::Args)]
pub struct MoveArgs {
    /// Cody's matrix (from disp, mat2str, save -ascii, CSV or JSON) or a text map; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    budget: BudgetArgs,
    /// After the move, show each move's value, the depth and the expected line
    #[arg(long)]
    explain: bool,
}

pub fn one_move(args: &MoveArgs) -> cli::Result<ExitCode> {
    let board: Board = read_board(&args.file, str::parse)?;
    let mut engine = args.budget.engine();
    if args.explain {
        write!(io::stdout(), "{}", engine.explain(&board))?;
    } else {
        writeln!(io::stdout(), "{}", engine.choose(&board))?;
    }
    Ok(ExitCode::SUCCESS)
}

pub fn serve(args: &BudgetArgs) -> cli::Result<ExitCode> {
    let mut engine = args.engine();
    let mut boards = protocol::Boards::from_stdin()?;
    while let Some(board) = boards.receive()? {
        writeln!(io::stdout(), "{}", protocol::digit(engine.choose(&board)))?;
    }
    Ok(ExitCode::SUCCESS)
}
