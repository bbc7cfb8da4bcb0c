//! The one way in which a script answers every case.

use std::collections::HashMap;
use std::io;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use puzzle_fixture::json::Value;
use puzzle_fixture::judge::Response;

use crate::attempt::Attempt;
use crate::running::{Process, with_end_of};
use crate::script::Script;
use crate::source::{AnswerSource, Reader};
use crate::task::Task;
use crate::trial::{Subject, Trial};

/// A whole script or a function, with the way it gets its input and the place of its answer.
pub struct Call {
    script: Arc<Script>,
    task: Arc<Task>,
    trial: Trial,
    /// By input, right answers that need not be asked for again.
    known: Mutex<HashMap<Value, Value>>,
}

/// A [`Call`] at work. It shares no process with any other.
pub struct Instance<'a> {
    call: &'a Call,
    process: Process<'a>,
    has_run: bool,
}

impl Call {
    pub(crate) fn new(script: Arc<Script>, task: Arc<Task>, trial: Trial) -> Self {
        // A club has many scripts, so what they answered on the examples is kept.
        let mut known = HashMap::new();
        if script.is_strangers() && trial.is_right() {
            let inputs = trial
                .marks
                .iter()
                .map(|mark| &task.examples[mark.example].input);
            known.extend(inputs.cloned().zip(trial.answers().cloned()));
        }
        Self {
            script,
            task,
            trial,
            known: Mutex::new(known),
        }
    }

    /// The function's name, or none for the whole script.
    pub fn function(&self) -> Option<&str> {
        self.trial.function()
    }

    /// Such as `f($str, @words)`.
    pub fn written(&self) -> &str {
        &self.trial.written
    }

    /// Where the answer is taken from, such as `what it returns`.
    pub fn answer(&self) -> String {
        self.trial.source.describe()
    }

    /// No process starts until it is needed.
    pub fn start(&self) -> Instance<'_> {
        Instance {
            call: self,
            process: Process::new(&self.script, &self.task),
            has_run: false,
        }
    }
}

impl Instance<'_> {
    /// Answers one input. A whole script's first run is a plain one with no driver, so a failure that
    /// a new instance repeats is the script's own.
    pub fn answer(&mut self, input: &Value, timeout: Duration) -> io::Result<Attempt> {
        let Call {
            script,
            task,
            trial,
            known,
        } = self.call;
        let mut known = known.lock().unwrap_or_else(PoisonError::into_inner);
        if !known.is_empty()
            && let Some(answer) = known.remove(input)
        {
            return Ok(Attempt::untimed(Response::Answered(answer)));
        }
        drop(known);

        let fields = task.fields(input);
        let declined =
            || Attempt::declined("the script's way of taking input cannot hold this one");
        let exchange = match &trial.subject {
            Subject::Function(entry, layout) => {
                let Some(arguments) = layout.arguments(task, &fields) else {
                    return Ok(declined());
                };
                let wants_argument = trial.source == AnswerSource::Argument;
                let target = (entry, entry.like);
                self.process
                    .call(target, &arguments, wants_argument, timeout)?
            }
            Subject::Script(layout) => {
                let Some(given) = layout.input(task, &fields) else {
                    return Ok(declined());
                };
                let start = Instant::now();
                let run = if std::mem::replace(&mut self.has_run, true) {
                    self.process.run(&given, false, timeout)?
                } else {
                    self.process.run_plainly(&given, timeout)?
                };
                self.process.reply(run, start, timeout)?
            }
        };
        let typing = script.language.typing;
        Ok(match exchange {
            Ok((reply, errors)) => Attempt {
                response: Reader { task, typing }.respond(&trial.source, &reply, input),
                seconds: reply.seconds,
                printed: with_end_of(&reply.printed, &errors),
            },
            Err(death) => death,
        })
    }
}
