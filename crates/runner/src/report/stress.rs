//! What `runner stress` tried, and what it found.

use std::io::{self, Write};

use puzzle_fixture::json::{Value, one_line};
use puzzle_fixture::judge::Verdict;
use puzzle_io::text::{clip, printable};
use serde::Serialize;

use super::Rerun;
use super::style::{BAD, BOLD, CAUTION, GOOD, counted, detail, last_lines, some_of};
use crate::stress::{Finding, Search, Standard, Tally};

/// What a search's report needs besides the search.
pub struct StressReport<'a> {
    pub seed: u64,
    /// The arguments that repeat the search, and those that pick its solvers.
    pub again: Vec<&'a str>,
    pub choice: Vec<&'a str>,
    pub rerun: &'a Rerun,
    /// Where the puzzle's limits are stated, or would be.
    pub schema: String,
}

#[derive(Serialize)]
struct Outcome<'a> {
    puzzle: &'a str,
    seed: u64,
    passed: bool,
    model: Vec<String>,
    #[serde(flatten)]
    tally: &'a Tally,
    caveats: Vec<String>,
    findings: Vec<Found<'a>>,
    saved: &'a [String],
}

#[derive(Serialize)]
struct Found<'a> {
    verdict: &'static str,
    solvers: Vec<&'a str>,
    input: &'a Value,
    inside_rules: bool,
    breaks: Vec<String>,
    schema: Option<Value>,
    expected: Option<&'a Value>,
    reference: Option<&'a str>,
    camps: Vec<Side<'a>>,
    rerun: String,
}

#[derive(Serialize)]
struct Side<'a> {
    solvers: Vec<&'a str>,
    answer: Option<&'a Value>,
    summary: String,
}

impl StressReport<'_> {
    pub fn opening(&self, search: &Search, out: &mut dyn Write) -> io::Result<()> {
        writeln!(
            out,
            "{BOLD}{}{BOLD:#}, seed {}",
            search.panel.puzzle.name, self.seed
        )?;
        (search.domain.describe().iter())
            .try_for_each(|line| writeln!(out, "  {}", printable(line)))
    }

    pub fn finding(
        &self,
        search: &Search,
        finding: &Finding,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let found = self.found(search, finding);
        let (style, what) = match found.verdict {
            "split" => (CAUTION, "split"),
            "wrong" => (BAD, "disagreement"),
            other => (BAD, other),
        };
        let kind = match (finding.is_stale, found.inside_rules) {
            (true, _) => ", after other calls",
            (false, true) => "",
            (false, false) => ", outside what the examples have in common",
        };
        let title = format!("{} {}", search.panel.puzzle.name, found.solvers.join(", "));
        writeln!(
            out,
            "\n{style}{what}{style:#} {BOLD}{}{kind}{BOLD:#}",
            printable(title.trim_end())
        )?;
        detail(out, "input", &found.input.to_string())?;
        if finding.is_cut_short {
            detail(
                out,
                "note",
                "shrinking was cut short, so the input may not be minimal",
            )?;
        }
        if let Some(seed) = finding.given_seed {
            detail(
                out,
                "from",
                &format!("the generator's input for seed {seed}"),
            )?;
        }
        match search.panel.is_large() {
            true => camps(&found, out)?,
            false => each_solver(search, finding, out)?,
        }
        detail(out, "why", &why(finding))?;
        if let (&[at], false) = (&finding.seats[..], search.panel.is_large()) {
            let attempt = finding.trial.attempts[at].as_ref();
            detail(
                out,
                "printed",
                &last_lines(attempt.map_or("", |attempt| &attempt.printed)),
            )?;
        }
        if let Some(schema) = &found.schema {
            let rules = found.breaks.join(", and ");
            detail(
                out,
                "breaks",
                &format!(
                    "{rules}; if the task says so, put this in {}:\n{schema}",
                    self.schema
                ),
            )?;
        } else if found.expected.is_none() && !finding.seats.is_empty() {
            detail(
                out,
                "hint",
                &format!(
                    "if the task rules this input out, say so in {}",
                    self.schema
                ),
            )?;
        }
        detail(out, "rerun", &found.rerun)
    }

    pub fn closing(&self, search: &Search, passed: bool, out: &mut dyn Write) -> io::Result<()> {
        let Tally {
            rejected,
            declined,
            alone,
            compared,
        } = search.tally;
        let rest = [
            (alone, "taken by one solver only"),
            (declined, "declined, unsolved or too large"),
            (rejected, "rejected by the puzzle"),
        ];
        let rest = rest.iter().filter(|(count, _)| *count > 0);
        let rest = String::from_iter(rest.map(|(count, what)| format!(", {count} {what}")));
        let tried = counted(rejected + declined + alone + compared, "input");
        writeln!(out, "\n{tried} tried, {compared} compared{rest}")?;
        for caveat in search.caveats() {
            writeln!(out, "{}", printable(&caveat))?;
        }
        let is_outside = |finding: &Finding| !finding.broken.is_empty();
        if passed && search.findings.is_empty() {
            let sought = if compared == 0 { "" } else { "disagreement, " };
            writeln!(out, "{GOOD}found no {sought}crash or timeout{GOOD:#}")?;
        } else if passed {
            writeln!(out, "{GOOD}found nothing against your scripts{GOOD:#}")?;
        } else if search.findings.first().is_some_and(is_outside) {
            writeln!(out, "found nothing on inputs like the examples")?;
        }
        Ok(())
    }

    /// One puzzle's entry of the JSON report.
    pub fn json(&self, search: &Search, passed: bool, saved: &[String]) -> String {
        one_line(&Outcome {
            puzzle: &search.panel.puzzle.name,
            seed: self.seed,
            passed,
            model: search.domain.describe(),
            tally: &search.tally,
            caveats: search.caveats(),
            findings: search
                .findings
                .iter()
                .map(|finding| self.found(search, finding))
                .collect(),
            saved,
        })
    }

    fn found<'a>(&self, search: &'a Search, finding: &'a Finding) -> Found<'a> {
        let trial = &finding.trial;
        let names =
            |seats: &[usize]| Vec::from_iter(seats.iter().map(|&at| search.panel.seats[at].name));
        let side = |seats: &[usize]| {
            let speaker = seats
                .iter()
                .find(|at| finding.seats.contains(at))
                .unwrap_or(&seats[0]);
            let attempt = trial.attempts[*speaker].as_ref().expect("it is in a camp");
            Side {
                solvers: names(seats),
                answer: attempt.response.answer(),
                summary: attempt.summary(),
            }
        };
        let judgement = finding.seats.first().and_then(|&at| trial.judgement(at));
        // Among many solvers, what a seed leads to depends on their speed.
        let input = trial.input.to_string();
        let again = match search.panel.is_large() && !finding.is_stale {
            true => &["--input", &input][..],
            false => &self.again,
        };
        Found {
            verdict: judgement.map_or("split", |judgement| judgement.verdict.name()),
            solvers: names(&finding.seats),
            input: &trial.input,
            inside_rules: finding.broken.is_empty(),
            breaks: search.domain.sentences(&finding.broken),
            schema: (!finding.broken.is_empty()).then(|| search.domain.schema(&finding.broken)),
            expected: trial.expected(),
            reference: match trial.standard {
                Standard::Reference(at) => Some(search.panel.seats[at].name),
                _ => None,
            },
            camps: trial.camps.iter().map(|camp| side(&camp.seats)).collect(),
            rerun: self
                .rerun
                .command(&[&["stress", &search.panel.puzzle.name], again, &self.choice].concat()),
        }
    }
}

