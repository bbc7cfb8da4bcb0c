//! `runner export`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use puzzle_io::cli;

use super::terminal::notify;
use crate::scaffold;
use crate::suite::Catalog;

#[derive(clap::Args)]
pub struct Args {
    /// A puzzle that `runner new` added, a week's task such as 296-1, or with --into a whole week
    name: String,
    /// Write DIR/rust/ch-1.rs and ch-2.rs; only an export that has not been edited is replaced
    #[arg(long, value_name = "DIR")]
    into: Option<PathBuf>,
    /// The solver to export [default: the function `solve`]
    #[arg(long, value_name = "NAME")]
    solver: Option<String>,
}

pub fn run(args: &Args, catalog: &Catalog) -> cli::Result<ExitCode> {
    catalog.checkout()?;
    let names = catalog.select(&args.name, &[])?;
    let mut out = io::stdout();
    let export = |name| scaffold::export(catalog, name, args.solver.as_deref(), &notify);
    match (&args.into, &names[..]) {
        (None, [name]) => out.write_all(export(name)?.as_bytes())?,
        (None, _) => {
            let choice = names.join(" or ");
            return Err(
                format!("one file holds one solution; choose {choice}, or add --into DIR").into(),
            );
        }
        (Some(folder), _) => {
            let exports = names.iter().map(|&name| Ok((name, export(name)?)));
            for path in scaffold::submit(folder, &exports.collect::<cli::Result<Vec<_>>>()?)? {
                writeln!(out, "Wrote {}", path.display())?;
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}
