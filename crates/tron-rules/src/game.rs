//! One game, from its start to its ending.

use serde::{Deserialize, Serialize};

use crate::board::{Board, Outcome};
use crate::geometry::Direction;

/// Why a game stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    /// The loser had no free cell beside it, or in a tie both crashed.
    Crash,
    /// The loser drove into a wall or a trail with a free cell beside it.
    Blunder,
    /// Both entered one cell.
    HeadOn,
    /// The two were walled apart, and the winner was sure to last longer.
    Adjudicated,
    /// A side gave no move.
    Forfeit,
}

/// A finished game, as the viewer of its first board sees it.
#[derive(Clone, Debug)]
pub struct Played {
    /// Each turn's two moves, the fatal ones too.
    pub turns: Vec<[Direction; 2]>,
    /// Who won.
    pub outcome: Outcome,
    /// How.
    pub ending: Ending,
}

/// Gives the outcome of a game that need not be played out.
pub type Adjudicator = fn(&Board) -> Option<Outcome>;

/// Plays a game. Each turn `ask` is called for side 0 and then for side 1, with the board as that
/// side sees it. A side that answers `None` forfeits.
pub fn play(
    start: &Board,
    adjudicator: Option<Adjudicator>,
    mut ask: impl FnMut(usize, &Board) -> Option<Direction>,
) -> Played {
    let mut views = [start.clone(), start.swapped()];
    let mut turns = Vec::new();
    let (outcome, ending) = loop {
        if let Some(outcome) = adjudicator.and_then(|decide| decide(&views[0])) {
            break (outcome, Ending::Adjudicated);
        }
        let moves = match [ask(0, &views[0]), ask(1, &views[1])] {
            [Some(first), Some(second)] => [first, second],
            [Some(_), None] => break (Outcome::Win, Ending::Forfeit),
            [None, Some(_)] => break (Outcome::Loss, Ending::Forfeit),
            [None, None] => break (Outcome::Tie, Ending::Forfeit),
        };
        turns.push(moves);
        if let Some(outcome) = views[0].play(moves) {
            break (outcome, ending(&views[0], moves, outcome));
        }
        views[1].play([moves[1], moves[0]]);
    };
    Played {
        turns,
        outcome,
        ending,
    }
}

/// Names the last turn of a game, from the board before it.
fn ending(board: &Board, moves: [Direction; 2], outcome: Outcome) -> Ending {
    match outcome {
        Outcome::Tie if board.is_free(board.heads()[0].step(moves[0])) => Ending::HeadOn,
        Outcome::Loss if board.can_move(0) => Ending::Blunder,
        Outcome::Win if board.can_move(1) => Ending::Blunder,
        _ => Ending::Crash,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Direction::{East, North, West};

    #[test]
    fn names_each_ending() {
        let (open, boxed) = ("#######\n#1   2#\n#######", "#######\n#1  #2#\n#######");
        for (map, moves, outcome, ending) in [
            (open, [Some(East), Some(West)], Outcome::Tie, Ending::HeadOn),
            (
                open,
                [Some(North), Some(North)],
                Outcome::Tie,
                Ending::Crash,
            ),
            (
                open,
                [Some(North), Some(West)],
                Outcome::Loss,
                Ending::Blunder,
            ),
            (
                open,
                [Some(East), Some(North)],
                Outcome::Win,
                Ending::Blunder,
            ),
            (boxed, [Some(East), Some(West)], Outcome::Win, Ending::Crash),
            (open, [Some(North), None], Outcome::Win, Ending::Forfeit),
            (open, [None, None], Outcome::Tie, Ending::Forfeit),
        ] {
            let played = play(&map.parse().unwrap(), None, |side, _| moves[side]);
            assert_eq!(
                (played.outcome, played.ending),
                (outcome, ending),
                "{moves:?}"
            );
        }
    }
}
