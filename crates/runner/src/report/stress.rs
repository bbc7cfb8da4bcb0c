//! What `runner stress` tried, and what it found.

use std::io::{self, Write};
use std::path::PathBuf;

use puzzle_fixture::json::{Value, one_line};
use puzzle_io::text::{clip, printable};
use serde::Serialize;

use super::finding::{self, Remedy};
use super::rerun::Rerun;
use super::style::{BOLD, counted, detail, last_lines, some_of, style_of};
use crate::status::Status;
use crate::stress::{
    AnswerGroup, Finding, Inputs, Outcome, Plan, Question, Reference, Ruling, Tally, Tested,
};

pub struct StressReport<'a> {
    pub outcome: Outcome,
    pub plan: &'a Plan,
    /// The values of `--solver`.
    pub solvers: &'a [String],
    pub rerun: &'a Rerun,
    /// Where the puzzle's fixtures are, or would be.
    pub folder: PathBuf,
    /// What `--save` did.
    pub saved: Vec<String>,
}

#[derive(Serialize)]
pub struct JsonOutcome<'a> {
    puzzle: &'a str,
    seed: u64,
    passed: bool,
    verdict: Status,
    model: &'a [String],
    #[serde(flatten)]
    tally: Tally,
    solvers: &'a [Tested],
    caveats: Vec<&'a String>,
    findings: Vec<JsonFinding<'a>>,
    saved: &'a [String],
}

#[derive(Serialize)]
struct JsonFinding<'a> {
    verdict: &'static str,
    is_question: bool,
    solvers: &'a [String],
    input: &'a Value,
    inside_rules: bool,
    breaks: &'a [String],
    schema: &'a Option<Value>,
    expected: &'a Option<Value>,
    reference: Option<&'a str>,
    camps: &'a [AnswerGroup],
    why: String,
    settle: Vec<Remedy>,
    rerun: String,
}

impl StressReport<'_> {
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let outcome = &self.outcome;
        writeln!(
            out,
            "{BOLD}{}{BOLD:#}, seed {}",
            outcome.puzzle, self.plan.seed
        )?;
        for line in &outcome.model {
            writeln!(out, "  {}", printable(line))?;
        }
        match outcome.voters {
            Some(1) => writeln!(out, "  1 member passes the fixtures, and so votes")?,
            Some(count) => writeln!(out, "  {count} members pass the fixtures, and so vote")?,
            None => {}
        }
        for finding in &outcome.findings {
            self.write_finding(finding, out)?;
        }
        writeln!(out, "\n{}", tally_line(outcome.tally))?;
        for line in outcome.caveats.iter().chain(&self.saved) {
            writeln!(out, "{}", printable(line))?;
        }
        for (status, text) in verdicts(outcome) {
            let (style, name) = (style_of(status), status.name());
            let lines: Vec<String> = text.lines().map(printable).collect();
            writeln!(out, "{style}{name}:{style:#} {}", lines.join("\n"))?;
        }
        Ok(())
    }

    fn write_finding(&self, finding: &Finding, out: &mut dyn Write) -> io::Result<()> {
        let style = style_of(finding.ruling.status());
        let title = printable(&format!(
            "{} {}",
            self.outcome.puzzle,
            some_of(&finding.solvers, 6)
        ));
        writeln!(
            out,
            "\n{style}{}{style:#} {BOLD}{title}{BOLD:#}",
            finding::heading(finding)
        )?;
        detail(out, "input", &clip(&finding.input.to_string(), 2000))?;
        if finding.is_cut_short {
            let note = "shrinking was cut short, so the input may not be minimal";
            detail(out, "note", note)?;
        }
        let answers = finding::answers(finding, &self.outcome);
        let widths = answers.iter().map(|(label, _)| label.chars().count());
        let width = widths.max().unwrap_or(0);
        for (label, text) in answers {
            detail(out, &format!("{label:width$}"), &text)?;
        }
        detail(out, "why", &finding::why(finding, &self.outcome))?;
        if self.outcome.is_users(&finding.solvers[0]) {
            detail(out, "printed", &last_lines(&finding.printed))?;
        }
        for Remedy { advice, line } in finding::remedies(finding, &self.outcome, &self.folder) {
            detail(
                out,
                "settle",
                &format!("{advice}\n{}", line.unwrap_or_default()),
            )?;
        }
        detail(out, "rerun", &self.rerun_of(finding))
    }

    /// One puzzle's entry of the JSON report.
    pub fn json(&self) -> JsonOutcome<'_> {
        let outcome = &self.outcome;
        JsonOutcome {
            puzzle: &outcome.puzzle,
            seed: self.plan.seed,
            passed: outcome.status() == Status::Right,
            verdict: outcome.status(),
            model: &outcome.model,
            tally: outcome.tally,
            solvers: &outcome.solvers,
            caveats: outcome.gaps.iter().chain(&outcome.caveats).collect(),
            findings: outcome
                .findings
                .iter()
                .map(|one| self.json_finding(one))
                .collect(),
            saved: &self.saved,
        }
    }

    fn json_finding<'a>(&self, finding: &'a Finding) -> JsonFinding<'a> {
        JsonFinding {
            verdict: match finding.ruling {
                Ruling::Conflict | Ruling::Question(Question::Split) => "split",
                _ => finding.fault.name(),
            },
            is_question: finding.ruling.status() == Status::CannotTell,
            solvers: &finding.solvers,
            input: &finding.input,
            inside_rules: finding.breaks.is_empty(),
            breaks: &finding.breaks,
            schema: &finding.schema,
            expected: &finding.expected,
            reference: match &finding.reference {
                Reference::Solver(name) => Some(name),
                _ => None,
            },
            camps: &finding.groups,
            why: finding::why(finding, &self.outcome),
            settle: finding::remedies(finding, &self.outcome, &self.folder),
            rerun: self.rerun_of(finding),
        }
    }

    pub(super) fn rerun_of(&self, finding: &Finding) -> String {
        let puzzle = &*self.outcome.puzzle;
        if let Reference::Fixture(case) = &finding.reference {
            return self.rerun.command(&["check", puzzle, "--case", case]);
        }
        let (seed, runs) = (self.plan.seed.to_string(), self.outcome.runs.to_string());
        let input = finding.input.to_string();
        let mut arguments = vec!["stress", puzzle];
        // With the club, what a seed leads to depends on the speed of its scripts.
        let needs_search = self.outcome.voters.is_none()
            || finding.ruling == Ruling::Question(Question::NotRepeated);
        match &self.plan.inputs {
            Inputs::Drawn if needs_search => arguments.extend(["--seed", &seed, "--runs", &runs]),
            Inputs::Generated(line) if needs_search => {
                arguments.extend(["--seed", &seed, "--runs", &runs, "--gen", line]);
            }
            _ => arguments.extend(["--input", &input]),
        }
        arguments.extend(self.solvers.iter().flat_map(|solver| ["--solver", solver]));
        if let Some(name) = &self.rerun.sources.reference {
            arguments.extend(["--reference", name]);
        }
        self.rerun.command(&arguments)
    }
}

