//! A user's program, written against version 0.1.0. It names every public item, and must go on
//! compiling and passing as it is.

use std::collections::{BTreeSet, HashSet};
use std::error::Error;
use std::fmt::Debug;
use std::hash::Hash;
use std::panic::UnwindSafe;
use std::time::Duration;

use tron::Direction::{East, North, South, West};
use tron::{
    Analysis, Board, BoardError, Bot, Budget, Cell, Direction, Engine, Host, HostPlayer, Outcome,
    ParseBoardError, Side, Square, UnknownHost,
};

const CORRIDOR: &str = "######\n#1  2#\n######\n";

fn cell(row: usize, column: usize) -> Cell {
    Cell::new(row, column).unwrap()
}

#[test]
fn the_types_keep_their_traits() {
    fn plain<T: Debug + Send + Sync + Unpin + UnwindSafe + 'static>() {}
    fn cloned<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + 'static>() {}
    fn compared<T: Clone + Debug + Eq + Send + Sync>() {}
    fn copied<T: Copy + Debug + Eq + Send + Sync>() {}
    fn key<T: Copy + Debug + Hash + Ord + Send + Sync>() {}
    fn error<T: Clone + Eq + Error + Send + Sync + 'static>() {}
    plain::<Engine>();
    cloned::<(Analysis, HostPlayer)>();
    compared::<Board>();
    copied::<(Budget, Host, Outcome, Side, Square)>();
    key::<(Cell, Direction)>();
    error::<BoardError>();
    error::<ParseBoardError>();
    error::<UnknownHost>();
    assert_eq!(HashSet::from(Direction::ALL).len(), 4);
    let cells = BTreeSet::from([cell(2, 1), cell(1, 2)]);
    assert_eq!(cells.first(), Some(&cell(1, 2)));
}

#[test]
fn directions_and_cells() {
    assert_eq!(Direction::ALL, [North, East, South, West]);
    assert_eq!(Direction::ALL.map(|each| each as u8), [0, 1, 2, 3]);
    assert_eq!(Direction::ALL.map(Direction::letter), ['N', 'E', 'S', 'W']);
    assert_eq!(['W', 'w'].map(Direction::from_letter), [Some(West), None]);
    assert_eq!(
        [North.left(), North.right(), North.back()],
        [West, East, South]
    );
    assert_eq!(South.to_string(), "S");
    let next = cell(1, 2).step(South);
    assert_eq!((next.row(), next.column()), (2, 2));
    assert_eq!(next.to_string(), "row 3, column 3");
    assert_eq!(Cell::new(0, Board::MAX_SIDE), None);
}

#[test]
fn boards_and_turns() {
    assert_eq!([Board::CODY_SIDE, Board::MAX_SIDE], [50, 64]);
    let mut board: Board = CORRIDOR.parse().unwrap();
    assert_eq!(
        Board::open(6, 3, [cell(1, 1), cell(1, 4)]),
        Ok(board.clone())
    );
    assert_eq!(
        Board::new(6, 3, |cell| board.square(cell)),
        Ok(board.clone())
    );
    assert_eq!((board.width(), board.height()), (6, 3));
    assert_eq!(board.to_string(), CORRIDOR);
    assert_eq!(board.swapped().head(Side::Me), board.head(Side::Opponent));
    assert!(board.is_free(cell(1, 2)));
    assert_eq!(board.clone().play([East, North]), Some(Outcome::Win));
    assert_eq!(board.play([East, West]), None);
    assert_eq!(board.play([East, West]), Some(Outcome::Tie));
    let numbers = [0, 1, 2, 3, 4].map(|column| board.square(cell(1, column)).number());
    assert_eq!(numbers, [-3, -1, 1, 2, -2]);
    // These three enums are closed, so a program may match them without a wildcard.
    let points = |outcome| match outcome {
        Outcome::Win => 2,
        Outcome::Tie => 1,
        Outcome::Loss => 0,
    };
    assert_eq!(points(Outcome::Loss.swapped()), 2);
    let is_mine = |square| match square {
        Square::Head(Side::Me) | Square::Trail(Side::Me) => true,
        Square::Head(Side::Opponent) | Square::Trail(Side::Opponent) => false,
        Square::Free | Square::Wall => false,
    };
    assert!(is_mine(board.square(cell(1, 1))));
}

#[test]
fn errors() {
    let open = |side, second| Board::open(side, side, [cell(1, 1), second]).unwrap_err();
    let (width, height) = (65, 65);
    assert_eq!(open(65, cell(1, 2)), BoardError::Size { width, height });
    assert_eq!(open(5, cell(0, 2)), BoardError::OpenBorder(cell(0, 2)));
    assert_eq!(open(5, cell(1, 1)), BoardError::MissingHead(Side::Opponent));
    let error: ParseBoardError = "#####\n#112#\n#####".parse::<Board>().unwrap_err();
    let cause = BoardError::SecondHead(Side::Me, cell(1, 2)).to_string();
    assert_eq!((error.place(), error.cause()), (Some((2, 3)), &*cause));
    let error: UnknownHost = "spiral".parse::<Host>().unwrap_err();
    assert!(error.to_string().contains("spiral-ccw"));
}

#[test]
fn hosts_the_engine_and_a_bot_of_ones_own() {
    struct Eastward;
    impl Bot for Eastward {
        fn choose(&mut self, _: &Board) -> Direction {
            East
        }
    }
    assert_eq!(Host::FIXED_CCW, Host::Fixed([West, South, East, North]));
    assert_eq!(Budget::default(), Budget::Nodes(1_000));
    let mut bots: Vec<Box<dyn Bot>> = vec![
        Box::new(Eastward),
        Box::new(Engine::new(Budget::Time(Duration::from_millis(1)))),
    ];
    for (host, name) in [
        (Host::FIXED_CCW, "fixed-ccw"),
        (Host::Fixed([South, East, North, West]), "fixed:SENW"),
        (Host::SpiralCcw, "spiral-ccw"),
        (Host::WallHugger, "wall-hugger"),
        (Host::Straight, "straight"),
        (Host::Random, "random"),
    ] {
        assert_eq!((name.parse(), &*host.to_string()), (Ok(host), name));
        let player: HostPlayer = host.player(1);
        bots.push(Box::new(player));
    }
    let board = CORRIDOR.parse().unwrap();
    assert!(bots.iter_mut().all(|bot| bot.choose(&board) == East));
    let analysis: Analysis = Engine::new(Budget::Nodes(10)).explain(&board);
    assert_eq!(analysis.direction(), East);
    assert!(!analysis.to_string().is_empty());
}

#[test]
fn the_puzzle() {
    let puzzle: puzzle_kit::Puzzle = tron::puzzle();
    assert_eq!(puzzle.name(), "tron");
}
