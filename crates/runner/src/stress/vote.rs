//! Who is right about one input. This is a pure function of what the solvers made of it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::status::Status;

/// What a solver made of the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reply {
    /// Equal answers have the same number.
    Answer(usize),
    /// It crashed, or ran out of time or memory.
    Failure,
    /// Its answer cannot be read.
    Unclear,
    /// It declined the input, or was not asked.
    Absent,
}

/// Why a solver is on the panel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// `--reference` names it.
    Reference,
    /// One of the puzzle's own, which is judged. The first that answers may be the reference.
    Own,
    /// It is judged, and has no say.
    User,
    /// A script of this member's, which only votes.
    Voter(usize),
    /// A script of this member's, which votes and is judged too.
    Member(usize),
}

/// Whether the task allows the input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Validity {
    Allowed,
    /// It keeps every rule that we know, but the statement has a limit that was not read.
    Unread,
    /// It breaks a rule that was inferred from the fixtures.
    Outside,
}

pub struct Poll {
    pub replies: Vec<(Role, Reply)>,
    /// How many members a majority is counted among, if that is more than those who voted.
    pub members: usize,
    pub validity: Validity,
    /// Whether the task allows several answers, and there is no judge.
    pub lacks_judge: bool,
}

/// Whose answer is taken to be right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    /// That of the solver at this index.
    Solver(usize),
    /// That of so many members.
    Majority(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ruling {
    /// It agrees with the reference, or with all the others.
    Right,
    /// The input says nothing about it.
    NotCompared,
    Wrong,
    /// It differs from another solver of the user's, so one of the two is wrong.
    Conflict,
    Question(Question),
}

/// Why we cannot tell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Question {
    /// It would be wrong, but the task may not allow the input.
    Limit,
    /// It would be wrong, but several members give no answer, as they do if they check their input.
    Refused,
    /// The voters have no clear majority.
    Split,
    /// The answers differ, and each may be right.
    SeveralAnswers,
    /// Its answer cannot be read.
    Unclear,
    /// It is the named reference, and failed.
    ReferenceFailed,
    /// It failed, and did not do so again in a fresh process.
    NotRepeated,
    /// It gives no answer to a large input, though it is quick on every smaller one.
    LargeHang,
    /// Whether it passes a fixture is unclear.
    Fixture,
}

impl Ruling {
    pub fn status(self) -> Status {
        match self {
            Self::Right | Self::NotCompared => Status::Right,
            Self::Wrong | Self::Conflict => Status::Wrong,
            Self::Question(_) => Status::CannotTell,
        }
    }
}

#[derive(Clone, Default)]
pub struct Decision {
    /// The right answer's number, and who gave it.
    pub reference: Option<(usize, Source)>,
    /// One for each reply.
    pub rulings: Vec<Ruling>,
    /// Whether so many fail on the input that it is taken to be outside the task.
    pub is_outside_task: bool,
}

/// The members' votes.
struct Votes {
    /// Each answer with its votes, the most first.
    answers: Vec<(usize, usize)>,
    failures: usize,
    /// The members with a script that took the input and gave no answer.
    refusals: usize,
    /// The members that took the input, with a vote or without.
    turnout: usize,
    /// Whether the members' scripts are judged too.
    are_judged: bool,
}

impl Votes {
    /// A member has one vote, and loses it if their scripts differ.
    fn count(replies: &[(Role, Reply)]) -> Self {
        let mut ballots = BTreeMap::<usize, Option<Reply>>::new();
        let mut refusing = BTreeSet::new();
        for &(role, reply) in replies {
            let (Role::Voter(member) | Role::Member(member)) = role else {
                continue;
            };
            if matches!(reply, Reply::Failure | Reply::Unclear) {
                refusing.insert(member);
            }
            if matches!(reply, Reply::Answer(_) | Reply::Failure) {
                let ballot = ballots.entry(member).or_insert(Some(reply));
                *ballot = ballot.filter(|earlier| *earlier == reply);
            }
        }
        let mut answers = BTreeMap::<usize, usize>::new();
        let mut failures = 0;
        for ballot in ballots.values().flatten() {
            match ballot {
                Reply::Answer(answer) => *answers.entry(*answer).or_default() += 1,
                _ => failures += 1,
            }
        }
        let mut answers: Vec<_> = answers.into_iter().collect();
        answers.sort_by_key(|&(_, votes)| Reverse(votes));
        Self {
            answers,
            failures,
            refusals: refusing.len(),
            turnout: ballots.len(),
            are_judged: replies
                .iter()
                .any(|(role, _)| matches!(role, Role::Member(_))),
        }
    }

