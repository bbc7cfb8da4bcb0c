//! Whether a game is over in all but its moves.

use tron_rules::{Board, Outcome};

use crate::budget::{Budget, Meter};
use crate::endgame::{Fill, bound};
use crate::position::Position;

/// Whether no free cell can be reached by both players.
pub(crate) fn walled_apart(board: &Board) -> bool {
    let [mine, theirs] = board.heads();
    let region = board.free().reachable_from(mine);
    region.exits(theirs).next().is_none()
}

/// The outcome, if it is certain with best play: the two are walled apart, and a path in hand for
/// one is longer than an upper bound for the other.
pub fn adjudicate(board: &Board) -> Option<Outcome> {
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
