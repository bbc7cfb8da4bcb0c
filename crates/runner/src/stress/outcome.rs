//! What came of a search, as plain data for the reports.

use std::cmp::Reverse;

use puzzle_fixture::json::Value;
use puzzle_fixture::judge::{Response, Verdict};
use puzzle_inputs::Size;
use serde::Serialize;

use super::panel::Panel;
use super::triage::Evidence;
use super::trial::Trial;
use super::vote::{Question, Reply, Ruling, Source};
use crate::check::{self, Checked};
use crate::status::Status;

/// One of the club's scripts is right only if it was compared on this many inputs.
const ENOUGH_FOR_A_MEMBER: usize = 100;

pub struct Outcome {
    pub puzzle: String,
    pub runs: usize,
    /// What the inputs were like, in sentences.
    pub model: Vec<String>,
    /// The limits of the statement that were not read.
    pub unread: Vec<String>,
    pub tally: Tally,
    /// How many members vote, if there is a club.
    pub voters: Option<usize>,
    /// The names of the solvers that are not the club's.
    users: Vec<String>,
    /// The solvers that the report is about.
    pub solvers: Vec<Tested>,
    /// The wrong verdicts, and then the questions.
    pub findings: Vec<Finding>,
    /// Why else we cannot tell, and what would settle it.
    pub gaps: Vec<String>,
    /// What the reader should know, though it changes no verdict.
    pub caveats: Vec<String>,
}

/// What became of the inputs.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Tally {
    /// The puzzle's check refused them.
    pub rejected: usize,
    /// Most of the solvers failed on them.
    pub outside_task: usize,
    /// No solver took them.
    pub declined: usize,
    /// Just one solver took them.
    pub alone: usize,
    pub compared: usize,
}

#[derive(Serialize)]
pub struct Tested {
    pub solver: String,
    #[serde(skip)]
    pub is_of_club: bool,
    pub verdict: Status,
    /// How many inputs it was compared on, and the greatest length and magnitude among them.
    pub compared: usize,
    pub items: usize,
    pub magnitude: f64,
    /// Whether it was too slow for larger inputs.
    pub is_slow: bool,
}

pub struct Finding {
    pub ruling: Ruling,
    /// How the first of the solvers fails: by a wrong answer, a crash and so on.
    pub fault: Verdict,
    /// Those that it is about.
    pub solvers: Vec<String>,
    pub input: Value,
    pub expected: Option<Value>,
    pub reference: Reference,
    /// Everyone who took the input, by what they made of it. The largest group comes first.
    pub groups: Vec<AnswerGroup>,
    /// The inferred rules that the input breaks, and the schema that states them.
    pub breaks: Vec<String>,
    pub schema: Option<Value>,
    pub why: String,
    /// What the solver printed, if the finding is about just one.
    pub printed: String,
    /// Whether shrinking ran out of time, or met Ctrl-C.
    pub is_cut_short: bool,
}

/// Where a finding's expected answer comes from.
#[derive(PartialEq)]
pub enum Reference {
    None,
    Solver(String),
    /// So many members.
    Majority(usize),
    /// The case of this name, as `--case` takes it.
    Fixture(String),
}

#[derive(Serialize)]
pub struct AnswerGroup {
    pub solvers: Vec<String>,
    pub answer: Option<Value>,
    /// The answer, or what came instead of one.
    pub summary: String,
}

impl Tested {
    /// As in `980 inputs, of size up to 400, with numbers up to 1000`.
    pub fn extent(&self) -> String {
        let noun = if self.compared == 1 {
            "input"
        } else {
            "inputs"
        };
        let mut text = format!("{} {noun}", self.compared);
        if self.items > 1 {
            text += &format!(", of size up to {}", self.items);
        }
        if self.magnitude > 0.0 {
            text += &format!(", with numbers up to {}", self.magnitude.ceil());
        }
        if self.is_slow {
            text += "; it is too slow for large inputs, and got only smaller ones";
        }
        text
    }
}

impl Tally {
    /// The inputs that count toward `--runs`.
    pub fn runs(self) -> usize {
        self.declined + self.alone + self.compared
    }

    pub fn tried(self) -> usize {
        self.runs() + self.rejected + self.outside_task
    }
}

