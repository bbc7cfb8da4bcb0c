//! Calls a script's functions on the examples, and again as the script itself called them.

use std::io;

use puzzle_fixture::json::Value;
use puzzle_fixture::shape::Shape;
use puzzle_io::text::{clip, unknown};

use super::marking::{MOST_TIMEOUTS, Observer, Tried, keep_best};
use crate::agreement::{Showing, ValuedCall, compare, has_test_lines, unused_input};
use crate::driver::{Context, Function, Mode, Run, TracedCall};
use crate::layout::{ArgumentLayout, Packing, Spelling};
use crate::program_layout::ProgramInput;
use crate::running::{Entry, Process};
use crate::script::Intent;
use crate::source::AnswerSource;
use crate::traced::Called;
use crate::trial::{Evidence, Subject, Trial};

pub(super) struct Functions<'a> {
    observer: &'a Observer<'a>,
    /// It waits at the end of `run`, which had this `input` and this `intent`.
    process: Process<'a>,
    run: Run,
    input: ProgramInput,
    intent: Intent,
    listed: Option<Vec<Function>>,
}

impl<'a> Functions<'a> {
    pub fn new(
        observer: &'a Observer,
        process: Process<'a>,
        run: Run,
        input: ProgramInput,
    ) -> Self {
        Self {
            observer,
            process,
            run,
            input,
            intent: Intent::AsWritten,
            listed: None,
        }
    }

    /// The trials of the outermost functions that the script runs on an example, and where it differs from them.
    pub fn called(&mut self) -> io::Result<(Vec<Trial>, Option<String>)> {
        let calls = self.run.calls.clone();
        let is_test = |call: &TracedCall| {
            has_test_lines(&self.run.printed[call.start..call.end.unwrap_or(call.start)])
        };
        let functions = self.observer.recognizer.on_examples(&calls, is_test);
        let mut trials = Vec::new();
        for called in &functions {
            trials.extend(self.trials(&called.model.function, Some(called))?);
        }
        // Beside a function that gives answers, one that gives none only parses, shows or tests.
        if trials.iter().any(|trial| self.gives_answers(trial)) {
            trials.retain(|trial| self.gives_answers(trial));
        }
        let difference = self
            .compare(&mut trials, &calls)?
            .or_else(|| self.unused_example(&functions));
        Ok((trials, difference))
    }

    /// Where the script shows an example that it does not give to its functions.
    fn unused_example(&self, functions: &[Called]) -> Option<String> {
        let calls = || functions.iter().flat_map(|function| &function.calls);
        let mut examples = self.observer.task.example_fields();
        for (example, _) in calls().flat_map(|call| self.observer.recognizer.examples_in(call)) {
            examples[example].clear();
        }
        examples.retain(|fields| !fields.is_empty());
        let arguments: Vec<&[Value]> = calls().map(|call| &call.arguments[..]).collect();
        let line = unused_input(&self.run.printed, &examples, &arguments)?;
        Some(format!(
            "it prints {:?}, but calls no function on that",
            clip(line, 200)
        ))
    }

    /// The trials of each function that takes arguments and that no other such function calls.
    pub fn uncalled(&mut self) -> io::Result<Vec<Vec<Trial>>> {
        let functions = self.with_parameters();
        let calls = |caller: &Function, callee: &Function| {
            // To use another class is to use all of its methods.
            let class =
                class_of(&callee.name).filter(|_| class_of(&caller.name) != class_of(&callee.name));
            let mut names = caller.mentions.iter();
            names.any(|name| has_name(&callee.name, name) || class == Some(name))
        };
        let is_helper = |one: &Function| {
            let mut others = functions.iter();
            others.any(|other| calls(other, one) && !calls(one, other))
        };
        let roots: Vec<_> = functions.iter().filter(|one| !is_helper(one)).collect();
        if let [root] = roots[..] {
            return Ok(vec![self.trials(&root.name, None)?]);
        }
        Ok(vec![Vec::new(); roots.len()])
    }

