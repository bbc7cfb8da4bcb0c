//! What the arena asks of the engine's parts: whose territory is whose, and whether a game is over.

use super::budget::{Budget, Meter};
use super::endgame::{Fill, bound};
use super::position::Position;
use super::vector::{self, Instructions, Kernel, Lanes, Packed};
use crate::rules::{Bitboard, Board, Outcome};

/// The cells that each side reaches strictly before the other, the viewer's first.
pub(crate) fn first_reach(board: &Board) -> [Bitboard; 2] {
    Instructions::fastest()
        .run(Territories(&board.into()))
        .each_ref()
        .map(Bitboard::from)
}

pub(super) struct Territories<'a>(pub(super) &'a Position);

impl Kernel for Territories<'_> {
    type Output = [Packed; 2];

    #[inline(always)]
    fn run<L: Lanes>(self) -> [Packed; 2] {
        let [mine, theirs] = vector::first_reach::<L>(self.0.free.convert(), self.0.heads).first;
        [mine.convert(), theirs.convert()]
    }
}

/// Whether no free cell can be reached by both players.
pub(super) fn walled_apart(board: &Board) -> bool {
    let [mine, theirs] = board.heads();
    let region = board.free().reachable_from(mine);
    region.exits(theirs).next().is_none()
}

/// The outcome, if it is certain with best play: the two are walled apart, and a path in hand for
/// one is longer than an upper bound for the other.
pub(crate) fn decided(board: &Board) -> Option<Outcome> {
    if !walled_apart(board) {
        return None;
    }
    let Position { free, heads } = board.into();
    let room = heads.map(|head| bound(&free, head).moves);
    let (leader, outcome) = if room[0] > room[1] {
        (0, Outcome::Win)
    } else {
        (1, Outcome::Loss)
    };
    let enough = room[1 - leader] + 1;
    if room[leader] < enough {
        return None;
    }
    let mut fill = Fill::new(&free, heads[leader]);
    fill.improve(&free, enough, &mut Meter::start(Budget::default()));
    (fill.moves() >= enough).then_some(outcome)
}