impl Outcome {
    /// `possible` is the number of `runs`, or of all the inputs that there are if those are fewer.
    pub(super) fn new(
        panel: &Panel,
        evidence: &[Evidence],
        tally: Tally,
        runs: usize,
        possible: usize,
    ) -> Self {
        let lineup = panel.lineup;
        let mut findings: Vec<Finding> = evidence
            .iter()
            .map(|one| Finding::of_evidence(one, panel))
            .collect();
        for failure in panel
            .failed_fixtures
            .iter()
            .filter(|failure| lineup.judges(failure.participant))
        {
            Finding::add_failed_fixture(&mut findings, failure);
        }
        findings
            .sort_by_key(|finding| (Reverse(finding.ruling.status()), !finding.breaks.is_empty()));
        let mut voters: Vec<&str> = panel
            .entrants
            .iter()
            .filter_map(|one| Some(&*one.participant().submission()?.member))
            .collect();
        voters.dedup();
        let users = lineup.participants.iter().filter(|one| !one.is_of_club());
        let mut outcome = Self {
            puzzle: panel.suite.puzzle.name.clone(),
            runs,
            model: panel.model.describe(),
            unread: panel.model.unread().to_vec(),
            tally,
            voters: lineup.has_club.then_some(voters.len()),
            users: users.map(|one| one.name.clone()).collect(),
            solvers: Vec::new(),
            findings,
            gaps: Vec::new(),
            caveats: panel.doubts.clone(),
        };
        outcome.add_solvers(panel, possible);
        if possible < runs && outcome.findings.is_empty() {
            outcome.caveats.push(format!(
                "stopped short of {runs} inputs: new draws were all repeats or rejected"
            ));
        }
        outcome
    }

    pub fn is_users(&self, solver: &String) -> bool {
        self.users.contains(solver)
    }

    pub fn tested(&self, solver: &str) -> Option<&Tested> {
        self.solvers.iter().find(|tested| tested.solver == solver)
    }

    pub fn has_finding_on(&self, solver: &String) -> bool {
        self.findings.iter().any(|one| one.solvers.contains(solver))
    }

    pub fn status(&self) -> Status {
        let findings = self.findings.iter().map(|finding| finding.ruling.status());
        let solvers = self.solvers.iter().map(|tested| tested.verdict);
        let gaps = self.gaps.iter().map(|_| Status::CannotTell);
        Status::of_all(findings.chain(solvers).chain(gaps))
    }

    /// Gives each judged solver its verdict. With nothing against it, it is right only if it was
    /// compared on enough inputs.
    fn add_solvers(&mut self, panel: &Panel, possible: usize) {
        let lineup = panel.lineup;
        let has_outsiders = lineup.participants.iter().any(|one| !one.is_own());
        let mut too_few = Vec::new();
        for participant in lineup.participants.iter().filter(|one| lineup.judges(one)) {
            let name = &participant.name;
            let entrant = panel
                .entrants
                .iter()
                .find(|one| std::ptr::eq(one.participant(), participant));
            let against = self
                .findings
                .iter()
                .filter(|finding| finding.solvers.contains(name));
            // A conflict shows that one of its solvers is wrong, but not which.
            let mut verdict = Status::of_all(against.map(|finding| match finding.ruling {
                Ruling::Conflict => Status::CannotTell,
                ruling => ruling.status(),
            }));
            let compared = entrant.map_or(0, |entrant| entrant.compared);
            let mut enough = possible.div_ceil(4).max(1);
            if participant.is_of_club() {
                enough = enough.min(ENOUGH_FOR_A_MEMBER);
            }
            if verdict == Status::Right {
                let is_reference = entrant.is_some_and(|entrant| !entrant.is_judged());
                if is_reference || participant.is_own() && has_outsiders && compared < enough {
                    continue;
                }
                if compared < enough {
                    verdict = Status::CannotTell;
                    too_few.push(name.as_str());
                }
            }
            let largest = entrant.map(|entrant| entrant.largest);
            self.solvers.push(Tested {
                solver: name.clone(),
                is_of_club: participant.is_of_club(),
                verdict,
                compared,
                items: largest.map_or(0, |size| size.items),
                magnitude: largest.map_or(0.0, |size| size.magnitude),
                is_slow: entrant.is_some_and(|entrant| entrant.limit.size != Size::ANY),
            });
        }
        let was_cut_short =
            !lineup.judges_club && !self.findings.is_empty() || supervise::interrupted();
        if self.solvers.is_empty() || !too_few.is_empty() && !was_cut_short {
            self.gaps.push(self.why_too_few(panel, &too_few));
        }
        for unusable in lineup.unjudged().filter(|one| one.submission.is_none()) {
            self.gaps.push(unusable.cause.clone());
        }
        if lineup.judges_club && !lineup.unusable.is_empty() {
            self.gaps
                .push("not every script could be judged; `check --club` says why".to_owned());
        }
    }

    fn why_too_few(&self, panel: &Panel, solvers: &[&str]) -> String {
        let who = match solvers {
            [] => "no solver was judged".to_owned(),
            [one] => format!("{one} was compared on too few inputs"),
            [one, other] => format!("{one} and {other} were compared on too few inputs"),
            many => format!("{} solvers were compared on too few inputs", many.len()),
        };
        let tally = self.tally;
        let remedy = if self.voters == Some(0) {
            "there are no voters, as no other script of the club's passes every fixture; `check --club` says why"
        } else if panel
            .entrants
            .iter()
            .filter(|entrant| entrant.is_solved)
            .count()
            < 2
        {
            "there is nothing to compare with, so only crashes and timeouts were sought; add a solver with --call, --reference or --club"
        } else if tally.rejected + tally.outside_task > tally.compared {
            "most inputs were outside the task; state its limits in input.schema.json, or give inputs with --gen"
        } else if panel.lineup.judges_club {
            "a slow script gets fewer inputs; raise --runs, or judge it alone with --call"
        } else {
            "the inputs were too large for a solver, or it declined them; state smaller limits in input.schema.json"
        };
        format!("{who}: {remedy}")
    }
}

