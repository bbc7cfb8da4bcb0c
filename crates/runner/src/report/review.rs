//! A week's review, for a terminal or as Markdown.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use puzzle_io::table::Table;
use puzzle_io::text::{clip, printable};
use serde::Serialize;

use super::club::{first_lines, not_run_line};
use super::stress::{JsonOutcome, StressReport, tally_line};
use super::style::{BOLD, DIM, PLAIN, counted, style_of};
use super::{bench, finding};
use crate::review::{Solution, Speeds, Task};
use crate::status::Status;
use crate::stress::{Finding, Reference};
use crate::suite::week_and_task;

/// One task, with the report of its search.
pub struct TaskReport<'a> {
    pub task: Task,
    pub stress: StressReport<'a>,
}

#[derive(Serialize)]
pub struct JsonTask<'a> {
    #[serde(flatten)]
    outcome: JsonOutcome<'a>,
    solutions: &'a [Solution],
    speeds: &'a [Speeds],
}

impl TaskReport<'_> {
    pub fn json(&self) -> JsonTask<'_> {
        JsonTask {
            outcome: self.stress.json(),
            solutions: &self.task.solutions,
            speeds: &self.task.speeds,
        }
    }
}

pub struct Page<'a> {
    pub out: &'a mut dyn Write,
    pub is_markdown: bool,
}