    fn of_rank(&self, rank: usize) -> usize {
        self.answers.get(rank).map_or(0, |&(_, votes)| votes)
    }

    fn for_answer(&self, answer: usize) -> usize {
        let found = self.answers.iter().find(|(other, _)| *other == answer);
        found.map_or(0, |&(_, votes)| votes)
    }

    /// The answer that has over half of the votes for answers, and three times those of the next.
    fn leader(&self) -> Option<usize> {
        let all: usize = self.answers.iter().map(|&(_, votes)| votes).sum();
        let rivals = match self.of_rank(1) {
            // A script that is being judged is no voter.
            1 if self.are_judged => 0,
            votes => votes,
        };
        let &(answer, votes) = self.answers.first()?;
        (2 * votes > all && votes >= 3 * rivals).then_some(answer)
    }

    fn are_split(&self) -> bool {
        self.answers.len() > 1 && self.leader().is_none()
    }

    /// The leading answer, if at least two members and over half of all of them give it.
    fn majority(&self, members: usize) -> Option<(usize, Source)> {
        let votes = self.of_rank(0);
        let is_enough = votes >= 2 && 2 * votes > members.max(self.turnout);
        let answer = self.leader().filter(|_| is_enough)?;
        Some((answer, Source::Majority(votes)))
    }
}

impl Poll {
    pub fn decide(&self) -> Decision {
        let votes = Votes::count(&self.replies);
        let failures = self
            .replies
            .iter()
            .filter(|(_, reply)| *reply == Reply::Failure);
        let all_fail = failures.count() > 1 && self.answers().next().is_none();
        if all_fail || 2 * votes.failures > votes.turnout {
            return Decision {
                reference: None,
                rulings: vec![Ruling::NotCompared; self.replies.len()],
                is_outside_task: true,
            };
        }
        let reference = self
            .first_answer(Role::Reference)
            .or(votes.majority(self.members))
            .or(self.first_answer(Role::Own).filter(|_| !votes.are_split()));
        let right = reference.map(|(answer, _)| answer);
        let rule = |&(role, reply): &(Role, Reply)| self.rule(role, reply, right, &votes);
        Decision {
            reference,
            rulings: self.replies.iter().map(rule).collect(),
            is_outside_task: false,
        }
    }

    fn rule(&self, role: Role, reply: Reply, right: Option<usize>, votes: &Votes) -> Ruling {
        let answer = match (role, reply) {
            (Role::Voter(_), _) | (_, Reply::Absent) => return Ruling::NotCompared,
            (_, Reply::Unclear) => return Ruling::Question(Question::Unclear),
            (Role::Reference, Reply::Failure) => {
                return Ruling::Question(Question::ReferenceFailed);
            }
            (_, Reply::Failure) if right.is_none() && votes.are_split() && !self.lacks_judge => {
                return self.if_allowed(Ruling::Question(Question::Split), votes);
            }
            (_, Reply::Failure) => return self.if_allowed(Ruling::Wrong, votes),
            (_, Reply::Answer(answer)) => answer,
        };
        if self.answers().count() == 1 {
            return Ruling::NotCompared;
        }
        let is_users = |role| matches!(role, Role::Own | Role::User);
        let mut users = self.answers().filter(|&(role, _)| is_users(role));
        let has_conflict = is_users(role) && users.any(|(_, other)| other != answer);
        let is_unopposed = self.answers().all(|(_, other)| other == answer);
        let ruling = match right {
            Some(right) if right == answer => return Ruling::Right,
            Some(_) => Ruling::Wrong,
            None if has_conflict => Ruling::Conflict,
            None if is_unopposed || votes.leader() == Some(answer) => return Ruling::Right,
            None => Ruling::Question(Question::Split),
        };
        if self.lacks_judge {
            return Ruling::Question(Question::SeveralAnswers);
        }
        match ruling {
            Ruling::Wrong | Ruling::Conflict => self.if_allowed(ruling, votes),
            // Where the task may not reach, a split concerns only those on its smaller sides.
            _ if self.validity == Validity::Outside
                && votes.for_answer(answer) == votes.of_rank(0) =>
            {
                Ruling::NotCompared
            }
            _ => ruling,
        }
    }

