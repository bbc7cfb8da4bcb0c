//! Everything that release 0.1.0 made public, as a user's program calls it.

use std::error::Error;

use jump_game::recursive::{self, LONGEST, TooLong};
use jump_game::{bfs, route};

const INTS: [i64; 5] = [2, 3, 1, 1, 4];

#[test]
fn searching() {
    let solve: fn(&[i64]) -> Option<usize> = bfs::solve;
    assert_eq!((solve(&INTS), solve(&[])), (Some(2), None));

    let mut search = bfs::Search::new();
    assert_eq!(
        format!("{search:?}"),
        format!("{:?}", bfs::Search::default())
    );
    search.feed(&INTS[..2]);
    let earlier = search.clone();
    search.feed(&INTS[2..]);
    assert_eq!((earlier.jumps(), search.jumps()), (Some(1), Some(2)));

    let indices: Vec<usize> = route(&INTS).unwrap().collect();
    assert_eq!(indices, [0, 1, 4]);
}

#[test]
fn recursing() {
    let solve: fn(&[i64]) -> Result<Option<usize>, TooLong> = recursive::solve;
    assert_eq!(solve(&INTS), Ok(Some(2)));
    let error: Box<dyn Error + Send + Sync> = solve(&[1; LONGEST + 1]).unwrap_err().into();
    assert!(error.to_string().contains("2000"));
}

#[test]
fn the_puzzle() {
    let puzzle: puzzle_kit::Puzzle = jump_game::puzzle();
    assert_eq!(puzzle.name(), "jump-game");
    assert_eq!(puzzle.solvers(), ["bfs", "recursive"]);
}
