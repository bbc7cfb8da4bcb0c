//! Which functions a script ran on an example, and how it passed the example to them.

use std::collections::BTreeSet;

use puzzle_fixture::json::Value;

use crate::driver::TracedCall;
use crate::language::Typing;
use crate::layout::ArgumentLayout;
use crate::task::Task;

/// How many constants a call may have beside the input.
const MOST_CONSTANTS: usize = 3;

/// Tells the examples among the arguments of calls.
pub(crate) struct Recognizer {
    pub layouts: Vec<ArgumentLayout>,
    /// The arguments of each layout for each example.
    arguments: Vec<Vec<Option<Vec<Value>>>>,
    typing: Typing,
}

/// A function that the script ran, with its outermost calls.
pub(crate) struct Called<'a> {
    pub calls: Vec<&'a TracedCall>,
    /// Those that fit the most calls on an example. There are none if no call had an example.
    pub layouts: Vec<ArgumentLayout>,
    /// The first call in such a layout, or else the first of all.
    pub model: &'a TracedCall,
}

impl Recognizer {
    pub fn new(task: &Task, typing: Typing) -> Self {
        let (layouts, examples) = (ArgumentLayout::for_functions(task), task.example_fields());
        let for_each_example = |layout: &ArgumentLayout| {
            let arguments = examples.iter().map(|fields| layout.arguments(task, fields));
            arguments.collect()
        };
        Self {
            arguments: layouts.iter().map(for_each_example).collect(),
            layouts,
            typing,
        }
    }

    /// Each example that `call` had, with the layout that it had it in.
    pub fn examples_in(&self, call: &TracedCall) -> Vec<(usize, ArgumentLayout)> {
        let given = &call.arguments;
        let mut found = Vec::new();
        for (layout, examples) in self.layouts.iter().zip(&self.arguments) {
            for (example, wanted) in examples.iter().enumerate() {
                let Some(wanted) = wanted.as_ref().filter(|wanted| !wanted.is_empty()) else {
                    continue;
                };
                if given.len() > wanted.len() + MOST_CONSTANTS {
                    continue;
                }
                let mut runs = given.windows(wanted.len());
                if let Some(start) = runs.position(|run| self.are_same(run, wanted)) {
                    let layout = ArgumentLayout {
                        before: given[..start].to_vec(),
                        after: given[start + wanted.len()..].to_vec(),
                        ..layout.clone()
                    };
                    found.push((example, layout));
                }
            }
        }
        found
    }

    /// The outermost functions that were run on an example. One whose call `is_test` is left
    /// out, and so is one that got the answer beside each example; then those inside them count.
    pub fn on_examples<'a>(
        &self,
        calls: &'a [TracedCall],
        is_test: impl Fn(&TracedCall) -> bool,
    ) -> Vec<Called<'a>> {
        let solving = calls.iter().filter(|call| !is_test(call));
        let names: BTreeSet<&str> = solving.map(|call| call.function.as_str()).collect();
        let mut all: Vec<Called> = names
            .into_iter()
            .map(|name| self.called(calls.iter().filter(|call| call.function == name).collect()))
            .filter(|called| !called.layouts.is_empty())
            .collect();
        // A single call does not show whether its other arguments are constants.
        if all.iter().any(|one| !one.layouts[0].has_constants()) {
            all.retain(|one| !one.layouts[0].has_constants() || one.calls.len() > 1);
        }
        outermost(calls, all)
    }

    /// How these calls of one function got the examples.
    pub fn called<'a>(&self, calls: Vec<&'a TracedCall>) -> Called<'a> {
        let mut tally: Vec<(ArgumentLayout, Vec<&TracedCall>)> = Vec::new();
        for &call in &calls {
            for (_, layout) in self.examples_in(call) {
                match tally.iter_mut().find(|(known, _)| *known == layout) {
                    Some((_, fitting)) => fitting.push(call),
                    None => tally.push((layout, vec![call])),
                }
            }
        }
        tally.retain(|(layout, _)| {
            let has_them = |call: &&TracedCall| {
                call.arguments.starts_with(&layout.before)
                    && call.arguments.ends_with(&layout.after)
            };
            calls.iter().all(has_them)
        });
        let merit =
            |(layout, fitting): &(ArgumentLayout, Vec<_>)| (!layout.has_constants(), fitting.len());
        let best = tally.iter().map(merit).max();
        tally.retain(|entry| Some(merit(entry)) == best);
        Called {
            model: tally.first().map_or(calls[0], |(_, fitting)| fitting[0]),
            layouts: tally.into_iter().map(|(layout, _)| layout).collect(),
            calls,
        }
    }

    fn are_same(&self, seen: &[Value], wanted: &[Value]) -> bool {
        let mut pairs = seen.iter().zip(wanted);
        seen.len() == wanted.len() && pairs.all(|(seen, wanted)| self.is_same(seen, wanted))
    }

    fn is_same(&self, seen: &Value, wanted: &Value) -> bool {
        let is_untyped = self.typing == Typing::Untyped;
        match (seen, wanted) {
            (Value::List(seen), Value::List(wanted)) => self.are_same(seen, wanted),
            (Value::Object(fields), Value::Object(others)) => {
                let has = |(key, wanted): &(String, Value)| {
                    seen.get(key).is_some_and(|seen| self.is_same(seen, wanted))
                };
                fields.len() == others.len() && others.iter().all(has)
            }
            (Value::Number(seen), Value::Number(wanted)) => seen.to_f64() == wanted.to_f64(),
            (Value::Number(number), Value::Bool(truth)) if is_untyped => {
                number.to_i128() == Some((*truth).into())
            }
            (Value::Number(number), Value::String(text))
            | (Value::String(text), Value::Number(number)) => is_untyped && number.as_str() == text,
            _ => seen == wanted,
        }
    }
}

/// Those of `functions` that never ran inside another of them, in the order of their first calls.
fn outermost<'a>(calls: &[TracedCall], mut functions: Vec<Called<'a>>) -> Vec<Called<'a>> {
    let names: Vec<&str> = functions
        .iter()
        .map(|one| one.model.function.as_str())
        .collect();
    let inner = run_inside(calls, &names);
    functions.retain(|one| !inner.contains(one.model.function.as_str()));
    functions.sort_by_key(|one| {
        calls
            .iter()
            .position(|call| call.function == one.model.function)
    });
    functions
}

/// The functions that ran inside a call of another one of `outer`.
pub(crate) fn run_inside<'a>(calls: &'a [TracedCall], outer: &[&str]) -> BTreeSet<&'a str> {
    let mut inner = BTreeSet::new();
    let mut around: Option<&TracedCall> = None;
    for call in calls {
        around = around.filter(|around| around.depth < call.depth);
        match around {
            Some(around) if around.function != call.function => _ = inner.insert(&*call.function),
            None if outer.contains(&call.function.as_str()) => around = Some(call),
            _ => {}
        }
    }
    inner
}
