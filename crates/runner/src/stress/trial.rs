//! What the solvers made of one input, and whose answer counts as right.

use std::cmp::Reverse;

use puzzle_fixture::json::Value;
use puzzle_fixture::judge::{Judgement, Response};

use crate::worker::Attempt;

#[derive(Clone)]
pub struct Trial {
    pub input: Value,
    /// By seat. A solver that sat this input out has none.
    pub attempts: Vec<Option<Attempt>>,
    /// The solvers that took the input, by what they made of it, the most votes first.
    pub camps: Vec<Camp>,
    pub standard: Standard,
    /// The solvers that failed.
    pub dissent: Vec<(usize, Judgement)>,
}

#[derive(Clone)]
pub struct Camp {
    pub seats: Vec<usize>,
    pub votes: usize,
    /// Whether its members crashed or ran out of time or memory.
    pub has_failed: bool,
}

/// Whose answer is taken to be right.
#[derive(Clone, Copy, PartialEq)]
pub enum Standard {
    Reference(usize),
    /// That of the first camp, against the puzzle's own solver if that is given.
    Majority {
        against: Option<usize>,
    },
    None,
}

impl Trial {
    /// `trusted` is the first of the reference solvers that answered, and `may_be_outvoted` whether
    /// that is only the puzzle's own.
    pub(super) fn settle(&mut self, trusted: Option<usize>, may_be_outvoted: bool) {
        self.camps.sort_by_key(|camp| Reverse(camp.votes));
        let votes = |rank: usize| self.camps.get(rank).map_or(0, |camp| camp.votes);
        let all: usize = self.camps.iter().map(|camp| camp.votes).sum();
        let is_clear =
            votes(0) >= 2 && 2 * votes(0) > all && (votes(0) >= 3 * votes(1) || votes(1) == 1);
        let majority = self
            .camps
            .first()
            .filter(|camp| is_clear && !camp.has_failed);
        self.standard = match (trusted, majority) {
            (Some(seat), Some(camp)) if may_be_outvoted && !camp.seats.contains(&seat) => {
                Standard::Majority {
                    against: Some(seat),
                }
            }
            (Some(seat), _) => Standard::Reference(seat),
            (None, Some(_)) => Standard::Majority { against: None },
            (None, None) => Standard::None,
        };
    }

    /// A seat that gave the right answer.
    pub fn standard_seat(&self) -> Option<usize> {
        match self.standard {
            Standard::Reference(seat) => Some(seat),
            Standard::Majority { .. } => Some(self.camps[0].seats[0]),
            Standard::None => None,
        }
    }

    pub fn response(&self, seat: usize) -> Option<&Response> {
        Some(&self.attempts[seat].as_ref()?.response)
    }

    pub fn expected(&self) -> Option<&Value> {
        self.response(self.standard_seat()?)?.answer()
    }

    pub fn judgement(&self, seat: usize) -> Option<&Judgement> {
        let (_, judgement) = self.dissent.iter().find(|(other, _)| *other == seat)?;
        Some(judgement)
    }

    pub fn camp_of(&self, seat: usize) -> Option<usize> {
        self.camps
            .iter()
            .position(|camp| camp.seats.contains(&seat))
    }

    pub fn takers(&self) -> impl Iterator<Item = usize> {
        self.camps
            .iter()
            .flat_map(|camp| camp.seats.iter().copied())
    }

    /// Whether the solvers disagree, and none can be blamed.
    pub fn is_split(&self) -> bool {
        self.standard == Standard::None && self.dissent.is_empty() && self.camps.len() > 1
    }
}
