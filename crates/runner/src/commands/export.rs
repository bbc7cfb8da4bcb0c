//! `runner export`.

use std::io::{self, Write};
use std::process::ExitCode;

use puzzle_io::cli;

use super::terminal::notify;
use crate::catalog::Catalog;
use crate::scaffold;

#[derive(clap::Args)]
pub struct Args {
    /// A puzzle that `runner new` added, or a week's task such as 296-1
    name: String,
}

pub fn run(args: &Args, catalog: &Catalog) -> cli::Result<ExitCode> {
    catalog.checkout()?;
    let names = catalog.select(&args.name)?;
    let [name] = names[..] else {
        return Err(format!("one file holds one solution; choose {}", names.join(" or ")).into());
    };
    io::stdout().write_all(scaffold::export(catalog, name, &notify)?.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}
