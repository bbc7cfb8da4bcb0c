//! How many planted bugs `runner stress` finds, how soon, and how far it shrinks them.
//!
//! The program is also the runner over those puzzles, and starts itself as that.

mod bug;
mod tasks;

use std::process::{Command, ExitCode};
use std::{env, fs};

use bug::{Bug, cost};
use serde_json::{Value, json};

const AS_RUNNER: &str = "PLANTED_AS_RUNNER";
const SEEDS: usize = 10;

/// What one run of `stress` found inside the examples' rules, or else outside them.
struct Found {
    tried: usize,
    input: Value,
    is_inside: bool,
}

fn stress(bug: &Bug, seed: usize) -> Option<Found> {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path().join("fixtures").join(bug.puzzle.name());
    fs::create_dir_all(&folder).unwrap();
    fs::write(
        folder.join("examples.json"),
        json!({"cases": bug.cases}).to_string(),
    )
    .unwrap();
    fs::write(folder.join("input.schema.json"), bug.schema).unwrap();
    let output = Command::new(env::current_exe().unwrap())
        .args(["stress", bug.puzzle.name(), "--format", "json"])
        .args(["--seed", &seed.to_string()])
        .env(AS_RUNNER, "1")
        .current_dir(&scratch)
        .output()
        .unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let result = &report["results"][0];
    // Some bugs fail an example too. Only what the search finds counts.
    let is_drawn = |finding: &&Value| finding["rerun"].as_str().unwrap().contains(" stress ");
    let finding = result["findings"]
        .as_array()
        .unwrap()
        .iter()
        .find(is_drawn)?;
    Some(Found {
        tried: result["compared"].as_u64().unwrap() as usize,
        input: finding["input"].clone(),
        is_inside: finding["inside_rules"] == true,
    })
}

fn median(mut counts: Vec<usize>) -> usize {
    counts.sort_unstable();
    counts.get(counts.len() / 2).copied().unwrap_or(0)
}

fn main() -> ExitCode {
    let bugs = tasks::all();
    if env::var_os(AS_RUNNER).is_some() {
        let puzzles: Vec<_> = bugs.into_iter().map(|bug| bug.puzzle).collect();
        return runner::main(&puzzles);
    }
    let wanted = env::args()
        .skip(1)
        .find(|word| word != "--bench")
        .unwrap_or_default();
    let (mut planted, mut tried) = (0, Vec::new());
    let (mut known, mut smallest) = (0, 0);
    let (mut pairs, mut false_alarms) = (0, 0);
    println!("{:24} found  median  smallest  largest finding", "bug");
    for bug in bugs
        .iter()
        .filter(|bug| bug.puzzle.name().contains(&wanted))
    {
        let found: Vec<_> = (1..=SEEDS).filter_map(|seed| stress(bug, seed)).collect();
        if bug.puzzle.name().ends_with("-right") {
            pairs += 1;
            false_alarms += found.iter().filter(|found| found.is_inside).count();
            continue;
        }
        let counts: Vec<_> = found.iter().map(|found| found.tried).collect();
        let reaching = |least| found.iter().filter(|one| cost(&one.input) <= least).count();
        let reached = bug.least_cost().map(reaching);
        let inputs = found.iter().map(|found| &found.input);
        let largest = inputs
            .max_by_key(|input| cost(input))
            .unwrap_or(&Value::Null);
        println!(
            "{:24} {:5} {:7} {:>9}  {:.70}",
            bug.puzzle.name(),
            found.len(),
            median(counts.clone()),
            reached.map_or("-".into(), |count| count.to_string()),
            largest.to_string(),
        );
        planted += SEEDS;
        tried.extend(counts);
        known += reached.map_or(0, |_| found.len());
        smallest += reached.unwrap_or(0);
    }
    println!("found in {} of {planted} runs", tried.len());
    println!("median inputs until found: {}", median(tried));
    println!("shrunk to the smallest: {smallest} of {known} that enumeration can tell");
    println!("findings inside the rules for {pairs} pairs of right solutions: {false_alarms}");
    ExitCode::SUCCESS
}
