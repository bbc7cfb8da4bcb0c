//! TRON as a puzzle for the runner.
//!
//! A case is a position, whose answer is a move, or a match against a host, whose answer is a
//! score. A match is the one that `tron match engine HOST` plays with those pairs and that seed,
//! and it passes if its Cody score is low enough.

use std::error::Error;
use std::num::NonZeroU64;

use puzzle_kit::Puzzle;
use serde::{Deserialize, Serialize};
use tron_engine::{Budget, new_engine};
use tron_rules::{Board, Bot, Field, Host, Score, StartSet, Starts, game_seed, play};

/// A position has `map`, and a match has `host`, `pairs` and `seed`. Either may have `nodes`,
/// and `forgetful` for a new engine on each board.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Input {
    map: Option<Vec<String>>,
    host: Option<String>,
    pairs: Option<u64>,
    seed: Option<u64>,
    nodes: Option<NonZeroU64>,
    #[serde(default)]
    forgetful: bool,
}

enum Question {
    Position(Box<Board>),
    Match { host: Host, pairs: u64, seed: u64 },
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Answer {
    Move(char),
    Match {
        #[serde(flatten)]
        score: Score,
        cody_score: f64,
    },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Target {
    max_cody_score: f64,
}

/// The puzzle, with the engine as its one solver.
pub fn puzzle() -> Puzzle {
    Puzzle::builder::<Input, Answer>("tron")
        .check(|input| input.question().map(drop))
        .partial_solver("engine", Input::solve)
        .judge(|_, &Target { max_cody_score }, answer| match *answer {
            Answer::Match { cody_score, .. } if cody_score <= max_cody_score => Ok(()),
            Answer::Match { cody_score, .. } => Err(format!(
                "the Cody score is {cody_score}, which is above {max_cody_score}"
            )),
            Answer::Move(_) => Err("a position has a move for its answer, not a score".to_owned()),
        })
        .without_stress_and_bench()
        .build()
}

impl Input {
    fn question(&self) -> Result<Question, Box<dyn Error>> {
        match (&self.map, &self.host, self.pairs, self.seed) {
            (Some(rows), None, None, None) => {
                Ok(Question::Position(Box::new(rows.join("\n").parse()?)))
            }
            (None, Some(_), Some(0), Some(_)) => Err("a match needs at least one pair".into()),
            (None, Some(host), Some(pairs), Some(seed)) => Ok(Question::Match {
                host: host.parse()?,
                pairs,
                seed,
            }),
            _ => Err("give either a map, or a host with pairs and a seed".into()),
        }
    }

    fn engine(&self) -> Box<dyn Bot> {
        let budget = self.nodes.map(|nodes| Budget::Nodes(nodes.get()));
        new_engine(budget.unwrap_or_default(), self.forgetful)
    }

    fn solve(&self) -> Result<Answer, Box<dyn Error>> {
        let (host, pairs, seed) = match self.question()? {
            Question::Position(board) => {
                return Ok(Answer::Move(self.engine().choose(&board).letter()));
            }
            Question::Match { host, pairs, seed } => (host, pairs, seed),
        };
        let field = Field::open(Board::CODY_SIDE, Board::CODY_SIDE)?;
        let starts = Starts::new(field, StartSet::Cody, seed)?;
        let mut score = Score::default();
        for pair in 0..pairs {
            for (seat, start) in starts.pair(pair).iter().enumerate() {
                let host = host.player(game_seed(seed, pair, seat, 1));
                let mut bots = [self.engine(), Box::new(host)];
                score.add(play(start, None, |side, board| Some(bots[side].choose(board))).outcome);
            }
        }
        let cody_score = score.cody_score();
        Ok(Answer::Match { score, cody_score })
    }
}