impl Finding {
    fn of_evidence(evidence: &Evidence, panel: &Panel) -> Self {
        let (trial, first) = (&evidence.trial, evidence.entrants[0]);
        let name = |at: usize| panel.entrants[at].participant().name.clone();
        let attempt = trial.attempts[first].as_ref();
        let actual = trial.response(first).and_then(Response::answer);
        let why = match (evidence.ruling, trial.expected().zip(actual)) {
            (Ruling::Question(Question::NotRepeated), _) => attempt.map(check::not_repeated),
            (Ruling::Wrong, Some((expected, actual))) if evidence.entrants.len() == 1 => panel
                .compare(trial, expected, actual)
                .ok()
                .and_then(|judgement| judgement.message),
            _ => None,
        };
        let alone = attempt.filter(|_| evidence.entrants.len() == 1);
        Self {
            ruling: evidence.ruling,
            fault: trial.fault(first),
            solvers: evidence.entrants.iter().map(|&at| name(at)).collect(),
            input: trial.input.clone(),
            expected: trial.expected().cloned(),
            reference: match trial.decision.reference {
                Some((_, Source::Solver(at))) => Reference::Solver(name(at)),
                Some((_, Source::Majority(votes))) => Reference::Majority(votes),
                None => Reference::None,
            },
            groups: groups(trial, name),
            breaks: panel.model.sentences(&trial.broken),
            schema: (!trial.broken.is_empty()).then(|| panel.model.schema(&trial.broken)),
            why: why.unwrap_or_default(),
            printed: alone
                .map(|attempt| attempt.printed.clone())
                .unwrap_or_default(),
            is_cut_short: evidence.is_cut_short,
        }
    }

    /// Adds a fixture that a solver fails, unless the search has found as much against it.
    fn add_failed_fixture(findings: &mut Vec<Self>, failure: &Checked) {
        let name = &failure.participant.name;
        let ruling = if failure.verdict().is_wrong() {
            Ruling::Wrong
        } else {
            Ruling::Question(Question::Fixture)
        };
        let is_known = |old: &Self| old.solvers.contains(name) && old.ruling == Ruling::Wrong;
        if findings.iter().any(is_known) {
            return;
        }
        let group = AnswerGroup {
            solvers: vec![name.clone()],
            answer: failure.attempt.response.answer().cloned(),
            summary: failure.attempt.summary(),
        };
        let reference = Reference::Fixture(failure.case_name());
        let is_alike = |old: &&mut Self| old.reference == reference && old.ruling == ruling;
        if let Some(old) = findings.iter_mut().find(is_alike) {
            old.solvers.push(name.clone());
            old.printed.clear();
            match old
                .groups
                .iter_mut()
                .find(|other| other.summary == group.summary)
            {
                Some(same) => same.solvers.push(name.clone()),
                None => old.groups.push(group),
            }
            return;
        }
        let message = failure.judgement.message.clone();
        findings.push(Self {
            ruling,
            fault: failure.verdict(),
            solvers: vec![name.clone()],
            input: failure.case.input.parse().unwrap_or(Value::Null),
            expected: failure.case.expectation.answers().first().cloned(),
            reference,
            why: message
                .filter(|why| !group.summary.ends_with(why))
                .unwrap_or_default(),
            groups: vec![group],
            breaks: Vec::new(),
            schema: None,
            printed: failure.attempt.printed.clone(),
            is_cut_short: false,
        });
    }
}

/// Equal answers go together, and failures only if they read the same.
fn groups(trial: &Trial, name: impl Fn(usize) -> String) -> Vec<AnswerGroup> {
    let summary = |at: usize| trial.attempts[at].as_ref().map(|attempt| attempt.summary());
    let mut failed: Vec<usize> = trial
        .with_reply(Reply::Failure)
        .chain(trial.with_reply(Reply::Unclear))
        .collect();
    failed.sort_by_cached_key(|&at| summary(at));
    let answered = trial.answer_groups();
    let failed = failed.chunk_by(|&a, &b| summary(a) == summary(b));
    let group = |members: &[usize]| AnswerGroup {
        solvers: members.iter().map(|&at| name(at)).collect(),
        answer: trial
            .response(members[0])
            .and_then(Response::answer)
            .cloned(),
        summary: summary(members[0]).unwrap_or_default(),
    };
    answered
        .iter()
        .map(Vec::as_slice)
        .chain(failed)
        .map(group)
        .collect()
}