    /// The trials of the function that the user named, or why it cannot be called.
    pub fn named(&mut self, name: &str) -> io::Result<Result<Vec<Trial>, String>> {
        let is_it = |function: &str| has_name(function, name);
        let stops_early = |run: &Run| {
            let is_early = run.ending.is_ok_and(|ending| ending.is_early);
            is_early && !run.calls.iter().any(|call| is_it(&call.function))
        };
        let unset = |listed: Vec<Function>| listed.into_iter().flat_map(|one| one.unset).next();
        if stops_early(&self.run)
            && let Some(variable) = unset(self.listed())
            && !self.get_past_guard()?
        {
            return Ok(Err(format!(
                "cannot be judged: it stops before it has set {variable}, whatever it is given"
            )));
        }
        let calls = self.run.calls.clone();
        let mut names: Vec<String> = calls.iter().map(|call| call.function.clone()).collect();
        names.extend(self.listed().into_iter().map(|function| function.name));
        let exact = names.iter().find(|function| *function == name);
        let Some(function) = exact.or(names.iter().find(|function| is_it(function))) else {
            let known = names.iter().map(String::as_str);
            return Ok(Err(format!(
                "cannot be judged: {}",
                unknown("function", name, known)
            )));
        };
        let own: Vec<_> = calls
            .iter()
            .filter(|one| one.function == *function)
            .collect();
        let called = (!own.is_empty()).then(|| self.observer.recognizer.called(own));
        let mut trials = self.trials(function, called.as_ref())?;
        if trials.is_empty() {
            let reason = format!("cannot be judged: {function} cannot take this puzzle's input");
            return Ok(Err(reason));
        }
        if trials[0].source == AnswerSource::ReturnedText {
            self.compare(&mut trials, &calls)?;
        }
        Ok(Ok(trials))
    }

    /// The functions that `--call FILE:FUNCTION` could name, apart from one that has been `tried`.
    pub fn choices(&mut self, tried: Option<&str>) -> Vec<String> {
        let mut names: Vec<String> = self
            .with_parameters()
            .into_iter()
            .map(|one| one.name)
            .collect();
        let given_input = self
            .run
            .calls
            .iter()
            .filter(|call| !call.arguments.is_empty());
        // Those that the script runs come first.
        for call in given_input.rev() {
            names.retain(|name| *name != call.function);
            names.insert(0, call.function.clone());
        }
        names.retain(|name| tried.is_none_or(|tried| !has_name(name, tried)));
        names
    }

    pub fn listed(&mut self) -> Vec<Function> {
        let timeout = self.observer.task.timeout;
        let driver = self.process.driver.as_mut();
        let ask = || {
            driver
                .and_then(|one| one.functions(timeout))
                .unwrap_or_default()
        };
        self.listed.get_or_insert_with(ask).clone()
    }

    fn with_parameters(&mut self) -> Vec<Function> {
        let mut functions = self.listed();
        functions.retain(|function| !function.parameters.is_empty());
        functions
    }

