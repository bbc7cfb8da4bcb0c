//! Who takes part in `stress` and `bench`, and what the user is told of those that cannot.

use puzzle_io::cli;

use super::terminal;
use crate::execute::{Electorate, Limits, Roster, Solver, Uncheckable, needs};
use crate::notice::Notice;
use crate::report::style::some_of;
use crate::stress::Role;
use crate::suite::{Filter, Suite};

/// Each solver with its role, and whether it has a vote. One of the puzzle's own that would be alone
/// is held against its reference.
pub fn seats<'a>(
    suite: &'a Suite,
    filter: &Filter,
    roster: &'a Roster,
    limits: Limits,
) -> cli::Result<Vec<(Solver<'a>, Role, bool)>> {
    roster.require_users()?;
    let puzzle = &suite.puzzle;
    let mut own = Vec::from_iter(filter.solvers(puzzle));
    if own.len() == 1 && roster.outsiders.is_empty() && own[0] != puzzle.reference {
        own.push(puzzle.reference);
    }
    own.sort_by_key(|&index| index != puzzle.reference);
    let mut seats = Vec::from_iter(
        own.into_iter()
            .map(|index| (Solver::Own(index), Role::Own, true)),
    );

    let Electorate { has_vote, doubts } = match roster.outsiders.len() {
        0 | 1 => Electorate {
            has_vote: vec![true],
            doubts: Vec::new(),
        },
        _ => Electorate::of(&roster.outsiders, suite, limits)?,
    };
    doubts.iter().for_each(|doubt| terminal::warn(doubt));
    let mut voteless = Vec::new();
    for (outsider, has_vote) in roster.outsiders.iter().zip(has_vote) {
        let is_witness = outsider.is_of_club() && roster.has_users();
        let role = if is_witness {
            Role::Witness
        } else {
            Role::Suspect
        };
        match outsider.is_of_club() && !has_vote {
            true => voteless.push(&*outsider.name),
            false => seats.push((Solver::Outside(outsider), role, has_vote)),
        }
    }
    let voters = seats
        .iter()
        .filter(|(solver, ..)| solver.is_of_club())
        .count();
    let uncheckable = Vec::from_iter(roster.uncheckable.iter().map(|one| &*one.name));
    if voters + voteless.len() + uncheckable.len() > 0 {
        let mut note = format!(
            "{voters} of the club's solvers take part in {}",
            puzzle.name
        );
        for (names, fault) in [
            (&voteless, "failing an example"),
            (&uncheckable, "that cannot be checked"),
        ] {
            let count = names.len();
            note += &match roster.has_users() {
                _ if count == 0 => continue,
                true => format!("; not {count} {fault}"),
                false => format!("; not {count} {fault} ({})", some_of(names, 3)),
            };
        }
        terminal::notify(Notice::Note(note));
        if voters == 0 {
            tell_needs(roster.uncheckable.iter());
            return Err(
                "none of the club's scripts passes the examples; `check --club` says why".into(),
            );
        }
    }
    if seats.is_empty() {
        return Err(puzzle.lacks_solvers().into());
    }
    Ok(seats)
}

pub fn tell_needs<'a>(uncheckable: impl Iterator<Item = &'a Uncheckable> + Clone) {
    needs(uncheckable)
        .into_iter()
        .for_each(|need| terminal::notify(Notice::Note(need)));
}
