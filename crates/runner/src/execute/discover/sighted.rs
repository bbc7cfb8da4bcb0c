//! The outermost functions that a script ran on an example.

use std::time::Duration;

use puzzle_fixture::case::Case;
use puzzle_fixture::json::Value;

use crate::execute::reading::Reading;
use crate::execute::script::{Context, Form, Reply, Sighting, Watch};

pub struct Example<'a> {
    pub case: &'a Case,
    pub fields: Vec<(&'a str, &'a Value)>,
}

pub struct Sighted<'a> {
    pub function: &'a str,
    pub context: Context,
    /// Those of the call that left the least doubt.
    pub forms: Vec<Form>,
    /// Whether each call had the expected answer beside the input.
    pub is_told_the_answer: bool,
    pub calls: Vec<SeenCall<'a>>,
}

/// A call on an example that came to an end.
pub struct SeenCall<'a> {
    pub case: &'a Case,
    pub forms: Vec<Form>,
    pub reply: Reply,
    pub has_value: bool,
    /// What the script printed from then until its next call on an example.
    pub sequel: &'a str,
}

impl Sighted<'_> {
    /// The calls in which the script passed an example as `form` does.
    pub fn calls_like(&self, form: &Form) -> impl Iterator<Item = &SeenCall<'_>> {
        let calls = self.calls.iter();
        calls.filter(move |call| call.forms.iter().any(|seen| seen.is_like(form)))
    }
}

/// The example that a call received, and the forms in which it may have.
pub fn received<'e, 'a>(
    call: &Sighting,
    examples: &'e [Example<'a>],
) -> Option<(&'e Example<'a>, Vec<Form>)> {
    let all = examples
        .iter()
        .map(|example| (example, Form::seen_in(&call.arguments, &example.fields)));
    all.filter(|(_, forms)| !forms.is_empty())
        .min_by_key(|(_, forms)| forms[0].extras().len())
}

/// In the order of their first calls. With a function that is `named`, no other counts.
pub fn sighted<'a>(
    watch: &'a Watch,
    examples: &[Example<'a>],
    named: Option<&str>,
    reading: &Reading,
) -> Vec<Sighted<'a>> {
    let (mut found, mut tests) = (Vec::new(), Vec::new());
    let mut rest = &watch.sightings[..];
    while let [call, later @ ..] = rest {
        rest = later;
        let is_wanted = named.is_none_or(|name| is_called(&call.function, name));
        let Some((example, forms)) = is_wanted.then(|| received(call, examples)).flatten() else {
            continue;
        };
        let inside = &later[..later
            .iter()
            .take_while(|inner| inner.depth > call.depth)
            .count()];
        let extras = forms[0].extras();
        let is_told = has_answer(&extras, example.case, reading);
        // A test is given more than an input: the answer, the function to run, or other examples.
        let is_tested = |inner: &Sighting| {
            let is_given = |extra: &&Value| {
                extra.as_str().and_then(|text| text.strip_prefix('&'))
                    == Some(stem(&inner.function))
            };
            received(inner, examples).is_some_and(|(other, _)| {
                is_told || extras.iter().any(is_given) || !std::ptr::eq(other, example)
            })
        };
        if named.is_none() && !extras.is_empty() && inside.iter().any(is_tested) {
            tests.push(&call.function);
            continue;
        }
        rest = &later[inside.len()..];
        let is_next =
            |next: &&Sighting| next.function == call.function || received(next, examples).is_some();
        let next = rest.iter().find(is_next);
        let sequel_end = next.map_or(watch.printed.len(), |next| next.span.0);
        found.push((call, example.case, forms, is_told, sequel_end));
    }
    found.retain(|(call, ..)| !tests.contains(&&call.function));

    let mut all = Vec::<Sighted>::new();
    for (call, case, forms, is_told, sequel_end) in &found {
        let at = all
            .iter()
            .position(|one| one.function == call.function)
            .unwrap_or_else(|| {
                all.push(Sighted {
                    function: &call.function,
                    context: call.context,
                    forms: forms.clone(),
                    is_told_the_answer: true,
                    calls: Vec::new(),
                });
                all.len() - 1
            });
        let one = &mut all[at];
        let doubt = |forms: &[Form]| (forms[0].extras().len(), forms.len());
        if doubt(forms) < doubt(&one.forms) {
            one.forms = forms.clone();
        }
        if one.context == Context::Void {
            one.context = call.context;
        }
        one.is_told_the_answer &= is_told;
        if let (start, Some(end)) = call.span
            && call.context == one.context
        {
            let mut reply = Reply::printing(watch.printed[start..end].into(), Duration::ZERO);
            reply.returned = call.returned.clone().unwrap_or(Value::Null);
            let sequel = watch.printed.get(end..*sequel_end).unwrap_or_default();
            one.calls.push(SeenCall {
                case,
                forms: forms.clone(),
                reply,
                has_value: call.returned.is_some(),
                sequel,
            });
        }
    }
    all
}

/// Whether one of `extras`, or a run of them as a list, is an answer to `case`.
fn has_answer(extras: &[&Value], case: &Case, reading: &Reading) -> bool {
    let runs = (1..=extras.len()).flat_map(|length| extras.windows(length));
    let lists =
        runs.map(|run| reading.convert(&Value::List(run.iter().copied().cloned().collect())));
    let mut values = extras
        .iter()
        .map(|extra| reading.convert_from_perl(extra))
        .chain(lists);
    values.any(|value| is_right(case, &value))
}

pub fn is_right(case: &Case, value: &Value) -> bool {
    case.expectation
        .answers()
        .iter()
        .any(|answer| case.leeway.accepts(answer, value))
}

/// A function's name without the number that tells closures of one definition apart.
pub fn stem(function: &str) -> &str {
    function.split('#').next().unwrap_or_default()
}

/// Whether `name` is that of `function`, with or without its class, package or sigil.
pub fn is_called(function: &str, name: &str) -> bool {
    function == name || function.rsplit(['.', ':', '$']).next() == Some(name)
}
