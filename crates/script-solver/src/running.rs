//! The processes that answer input after input: one for a function, and one for a whole script.

use std::io;
use std::time::{Duration, Instant};

use puzzle_fixture::json::Value;
use puzzle_io::input::MB;
use supervise::Stop;

use crate::attempt::{Attempt, Exchange, MAX_ANSWER_BYTES};
use crate::driver::{Driver, Mode, Reply, Run, push_text};
use crate::program_layout::ProgramInput;
use crate::script::{Intent, Script};
use crate::task::Task;

/// How to get at a function.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub function: String,
    /// The number of the script's own call that ours are like, or 0 if it made none.
    pub like: usize,
    /// Whether to take all the values that a Perl function returns.
    pub wants_list: bool,
    pub intent: Intent,
    /// What the script is run with, up to that call or else to its end.
    pub input: ProgramInput,
}

/// A script at work on a task. Its driver starts when it is needed, and again after it dies.
pub(crate) struct Process<'a> {
    pub script: &'a Script,
    pub task: &'a Task,
    pub driver: Option<Driver>,
    /// What the script printed as it was loaded, which a whole run would begin with.
    prologue: String,
}

impl<'a> Process<'a> {
    pub fn new(script: &'a Script, task: &'a Task) -> Self {
        Self {
            script,
            task,
            driver: None,
            prologue: String::new(),
        }
    }

    pub fn start(&mut self, intent: Intent, mode: Mode) -> io::Result<Run> {
        self.driver = None;
        let (timeout, megabytes) = (self.task.timeout, self.task.megabytes);
        let (run, driver) = Driver::start(self.script, intent, mode, timeout, megabytes)?;
        self.driver = driver;
        Ok(run)
    }

    /// Calls a function as the script did in its call of the number `like`.
    pub fn call(
        &mut self,
        (entry, like): (&Entry, usize),
        arguments: &[Value],
        wants_argument: bool,
        timeout: Duration,
    ) -> io::Result<Exchange<Reply>> {
        if self.driver.is_none() {
            let mode = Mode::Trace(&entry.input, Some((&entry.function, entry.like)));
            let run = self.start(entry.intent, mode)?;
            if let Err(stop) = run.ending {
                return self.stopped(stop, Instant::now(), run.errors, self.task.timeout);
            }
        }
        let driver = self
            .driver
            .as_mut()
            .expect("a run that has an ending leaves its driver alive");
        let wanted = if entry.wants_list && wants_argument {
            "list argument"
        } else if entry.wants_list {
            "list"
        } else if wants_argument {
            "argument"
        } else {
            "value"
        };
        let start = Instant::now();
        let reply = driver.call((&entry.function, like), wanted, arguments, timeout);
        let errors = driver.take_errors(reply.is_ok());
        let (stop, printed) = match reply {
            Ok(reply) => return Ok(Ok((reply, errors))),
            Err(stopped) => stopped,
        };
        self.driver = None;
        match stop {
            Stop::Exited(status) if status.success() => Ok(Ok((printing(printed, start), errors))),
            _ => self.stopped(stop, start, errors, timeout),
        }
    }

    /// Runs the whole script without starting its interpreter again, if it `can_reuse` one.
    pub fn run(&mut self, input: &ProgramInput, traces: bool, time: Duration) -> io::Result<Run> {
        if !self.can_reuse(input) {
            return self.run_plainly(input, time);
        }
        if self.driver.is_none() {
            let loading = self.start(Intent::Guess, Mode::Load)?;
            self.prologue = loading.printed;
        }
        let Some(driver) = &mut self.driver else {
            return self.run_plainly(input, time);
        };
        let mut run = driver.run(input, traces, time)?;
        self.driver.take_if(|_| run.ending.is_err());
        run.printed.insert_str(0, &self.prologue);
        Ok(run)
    }

    fn can_reuse(&self, input: &ProgramInput) -> bool {
        let raw_arguments = self.script.language.raw_arguments;
        raw_arguments.is_none_or(|word| input.typed.is_empty() && !self.script.text.contains(word))
    }

    /// Runs the whole script as its author would, with no driver.
    pub fn run_plainly(&self, input: &ProgramInput, timeout: Duration) -> io::Result<Run> {
        let path = self.script.path_for(Intent::Guess)?;
        let mut child = self.script.spawn(Intent::Guess, |command| {
            command.arg(&path).args(&input.words)
        })?;
        child.limit_memory(self.task.megabytes * MB);
        child.send(input.typed.as_bytes());
        let ending = child.finish(MAX_ANSWER_BYTES, Instant::now() + timeout);
        let mut run = Run::new();
        push_text(&mut run.printed, &child.take_output());
        let (path, title) = (path.to_string_lossy(), self.script.title());
        run.errors = child.take_errors().trim_end().replace(&*path, title);
        run.ending = Err(ending.map_or_else(|stop| stop, Stop::Exited));
        Ok(run)
    }

    /// A whole script's run, which began at `start`, as a reply.
    pub fn reply(&self, run: Run, start: Instant, time: Duration) -> io::Result<Exchange<Reply>> {
        match run.failure() {
            None => Ok(Ok((printing(run.printed, start), run.errors))),
            Some(stop) => self.stopped(stop, start, with_end_of(&run.printed, &run.errors), time),
        }
    }

    fn stopped(
        &self,
        stop: Stop,
        start: Instant,
        printed: String,
        timeout: Duration,
    ) -> io::Result<Exchange<Reply>> {
        Attempt::stopped(stop, start, printed, timeout, self.task.megabytes).map(Err)
    }
}

fn printing(printed: String, start: Instant) -> Reply {
    Reply {
        returned: Value::Null,
        is_tuple: false,
        argument: Value::Null,
        error: None,
        seconds: start.elapsed().as_secs_f64(),
        printed,
    }
}

/// As much of the end of `printed` as a report shows, and then `errors`.
pub(crate) fn with_end_of(printed: &str, errors: &str) -> String {
    const KEPT: usize = 4096;

    let mut starts = printed.len().saturating_sub(KEPT)..;
    let start = starts.find(|&at| printed.is_char_boundary(at));
    [&printed[start.unwrap_or(0)..], errors].concat()
}
