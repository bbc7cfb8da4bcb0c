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

/// Sets the limits of a task whose fields are known.
pub(crate) fn apply(task: &mut Task, lines: &[Line]) {
    let listed = list::items(lines);
    let mut claims: Vec<Claim> = listed.iter().map(read_item).collect();
    let has_powers = lines.iter().any(|line| notation::has_power(&line.text));
    for claim in claims.iter_mut().filter(|_| !has_powers) {
        // A browser copies 10⁵ as `105`.
        let flattened = regex!(r"[<≤].*\b(10[3-9]|101[0-8]|231|263)\b|-(10[3-9]|231)\b");
        if flattened.is_match(&claim.text) {
            claim.facts = None;
            let message = format!(
                "{} is not read, as a power may have lost its `^`: write 10^5, not 105",
                excerpt(&claim.text)
            );
            task.warn(claim.line, WarningKind::Interpreted, message);
        }
    }
    claims.extend(prose::claims(lines, &task.fields, &listed));

    let mut names = Names::new(&task.fields);
    let facts = claims.iter().flat_map(|claim| claim.facts.iter().flatten());
    for (name, place) in facts.flat_map(|fact| fact::definitions(fact, &Names::new(&task.fields))) {
        names.introduce(name, place);
    }
    for claim in claims {
        let rules = claim.facts.and_then(|facts| {
            let rules = facts.iter().map(|fact| fact::read(fact, &names));
            Some(rules.collect::<Option<Vec<_>>>()?.concat())
        });
        task.limits.push(Limit {
            text: claim.text,
            rules,
        });
    }
}

fn read_item(item: &list::Item) -> Claim {
    let facts = if item.is_conditional {
        None
    } else {
        forms::of_line(&notation::plain(&item.text))
    };
    Claim {
        line: item.line,
        text: item.text.clone(),
        facts,
    }
}
