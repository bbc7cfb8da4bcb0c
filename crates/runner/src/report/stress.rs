//! What `runner stress` tried, and what it found.

use std::io::{self, Write};

use puzzle_fixture::judge::Verdict;
use puzzle_io::text::{clip, printable};

use super::style::{BAD, BOLD, GOOD, counted, detail, last_lines};
use crate::stress::{Coverage, Finding, Panel, Search};

pub struct StressReport<'a> {
    pub search: &'a Search<'a>,
    pub seed: u64,
    /// The command that repeats the search.
    pub rerun: String,
    /// What the puzzle's `check` calls its parameter.
    pub check_parameter: &'a str,
    pub passed: bool,
}

impl StressReport<'_> {
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let Search {
            panel,
            coverage,
            findings,
            ..
        } = self.search;
        let (name, lone) = (&panel.puzzle.name, panel.solvers.len() == 1);
        writeln!(
            out,
            "{BOLD}{name}{BOLD:#}, seed {}: {}",
            self.seed,
            counts(coverage, lone)
        )?;
        if lone {
            writeln!(
                out,
                "with a single solver, only crashes and timeouts were sought"
            )?;
        }
        for caveat in &coverage.caveats {
            writeln!(out, "{}", printable(caveat))?;
        }
        if self.passed {
            let sought = if lone { "" } else { "disagreement, " };
            writeln!(out, "{GOOD}found no {sought}crash or timeout{GOOD:#}")?;
        } else if findings
            .first()
            .is_some_and(|first| !first.broken.is_empty())
        {
            writeln!(out, "found nothing on inputs like the examples")?;
        }
        for finding in findings {
            self.finding(finding, panel, out)?;
        }
        findings
            .first()
            .map_or(Ok(()), |_| detail(out, "rerun", &self.rerun))
    }

    fn finding(&self, finding: &Finding, panel: &Panel, out: &mut dyn Write) -> io::Result<()> {
        let trial = &finding.trial;
        let Some(fault) = trial.fault else {
            return Ok(());
        };
        let what = match fault.verdict {
            Verdict::Wrong => "disagreement",
            other => other.name(),
        };
        let kind = match (fault.is_stale_state, finding.broken.is_empty()) {
            (true, _) => "after other calls",
            (false, true) => "shrunk",
            (false, false) => "shrunk, outside what the examples have in common",
        };
        let title = printable(&format!(
            "{} {}",
            panel.puzzle.name,
            panel.name(fault.solver)
        ));
        writeln!(out, "\n{BAD}{what}{BAD:#} {BOLD}{title}, {kind}{BOLD:#}")?;
        detail(out, "input", &trial.input.to_string())?;
        if let Some(seed) = finding.given_seed {
            detail(
                out,
                "from",
                &format!("the generator's input for seed {seed}"),
            )?;
        }
        for (index, attempt) in trial.attempts.iter().enumerate() {
            let is_reference = index == 0 && panel.solvers.len() > 1;
            let role = if is_reference {
                "  (the reference)"
            } else {
                ""
            };
            detail(
                out,
                panel.name(index),
                &(clip(&attempt.summary(), 1000) + role),
            )?;
        }
        detail(out, "why", trial.remark.as_deref().unwrap_or_default())?;
        detail(
            out,
            "printed",
            &last_lines(&trial.attempts[fault.solver].printed),
        )?;

        let mut broken = Vec::from_iter(
            finding
                .broken
                .iter()
                .map(|rule| (rule.to_string(), rule.in_rust(self.check_parameter))),
        );
        broken.dedup();
        for (rule, line) in &broken {
            detail(
                out,
                "breaks",
                &format!("{rule}; if the task says so, add this to `check`:"),
            )?;
            detail(out, "", line)?;
        }
        if broken.is_empty() && trial.attempts[0].response.answer().is_none() {
            detail(
                out,
                "hint",
                "if the input is outside the puzzle's rules, make its check reject it",
            )?;
        }
        Ok(())
    }
}

fn counts(coverage: &Coverage, lone: bool) -> String {
    let Coverage {
        dropped,
        declined,
        alone,
        compared,
        ..
    } = *coverage;
    let tried = counted(dropped + declined + alone + compared, "input");
    let rest = [
        (
            alone,
            if lone {
                "run"
            } else {
                "taken by one solver only"
            },
        ),
        (declined, "declined, unsolved or too large"),
        (dropped, "rejected by the puzzle"),
    ];
    let rest = rest.iter().filter(|(count, _)| *count > 0);
    let rest = String::from_iter(rest.map(|(count, what)| format!(", {count} {what}")));
    format!("{tried} tried, {compared} compared{rest}")
}