    /// Runs the script with the first example in each layout, and says whether one lets it end well.
    fn get_past_guard(&mut self) -> io::Result<bool> {
        let task = self.observer.task;
        let layouts = self.observer.program_layouts(&self.run);
        let fields = task.fields(&task.examples[0].input);
        for input in layouts.iter().filter_map(|one| one.input(task, &fields)) {
            let run = self
                .process
                .start(Intent::Guess, Mode::Trace(&input, None))?;
            if run.failure().is_none() && run.ending.is_ok_and(|ending| !ending.is_early) {
                (self.run, self.input, self.intent, self.listed) =
                    (run, input, Intent::Guess, None);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The trials of a function in the layout that suits it best: one that was seen, or else a guess.
    fn trials(&mut self, function: &str, called: Option<&Called>) -> io::Result<Vec<Trial>> {
        let shape = self.observer.task.parser.shape();
        let context = called.map_or(Context::Unknown, |called| called.model.context);
        let has_list_answers = !shape.is_scalar() && !matches!(shape.required(), Shape::Map(_));
        // If the examples that were seen fit several layouts, only the plainest can be blamed.
        let with_evidence = |(index, layout): (usize, &ArgumentLayout)| {
            let evidence = if index > 0 || layout.has_constants() {
                Evidence::Guessed
            } else {
                Evidence::Settled
            };
            (layout.clone(), evidence)
        };
        let layouts = match called.map(|called| &called.layouts[..]) {
            None => self.guesses(function, Evidence::Settled)?,
            // The script gives it something other than an example, and perhaps not the puzzle's input.
            Some([]) => self.guesses(function, Evidence::Likely)?,
            Some(seen) => seen.iter().enumerate().map(with_evidence).collect(),
        };
        let entry = Entry {
            function: function.to_owned(),
            like: called.map_or(0, |called| called.model.number),
            wants_list: context == Context::List || context == Context::Unknown && has_list_answers,
            intent: self.intent,
            input: self.input.clone(),
        };
        let (mut best, mut timeouts) = (Vec::new(), 0);
        for (layout, evidence) in layouts {
            let tried = self.call_examples(&entry, &layout)?;
            timeouts += tried.iter().filter(|one| one.has_timed_out()).count();
            let subject = Subject::Function(entry.clone(), layout);
            let trials = self.observer.trials(subject, context, evidence, &tried)?;
            if keep_best(&mut best, trials) || timeouts >= MOST_TIMEOUTS {
                break;
            }
        }
        Ok(best)
    }

    /// The layouts that suit a function's parameters. From now on the script runs as a guess does.
    fn guesses(
        &mut self,
        function: &str,
        at_best: Evidence,
    ) -> io::Result<Vec<(ArgumentLayout, Evidence)>> {
        if self.intent == Intent::AsWritten && !self.observer.script.is_strangers() {
            self.process
                .start(Intent::Guess, Mode::Trace(&self.input, None))?;
            (self.intent, self.listed) = (Intent::Guess, None);
        }
        let listed = self.listed().into_iter().find(|one| one.name == function);
        let parameters = listed.map_or(vec!["*".into()], |function| function.parameters);
        let task = self.observer.task;
        let mut layouts = self.observer.recognizer.layouts.clone();
        layouts.retain(|layout| {
            let is_usual = matches!(
                layout.spelling,
                Spelling::AsIs | Spelling::Joined(" " | ",")
            );
            is_usual && layout.suits(task, &parameters)
        });
        // A parameter that takes all the rest is meant for a list's items.
        let takes_items =
            |name: &String| name.starts_with('*') && (name != "*" || parameters.len() == 1);
        if parameters.iter().any(takes_items) {
            layouts.sort_by_key(|layout| layout.spread.is_empty());
        }
        let named = parameters.iter().filter(|name| *name != "*");
        let (count, fields) = (named.clone().count(), task.field_names.len());
        let required = named.clone().filter(|name| !name.ends_with('?')).count();
        let has_name_for_items = named.clone().any(takes_items);
        let has_lists = (0..fields).any(|field| task.is_list(field));
        let with_evidence = |layout: ArgumentLayout| {
            // A joined or packed input is a last resort, which no miss can be blamed on.
            let is_meant = layout.is_plain()
                && layout.packing == Packing::Loose
                && !(has_name_for_items && has_lists && layout.spread.is_empty());
            let evidence = if !is_meant {
                Evidence::Guessed
            } else if count == fields || required == fields || count == 0 && fields == 1 {
                at_best
            } else {
                Evidence::Likely
            };
            (layout, evidence)
        };
        Ok(layouts.into_iter().map(with_evidence).collect())
    }

    fn call_examples(&mut self, entry: &Entry, layout: &ArgumentLayout) -> io::Result<Vec<Tried>> {
        let task = self.observer.task;
        let mut tried = Vec::<Tried>::new();
        for (example, fields) in task.example_fields().iter().enumerate() {
            if tried.last().is_some_and(Tried::has_timed_out) {
                break;
            }
            if let Some(arguments) = layout.arguments(task, fields) {
                let exchange =
                    self.process
                        .call((entry, entry.like), &arguments, true, task.timeout)?;
                tried.push(Tried {
                    example,
                    arguments,
                    exchange,
                });
            }
        }
        Ok(tried)
    }

    /// Whether a trial has values of the answers' type that are more than its input.
    fn gives_answers(&self, trial: &Trial) -> bool {
        let task = self.observer.task;
        let inputs = task.example_fields().concat();
        let is_answer = |value: &Value| task.parser.is_answer(value) && !inputs.contains(&value);
        let has_failed = trial.answers().next().is_none() && self.run.failure().is_some();
        trial.is_right() || has_failed || trial.answers().any(is_answer)
    }

    /// Repeats the script's own calls, and holds their values against what it printed after each.
    /// This notes in each trial how its values are shown, or says where the two differ.
    fn compare(
        &mut self,
        trials: &mut [Trial],
        calls: &[TracedCall],
    ) -> io::Result<Option<String>> {
        let mut made: Vec<(usize, &TracedCall)> = Vec::new();
        let mut valued = Vec::new();
        for call in calls {
            let of_function = |trial: &Trial| trial.function() == Some(&call.function);
            let (Some(index), Some(end)) = (trials.iter().position(of_function), call.end) else {
                continue;
            };
            if valued
                .last()
                .is_some_and(|last: &ValuedCall| call.start < last.span.end)
            {
                continue;
            }
            // The script may catch what a function throws for an input that it refuses.
            let Some(value) = self.repeat(call, &trials[index])? else {
                continue;
            };
            made.push((index, call));
            valued.push(ValuedCall {
                span: call.start..end,
                arguments: &call.arguments,
                value,
                prints: trials[index].source.is_printed(),
            });
        }
        let showings = match compare(&self.run.printed, &valued, &self.observer.task.parser) {
            Ok(showings) => showings,
            Err(difference) => {
                let (call, value) = (made[difference.call].1, &valued[difference.call].value);
                let arguments: Vec<_> = call.arguments.iter().map(Value::to_string).collect();
                let (name, arguments) = (&call.function, clip(&arguments.join(", "), 100));
                let (value, printed) = (
                    clip(&value.to_string(), 100),
                    clip(&difference.printed, 200),
                );
                return Ok(Some(format!(
                    "{name}({arguments}) gives {value}, and the script then prints {printed:?}"
                )));
            }
        };
        for ((index, call), showing) in made.into_iter().zip(showings) {
            let trial = &mut trials[index];
            let showing = if trial.source.is_printed() {
                Showing::Alone
            } else {
                showing
            };
            trial.showing = trial.showing.max(showing);
            if showing == Showing::Hidden {
                let examples = self.observer.recognizer.examples_in(call).into_iter();
                trial.hidden.extend(examples.map(|(example, _)| example));
            }
        }
        Ok(None)
    }

    /// The value that the function of `trial` gives for the arguments of one of the script's calls.
    fn repeat(&mut self, call: &TracedCall, trial: &Trial) -> io::Result<Option<Value>> {
        let Subject::Function(entry, _) = &trial.subject else {
            return Ok(None);
        };
        let timeout = self.observer.task.timeout;
        let exchange = self
            .process
            .call((entry, call.number), &call.arguments, true, timeout)?;
        let reply = exchange.ok().map(|(reply, _)| reply);
        let fields: Vec<&Value> = call.arguments.iter().collect();
        let reader = self.observer.reader();
        Ok(reply.filter(|reply| reply.error.is_none()).map(|reply| {
            // A function that prints has shown its answer already, so its output is not read again.
            let value =
                (!trial.source.is_printed()).then(|| reader.value(&trial.source, &reply, &fields));
            value.flatten().unwrap_or(reply.returned)
        }))
    }
}

fn class_of(function: &str) -> Option<&str> {
    let (class, _) = function.rsplit_once('.').or(function.rsplit_once("::"))?;
    Some(class)
}

/// Whether `name` is that of `function`, with or without its class, package or sigil.
fn has_name(function: &str, name: &str) -> bool {
    function == name || function.rsplit(['.', ':', '$']).next() == Some(name)
}
