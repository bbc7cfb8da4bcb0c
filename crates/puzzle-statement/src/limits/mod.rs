//! Reads the limits that a statement puts on its input, such as `1 <= nums.length <= 50`.
//!
//! `list` finds the lines under `Constraints`, and `prose` the phrases that introduce the input. The
//! table in `forms` restates each as plain facts, and `fact` turns those into the rules of a
//! `schema`. A line is read whole or not at all.

mod alphabet;
mod comparison;
mod fact;
mod forms;
mod list;
mod notation;
mod place;
mod prose;

use puzzle_notation::excerpt;
use regex::regex;

use crate::line::Line;
use crate::schema::Limit;
use crate::task::{Task, WarningKind};
use forms::Claim;
use place::Names;

/// How many lines and sentences are read. Any more stay text.
const MAX_READ: usize = 100;

/// Sets the limits of a task whose fields are known.
pub(crate) fn apply(task: &mut Task, lines: &[Line]) {
    let listed = list::items(lines);
    // A browser copies 10⁵ as `105`.
    let flattened = regex!(r"[<≤].*\b(10[3-9]|101[0-8]|231|263)\b|-(10[3-9]|231)\b");
    let has_powers = lines.iter().any(|line| notation::has_power(&line.text));
    let mut claims = Vec::new();
    for list::Item {
        line,
        text,
        is_conditional,
    } in &listed
    {
        let mut facts = None;
        if !has_powers && flattened.is_match(text) {
            let cause = "a power may have lost its `^`: write 10^5, not 105";
            let message = format!("{} is not read, as {cause}", excerpt(text));
            task.warn(*line, WarningKind::Interpreted, message);
        } else if !is_conditional && claims.len() < MAX_READ && text.len() <= list::MAX_BYTES {
            facts = forms::of_line(&notation::plain(text));
        }
        let text = text.clone();
        claims.push(Claim { text, facts });
    }
    claims.extend(prose::claims(lines, &task.fields, &listed));
    for claim in claims.iter_mut().skip(MAX_READ) {
        claim.facts = None;
    }

    let mut names = Names::new(&task.fields);
    let facts = claims.iter().flat_map(|claim| claim.facts.iter().flatten());
    for (name, place) in facts.flat_map(|fact| fact::definitions(fact, &Names::new(&task.fields))) {
        names.introduce(name, place);
    }
    for Claim { text, facts } in claims {
        let rules = facts.and_then(|facts| {
            let rules = facts.iter().map(|fact| fact::read(fact, &names));
            Some(rules.collect::<Option<Vec<_>>>()?.concat())
        });
        task.limits.push(Limit { text, rules });
    }
}
