//! Cody's hosts: opponents that follow one simple rule for a whole game.

use std::cmp::Reverse;
use std::str::FromStr;

use oorandom::Rand32;

use crate::board::{Board, Bot, Side, Square};
use crate::geometry::Direction::{self, East, North, South, West};

/// A host's rule. It can be read from its name, as in `"spiral-ccw".parse()`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Host {
    /// `fixed:SENW` and the like: the first free direction of these four.
    Fixed([Direction; 4]),
    /// Straight on, else left, else right.
    SpiralCcw,
    /// Left, else straight on, else right.
    WallHugger,
    /// Away from its own trail while it can, else the first free of N, E, S, W.
    Straight,
    /// Any free neighbour.
    Random,
    /// The move that leaves it the most territory, and of equals the first of N, E, S, W.
    Territory,
}

const NAMES: [(&str, Host); 6] = [
    ("fixed-ccw", Host::FIXED_CCW),
    ("spiral-ccw", Host::SpiralCcw),
    ("wall-hugger", Host::WallHugger),
    ("straight", Host::Straight),
    ("random", Host::Random),
    ("territory", Host::Territory),
];

/// The hosts' names, as a list for people to read.
pub fn host_names() -> String {
    NAMES.map(|(name, _)| name).join(", ") + ", fixed:SENW (any order)"
}

impl Host {
    /// `fixed-ccw`, the host of the Cody match: the first free of W, S, E, N.
    pub const FIXED_CCW: Self = Self::Fixed([West, South, East, North]);

    /// This host, ready to play one game. Only a host that plays at random uses the seed.
    pub fn player(self, seed: u64) -> impl Bot {
        HostPlayer {
            host: self,
            heading: None,
            rng: Rand32::new(seed),
        }
    }

    /// Whether it takes the same path from a start every time, unless that is blocked.
    pub(crate) fn keeps_its_path(self) -> bool {
        match self {
            Self::Fixed(_) | Self::SpiralCcw | Self::WallHugger | Self::Straight => true,
            Self::Random | Self::Territory => false,
        }
    }
}

/// A name that is no host's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{:?} is not a host; the hosts are {}", .0, host_names())]
pub struct UnknownHost(String);

impl FromStr for Host {
    type Err = UnknownHost;

    fn from_str(name: &str) -> Result<Self, UnknownHost> {
        let named = NAMES.into_iter().find(|(known, _)| *known == name);
        let host = named.map(|(_, host)| host).or_else(|| parse_fixed(name));
        host.ok_or_else(|| UnknownHost(name.to_owned()))
    }
}

/// Reads `fixed:` and an order of all four directions.
fn parse_fixed(name: &str) -> Option<Host> {
    let letters = name.strip_prefix("fixed:")?.chars();
    let order: Vec<_> = letters.map(Direction::from_letter).collect::<Option<_>>()?;
    if !Direction::ALL.iter().all(|each| order.contains(each)) {
        return None;
    }
    order.try_into().ok().map(Host::Fixed)
}

/// A host in the middle of a game.
struct HostPlayer {
    host: Host,
    /// Its last move.
    heading: Option<Direction>,
    rng: Rand32,
}

impl Bot for HostPlayer {
    fn choose(&mut self, board: &Board) -> Direction {
        let head = board.head(Side::Me);
        let is_free = |way: &Direction| board.is_free(head.step(*way));
        // A host that is boxed in crashes on its first choice.
        let first_free =
            |order: [Direction; 4]| order.into_iter().find(is_free).unwrap_or(order[0]);
        let exits = || board.free().exits(head);
        let choice = match self.host {
            Host::Fixed(order) => first_free(order),
            Host::SpiralCcw => {
                let first_move = if head.column() == 1 { South } else { West };
                let ahead = self.heading.unwrap_or(first_move);
                first_free([ahead, ahead.left(), ahead.right(), ahead.back()])
            }
            Host::WallHugger => {
                let first_move = if head.row() == 1 { East } else { North };
                let ahead = self.heading.unwrap_or(first_move);
                first_free([ahead.left(), ahead, ahead.right(), ahead.back()])
            }
            Host::Straight => {
                let is_trail = |way| board.square(head.step(way)) == Square::Trail(Side::Me);
                let rank = |way: &Direction| (!is_free(way), !is_trail(way.back()));
                Direction::ALL.into_iter().min_by_key(rank).unwrap_or(North)
            }
            Host::Random => {
                let pick = self.rng.rand_range(0..exits().count().max(1) as u32);
                exits().nth(pick as usize).unwrap_or(North)
            }
            Host::Territory => {
                let territory = |&way: &Direction| {
                    let mut after = board.clone();
                    after.advance_alone(way);
                    Reverse(after.territories()[0].len())
                };
                exits().min_by_key(territory).unwrap_or(North)
            }
        };
        self.heading = Some(choice);
        choice
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Cell;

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
        let mut host = name.parse::<Host>().unwrap().player(1);
        let mut moves = String::new();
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
    fn the_territory_host_takes_the_most_cells_and_then_the_first_move() {
        for (map, direction) in [
            ("########\n#  1  2#\n########", West),
            ("##########\n#  1    2#\n#        #\n##########", East),
            ("#######\n# 1 #2#\n#######", East),
            ("#####\n#1#2#\n#####", North),
        ] {
            let choice = Host::Territory.player(0).choose(&map.parse().unwrap());
            assert_eq!(choice, direction, "{map}");
        }
    }

    #[test]
    fn the_random_host_is_seeded_and_takes_free_cells() {
        assert_eq!(moves("random", 2, 2), moves("random", 2, 2));
        assert!(moves("random", 2, 2).len() > 4);
    }

    #[test]
    fn names_are_read_and_wrong_ones_are_refused() {
        assert_eq!("territory".parse(), Ok(Host::Territory));
        assert_eq!("fixed:WSEN".parse(), Ok(Host::FIXED_CCW));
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
