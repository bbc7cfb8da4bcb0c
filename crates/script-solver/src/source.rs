//! Where the answer is after a call: in what was returned, printed or left in an argument.
//!
//! That is settled from the replies and the type of the answers. Nothing here can reach an expected
//! answer, so a place that happens to be right cannot stand in for the one that is meant.

use puzzle_fixture::json::Value;
use puzzle_fixture::judge::Response;
use puzzle_io::text::excerpt;

use crate::driver::{Context, Reply};
use crate::language::Typing;
use crate::output::{Output, Place};
use crate::task::Task;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum AnswerSource {
    Returned,
    /// One of up to `count` returned values, as when an explanation comes second.
    Part {
        index: usize,
        count: usize,
    },
    /// Returned text, such as `(1, 2)`, that the script prints as it is. It is read as output.
    ReturnedText,
    Argument,
    Printed(Place),
}

/// What came of one example.
pub(crate) struct Observation<'a> {
    pub fields: &'a [&'a Value],
    /// The first list or map that was passed, as it was before the call.
    pub argument: Option<Value>,
    pub reply: &'a Reply,
}

/// Takes answers from the replies of a script in one language.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    pub task: &'a Task,
    pub typing: Typing,
}

impl Reader<'_> {
    /// The source of each answer in these replies, which a caller used in this `context`.
    pub fn sources(self, observations: &[Observation], context: Context) -> Vec<AnswerSource> {
        let replies = || observations.iter().map(|one| one.reply);
        let prints = replies().any(|reply| !reply.printed.trim().is_empty());
        // `print`, or the last test of a loop, leaves such a value as a function's.
        let is_status = |value: &Value| ["1", "true"].contains(&value.to_word().as_str());
        let returns = replies().any(|reply| {
            let mut values = values(reply).iter();
            !values.all(|value| is_nothing(value) || prints && is_status(value))
        });
        let is_changed = |one: &Observation| {
            let passed = one.argument.as_ref().map(|passed| self.coerce(passed));
            passed.is_some_and(|passed| passed != self.coerce(&one.reply.argument))
        };
        let is_dropped = context == Context::Void || !returns;
        if !prints {
            if is_dropped && observations.iter().any(is_changed) {
                return vec![AnswerSource::Argument];
            }
            return vec![self.returned_source(observations)];
        }

        let outputs: Vec<_> = observations.iter().map(Observation::output).collect();
        let places = Place::find(&outputs, &self.task.parser);
        let is_labelled = matches!(places[0], Place::Label { .. });
        let mut sources: Vec<_> = places.into_iter().map(AnswerSource::Printed).collect();
        let returned = self.returned_source(observations);
        let has_answers = |source| self.count_answers(source, observations) == observations.len();
        // Where nobody saw whether the value is used, it and the printing may both be answers.
        let is_printing_meant = context == Context::Unknown && has_answers(&sources[0]);
        if is_dropped || is_labelled && !has_answers(&returned) {
            return sources;
        }
        if !is_labelled && !is_printing_meant {
            sources.clear();
        }
        sources.insert(0, returned);
        sources
    }

    /// The returned value, or its one part of the answers' type.
    fn returned_source(self, observations: &[Observation]) -> AnswerSource {
        let count = observations.iter().map(|one| values(one.reply).len()).max();
        let count = count.unwrap_or(0).max(1);
        let answers = |source: &AnswerSource| self.count_answers(source, observations);
        let parts = (0..count).map(|index| AnswerSource::Part { index, count });
        let typed: Vec<_> = parts.filter(|part| answers(part) > 0).collect();
        let whole = answers(&AnswerSource::Returned);
        match &typed[..] {
            [part] if answers(part) > whole => part.clone(),
            _ if count == 1 && answers(&AnswerSource::ReturnedText) > whole => {
                AnswerSource::ReturnedText
            }
            _ => AnswerSource::Returned,
        }
    }

    /// For how many of the examples `source` has a value of the answers' type.
    fn count_answers(self, source: &AnswerSource, observations: &[Observation]) -> usize {
        let values = observations
            .iter()
            .filter_map(|one| self.value(source, one.reply, one.fields));
        values.filter(|one| self.task.parser.is_answer(one)).count()
    }

    /// The value in `source`. Only printed text can fail to be one.
    pub fn value(self, source: &AnswerSource, reply: &Reply, fields: &[&Value]) -> Option<Value> {
        let parser = &self.task.parser;
        let is_perl_list = reply.is_tuple && self.typing == Typing::Untyped;
        Some(match (source, values(reply)) {
            (AnswerSource::Printed(place), _) => {
                let text = &reply.printed;
                place.read(Output { text, fields }, parser)?
            }
            (AnswerSource::Argument, _) => self.coerce(&reply.argument),
            (AnswerSource::Part { index, count }, values) if values.len() <= *count => {
                let lone = values.first().filter(|_| !reply.is_tuple);
                self.coerce(lone.or(values.get(*index)).unwrap_or(&Value::Null))
            }
            (AnswerSource::ReturnedText, [text @ (Value::String(_) | Value::Number(_))]) => {
                parser.read_one(&text.to_word(), fields)?
            }
            _ if is_perl_list => parser.coerce_list(&reply.returned),
            _ => self.coerce(&reply.returned),
        })
    }

    /// What a reply says about `input`.
    pub fn respond(self, source: &AnswerSource, reply: &Reply, input: &Value) -> Response {
        if let Some(error) = &reply.error {
            return Response::Crashed(error.clone());
        }
        let (parser, fields) = (&self.task.parser, &self.task.fields(input));
        let text = &reply.printed;
        let response = match source {
            AnswerSource::Printed(place) => place
                .text(Output { text, fields }, parser)
                .map(|text| parser.respond(text, input)),
            _ => self.value(source, reply, fields).map(Response::Answered),
        };
        response.unwrap_or_else(|| {
            let text = match source {
                AnswerSource::Printed(_) => text.trim().to_owned(),
                _ => reply.returned.to_word(),
            };
            let text = excerpt(&text);
            Response::Unclear(format!("{text} does not read as one answer"))
        })
    }

    fn coerce(self, value: &Value) -> Value {
        match self.typing {
            Typing::Strict => value.clone(),
            Typing::Coercing | Typing::Untyped => self.task.parser.coerce(value),
        }
    }
}

impl Observation<'_> {
    fn output(&self) -> Output<'_> {
        Output {
            text: &self.reply.printed,
            fields: self.fields,
        }
    }
}

/// The values that were returned: those of a tuple, or else the one.
fn values(reply: &Reply) -> &[Value] {
    match &reply.returned {
        Value::List(values) if reply.is_tuple => values,
        value => std::slice::from_ref(value),
    }
}

/// A Perl function that ends in a loop returns `""`.
fn is_nothing(value: &Value) -> bool {
    *value == Value::Null || value.as_str() == Some("")
}

impl AnswerSource {
    pub fn is_printed(&self) -> bool {
        matches!(self, Self::Printed(_))
    }

    pub fn describe(&self) -> String {
        match self {
            Self::Returned | Self::Part { count: 1, .. } => "what it returns".into(),
            Self::Part { index, count } => {
                format!("value {} of the {count} that it returns", index + 1)
            }
            Self::ReturnedText => "the text that it returns and the script prints".into(),
            Self::Argument => "what it leaves in its argument".into(),
            Self::Printed(place) => place.describe(),
        }
    }
}