/// A line for each of the user's solvers, one for each verdict on the club's, and one for each gap.
fn verdicts(outcome: &Outcome) -> Vec<(Status, String)> {
    const CONFLICT: &str =
        "at least one of the solvers that differ; to see which, name a right one with --reference";

    let mut lines = Vec::new();
    let mut rulings = outcome.findings.iter().map(|finding| finding.ruling);
    let has_conflict = rulings.any(|ruling| ruling == Ruling::Conflict);
    if has_conflict {
        lines.push((Status::Wrong, CONFLICT.to_owned()));
    }
    for tested in outcome.solvers.iter().filter(|one| !one.is_of_club) {
        let name = &tested.solver;
        let text = match tested.verdict {
            Status::Right if outcome.status() == Status::Wrong => continue,
            Status::Right => format!("{name} agreed on {}", tested.extent()),
            Status::Wrong => name.clone(),
            Status::CannotTell if has_conflict || !outcome.has_finding_on(name) => continue,
            Status::CannotTell => format!("{name}, until its question is settled"),
        };
        lines.push((tested.verdict, text));
    }
    for status in [Status::Right, Status::Wrong, Status::CannotTell] {
        let club = outcome.solvers.iter().filter(|one| one.is_of_club);
        let such = club.filter(|one| one.verdict == status);
        let names: Vec<String> = such.clone().map(|one| one.solver.clone()).collect();
        let which = match such.map(|one| one.compared).min() {
            None => continue,
            Some(least) if status == Status::Right => {
                format!("each compared on {least} inputs or more")
            }
            Some(_) => some_of(&names, 6),
        };
        let text = format!("{} of the club's solvers ({which})", names.len());
        lines.push((status, text));
    }
    let gaps = outcome.gaps.iter().cloned();
    lines.extend(gaps.map(|gap| (Status::CannotTell, gap)));
    lines
}

pub(super) fn tally_line(tally: Tally) -> String {
    let mut line = format!(
        "{} tried, {} compared",
        counted(tally.tried(), "input"),
        tally.compared
    );
    for (count, what) in [
        (tally.alone, "taken by one solver only"),
        (tally.declined, "declined, unsolved or too large"),
        (tally.rejected, "rejected by the puzzle"),
        (
            tally.outside_task,
            "left out since most solvers fail on them",
        ),
    ] {
        if count > 0 {
            line += &format!(", {count} {what}");
        }
    }
    line
}

/// The whole JSON report, with a line for each of `results`.
pub fn write_json(
    status: Status,
    results: impl Iterator<Item: Serialize>,
    errors: &[String],
    out: &mut dyn Write,
) -> io::Result<()> {
    let (passed, verdict) = (status == Status::Right, one_line(&status));
    let results: Vec<String> = results.map(|result| one_line(&result)).collect();
    let (results, unchecked) = (results.join(",\n  "), one_line(errors));
    writeln!(
        out,
        r#"{{"passed": {passed}, "verdict": {verdict}, "results": ["#
    )?;
    writeln!(out, "  {results}\n], \"unchecked\": {unchecked}}}")
}
