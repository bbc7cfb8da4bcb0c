//! The opponent model, against bots whose weaknesses are known.

use tron_rules::plain::random_board;
use tron_rules::{Board, Bot, Direction, Host, Outcome, Score, play};

use super::cody;
use crate::adjudication::adjudicate;
use crate::budget::{Budget, Meter};
use crate::engine::{Engine, Forgetful, turn_between};
use crate::opponent::lookahead::Lookahead;
use crate::opponent::{Advice, Model};
use crate::position::Position;
use crate::value::Value;

/// A pattern that no host has: right if it can, else straight on, else left.
struct RightHand(Direction);

impl Bot for RightHand {
    fn choose(&mut self, board: &Board) -> Direction {
        let order = [self.0.right(), self.0, self.0.left()];
        let is_free = |&way: &Direction| board.is_free(board.heads()[0].step(way));
        self.0 = order.into_iter().find(is_free).unwrap_or(self.0);
        self.0
    }
}

impl Bot for Lookahead {
    fn choose(&mut self, board: &Board) -> Direction {
        let moves = self.best_moves(&Position::from(board).swapped(), &mut meter());
        let best = Direction::ALL.into_iter().find(|&way| moves.contains(way));
        best.unwrap_or(Direction::North)
    }
}

fn meter() -> Meter {
    Meter::start(Budget::default())
}

fn outcome(mut board: Board, engine: &mut dyn Bot, other: &mut dyn Bot) -> Outcome {
    loop {
        let moves = [engine.choose(&board), other.choose(&board.swapped())];
        let is_won = |board: &Board| adjudicate(board).filter(|&outcome| outcome == Outcome::Win);
        if let Some(outcome) = board.play(moves).or_else(|| is_won(&board)) {
            return outcome;
        }
    }
}

fn engines() -> [Box<dyn Bot>; 2] {
    let budget = Budget::default();
    [Box::new(Engine::new(budget)), Box::new(Forgetful(budget))]
}

#[test]
fn it_beats_a_new_pattern_from_the_smaller_side() {
    for mut engine in engines() {
        let mut pattern = RightHand(Direction::South);
        let bots: [&mut dyn Bot; 2] = [&mut *engine, &mut pattern];
        let game = play(&cody([(1, 3), (20, 1)]), None, |side, board| {
            Some(bots[side].choose(board))
        });
        assert_eq!(game.outcome, Outcome::Win);
    }
}

#[test]
fn it_does_not_share_the_board_evenly_with_a_pattern() {
    for start in [[(1, 11), (1, 38)], [(1, 14), (1, 16)], [(40, 1), (9, 1)]] {
        for mut engine in engines() {
            let outcome = outcome(cody(start), &mut *engine, &mut Host::FIXED_CCW.player(0));
            assert_eq!(outcome, Outcome::Win, "{start:?}");
        }
    }
}

#[test]
fn from_symmetric_starts_it_beats_a_shallow_search_and_never_loses() {
    let mut score = Score::default();
    for (index, column) in (1..=24).step_by(2).enumerate() {
        let outline = [0, 4][index % 2];
        let (mut engine, mut rival) = (
            Engine::new(Budget::default()),
            Lookahead { turns: 2, outline },
        );
        let mut board = cody([(1, column), (48, 49 - column)]);
        score.add(loop {
            match board.play([engine.choose(&board), rival.choose(&board.swapped())]) {
                Some(outcome) => break outcome,
                None if board.is_separated() => break adjudicate(&board).unwrap_or(Outcome::Tie),
                None => {}
            }
        });
    }
    assert!(score.wins > score.ties && score.losses == 0, "{score:?}");
}

/// What the model would stake on a plan, if the position had this value.
fn stake(model: &mut Model, value: Value) -> Value {
    match model.advise(value, &mut meter()) {
        Advice::Plan { stake, .. } => stake,
        Advice::Safety | Advice::Trap(_) => 0,
    }
}

#[test]
fn the_model_risks_only_what_it_should_and_is_dropped_when_it_fails() {
    let mut board = cody([(1, 48), (10, 1)]);
    let (mut model, mut me) = (Model::new(&board, &mut meter()), Host::Straight.player(0));
    let mut watch = |turns: u32, choose: &mut dyn FnMut(&Board) -> Direction| {
        for _ in 0..turns {
            let last = board.clone();
            let moves = [me.choose(&last), choose(&last.swapped())];
            assert_eq!(board.play(moves), None);
            model.observe(turn_between(&last, &board).unwrap(), &mut meter());
        }
        [-9000, 0, 9000].map(|value| stake(&mut model, value) > 0)
    };
    let mut pattern = RightHand(Direction::South);
    let mut pattern = |board: &Board| pattern.choose(board);
    assert_eq!(watch(3, &mut pattern), [true, false, false]);
    assert_eq!(watch(57, &mut pattern), [true, true, false]);
    let mut wayward = "NNEN".chars().filter_map(Direction::from_letter);
    assert_eq!(watch(4, &mut |_| wayward.next().unwrap()), [false; 3]);
}

#[test]
fn one_board_tells_a_pattern_from_random_moves() {
    let hosts = [
        Host::FIXED_CCW,
        Host::SpiralCcw,
        Host::WallHugger,
        Host::Random,
    ];
    for host in hosts {
        let mut board = cody([(1, 40), (20, 20)]);
        let mut bots = [Host::Straight.player(0), host.player(2)];
        for _ in 0..12 {
            let moves = [bots[0].choose(&board), bots[1].choose(&board.swapped())];
            assert_eq!(board.play(moves), None, "{host:?}");
        }
        let has_plan = stake(&mut Model::new(&board, &mut meter()), -9000) > 0;
        assert_eq!(has_plan, host != Host::Random, "{host:?}");
    }
}

#[test]
fn a_lookahead_takes_no_move_that_loses_within_its_depth() {
    /// Whether the viewer's move lasts this many more turns, or as long as the opponent does.
    fn lasts(board: &Board, mine: Direction, turns: u8) -> bool {
        Direction::ALL.into_iter().all(|theirs| {
            let mut next = board.clone();
            match next.play([mine, theirs]) {
                Some(outcome) => outcome != Outcome::Loss,
                None => {
                    turns == 0
                        || Direction::ALL
                            .into_iter()
                            .any(|way| lasts(&next, way, turns - 1))
                }
            }
        })
    }
    let mut traps = 0;
    for board in (0..400).map(|seed| random_board(seed, 7)) {
        let exits: Vec<_> = board.free().exits(board.heads()[0]).collect();
        let safe: Vec<_> = exits.iter().filter(|&&way| lasts(&board, way, 2)).collect();
        if !board.is_separated() && !safe.is_empty() && safe.len() < exits.len() {
            let choice = Lookahead {
                turns: 2,
                outline: 4,
            }
            .choose(&board);
            assert!(safe.contains(&&choice), "{choice} on\n{board}");
            traps += 1;
        }
    }
    assert!(traps > 10, "only {traps} boards had a trap");
}