fn each_solver(search: &Search, finding: &Finding, out: &mut dyn Write) -> io::Result<()> {
    let trial = &finding.trial;
    let names = Vec::from_iter(search.panel.seats.iter().map(|seat| printable(seat.name)));
    let width = names
        .iter()
        .map(|name| name.chars().count())
        .max()
        .unwrap_or(0);
    for (at, attempt) in trial.attempts.iter().enumerate() {
        let Some(attempt) = attempt else { continue };
        let role = match trial.standard {
            Standard::Reference(seat) if seat == at => "  (the reference)",
            Standard::Majority { .. } if trial.camp_of(at) == Some(0) => "  (the majority)",
            _ => "",
        };
        detail(
            out,
            &format!("{:width$}", names[at]),
            &(clip(&attempt.summary(), 1000) + role),
        )?;
    }
    Ok(())
}

/// The right side and the finding's own, or of a split the largest few.
fn camps(found: &Found, out: &mut dyn Write) -> io::Result<()> {
    let is_accused = |side: &Side| side.solvers.iter().any(|name| found.solvers.contains(name));
    for (rank, side) in found.camps.iter().enumerate() {
        let count = counted(side.solvers.len(), "solver");
        let reference = found.reference.filter(|name| side.solvers.contains(name));
        let (label, who) = match reference {
            Some(name) => ("expected", format!("{count}, with the reference, {name}")),
            None if is_accused(side) => ("actual", count),
            None if found.solvers.is_empty() && rank < 4 => {
                ("camp", format!("{count}: {}", some_of(&side.solvers, 4)))
            }
            None if found.reference.is_none() && rank == 0 => {
                ("expected", format!("the majority, {count}"))
            }
            None => continue,
        };
        let said = clip(side.summary.lines().next().unwrap_or_default(), 120);
        detail(out, label, &format!("{said}  ({who})"))?;
    }
    Ok(())
}

fn why(finding: &Finding) -> String {
    let judgement = finding
        .seats
        .first()
        .and_then(|&at| finding.trial.judgement(at));
    match (finding.trial.standard, judgement) {
        _ if finding.is_stale => crate::execute::STALE_STATE.into(),
        (Standard::Majority { against: Some(at) }, _) if finding.seats.contains(&at) => {
            "a clear majority is against the puzzle's own solver, so that may be the wrong one".into()
        }
        (_, None) => "with no clear majority nobody is blamed: this is a common bug, or a question that the task leaves open".into(),
        (_, Some(wrong)) if wrong.verdict == Verdict::Wrong => wrong.message.clone().unwrap_or_default(),
        _ => String::new(),
    }
}
