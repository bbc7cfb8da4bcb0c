//! One solver on the panel: its role, its speed, and what it has been compared on.

use std::io;
use std::time::{Duration, Instant};

use puzzle_fixture::json::Value;
use puzzle_inputs::Size;

use super::size_limit::SizeLimit;
use super::vote::Role;
use crate::solvers::{Participant, Session};
use crate::worker::Attempt;

/// An answer that takes this many seconds is slow.
const SLOW_SECONDS: f64 = 0.05;
/// So many attempts may each include an interpreter's start, which for Raku is a second or so.
const WARM_UP: usize = 2;

pub struct Entrant<'a> {
    pub session: Session<'a>,
    pub role: Role,
    pub limit: SizeLimit,
    /// Whether it is given new inputs. If not, it is still asked before anyone is blamed.
    pub is_active: bool,
    /// False for one of the puzzle's own that is still `todo!()`.
    pub is_solved: bool,
    /// The seconds that it has taken since it warmed up.
    pub spent: f64,
    attempts: usize,
    /// The seconds of its quickest attempt, which for a program are mostly its start.
    pub quickest: f64,
    /// How many inputs it was compared on, and the greatest length and magnitude among them.
    pub compared: usize,
    pub largest: Size,
}

impl<'a> Entrant<'a> {
    pub fn new(session: Session<'a>, role: Role, limit: SizeLimit, is_solved: bool) -> Self {
        Self {
            session,
            role,
            limit,
            is_active: true,
            is_solved,
            spent: 0.0,
            attempts: 0,
            quickest: 1.0,
            compared: 0,
            largest: Size {
                items: 0,
                magnitude: 0.0,
            },
        }
    }

    pub fn participant(&self) -> &'a Participant {
        self.session.participant
    }

    pub fn is_of_club(&self) -> bool {
        self.participant().is_of_club()
    }

    /// Whether it can be found wrong.
    pub fn is_judged(&self) -> bool {
        matches!(self.role, Role::Own | Role::User | Role::Member(_))
    }

    pub fn mean_seconds(&self) -> f64 {
        self.spent / self.attempts.saturating_sub(WARM_UP).max(1) as f64
    }

    pub fn note_compared(&mut self, size: Size) {
        self.compared += 1;
        self.largest.items = self.largest.items.max(size.items);
        self.largest.magnitude = self.largest.magnitude.max(size.magnitude);
    }

    /// A fraction of `timeout`, for attempts on which no verdict rests.
    pub fn short_timeout(&self, timeout: Duration) -> Duration {
        timeout.min(timeout / 8 + Duration::from_secs_f64(5.0 * self.quickest))
    }

    pub fn solve(&mut self, input: &str, timeout: Duration) -> io::Result<Attempt> {
        let start = Instant::now();
        let attempt = self.session.solve(input, timeout)?;
        let seconds = start.elapsed().as_secs_f64();
        self.attempts += 1;
        if self.attempts > WARM_UP {
            self.spent += seconds;
        }
        self.quickest = self.quickest.min(seconds);
        // Most members write Perl, so their rounded answers would outvote the exact ones.
        if self.is_of_club() && attempt.response.answer().is_some_and(is_rounded) {
            return Ok(Attempt::declined(
                "its answer is past the range of its integers",
            ));
        }
        Ok(attempt)
    }

    /// An attempt at an input of a search, unless the input is too large for this solver. One of
    /// the club's scripts gets its full time only before it is blamed.
    ///
    /// To run out of time or memory on a large input lowers its size limit. But a solver of the
    /// user's is not excused like that until a closer look has shown it to be slow, and not stuck.
    pub fn attempt(
        &mut self,
        input: &str,
        size: Size,
        timeout: Duration,
    ) -> io::Result<Option<Attempt>> {
        if !self.limit.admits(size) {
            return Ok(None);
        }
        let timeout = if self.is_of_club() {
            self.short_timeout(timeout)
        } else {
            timeout
        };
        let attempt = self.solve(input, timeout)?;
        if self.limit.is_small(size) {
            return Ok(Some(attempt));
        }
        let is_users = self.is_judged() && !self.is_of_club();
        if attempt.is_too_deep() || attempt.is_exhausted() && !is_users {
            self.limit.lower(size, 0.5);
            return Ok(None);
        }
        // A program takes some time just to start.
        let seconds = attempt.seconds - 3.0 * self.quickest;
        if seconds > SLOW_SECONDS && !attempt.is_exhausted() {
            let time_budget = if self.is_of_club() { 0.2 } else { 2.0 };
            self.limit.note_slow(size, seconds, time_budget);
        }
        Ok(Some(attempt))
    }
}

/// Whether `answer` has a float that is too large to keep every digit, such as `1.8e+19` or `Inf`.
fn is_rounded(answer: &Value) -> bool {
    match answer {
        Value::Number(number) => {
            number.as_str().contains(['.', 'e', 'E']) && number.to_f64().abs() >= 1e15
        }
        Value::String(text) => ["Inf", "-Inf", "NaN"].contains(&text.as_str()),
        _ => answer.children().any(is_rounded),
    }
}
