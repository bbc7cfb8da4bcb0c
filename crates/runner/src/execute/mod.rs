//! How a script is called. Only `solvers::script` uses this.

pub mod discover;
pub mod reading;
pub mod script;

mod program {
    pub use crate::worker::{finish, spawn};
}

mod examiner {
    use puzzle_fixture::case::Case;
    use puzzle_fixture::judge::Judgement;

    use crate::solvers::Judge;
    pub use crate::solvers::Limits;
    use crate::suite::Puzzle;
    use crate::worker::Attempt;

    pub struct Examiner<'a> {
        pub puzzle: &'a Puzzle,
        judge: Judge,
    }

    impl<'a> Examiner<'a> {
        pub fn new(puzzle: &'a Puzzle, limits: Limits) -> Self {
            let judge = Judge::new(puzzle, None, limits);
            Self { puzzle, judge }
        }

        pub fn judge(&self, case: &Case, attempt: &Attempt) -> std::io::Result<Judgement> {
            self.judge.judge(case, &attempt.response)
        }
    }
}
