//! A whole run of `bench`: the answers are checked, and whatever passes is timed.

use puzzle_fixture::judge::Verdict;
use puzzle_io::cli;

use super::cases::{Group, time_cases};
use super::growth::{Curves, Effort, curves};
use crate::notice::{Notice, Notify};
use crate::solvers::{Limits, Lineup, Sources};
use crate::status::Status;
use crate::stress::Panel;
use crate::suite::{Filter, Suite};
use crate::{check, stress};

#[derive(Default)]
pub struct Outcome<'a> {
    pub groups: Vec<Group<'a>>,
    pub curves: Vec<Curves>,
    /// The checks of the user's solvers. The club's faults are not theirs.
    pub checks: check::Outcome<'a>,
    untimed: Vec<String>,
}

/// The solvers to time. On drawn inputs, of up to some `size`, a lone one needs its reference too.
pub fn lineup(
    suite: &Suite,
    filter: &Filter,
    sources: &Sources,
    size: Option<usize>,
    limits: Limits,
    notify: Notify,
) -> cli::Result<Lineup> {
    stress::require_examples(suite, "bench")?;
    let is_left_out = filter.solvers(&suite.puzzle).next().is_none() && !filter.solvers.is_empty();
    let mut lineup = if is_left_out && sources.is_empty() {
        Lineup::new(suite, [], sources, limits, notify)?
    } else {
        stress::lineup(suite, filter, sources, limits, notify)?
    };
    if size.is_none() {
        let is_chosen = |index| filter.solvers(&suite.puzzle).any(|chosen| chosen == index);
        lineup
            .participants
            .retain(|one| one.own_index().is_none_or(is_chosen));
        // Only a script that is checked can be timed.
        lineup.judges_club = lineup.has_club;
    }
    Ok(lineup)
}

impl<'a> Outcome<'a> {
    /// Times one puzzle's solvers: on its cases, or on drawn inputs of up to `size`.
    pub fn add(
        &mut self,
        suite: &'a Suite,
        lineup: &'a Lineup,
        size: Option<usize>,
        notify: Notify,
    ) -> cli::Result {
        let name = &suite.puzzle.name;
        if lineup.participants.is_empty() || suite.cases().next().is_none() {
            return Ok(());
        }
        let (mut results, is_timed) = match size {
            Some(largest) => self.grow(suite, lineup, largest, notify)?,
            None => {
                let mut checks = check::Outcome::default();
                check::run(suite, lineup, Some(1), &mut checks, notify)?;
                let groups = time_cases(&checks.results, lineup.limits)?;
                let is_timed = !groups.is_empty();
                self.groups.extend(groups);
                (checks.results, is_timed)
            }
        };
        if !is_timed {
            self.untimed.push(format!("nothing was timed of {name}"));
        }
        // Beside scripts, the puzzle's own solver need not be written.
        let has_outsiders = lineup.participants.iter().any(|one| !one.is_own());
        results.retain(|result| {
            !result.participant.is_of_club()
                && (!has_outsiders || result.verdict() != Verdict::Unsolved)
        });
        self.checks.results.append(&mut results);
        for unusable in lineup
            .unusable
            .iter()
            .filter(|one| one.submission.is_none())
        {
            self.untimed.push(unusable.cause.clone());
        }
        Ok(())
    }

    /// Gives the fixtures that were failed, and says whether anything was timed.
    fn grow(
        &mut self,
        suite: &'a Suite,
        lineup: &'a Lineup,
        largest: usize,
        notify: Notify,
    ) -> cli::Result<(Vec<check::Checked<'a>>, bool)> {
        let effort = Effort {
            largest,
            inputs: 8,
            threads: 1,
        };
        let mut panel = Panel::new(suite, lineup, None, notify)?;
        let curves = curves(&mut panel, effort, notify)?;
        if curves.sizes.last() != Some(&largest) && !supervise::interrupted() {
            let puzzle = &curves.puzzle;
            notify(Notice::Warning(format!(
                "the rules of {puzzle} let no input of about size {largest} be drawn"
            )));
        }
        let is_timed = curves.has_times();
        self.curves.push(curves);
        Ok((panel.failed_fixtures, is_timed))
    }

    /// What went wrong apart from the checks, each in a sentence.
    pub fn faults(&self) -> impl Iterator<Item = String> {
        let drawn = self.curves.iter().flat_map(Curves::faults);
        drawn.chain(self.untimed.clone())
    }

    pub fn status(&self) -> Status {
        let drawn = self.curves.iter().map(|curves| curves.status);
        let untimed = self.untimed.iter().map(|_| Status::CannotTell);
        Status::of_all(drawn.chain(untimed)).max(self.checks.status())
    }
}
