//! One finding of `stress` in words, for its own report and for a review.

use std::path::Path;

use puzzle_fixture::file::SCHEMA;
use puzzle_fixture::json::Value;
use puzzle_fixture::judge::Verdict;
use puzzle_io::text::clip;
use serde::Serialize;

use super::style::{counted, some_of};
use crate::stress::{Finding, Outcome, Question, Reference, Ruling};

/// One way to settle a question.
#[derive(Serialize)]
pub struct Remedy {
    pub advice: String,
    /// What to add to a file.
    pub line: Option<String>,
}

pub fn heading(finding: &Finding) -> &'static str {
    match (finding.ruling, finding.fault) {
        (Ruling::Question(Question::Split), _) => "split",
        (Ruling::Question(_), _) => "question",
        (_, Verdict::Wrong) => "disagreement",
        (_, fault) => fault.name(),
    }
}

/// What the solvers made of the input, as labelled lines. Each of the user's has a line. Of the
/// club's there are only the groups that the finding is about, and no crash of anyone else's.
pub fn answers(finding: &Finding, outcome: &Outcome) -> Vec<(String, String)> {
    /// How many sides of a split are shown.
    const SIDES: usize = 4;

    let expected = finding
        .expected
        .as_ref()
        .map(|answer| clip(&answer.to_string(), 200));
    let source = match &finding.reference {
        Reference::Majority(votes) => Some(format!(
            "{votes} of {}",
            counted(outcome.voters.unwrap_or(0), "member")
        )),
        Reference::Fixture(case) => Some(format!("the fixture {case}")),
        Reference::Solver(_) | Reference::None => None,
    };
    let mut lines = Vec::new();
    if let (Some(answer), Some(source)) = (expected, source) {
        lines.push(("expected".to_owned(), format!("{answer}  ({source})")));
    }
    let mut club_lines = Vec::new();
    for (rank, group) in finding.groups.iter().enumerate() {
        let solvers = group.solvers.iter().cloned();
        let (users, mut club): (Vec<String>, Vec<String>) =
            solvers.partition(|name| outcome.is_users(name));
        for name in users {
            let is_reference = finding.reference == Reference::Solver(name.clone());
            let role = if is_reference {
                "  (the reference)"
            } else {
                ""
            };
            lines.push((name, clip(&group.summary, 1000) + role));
        }
        let is_side =
            finding.reference == Reference::None && group.answer.is_some() && rank < SIDES;
        if !is_side {
            club.retain(|name| finding.solvers.contains(name));
        }
        if !club.is_empty() {
            let said = clip(group.summary.lines().next().unwrap_or_default(), 120);
            let label = if is_side { "side" } else { "actual" };
            let who = match club.len() {
                1..=3 => club.join(", "),
                count => format!("{count} solvers: {}", some_of(&club, 3)),
            };
            club_lines.push((label.to_owned(), format!("{said}  ({who})")));
        }
    }
    lines.append(&mut club_lines);
    lines
}

/// What the answers alone do not say.
pub fn why(finding: &Finding, outcome: &Outcome) -> String {
    let Ruling::Question(question) = finding.ruling else {
        return finding.why.clone();
    };
    match question {
        Question::Limit if finding.breaks.is_empty() => {
            format!("the input may break a limit that was not read: {}", outcome.unread.join("; "))
        }
        Question::Limit => format!(
            "the input is outside what the examples have in common: {}",
            finding.breaks.join(", and ")
        ),
        Question::Refused => "several members give no answer, so the task may rule this input out".into(),
        Question::Unclear => "its answer cannot be read".into(),
        Question::Split => "with no clear majority nobody is blamed: this is a common bug, or the task leaves it open".into(),
        Question::SeveralAnswers => "the task allows several answers, so each of these may be right".into(),
        Question::ReferenceFailed => "the reference fails, so either it is wrong or the task rules this input out".into(),
        Question::LargeHang => "it is quick on smaller inputs, so it may be stuck and not just slow".into(),
        Question::NotRepeated | Question::Fixture => finding.why.clone(),
    }
}

/// What would settle a question, either way. `folder` has the puzzle's fixtures.
pub fn remedies(finding: &Finding, outcome: &Outcome, folder: &Path) -> Vec<Remedy> {
    let say = |advice: &str| Remedy {
        advice: advice.to_owned(),
        line: None,
    };
    match finding.ruling {
        Ruling::Question(Question::SeveralAnswers) => {
            return vec![say(
                "add --judge COMMAND, a program that accepts or refuses an answer",
            )];
        }
        Ruling::Wrong
        | Ruling::Conflict
        | Ruling::Question(Question::NotRepeated | Question::Fixture) => {
            return Vec::new();
        }
        _ => {}
    }
    let schema = folder.join(SCHEMA);
    let schema = schema.display();
    let forbid = match &finding.schema {
        Some(line) => Remedy {
            advice: format!("if the task rules the input out, put this in {schema}:"),
            line: Some(line.to_string()),
        },
        None if !outcome.unread.is_empty() => say(&format!(
            "if the task rules the input out, state that limit in {schema}, and remove it from \"unread\""
        )),
        None => say(&format!(
            "if the task rules the input out, state that limit in {schema}"
        )),
    };
    let likeliest = finding
        .groups
        .iter()
        .find_map(|group| group.answer.as_ref());
    let answer = finding.expected.as_ref().or(likeliest);
    let input = finding.input.to_string();
    let name = Value::from(clip(&input.replace(['"', '{', '}'], ""), 40).as_str());
    let allow = Remedy {
        advice: format!(
            "if not, add this case to a file in {}, with the right answer:",
            folder.display()
        ),
        line: Some(format!(
            r#"{{"name": {name}, "input": {input}, "expected": {}}}"#,
            answer.unwrap_or(&Value::Null)
        )),
    };
    vec![forbid, allow]
}
