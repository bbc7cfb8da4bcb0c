//! The bot that most people write: alpha-beta a few turns deep, on a count of territory.

use tron_rules::Direction;

use super::moves::Moves;
use crate::budget::{Meter, WORK_PER_NODE};
use crate::evaluation::survey::{Detail, Surveyor, Territory};
use crate::position::Position;
use crate::vector::Instructions;

/// One bot of that family.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lookahead {
    /// How far it looks.
    pub(crate) turns: u8,
    /// How many eighths of a cell it takes off for each step of its territory's outline.
    pub(crate) outline: i32,
}

const CRASH: i32 = 1 << 20;

impl Lookahead {
    /// The opponent's best moves as this bot sees them.
    pub(crate) fn best_moves(self, position: &Position, meter: &mut Meter) -> Moves {
        let mut tree = Tree {
            bot: self,
            position: position.swapped(),
            killers: vec![[Direction::North; 2]; usize::from(self.turns) + 1],
            meter,
        };
        // Each pass finds the killers that make the next one quick.
        let mut moves = Moves::default();
        for turns in 1..=self.turns {
            moves = Moves::best(tree.ordered(0, turns - 1), |way, best| {
                let score = tree.worst_case(way, turns, best - 1, 2 * CRASH);
                if score > best {
                    tree.killers[usize::from(turns)][0] = way;
                }
                score
            });
        }
        moves
    }

    /// The largest chamber counts. So does the second largest, if the further of the two is neither
    /// beside the head nor contested.
    fn worth(self, territory: &Territory) -> i32 {
        let [main, second] = territory.chambers;
        let further = if main.touches_head { second } else { main };
        let both = !further.touches_head && further.border == 0;
        let cells = main.cells + if both { second.cells } else { 0 };
        8 * cells as i32 - self.outline * territory.outline() as i32
    }
}

struct Tree<'a> {
    bot: Lookahead,
    /// As the bot sees it.
    position: Position,
    /// For each depth and side, the move that last proved good.
    killers: Vec<[Direction; 2]>,
    meter: &'a mut Meter,
}

impl Tree<'_> {
    fn ordered(&self, side: usize, turns: u8) -> impl Iterator<Item = Direction> + use<> {
        let killer = self.killers[usize::from(turns)][side];
        let first = self.position.exits(side).filter(move |&way| way == killer);
        first.chain(self.position.exits(side).filter(move |&way| way != killer))
    }

    fn best_case(&mut self, turns: u8, mut alpha: i32, beta: i32) -> i32 {
        let [mine, theirs] = [0, 1].map(|side| self.position.can_move(side));
        if !mine || !theirs {
            return CRASH * (i32::from(mine) - i32::from(theirs));
        }
        if turns == 0 {
            self.meter.charge(WORK_PER_NODE / 3);
            let surveyor = Surveyor(&self.position, Detail::TerritoriesOnly);
            let [mine, theirs] = Instructions::fastest().run(surveyor).sides;
            return self.bot.worth(&mine) - self.bot.worth(&theirs);
        }
        for way in self.ordered(0, turns) {
            let score = self.worst_case(way, turns, alpha, beta);
            if score > alpha {
                alpha = score;
                self.killers[usize::from(turns)][0] = way;
            }
            if alpha >= beta {
                break;
            }
        }
        alpha
    }

    fn worst_case(&mut self, mine: Direction, turns: u8, alpha: i32, mut beta: i32) -> i32 {
        for way in self.ordered(1, turns) {
            let targets = self.position.targets([mine, way]);
            let mut score = 0;
            if targets[0] != targets[1] {
                let heads = self.position.advance(targets);
                score = self.best_case(turns - 1, alpha, beta);
                self.position.retreat(heads);
            }
            if score < beta {
                beta = score;
                self.killers[usize::from(turns)][1] = way;
            }
            if beta <= alpha {
                break;
            }
        }
        beta
    }
}
