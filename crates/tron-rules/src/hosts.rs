//! Cody's hosts: opponents that follow one simple rule for a whole game.

use std::cmp::Reverse;
use std::fmt;
use std::str::FromStr;

use oorandom::Rand32;

use crate::board::{Board, Bot, Side, Square};
use crate::geometry::Direction::{East, North, South, West};
use crate::geometry::{Cell, Direction};

/// Makes [`Host`], its names and its rules from one list.
macro_rules! hosts {
    ($(
        $(#[$doc:meta])*
        $variant:ident { name: $name:literal, keeps_its_path: $keeps:literal, rule: $rule:expr $(,)? }
    )*) => {
        /// A host's rule. It is written and read by name, as in `"spiral-ccw".parse()`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Host {
            /// `fixed:SENW` and the like: the first free direction of these four.
            Fixed([Direction; 4]),
            $(#[doc = concat!("`", $name, "`:")] $(#[$doc])* $variant,)*
        }

        /// The hosts' names, as a list for people to read.
        pub const HOST_NAMES: &str = concat!("fixed-ccw, fixed:SENW (any order)" $(, ", ", $name)*);

        impl Host {
            const NAMED: &[(&str, Self)] = &[("fixed-ccw", Self::FIXED_CCW) $(, ($name, Self::$variant))*];

            /// Whether it takes the same path from a start every time, unless that is blocked.
            pub(crate) fn keeps_its_path(self) -> bool {
                match self {
                    Self::Fixed(_) => true,
                    $(Self::$variant => $keeps,)*
                }
            }

            fn choose(self, view: View) -> Direction {
                match self {
                    Self::Fixed(order) => view.first_free(order),
                    $(Self::$variant => ($rule as fn(View) -> Direction)(view),)*
                }
            }
        }
    };
}

// An entry here is all that a new host needs.
hosts! {
    /// straight on, else left, else right, else back.
    SpiralCcw {
        name: "spiral-ccw",
        keeps_its_path: true,
        rule: |view| {
            let on = view.heading.unwrap_or(if view.head.column() == 1 { South } else { West });
            view.first_free([on, on.left(), on.right(), on.back()])
        },
    }
    /// left, else straight on, else right, else back.
    WallHugger {
        name: "wall-hugger",
        keeps_its_path: true,
        rule: |view| {
            let on = view.heading.unwrap_or(if view.head.row() == 1 { East } else { North });
            view.first_free([on.left(), on, on.right(), on.back()])
        },
    }
    /// away from its own trail while it can, else the first free of N, E, S, W.
    Straight {
        name: "straight",
        keeps_its_path: true,
        rule: |view| {
            let is_away = |way: Direction| {
                view.board.square(view.head.step(way.back())) == Square::Trail(Side::Me)
            };
            let ways = Direction::ALL.into_iter();
            ways.min_by_key(|&way| (!view.is_free(way), !is_away(way))).unwrap_or(North)
        },
    }
    /// any free neighbour.
    Random {
        name: "random",
        keeps_its_path: false,
        rule: |view| {
            let exits = || view.board.free().exits(view.head);
            let pick = view.rng.rand_range(0..exits().count().max(1) as u32);
            exits().nth(pick as usize).unwrap_or(North)
        },
    }
    /// the move that leaves it the most first-reach territory, and of equals the first of N, E, S, W.
    Territory {
        name: "territory",
        keeps_its_path: false,
        rule: |view| {
            let territory = |way| {
                let mut board = view.board.clone();
                board.advance_alone(way).then(|| board.territories()[0].len())
            };
            let ways = Direction::ALL.into_iter();
            ways.min_by_key(|&way| Reverse(territory(way))).unwrap_or(North)
        },
    }
}

/// What a rule has to go on.
struct View<'a> {
    board: &'a Board,
    head: Cell,
    /// The host's last move.
    heading: Option<Direction>,
    rng: &'a mut Rand32,
}

impl View<'_> {
    fn is_free(&self, way: Direction) -> bool {
        self.board.is_free(self.head.step(way))
    }

    /// A host that is boxed in crashes on its first choice.
    fn first_free(&self, order: [Direction; 4]) -> Direction {
        let free = order.into_iter().find(|&way| self.is_free(way));
        free.unwrap_or(order[0])
    }
}

impl Host {
    /// `fixed-ccw`, the host of the Cody match: the first free of W, S, E, N.
    pub const FIXED_CCW: Self = Self::Fixed([West, South, East, North]);

    /// This host, ready to play one game. Only a host that plays at random uses the seed.
    pub fn player(self, seed: u64) -> HostPlayer {
        HostPlayer {
            host: self,
            heading: None,
            rng: Rand32::new(seed),
        }
    }
}

/// A name that is no host's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a host; the hosts are {HOST_NAMES}")]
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
        let named = Self::NAMED.iter().find(|(known, _)| *known == name);
        named
            .map(|&(_, host)| host)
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
    rng: Rand32,
}

impl Bot for HostPlayer {
    fn choose(&mut self, board: &Board) -> Direction {
        let choice = self.host.choose(View {
            board,
            head: board.head(Side::Me),
            heading: self.heading,
            rng: &mut self.rng,
        });
        self.heading = Some(choice);
        choice
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
    fn names_read_back_and_wrong_ones_are_refused() {
        for name in [
            "fixed-ccw",
            "fixed:SENW",
            "spiral-ccw",
            "wall-hugger",
            "straight",
            "random",
            "territory",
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
