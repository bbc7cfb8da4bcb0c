//! One solver on one case after another.

use std::io;

use puzzle_fixture::case::{Case, Expectation};
use puzzle_fixture::file::File;
use puzzle_fixture::judge::{Judgement, Verdict};

use crate::solvers::{Lineup, Participant, Session};
use crate::suite::Puzzle;
use crate::worker::Attempt;

/// How one solver fared on one case.
pub struct Checked<'a> {
    pub puzzle: &'a Puzzle,
    pub file: &'a File,
    pub case: &'a Case,
    pub participant: &'a Participant,
    pub attempt: Attempt,
    pub judgement: Judgement,
    /// Whether nearly all of the club agree against this case.
    pub is_doubtful: bool,
}

impl Checked<'_> {
    pub fn verdict(&self) -> Verdict {
        self.judgement.verdict
    }

    /// The case's file and line.
    pub fn place(&self) -> String {
        format!("{}:{}", self.file.path.display(), self.case.line)
    }

    /// The case as `--case` takes it.
    pub fn case_name(&self) -> String {
        format!("{}:{}", self.file.name(), self.case.name)
    }
}

pub struct Examination<'a> {
    pub session: Session<'a>,
    puzzle: &'a Puzzle,
    lineup: &'a Lineup,
    /// Once the solver is shown to be wrong, its later failures need no second try.
    is_shown_wrong: bool,
}

impl<'a> Examination<'a> {
    pub fn new(puzzle: &'a Puzzle, lineup: &'a Lineup, participant: &'a Participant) -> Self {
        Self {
            session: Session::new(participant, lineup.limits),
            puzzle,
            lineup,
            is_shown_wrong: false,
        }
    }

    pub fn check(&mut self, file: &'a File, case: &'a Case) -> io::Result<Checked<'a>> {
        let participant = self.session.participant;
        let (mut attempt, judgement) = if applies(case, participant) {
            self.confirmed_attempt(case)?
        } else {
            let attempt = Attempt::declined("a program is not asked to reject bad input");
            let judgement = attempt.response.judgement();
            (attempt, judgement)
        };
        if !judgement.verdict.fails() {
            attempt.printed = String::new();
        }
        Ok(Checked {
            puzzle: self.puzzle,
            file,
            case,
            participant,
            attempt,
            judgement,
            is_doubtful: false,
        })
    }

    /// A timeout may be the machine's fault, and another failure that of an earlier call. So these
    /// are tried again in a fresh instance. One that does not recur is unclear, and never a pass.
    fn confirmed_attempt(&mut self, case: &Case) -> io::Result<(Attempt, Judgement)> {
        let was_fresh = self.session.is_fresh();
        let (attempt, judgement) = self.attempt(case)?;
        let needs_retry = match judgement.verdict {
            Verdict::Timeout => true,
            Verdict::Wrong | Verdict::Crash | Verdict::Memory => !was_fresh,
            _ => false,
        };
        if !needs_retry || self.is_shown_wrong {
            self.is_shown_wrong |= judgement.verdict.is_wrong();
            return Ok((attempt, judgement));
        }
        self.session.stop();
        let (second_attempt, second) = self.attempt(case)?;
        if second.verdict.is_wrong() {
            self.is_shown_wrong = true;
            return Ok((second_attempt, second));
        }
        let why = not_repeated(&attempt);
        Ok((attempt, Judgement::new(Verdict::Unclear, why)))
    }

    fn attempt(&mut self, case: &Case) -> io::Result<(Attempt, Judgement)> {
        let timeout = self.lineup.limits.timeout_of(case);
        let attempt = self.session.solve(&case.input, timeout)?;
        let judgement = self.lineup.judge.judge(case, &attempt.response)?;
        Ok((attempt, judgement))
    }
}

/// A case that expects a rejection tests the puzzle's check, in which a program has no part.
pub fn applies(case: &Case, participant: &Participant) -> bool {
    participant.is_own() || !matches!(case.expectation, Expectation::Rejected(_))
}

/// What to say of a failed `attempt` that did not recur in a fresh instance.
pub fn not_repeated(attempt: &Attempt) -> String {
    const STATE: &str = "it is right in a fresh process, so it depends on state left by an \
        earlier call, or on chance; make each call start afresh";
    const LOAD: &str = "it kept to its time on a second try, so the machine may have been busy; \
        run it again, or raise --timeout";

    match attempt.response.judgement().verdict {
        Verdict::Pass => STATE.to_owned(),
        Verdict::Timeout => format!("{}\n{LOAD}", attempt.summary()),
        _ => format!("{}\n{STATE}", attempt.summary()),
    }
}
