//! From the replies on the examples to trials: first where the answers are, and then their marks.

use std::io;

use puzzle_fixture::json::Value;
use puzzle_fixture::judge::Response;
use puzzle_io::text::clip;

use crate::agreement::{Showing, has_answer};
use crate::attempt::Exchange;
use crate::driver::{Context, Reply};
use crate::output::Place;
use crate::script::Script;
use crate::source::{AnswerSource, Observation, Reader};
use crate::task::{Check, Task};
use crate::traced::Recognizer;
use crate::trial::{Evidence, Mark, Outcome, Subject, Trial};

/// After so many runs that did not end in time, no more layouts are guessed.
pub(super) const MOST_TIMEOUTS: usize = 2;

pub(super) struct Observer<'a> {
    pub script: &'a Script,
    pub task: &'a Task,
    pub check: Check<'a>,
    pub recognizer: Recognizer,
}

/// What came of running the example of this index.
pub(super) struct Tried {
    pub example: usize,
    /// What a function was passed.
    pub arguments: Vec<Value>,
    pub exchange: Exchange<Reply>,
}

impl Tried {
    pub fn reply(&self) -> Option<&Reply> {
        let (reply, _) = self.exchange.as_ref().ok()?;
        reply.error.is_none().then_some(reply)
    }

    pub fn has_timed_out(&self) -> bool {
        let death = self.exchange.as_ref().err();
        death.is_some_and(|death| matches!(death.response, Response::TimedOut(_)))
    }
}

impl Observer<'_> {
    pub fn reader(&self) -> Reader<'_> {
        Reader {
            task: self.task,
            typing: self.script.language.typing,
        }
    }

    /// A trial for each answer that `subject` gives.
    pub fn trials(
        &self,
        subject: Subject,
        context: Context,
        layout: Evidence,
        tried: &[Tried],
    ) -> io::Result<Vec<Trial>> {
        let fields = self.task.example_fields();
        let observations = tried.iter().filter_map(|one| {
            let is_container = |value: &&Value| matches!(value, Value::List(_) | Value::Object(_));
            Some(Observation {
                fields: &fields[one.example],
                argument: one.arguments.iter().find(is_container).cloned(),
                reply: one.reply()?,
            })
        });
        let sources = self
            .reader()
            .sources(&observations.collect::<Vec<_>>(), context);
        let written = match &subject {
            Subject::Script(layout) => layout.written(self.task, self.script.language),
            Subject::Function(entry, layout) => {
                let arguments = layout.written(self.task, self.script.language);
                format!("{}({arguments})", entry.function)
            }
        };
        let trial = |source: AnswerSource| {
            let marks = tried.iter().map(|one| self.mark(&source, &subject, one));
            Ok(Trial {
                has_rival: self.has_rival(&source, &subject),
                marks: marks.collect::<io::Result<_>>()?,
                subject: subject.clone(),
                source,
                written: written.clone(),
                layout,
                showing: Showing::Hidden,
                hidden: Vec::new(),
            })
        };
        sources.into_iter().map(trial).collect()
    }

    /// A wrong answer that is the same for every example would be taken for the text around one.
    fn has_rival(&self, source: &AnswerSource, subject: &Subject) -> bool {
        let AnswerSource::Printed(Place::Inside(frame)) = source else {
            return false;
        };
        let [before, after] = frame.shared_text();
        let has_prompts = matches!(subject, Subject::Script(layout) if layout.uses_stdin());
        let text = if has_prompts { after } else { before + &after };
        let parser = &self.task.parser;
        let has_empty_list = text.contains("( )") || text.contains("[ ]");
        has_answer(&text, parser) || has_empty_list && !parser.shape().is_scalar()
    }

    fn mark(&self, source: &AnswerSource, subject: &Subject, tried: &Tried) -> io::Result<Mark> {
        let example = &self.task.examples[tried.example];
        let is_silent_script = matches!(subject, Subject::Script(_)) && !source.is_printed();
        let (outcome, account) = match &tried.exchange {
            Err(death) => (Outcome::Failed, format!("ends in {}", death.last_words())),
            Ok(_) if is_silent_script => (Outcome::Unreadable, "prints nothing".into()),
            Ok((reply, _)) => match self.reader().respond(source, reply, &example.input) {
                Response::Answered(answer) => match (self.check)(tried.example, &answer)? {
                    Ok(()) => (Outcome::Right(answer), String::new()),
                    Err(expected) => {
                        let given = clip(&answer.to_string(), 100);
                        let account = format!("gives {given}, where {expected} is expected");
                        (Outcome::Wrong(answer), account)
                    }
                },
                Response::Crashed(error) => (Outcome::Failed, format!("crashes: {error}")),
                _ if source.is_printed() => (
                    Outcome::Unreadable,
                    format!("prints {:?}", reply.printed.trim()),
                ),
                _ => (Outcome::Unreadable, format!("returns {}", reply.returned)),
            },
        };
        Ok(Mark {
            example: tried.example,
            outcome,
            account: format!("on {} it {}", example.name, clip(&account, 400)),
        })
    }

    /// Whether few layouts are possible: the input is one field, or only scalars.
    pub fn has_simple_input(&self) -> bool {
        let mut fields = 0..self.task.field_names.len();
        fields.len() == 1 || !fields.any(|field| self.task.is_list(field))
    }
}

/// Keeps the trials of a layout in `best`, if they are nearer to right than those that are there.
/// Says whether they are all right, so that no other layout need be tried.
pub(super) fn keep_best(best: &mut Vec<Trial>, trials: Vec<Trial>) -> bool {
    let merit = |trials: &[Trial]| {
        let merits = trials.iter().map(|trial| {
            let is_settled = trial.layout == Evidence::Settled;
            (
                trial.is_right(),
                is_settled,
                trial.right_answers().len(),
                trial.answers().count(),
            )
        });
        merits.max()
    };
    if merit(&trials) > merit(best) {
        *best = trials;
    }
    best.iter().any(Trial::is_right)
}
