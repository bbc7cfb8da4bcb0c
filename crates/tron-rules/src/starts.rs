//! Where games start: the start sets, and the seeds.
//!
//! A pair's start depends only on the match's seed and the pair's number, so any game can be
//! played alone, on any thread or machine.

use oorandom::Rand32;
use serde::{Deserialize, Serialize};

use crate::board::Board;
use crate::field::Field;
use crate::geometry::Cell;

/// The most cells by which the territories of a fair start differ.
const FAIR_GAP: usize = 100;

/// Where the two players may start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StartSet {
    /// Any two free cells of row 2 and column 2.
    Cody,
    /// Cody starts, none of them twice.
    All,
    /// Cody starts whose first-reach territories differ by at most 100 cells.
    Fair,
    /// A cell beside the border, and its image through the centre.
    Symmetric,
    /// The cells that the map marks 1 and 2.
    Map,
}

/// A start set that is empty on the field in hand.
#[derive(Clone, Debug, thiserror::Error)]
#[error("this board has no such start; it needs {}", match .0 {
    StartSet::Cody | StartSet::All => "two free cells in row 2 and column 2",
    StartSet::Fair => "two free cells in row 2 and column 2 with nearly equal territories",
    StartSet::Symmetric => "a free cell beside the border whose image through the centre is free",
    StartSet::Map => "a map with the cells 1 and 2",
})]
pub struct StartsError(StartSet);

/// The starts of one match.
#[derive(Clone, Debug)]
pub struct Starts {
    field: Field,
    set: StartSet,
    candidates: Vec<[Cell; 2]>,
    seed: u64,
}

impl Starts {
    /// The starts of this set, which `seed` puts in order.
    pub fn new(field: Field, set: StartSet, seed: u64) -> Result<Self, StartsError> {
        let [right, bottom] = field.size().map(|side| side - 1);
        let is_on_edge = |cell: &Cell| cell.row() == 1 || cell.column() == 1;
        let cody = || field.free.cells().filter(is_on_edge);
        let image = |cell: Cell| Cell::at(bottom - cell.row(), right - cell.column());
        let mut candidates: Vec<_> = match set {
            StartSet::Cody | StartSet::All | StartSet::Fair => cody()
                .flat_map(|first| cody().map(move |second| [first, second]))
                .collect(),
            StartSet::Symmetric => cody().map(|cell| [cell, image(cell)]).collect(),
            StartSet::Map => field.marked.into_iter().collect(),
        };
        candidates.retain(|&[first, second]| first != second && field.free.contains(second));
        if set == StartSet::All {
            // A pair's second game is the same two cells the other way round.
            candidates.retain(|[first, second]| first < second);
            candidates.sort_by_cached_key(|[first, second]| {
                mix(seed, (first.index() * Cell::COUNT + second.index()) as u64)
            });
        }
        let starts = Self {
            field,
            set,
            candidates,
            seed,
        };
        if starts.all().next().is_none() {
            return Err(StartsError(set));
        }
        Ok(starts)
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = Board> {
        self.candidates
            .iter()
            .filter_map(|&heads| self.admit(heads))
    }

    /// The first board for these heads, unless it is too unfair for the set.
    fn admit(&self, heads: [Cell; 2]) -> Option<Board> {
        let board = self.field.board(heads);
        board.filter(|board| self.set != StartSet::Fair || board.territory_gap() <= FAIR_GAP)
    }

    /// How many pairs there are, unless they are drawn at random without end.
    pub fn pairs(&self) -> Option<u64> {
        (self.set == StartSet::All).then_some(self.candidates.len() as u64)
    }

    /// The first boards of a pair's two games, which differ only in who sits where.
    pub fn pair(&self, pair: u64) -> [Board; 2] {
        let mut rng = Rand32::new(mix(self.seed, pair));
        loop {
            let pick = match self.pairs() {
                Some(pairs) => pair % pairs,
                None => rng.rand_range(0..self.candidates.len() as u32).into(),
            };
            if let Some(board) = self.admit(self.candidates[pick as usize]) {
                return [0, 1].map(|seat| board.seen_by(seat));
            }
        }
    }
}

/// The seed of a bot that plays at random, for one side of one of a pair's two games.
pub fn game_seed(seed: u64, pair: u64, seat: usize, side: usize) -> u64 {
    mix(mix(seed, pair), (2 * seat + side) as u64)
}

/// Makes one seed of two numbers, so that near numbers give far seeds.
fn mix(seed: u64, index: u64) -> u64 {
    scramble(scramble(seed) ^ index)
}

/// SplitMix64's hash of a number.
#[inline]
pub fn scramble(mut bits: u64) -> u64 {
    bits = bits.wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    fn starts(set: StartSet) -> Starts {
        Starts::new(Field::open(50, 50).unwrap(), set, 1).unwrap()
    }

    #[test]
    fn cody_starts_are_drawn_evenly_from_95_cells() {
        let starts = starts(StartSet::Cody);
        assert_eq!(starts.all().count(), 8_930);
        let mut draws = BTreeMap::new();
        for cell in (0..9_500).flat_map(|pair| starts.pair(pair)[0].heads()) {
            assert!(cell.row() == 1 || cell.column() == 1);
            *draws.entry(cell).or_insert(0) += 1;
        }
        assert_eq!(draws.len(), 95);
        assert!(
            draws.values().all(|count| (140..260).contains(count)),
            "{draws:?}"
        );
    }

    #[test]
    fn all_gives_each_cody_start_once() {
        let all = starts(StartSet::All);
        let boards = (0..all.pairs().unwrap()).flat_map(|pair| all.pair(pair));
        let mut played: Vec<_> = boards.map(|board| board.heads()).collect();
        played.sort();
        let cody = starts(StartSet::Cody);
        assert!(cody.all().map(|board| board.heads()).eq(played));
    }

    #[test]
    fn fair_starts_are_close_and_symmetric_ones_mirrored() {
        let (fair, symmetric) = (starts(StartSet::Fair), starts(StartSet::Symmetric));
        for pair in 0..200 {
            let [mine, theirs] = fair.pair(pair)[0].territories();
            assert!(mine.len().abs_diff(theirs.len()) <= 100);
            let [board, other_seat] = symmetric.pair(pair);
            let [a, b] = board.heads();
            assert_eq!([a.row() + b.row(), a.column() + b.column()], [49, 49]);
            assert_eq!(other_seat.heads(), [b, a]);
        }
    }

    #[test]
    fn an_empty_start_set_is_an_error() {
        for set in [
            StartSet::Cody,
            StartSet::All,
            StartSet::Fair,
            StartSet::Symmetric,
            StartSet::Map,
        ] {
            assert!(Starts::new(Field::open(3, 3).unwrap(), set, 1).is_err());
        }
    }
}
