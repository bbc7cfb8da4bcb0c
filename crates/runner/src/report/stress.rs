//! What `runner stress` tried, and what it found.

use std::io::{self, Write};

use puzzle_fixture::judge::Verdict;
use puzzle_io::text::clip;

use super::style::{BAD, BOLD, counted, detail, last_lines};
use crate::stress::{Coverage, Panel, Trial};

pub fn describe(coverage: &Coverage, lone: bool) -> String {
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
        (declined, "declined or unsolved"),
        (dropped, "rejected by the puzzle"),
    ];
    let rest = rest
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, what)| format!(", {count} {what}"));
    let caveat = if lone {
        "\nwith a single solver, only crashes and timeouts were sought"
    } else {
        ""
    };
    format!(
        "{tried} tried, {compared} compared{}{caveat}{}",
        rest.collect::<String>(),
        String::from_iter(coverage.cut_short.iter().map(|why| format!("\n{why}")))
    )
}

pub fn write_finding(trial: &Trial, panel: &Panel, out: &mut dyn Write) -> io::Result<()> {
    let Some((culprit, verdict)) = trial.fault else {
        return Ok(());
    };
    let what = if verdict == Verdict::Wrong {
        "disagreement"
    } else {
        verdict.name()
    };
    writeln!(
        out,
        "\n{BAD}{what}{BAD:#} {BOLD}{} {}, shrunk{BOLD:#}",
        panel.puzzle.name,
        panel.name(culprit)
    )?;
    detail(out, "input", &trial.input.to_string())?;
    for (index, attempt) in trial.attempts.iter().enumerate() {
        let role = if index == 0 && trial.attempts.len() > 1 {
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
        &last_lines(&trial.attempts[culprit].printed),
    )?;
    if trial.attempts[0].response.answer().is_none() {
        detail(
            out,
            "hint",
            "if the input is outside the puzzle's rules, make its check reject it",
        )?;
    }
    Ok(())
}