impl Page<'_> {
    pub fn write(&mut self, tasks: &[TaskReport]) -> io::Result<()> {
        self.heading(1, "Review")?;
        self.table(&self.members(tasks))?;
        tasks.iter().try_for_each(|task| self.task(task))
    }

    /// A row for each member. The languages that we do not run share a column.
    fn members(&self, tasks: &[TaskReport]) -> Table {
        let mut columns = Vec::new();
        let mut headings = vec!["member".to_owned()];
        let mut members = BTreeSet::new();
        for TaskReport { task, stress } in tasks {
            let mut languages = BTreeMap::<(bool, &str), Vec<&Solution>>::new();
            for solution in &task.solutions {
                let language = solution.verdict.map_or("other", |_| &solution.language);
                let column = languages.entry((solution.verdict.is_none(), language));
                column.or_default().push(solution);
                members.insert(&solution.member);
            }
            let (_, number) = week_and_task(&stress.outcome.puzzle).unwrap_or_default();
            for ((_, language), solutions) in languages {
                headings.push(format!("{number} {language}"));
                columns.push(solutions);
            }
        }
        let mut table = Table::new(headings);
        for member in members {
            let cell = |column: &Vec<&Solution>| {
                let own = column.iter().filter(|one| one.member == *member);
                match own.map(|one| one.verdict).max() {
                    None => (PLAIN, ""),
                    Some(None) => (DIM, "not run"),
                    Some(Some(status)) => (style_of(status), status.name()),
                }
            };
            let name = self.text(member);
            let cells = [(PLAIN, &*name)].into_iter();
            let cells = cells.chain(columns.iter().map(cell));
            if self.is_markdown {
                table.row(cells.map(|(_, text)| text));
            } else {
                table.styled_row(cells);
            }
        }
        table
    }

    fn task(&mut self, report: &TaskReport) -> io::Result<()> {
        let (Task { solutions, speeds }, outcome) = (&report.task, &report.stress.outcome);
        self.heading(2, &self.text(&outcome.puzzle))?;
        let count = |status| {
            let such = solutions.iter().filter(|one| one.verdict == Some(status));
            format!("{} {}", such.count(), status.name())
        };
        let counts = [Status::Right, Status::Wrong, Status::CannotTell].map(count);
        let (tally, seed) = (tally_line(outcome.tally), report.stress.plan.seed);
        writeln!(self.out, "{}. Seed {seed}: {tally}.\n", counts.join(", "))?;
        let notes = [&outcome.model, &outcome.caveats, &outcome.gaps]
            .into_iter()
            .flatten();
        self.list(notes.map(|note| self.text(note)).collect())?;

        let (mut bugs, questions): (Vec<&Finding>, Vec<&Finding>) = outcome
            .findings
            .iter()
            .partition(|finding| finding.ruling.status() == Status::Wrong);
        bugs.sort_by_key(|bug| bug.input.to_string().len());
        for (title, findings) in [("Bugs", bugs), ("Questions", questions)] {
            if !findings.is_empty() {
                self.heading(3, title)?;
            }
            for finding in findings {
                self.finding(finding, &report.stress)?;
            }
        }

        let doubt = |one: &Solution| {
            let why = self.text(&first_lines(one.why.as_ref()?));
            Some(format!("{}: {why}", self.text(&one.solver)))
        };
        let doubts: Vec<String> = solutions.iter().filter_map(doubt).collect();
        if !doubts.is_empty() {
            self.heading(3, "Scripts that were not fully judged")?;
            self.list(doubts)?;
        }
        if speeds.is_empty() {
            self.heading(3, "Speed")?;
            writeln!(
                self.out,
                "No script was timed: none is right, or the task allows none of the drawn inputs.\n"
            )?;
        }
        for speeds in speeds {
            self.heading(3, &format!("Speed in {}, by input size", speeds.language))?;
            let name = |solver: &str| self.text(solver);
            self.table(&bench::growth(
                "script",
                &speeds.sizes,
                &speeds.solvers,
                name,
            ))?;
        }
        let not_run: Vec<_> = solutions
            .iter()
            .filter(|one| one.verdict.is_none())
            .collect();
        if !not_run.is_empty() {
            self.heading(3, "Other languages")?;
            let languages = not_run.iter().map(|one| self.text(&one.language));
            let line = not_run_line(languages);
            writeln!(self.out, "{line}\n")?;
        }
        Ok(())
    }

    fn finding(&mut self, finding: &Finding, report: &StressReport) -> io::Result<()> {
        let mut opening = format!("On {}", self.text(&clip(&finding.input.to_string(), 500)));
        if finding.is_cut_short {
            opening += ", which may not be the smallest such input";
        }
        if let Some(answer) = &finding.expected {
            let source = match &finding.reference {
                Reference::Majority(votes) => format!("{} answer", counted(*votes, "member")),
                _ => "the example's answer is".to_owned(),
            };
            opening += &format!(", {source} {}", self.text(&clip(&answer.to_string(), 200)));
        }
        writeln!(self.out, "{opening}:\n")?;
        let mut lines = Vec::new();
        for group in &finding.groups {
            let solvers = group.solvers.iter();
            let solvers = solvers.filter(|name| finding.solvers.contains(name));
            let names: Vec<String> = solvers.map(|name| self.text(name)).collect();
            let who = match names.len() {
                0 if finding.expected.is_some() || group.answer.is_none() => continue,
                0 => counted(group.solvers.len(), "other script"),
                _ => names.join(", "),
            };
            let answer = self.text(&first_lines(&group.summary));
            lines.push(format!("{answer} from {who}"));
        }
        self.list(lines)?;
        let why = first_lines(&finding::why(finding, &report.outcome));
        if !why.is_empty() {
            writeln!(self.out, "Why: {}\n", self.text(&why))?;
        }
        if finding.ruling.status() == Status::Wrong {
            let command = printable(&report.rerun_of(finding));
            writeln!(self.out, "To repeat it:\n\n    {command}\n")?;
        }
        Ok(())
    }

    fn heading(&mut self, level: usize, title: &str) -> io::Result<()> {
        if self.is_markdown {
            writeln!(self.out, "{} {title}\n", "#".repeat(level))
        } else {
            writeln!(self.out, "{BOLD}{title}{BOLD:#}\n")
        }
    }

    fn list(&mut self, items: Vec<String>) -> io::Result<()> {
        for item in &items {
            writeln!(self.out, "- {item}")?;
        }
        writeln!(self.out)
    }

    fn table(&mut self, table: &Table) -> io::Result<()> {
        if self.is_markdown {
            writeln!(self.out, "{}", table.markdown())
        } else {
            writeln!(self.out, "{table}")
        }
    }

    /// Anybody's `text`, on one line. In Markdown it is a code span, which is the one place where
    /// GitHub makes no link of an address, a mention or a number.
    fn text(&self, text: &str) -> String {
        let text = printable(text);
        if !self.is_markdown {
            return text;
        }
        let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(longest_run + 1);
        let needs_space = longest_run > 0 || text.is_empty();
        let space = if needs_space { " " } else { "" };
        format!("{fence}{space}{text}{space}{fence}")
    }
}
