//! What the solvers made of one input.

use puzzle_fixture::json::Value;
use puzzle_fixture::judge::{Response, Verdict};
use puzzle_inputs::{Model, Rules, Size};

use super::vote::{Decision, Reply, Ruling, Source};
use crate::worker::Attempt;

#[derive(Clone)]
pub struct Trial {
    pub input: Value,
    /// The input as a solver gets it.
    pub text: String,
    pub size: Size,
    /// The inferred rules that the input breaks.
    pub broken: Rules,
    /// By entrant. One that sat the input out has none.
    pub attempts: Vec<Option<Attempt>>,
    pub replies: Vec<Reply>,
    pub decision: Decision,
}

impl Trial {
    pub fn new(input: Value, model: &Model, entrants: usize) -> Self {
        Self {
            text: input.to_string(),
            size: Size::of(&input),
            broken: model.broken(&input),
            input,
            attempts: vec![None; entrants],
            replies: Vec::new(),
            decision: Decision::default(),
        }
    }

    pub fn response(&self, at: usize) -> Option<&Response> {
        Some(&self.attempts[at].as_ref()?.response)
    }

    /// Whether the puzzle's check refused the input.
    pub fn is_rejected(&self) -> bool {
        let mut attempts = self.attempts.iter().flatten();
        attempts.any(|attempt| matches!(attempt.response, Response::Rejected(_)))
    }

    /// Whether an entrant ran out of time or memory.
    pub fn is_stuck(&self, at: usize) -> bool {
        self.attempts[at]
            .as_ref()
            .is_some_and(Attempt::is_exhausted)
    }

    pub fn ruling(&self, at: usize) -> Ruling {
        self.decision.rulings[at]
    }

    /// How an entrant would have failed: by a wrong answer, a crash and so on.
    pub fn fault(&self, at: usize) -> Verdict {
        match self
            .response(at)
            .map(|response| response.judgement().verdict)
        {
            Some(Verdict::Pass) => Verdict::Wrong,
            verdict => verdict.unwrap_or(Verdict::Skipped),
        }
    }

    /// The entrants that gave this reply.
    pub fn with_reply(&self, reply: Reply) -> impl Iterator<Item = usize> {
        (0..self.replies.len()).filter(move |&at| self.replies[at] == reply)
    }

    /// The reference's answer.
    pub fn expected(&self) -> Option<&Value> {
        let at = match self.decision.reference? {
            (_, Source::Solver(at)) => at,
            (answer, Source::Majority(_)) => self.with_reply(Reply::Answer(answer)).next()?,
        };
        self.response(at)?.answer()
    }

    /// The entrants by their answers, the largest group first.
    pub fn answer_groups(&self) -> Vec<Vec<usize>> {
        let mut groups: Vec<Vec<usize>> = (0..)
            .map(|answer| self.with_reply(Reply::Answer(answer)).collect())
            .take_while(|group: &Vec<usize>| !group.is_empty())
            .collect();
        groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
        groups
    }
}
