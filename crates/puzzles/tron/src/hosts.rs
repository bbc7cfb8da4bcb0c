//! Cody's hosts: opponents that follow one simple rule for a whole game.

use std::fmt;
use std::str::FromStr;

use oorandom::Rand32;

use crate::rules::Direction::{East, North, South, West};
use crate::rules::{Board, Bot, Direction, Side, Square};

/// A host's rule. It is written and read by name, as in `"spiral-ccw".parse()`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Host {
    /// `fixed:SENW` and the like: the first free direction of these four.
    Fixed([Direction; 4]),
    /// `spiral-ccw`: straight on, else left, else right, else back.
    SpiralCcw,
    /// `wall-hugger`: left, else straight on, else right, else back.
    WallHugger,
    /// `straight`: away from its own trail while it can, else the first free of N, E, S, W.
    Straight,
    /// `random`: any free neighbour.
    Random,
}

impl Host {
    /// `fixed-ccw`, the host of the Cody match: the first free of W, S, E, N.
    pub const FIXED_CCW: Self = Self::Fixed([West, South, East, North]);

    const NAMED: [(&str, Self); 5] = [
        ("fixed-ccw", Self::FIXED_CCW),
        ("spiral-ccw", Self::SpiralCcw),
        ("wall-hugger", Self::WallHugger),
        ("straight", Self::Straight),
        ("random", Self::Random),
    ];

    /// This host, ready to play one game. Only [`Host::Random`] uses the seed.
    pub fn player(self, seed: u64) -> HostPlayer {
        HostPlayer {
            host: self,
            heading: None,
            dice: Rand32::new(seed),
        }
    }
}

/// A name that is no host's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0:?} is not a host; the hosts are fixed-ccw, spiral-ccw, wall-hugger, straight, random, \
     and fixed: with each of N, E, S and W once, as in fixed:SENW"
)]
pub struct UnknownHost(String);

impl FromStr for Host {
    type Err = UnknownHost;

    fn from_str(name: &str) -> Result<Self, UnknownHost> {
        let fixed = || {
            let letters = name.strip_prefix("fixed:")?.chars();
            let order: Vec<_> = letters.map(Direction::from_letter).collect::<Option<_>>()?;
            let order: [Direction; 4] = order.try_into().ok()?;
            Direction::ALL
                .iter()
                .all(|each| order.contains(each))
                .then_some(Self::Fixed(order))
        };
        let named = Self::NAMED.into_iter().find(|&(known, _)| known == name);
        named
            .map(|(_, host)| host)
            .or_else(fixed)
            .ok_or_else(|| UnknownHost(name.to_owned()))
    }
}

impl fmt::Display for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((name, _)) = Self::NAMED.iter().find(|(_, host)| host == self) {
            f.pad(name)
        } else if let Self::Fixed([a, b, c, d]) = self {
            f.pad(&format!("fixed:{a}{b}{c}{d}"))
        } else {
            unreachable!("every host but the fixed orders has a name")
        }
    }
}

/// A host in the middle of a game.
#[derive(Clone, Debug)]
pub struct HostPlayer {
    host: Host,
    heading: Option<Direction>,
    dice: Rand32,
}

impl Bot for HostPlayer {
    fn choose(&mut self, board: &Board) -> Direction {
        let head = board.head(Side::Me);
        let is_free = |direction| board.is_free(head.step(direction));
        let first_free =
            |order: [Direction; 4]| order.into_iter().find(|&d| is_free(d)).unwrap_or(order[0]);
        let choice = match self.host {
            Host::Fixed(order) => first_free(order),
            Host::SpiralCcw => {
                let on = self
                    .heading
                    .unwrap_or(if head.column() == 1 { South } else { West });
                first_free([on, on.left(), on.right(), on.back()])
            }
            Host::WallHugger => {
                let on = self
                    .heading
                    .unwrap_or(if head.row() == 1 { East } else { North });
                first_free([on.left(), on, on.right(), on.back()])
            }
            Host::Straight => {
                let half_points = |direction: Direction| {
                    let behind = board.square(head.step(direction.back()));
                    2 * u8::from(is_free(direction)) + u8::from(behind == Square::Trail(Side::Me))
                };
                let better = |best, next| {
                    if half_points(next) > half_points(best) {
                        next
                    } else {
                        best
                    }
                };
                Direction::ALL.into_iter().fold(North, better)
            }
            Host::Random => {
                let exits = || board.free().exits(head);
                let pick = self.dice.rand_range(0..exits().count().max(1) as u32);
                exits().nth(pick as usize).unwrap_or(North)
            }
        };
        self.heading = Some(choice);
        choice
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Cell;

    /// The host's moves on a board with 4×4 cells inside and nobody else, up to its crash.
    fn moves(name: &str, row: usize, column: usize) -> String {
        let heads = [Cell::at(row, column), Cell::at(6, 1)];
        let room = Board::open(6, 8, heads).unwrap();
        let square = |cell: Cell| {
            if cell.row() == 5 {
                Square::Wall
            } else {
                room.square(cell)
            }
        };
        let mut board = Board::new(6, 8, square).unwrap();
        let (mut host, mut moves) = (name.parse::<Host>().unwrap().player(1), String::new());
        loop {
            let direction = host.choose(&board);
            moves.push(direction.letter());
            if !board.is_free(board.head(Side::Me).step(direction)) {
                return moves;
            }
            board.advance_alone(direction);
        }
    }

    #[test]
    fn each_host_keeps_its_rule_and_crashes_on_its_first_choice() {
        assert_eq!(moves("fixed-ccw", 1, 1), "SSSEEENWWNEENWWW");
        assert_eq!(moves("fixed:ENWS", 1, 1), "EEESWWWSEEESWWWE");
        assert_eq!(moves("spiral-ccw", 1, 1), "SSSEEENNNWWSSENN");
        assert_eq!(moves("spiral-ccw", 1, 3), "WWSSSEEENNNN");
        assert_eq!(moves("wall-hugger", 1, 1), "EEESSSWWWNNEESWS");
        assert_eq!(moves("wall-hugger", 2, 1), "NEEESSSWWWNENESE");
        assert_eq!(moves("straight", 1, 1), "EEESSSWWWNNEESWN");
    }

    #[test]
    fn the_random_host_is_seeded_and_takes_free_cells() {
        assert_eq!(moves("random", 2, 2), moves("random", 2, 2));
        assert!(moves("random", 2, 2).len() > 4);
    }

    #[test]
    fn names_read_back_and_wrong_ones_are_refused() {
        for name in [
            "fixed-ccw",
            "fixed:SENW",
            "spiral-ccw",
            "wall-hugger",
            "straight",
            "random",
        ] {
            assert_eq!(name.parse::<Host>().unwrap().to_string(), name);
        }
        for name in [
            "fixed:NNES",
            "fixed:NES",
            "fixed:NESWN",
            "fixed:nesw",
            "spiral",
        ] {
            assert_eq!(name.parse::<Host>(), Err(UnknownHost(name.to_owned())));
        }
    }
}
