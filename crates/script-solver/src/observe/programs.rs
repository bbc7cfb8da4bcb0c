//! Gives a whole script the examples, in one layout after another.

use std::io;
use std::time::Instant;

use super::marking::{MOST_TIMEOUTS, Observer, Tried, keep_best};
use crate::driver::{Context, Function, Run, TracedCall};
use crate::layout::ArgumentLayout;
use crate::program_layout::ProgramLayout;
use crate::running::Process;
use crate::traced::Called;
use crate::trial::{Evidence, Subject, Trial};

/// A layout that gets nothing from so many examples is given up.
const FIRST_FEW: usize = 2;

impl Observer<'_> {
    /// The layouts in which the script may take input, by what its `own` run and its text show.
    pub fn program_layouts(&self, own: &Run) -> Vec<ProgramLayout> {
        let language = self.script.language;
        let mut layouts = Vec::new();
        if own
            .ending
            .map_or(own.calls.is_empty(), |ending| ending.has_read)
        {
            layouts.extend(ProgramLayout::typed(self.task));
        }
        if self
            .script
            .mentions_any(&[language.argument_words, language.argument_hints].concat())
        {
            let parses_options = self.script.mentions_any(language.option_words);
            let mut options = Vec::new();
            if let Some(main) = &own.main {
                options.clone_from(&main.options);
            } else if parses_options {
                // A parser of options does not declare them, so the script's text must do.
                let is_option = |name: &&String| {
                    let spellings = [format!("-{name}"), format!("{name}="), format!("{name}|")];
                    self.script
                        .mentions_any(&spellings.each_ref().map(String::as_str))
                };
                options.extend(self.task.field_names.iter().filter(is_option).cloned());
            }
            layouts.extend(ProgramLayout::arguments(
                self.task,
                &options,
                parses_options,
            ));
        }
        if let Some(main) = &own.main {
            layouts.retain(|one| {
                one.uses_stdin() || one.values.follows_names(self.task, &main.positional)
            });
        }
        layouts
    }

    /// The trials of the layout that suits the script best. There are none if it takes no layout.
    pub fn whole_script(
        &self,
        layouts: Vec<ProgramLayout>,
        own: &Run,
        functions: &[Function],
    ) -> io::Result<Vec<Trial>> {
        let mut process = Process::new(self.script, self.task);
        let (mut best, mut timeouts, mut uses_stdin) = (Vec::new(), 0, false);
        let solutions = self.recognizer.on_examples(&own.calls, |_| false);
        // The script ignored a layout with so many arguments, so it is given no other with as many.
        let mut ignored_counts = Vec::new();
        for layout in layouts {
            // A new driver has an empty standard input, where the old one keeps the last layout's lines.
            if std::mem::replace(&mut uses_stdin, layout.uses_stdin()) != uses_stdin {
                process.driver = None;
            }
            let count = self.word_count(&layout);
            if ignored_counts.contains(&count) {
                continue;
            }
            let (tried, calls) = self.run_examples(&mut process, &layout, own)?;
            timeouts += tried.iter().filter(|one| one.has_timed_out()).count();
            if self.mixes_fields_up(&tried, &calls, functions) {
                continue;
            }
            let trials = self.program_trials(layout, &tried, &calls, own, &solutions)?;
            if trials.is_empty() && repeats(&calls, own) {
                ignored_counts.push(count);
            }
            if keep_best(&mut best, trials) || timeouts >= MOST_TIMEOUTS {
                break;
            }
        }
        Ok(best)
    }

    /// Whether most examples reached a function with a field under the name of another.
    fn mixes_fields_up(
        &self,
        tried: &[Tried],
        calls: &[Vec<TracedCall>],
        functions: &[Function],
    ) -> bool {
        let is_mixed_up = |example: usize, call: &TracedCall| {
            let Some(function) = functions.iter().find(|one| one.name == call.function) else {
                return false;
            };
            let mut ways = self.recognizer.examples_in(call);
            ways.retain(|(found, way)| *found == example && !way.has_constants());
            let follows = |(_, way): &(usize, ArgumentLayout)| {
                way.follows_names(self.task, &function.parameters)
            };
            !ways.is_empty() && !ways.iter().any(follows)
        };
        let runs = tried.iter().zip(calls);
        let mixed =
            runs.filter(|(one, calls)| calls.iter().any(|call| is_mixed_up(one.example, call)));
        2 * mixed.count() > tried.len()
    }

    fn word_count(&self, layout: &ProgramLayout) -> Option<usize> {
        let fields = self.task.fields(&self.task.examples[0].input);
        Some(layout.input(self.task, &fields)?.words.len())
    }

    /// What came of each example, and the calls that the script made for it.
    fn run_examples(
        &self,
        process: &mut Process,
        layout: &ProgramLayout,
        own: &Run,
    ) -> io::Result<(Vec<Tried>, Vec<Vec<TracedCall>>)> {
        let (mut tried, mut calls) = (Vec::<Tried>::new(), Vec::new());
        for (example, fields) in self.task.example_fields().iter().enumerate() {
            let Some(input) = layout.input(self.task, fields) else {
                continue;
            };
            let start = Instant::now();
            let mut run = process.run(&input, true, self.task.timeout)?;
            calls.push(std::mem::take(&mut run.calls));
            tried.push(Tried {
                example,
                arguments: Vec::new(),
                exchange: process.reply(run, start, self.task.timeout)?,
            });
            let is_refused = tried.iter().all(|one| one.reply().is_none());
            let is_ignored = repeats(&calls, own) && !varies(&tried);
            let has_timed_out = tried.iter().any(Tried::has_timed_out);
            if has_timed_out || tried.len() == FIRST_FEW && (is_refused || is_ignored) {
                break;
            }
        }
        Ok((tried, calls))
    }

    /// The trials of one layout, if what the script did depended on the input.
    fn program_trials(
        &self,
        layout: ProgramLayout,
        tried: &[Tried],
        calls: &[Vec<TracedCall>],
        own: &Run,
        solutions: &[Called],
    ) -> io::Result<Vec<Trial>> {
        // Calls that every run makes are the script's own tests.
        let is_for_input = |call: &&TracedCall| {
            !calls
                .iter()
                .all(|run| run.iter().any(|other| is_same(call, other)))
        };
        // If the script runs some functions on examples by itself, only those count here. Any
        // other, such as `main`, just passes the arguments on.
        let is_solution = |call: &&TracedCall| {
            solutions.is_empty()
                || solutions
                    .iter()
                    .any(|one| one.model.function == call.function)
        };
        // For each example that reached a function, whether it came in lists of its own.
        let mut passed_on = Vec::new();
        for (one, calls) in tried.iter().zip(calls) {
            let calls = calls.iter().filter(is_for_input).filter(is_solution);
            let found = calls.flat_map(|call| self.recognizer.examples_in(call));
            let found = found.filter(|(example, way)| *example == one.example && way.is_plain());
            passed_on.extend(found.map(|(_, way)| way.spread.is_empty()).max());
        }
        let passes_example_on = !passed_on.is_empty();
        // `f(@ARGV)` passes the words on in any layout, and so does not show where a list ends.
        let shows_lists = passed_on.contains(&true) || self.has_simple_input();
        let evidence = if shows_lists && 2 * passed_on.len() > tried.len() {
            Evidence::Settled
        } else if passes_example_on || self.has_simple_input() {
            Evidence::Likely
        } else {
            Evidence::Guessed
        };
        let trials = self.trials(Subject::Script(layout), Context::Void, evidence, tried)?;

        let mut answered = tried
            .iter()
            .zip(calls)
            .filter(|(one, _)| one.reply().is_some());
        let calls_vary = answered.any(|(_, calls)| calls.iter().any(|call| is_for_input(&call)));
        let mut replies = tried.iter().filter_map(Tried::reply);
        let differs_from_own = replies.any(|reply| reply.printed != own.printed);
        let is_right =
            trials.iter().all(Trial::is_right) && tried.len() == self.task.examples.len();
        let is_taken =
            passes_example_on || calls_vary || varies(tried) || differs_from_own && is_right;
        Ok(if is_taken { trials } else { Vec::new() })
    }
}

/// Whether the runs that ended well printed different things.
fn varies(tried: &[Tried]) -> bool {
    let outputs: Vec<_> = tried.iter().filter_map(Tried::reply).collect();
    outputs
        .iter()
        .any(|reply| reply.printed != outputs[0].printed)
}

/// Whether the script's `own` run passed some input, and each other run made the same calls in any order.
fn repeats(runs: &[Vec<TracedCall>], own: &Run) -> bool {
    let is_own = |call: &TracedCall| own.calls.iter().any(|other| is_same(call, other));
    let mut runs = runs.iter();
    own.calls.iter().any(|call| !call.arguments.is_empty())
        && runs.all(|calls| calls.len() == own.calls.len() && calls.iter().all(is_own))
}

fn is_same(call: &TracedCall, other: &TracedCall) -> bool {
    call.function == other.function && call.arguments == other.arguments
}