    fn if_allowed(&self, ruling: Ruling, votes: &Votes) -> Ruling {
        match self.validity {
            Validity::Allowed if votes.refusals > 1 => Ruling::Question(Question::Refused),
            Validity::Allowed => ruling,
            Validity::Unread | Validity::Outside => Ruling::Question(Question::Limit),
        }
    }

    fn answers(&self) -> impl Iterator<Item = (Role, usize)> {
        self.replies
            .iter()
            .filter_map(|&(role, reply)| match reply {
                Reply::Answer(answer) => Some((role, answer)),
                _ => None,
            })
    }

    fn first_answer(&self, wanted: Role) -> Option<(usize, Source)> {
        let mut replies = self.replies.iter().enumerate();
        replies.find_map(|(at, &(role, reply))| match reply {
            Reply::Answer(answer) if role == wanted => Some((answer, Source::Solver(at))),
            _ => None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A word is a role and a reply. `R`eference, `O`wn and `U`ser stand alone; a lower-case letter
    /// is a member, who is judged if there is no `U`. A digit is an answer, `!` a failure, `?`
    /// unclear and `-` absent.
    fn poll(words: &str) -> Poll {
        let reply = |word: &str| {
            let role = match word.as_bytes()[0] {
                b'R' => Role::Reference,
                b'O' => Role::Own,
                b'U' => Role::User,
                member if words.contains('U') => Role::Voter(member.into()),
                member => Role::Member(member.into()),
            };
            let reply = match &word[1..] {
                "!" => Reply::Failure,
                "?" => Reply::Unclear,
                "-" => Reply::Absent,
                digit => Reply::Answer(digit.parse().unwrap()),
            };
            (role, reply)
        };
        let mut members: Vec<char> = words.chars().filter(char::is_ascii_lowercase).collect();
        members.dedup();
        Poll {
            replies: words.split(' ').map(reply).collect(),
            members: members.len(),
            validity: Validity::Allowed,
            lacks_judge: false,
        }
    }

    /// The rulings on all but the mere voters.
    fn rulings(poll: &Poll) -> String {
        let word = |ruling: &Ruling| match ruling {
            Ruling::Question(question) => format!("{question:?}?"),
            ruling => format!("{ruling:?}"),
        };
        let rulings = poll.decide().rulings;
        let judged = rulings.iter().zip(&poll.replies);
        let judged = judged.filter(|(_, (role, _))| !matches!(role, Role::Voter(_)));
        let words: Vec<String> = judged.map(|(ruling, _)| word(ruling)).collect();
        words.join(" ")
    }

    #[test]
    fn on_an_allowed_input() {
        for (words, wanted) in [
            // With no voters.
            ("U1", "NotCompared"),
            ("U!", "Wrong"),
            ("U? O1", "Unclear? NotCompared"),
            ("U1 U1", "Right Right"),
            ("U1 U2", "Conflict Conflict"),
            ("U! U1", "Wrong NotCompared"),
            ("U! U!", "NotCompared NotCompared"),
            ("O1 O2 U2", "Right Wrong Wrong"),
            ("O- O2 U2", "NotCompared Right Right"),
            ("O1 R2 U2", "Wrong Right Right"),
            ("R! U1", "ReferenceFailed? NotCompared"),
            ("R- U1", "NotCompared NotCompared"),
            // The user's script has no vote, and one member is no majority.
            ("U1 a1", "Right"),
            ("U1 a2", "Split?"),
            ("U1 a2 a2 a2", "Split?"),
            ("U1 a1 b2", "Split?"),
            ("U1 a2 b2", "Wrong"),
            ("U1 a1 b1 c2", "Split?"),
            ("U1 a1 b1 c2 d2", "Split?"),
            ("U1 a1 b1 c1 d2", "Right"),
            ("U2 a1 b1 c1 d2", "Wrong"),
            ("U1 a1 b1 c1 d2 e3 f4", "Split?"),
            ("U1 U2 a1 b2", "Conflict Conflict"),
            // A member whose scripts differ has no vote, and a majority is of all the members.
            ("U1 a2 a1 b2 c2", "Wrong"),
            ("U1 a2 a1 b2", "Split?"),
            ("U1 a2 b2 c- d-", "Split?"),
            ("U2 a2 b2 c- d-", "Right"),
            // Crashes.
            ("U! a1 b1 c!", "Wrong"),
            ("U! a1 b! c!", "NotCompared"),
            ("U2 a1 b! c!", "NotCompared"),
            ("U1 a1 b1 c!", "Right"),
            ("U! a! b!", "NotCompared"),
            ("U! a1 b2", "Split?"),
            // Two members who give no answer may know of a limit that we do not.
            ("U! a1 b1 c1 d! e!", "Refused?"),
            ("U2 a1 b1 c1 d! e?", "Refused?"),
            ("U2 a1 b1 c1 d! d!", "Wrong"),
            ("U1 a1 b1 c1 d! e!", "Right"),
            // An answer that cannot be read is neither right nor wrong.
            ("U? a1 b1", "Unclear?"),
            ("U? R1", "Unclear? NotCompared"),
            ("U1 a? b?", "NotCompared"),
            // The puzzle's own solver yields to a clear majority, and does not end a split.
            ("O1 U2 a2", "Right Wrong"),
            ("O1 U2 a2 b2", "Wrong Right"),
            ("O1 U1 a1 b2", "Split? Split?"),
            ("R1 U1 a2 b2", "Right Right"),
            // The club is judged.
            ("a1 b1 c2", "Right Right Wrong"),
            ("a1 b2 b2 b2", "Split? Split? Split? Split?"),
            ("a1 b1 c1 d2 e2", "Split? Split? Split? Split? Split?"),
            ("a1 b1 c1 c2", "Right Right Right Wrong"),
            ("a1 b1 c!", "Right Right Wrong"),
            ("a1 b1 c1 d! e!", "Right Right Right Refused? Refused?"),
        ] {
            assert_eq!(rulings(&poll(words)), wanted, "{words}");
        }
    }

    #[test]
    fn nobody_is_wrong_on_an_input_that_may_not_be_allowed() {
        for (words, if_unread, if_outside) in [
            ("U! a1 b1", "Limit?", "Limit?"),
            ("U2 a1 b1", "Limit?", "Limit?"),
            ("U1 a1 b1", "Right", "Right"),
            ("U1 U2", "Limit? Limit?", "Limit? Limit?"),
            ("U1 a1 b1 c2", "Split?", "NotCompared"),
            ("U2 a1 b1 c2", "Split?", "Split?"),
        ] {
            for (validity, wanted) in [
                (Validity::Unread, if_unread),
                (Validity::Outside, if_outside),
            ] {
                let poll = Poll {
                    validity,
                    ..poll(words)
                };
                assert_eq!(rulings(&poll), wanted, "{words}, {validity:?}");
            }
        }
    }

    #[test]
    fn with_several_answers_and_no_judge_only_a_failure_is_wrong() {
        for (words, wanted) in [
            ("R1 U2", "Right SeveralAnswers?"),
            ("U1 U2", "SeveralAnswers? SeveralAnswers?"),
            ("U2 a1 b1", "SeveralAnswers?"),
            ("U1 a1 b1", "Right"),
            ("U! a1 b2", "Wrong"),
        ] {
            let poll = Poll {
                lacks_judge: true,
                ..poll(words)
            };
            assert_eq!(rulings(&poll), wanted, "{words}");
        }
    }
}
