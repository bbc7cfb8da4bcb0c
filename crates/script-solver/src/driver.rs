//! A script's process, in which a *driver* reports the script's calls and makes ours.
//!
//! The driver runs the script as the main program. It keeps its standard input for our requests,
//! and gives the script the file `RUNNER_TYPED` instead. `RUNNER_SCRIPT` is the path that the script
//! should see as its own. The driver writes each [`Event`] to standard output, after what the script
//! has printed so far: the bytes of [`MARK`], which are `\0\x01runner`, and then a line of JSON.
//!
//! If `RUNNER_MODE` is `trace`, it runs the script and reports its calls, apart from recursive ones
//! and those past a budget. It takes requests at the script's end, or at the call that
//! `RUNNER_STOP_AT` names as `FUNCTION NUMBER`. A first driver for a language may leave out `Call`
//! and `Return`; then only whole scripts and files of definitions can be judged.
//!
//! ```text
//! driver  {"Call":{"function":"f","depth":0,"context":"Scalar","arguments":[[1,2]]}}
//! driver  {"Return":0}
//! driver  {"Ended":{"status":0,"is_early":false,"has_read":false}}
//! runner  list → [ → ]
//! driver  {"Functions":[{"name":"f","parameters":["ints"],"mentions":["sum"],"unset":[]}]}
//! runner  call → f → 1 → value → [ → [ → 4,5 → ] → ]
//! driver  {"Reply":[9,false,null,null,0.001]}
//! ```
//!
//! `→` is a tab. That request calls `f` as the script did the first time: on the same object, and
//! with lists of the same types. 0 stands for a function as it is listed. In place of `value` there
//! may be `list`, for Perl's list context, `argument`, to get a changed argument back, or both.
//! Arguments are always one flat list, in which a constructor's come first and named ones last. A
//! request's JSON has a tab between its tokens, apart from a run of numbers, so that a driver needs
//! no parser.
//!
//! If `RUNNER_MODE` is `load`, the driver compiles the script, and runs it afresh for each request:
//! with these arguments, with `RUNNER_TYPED` read from its start, and traced if the word is `true`.
//!
//! ```text
//! driver  {"Loaded":null}
//! runner  run → false → [ → "4", → "5" → ]
//! driver  {"Ended":{"status":0}}
//! ```

use std::fs::File;
use std::io::{self, Write};
use std::os::unix::fs::FileExt;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use puzzle_fixture::json::{Value, quote};
use puzzle_io::input::MB;
use serde::Deserialize;
use supervise::{Child, Stop};
use tempfile::{NamedTempFile, TempPath};

use crate::attempt::MAX_ANSWER_BYTES;
use crate::program_layout::ProgramInput;
use crate::script::{Intent, Script};

const MARK: &[u8] = b"\0\x01runner";

#[derive(Deserialize)]
enum Event {
    Call(TracedCall),
    /// The depth of the call.
    Return(usize),
    /// The script is ready to be run, and may have a function that takes its command line.
    Loaded(Option<Main>),
    Ended(Ending),
    Functions(Vec<Function>),
    /// The fields of a [`Reply`], in order.
    Reply(Value, bool, Value, Option<String>, f64),
}

/// A call that the script made.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct TracedCall {
    pub function: String,
    /// How many reported calls it is inside.
    pub depth: usize,
    pub context: Context,
    pub arguments: Vec<Value>,
    /// Which of this function's calls it is, from 1.
    #[serde(skip)]
    pub number: usize,
    /// How much had been printed at its start, and at its end if it had one.
    #[serde(skip)]
    pub start: usize,
    #[serde(skip)]
    pub end: Option<usize>,
}

/// What the script does with a function's value.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub(crate) enum Context {
    /// It drops the value.
    Void,
    Scalar,
    /// In Perl, it takes all the values that the function returns.
    List,
    Unknown,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Ending {
    /// Below 0, it is a signal.
    pub status: i32,
    /// Whether the script died or exited before its last line.
    pub is_early: bool,
    /// Whether it read from its standard input.
    pub has_read: bool,
    /// Whether it was given what LeetCode's judge gives a solution.
    pub is_leetcode: bool,
}

#[derive(Clone, Deserialize)]
pub(crate) struct Function {
    pub name: String,
    /// `*` before a name marks one that takes all the rest, and `?` after it one that is optional.
    pub parameters: Vec<String>,
    /// The names that its body uses.
    pub mentions: Vec<String>,
    /// The script's variables among those that have no value.
    pub unset: Vec<String>,
}

/// The names of the parameters of a function that takes the command line, as Raku's `MAIN` does.
#[derive(Clone, Deserialize)]
pub(crate) struct Main {
    pub options: Vec<String>,
    pub positional: Vec<String>,
}

/// What a function or a whole script gave for one input.
#[derive(Clone)]
pub(crate) struct Reply {
    pub returned: Value,
    /// Whether `returned` is several values, rather than one list.
    pub is_tuple: bool,
    /// The first list or map among the arguments, after the call, if that was asked for.
    pub argument: Value,
    pub error: Option<String>,
    pub seconds: f64,
    pub printed: String,
}

/// What a script did in one run.
#[derive(Clone)]
pub(crate) struct Run {
    pub calls: Vec<TracedCall>,
    pub printed: String,
    /// The end of its standard error.
    pub errors: String,
    pub main: Option<Main>,
    /// How it ended, or why its process is gone.
    pub ending: Result<Ending, Stop>,
}

/// How a driver starts.
pub(crate) enum Mode<'a> {
    /// Runs the script with this input, to its end or to a call with this function and number.
    Trace(&'a ProgramInput, Option<(&'a str, usize)>),
    Load,
}

pub(crate) struct Driver {
    child: Child,
    /// Kept open, since a stranger's script could put a link in its place.
    typed: Option<File>,
    /// The file for its standard input, and any copy of the script.
    _files: Vec<TempPath>,
    /// The path that the interpreter was given, and what messages should call the script.
    renaming: (String, String),
}

impl Driver {
    /// Starts the script, and waits until it takes requests. There is no driver if it never does.
    pub fn start(
        script: &Script,
        intent: Intent,
        mode: Mode,
        timeout: Duration,
        megabytes: u64,
    ) -> io::Result<(Run, Option<Self>)> {
        let write = |text: &str| -> io::Result<NamedTempFile> {
            let mut file = NamedTempFile::new_in(script.folder())?;
            file.write_all(text.as_bytes()).map(|()| file)
        };
        // A Perl script may decode its arguments as it compiles, which this one shows.
        let probe = ProgramInput::of_words(vec!["é".into()]);
        let (mode_name, input, stop_at) = match mode {
            Mode::Trace(input, stop_at) => ("trace", input, stop_at),
            Mode::Load => ("load", &probe, None),
        };
        let stop_at = stop_at.map(|(function, number)| format!("{function} {number}"));
        let (typed, typed_path) = write(&input.typed)?.into_parts();
        let copy = script.language.instrument.map(|make| make(&script.text));
        let copy = copy.map(|text| write(&text)).transpose()?;
        let original = script.path_for(intent)?;
        let path = copy.as_ref().map_or(&*original, NamedTempFile::path);
        let mut child = script.spawn(intent, |command| {
            command
                .args(script.language.driver_arguments(&script.driver_folder))
                .arg(path)
                .args(&input.words)
                .env("RUNNER_SCRIPT", &original)
                .env("RUNNER_TYPED", &typed_path)
                .env("RUNNER_MODE", mode_name)
                .env("RUNNER_STOP_AT", stop_at.unwrap_or_default())
        })?;
        child.limit_memory(megabytes * MB);
        let mut driver = Self {
            child,
            typed: matches!(mode, Mode::Load).then_some(typed),
            renaming: (path.display().to_string(), script.title().to_owned()),
            _files: [Some(typed_path), copy.map(NamedTempFile::into_temp_path)]
                .into_iter()
                .flatten()
                .collect(),
        };
        let run = driver.follow(timeout, matches!(mode, Mode::Load))?;
        let is_alive = run.ending.is_ok();
        Ok((run, is_alive.then_some(driver)))
    }

    /// Runs the script that is loaded. Unless the run has an ending, the driver is of no more use.
    pub fn run(&mut self, input: &ProgramInput, traces: bool, time: Duration) -> io::Result<Run> {
        if let Some(file) = self.typed.as_ref().filter(|_| !input.typed.is_empty()) {
            file.set_len(0)?;
            file.write_all_at(input.typed.as_bytes(), 0)?;
        }
        let words = input.words.iter().map(|word| word.as_str().into());
        self.request(format!("run\t{traces}"), &words.collect::<Vec<_>>());
        self.follow(time, false)
    }

    pub fn functions(&mut self, timeout: Duration) -> Option<Vec<Function>> {
        self.request("list".into(), &[]);
        match self.listen(&mut Run::new(), Instant::now() + timeout) {
            Ok(Event::Functions(functions)) => Some(functions),
            _ => None,
        }
    }

    /// Calls a function as the script did in its call of this `number`. `wanted` may have the words
    /// `list` and `argument`. Without a reply, this gives what was printed before the driver stopped.
    pub fn call(
        &mut self,
        (function, number): (&str, usize),
        wanted: &str,
        arguments: &[Value],
        timeout: Duration,
    ) -> Result<Reply, (Stop, String)> {
        self.request(format!("call\t{function}\t{number}\t{wanted}"), arguments);
        let mut run = Run::new();
        match self.listen(&mut run, Instant::now() + timeout) {
            Ok(Event::Reply(returned, is_tuple, argument, error, seconds)) => Ok(Reply {
                returned,
                is_tuple,
                argument,
                error: error.map(|error| self.renamed(&error)),
                seconds,
                printed: run.printed,
            }),
            other => Err((other.err().unwrap_or(Stop::Flood), run.printed)),
        }
    }

    /// The end of what the script has written to standard error since this was last asked.
    pub fn take_errors(&mut self, is_alive: bool) -> String {
        let errors = if is_alive {
            self.child.take_errors_before_line()
        } else {
            self.child.take_errors()
        };
        self.renamed(&errors)
    }

    fn renamed(&self, message: &str) -> String {
        let (path, title) = &self.renaming;
        message.trim_end().replace(path, title)
    }

    fn request(&mut self, mut line: String, values: &[Value]) {
        line.push('\t');
        push_list(&mut line, values);
        line.push('\n');
        self.child.send(line.as_bytes());
    }

    /// Records a run up to its end, or only until the script is loaded.
    fn follow(&mut self, timeout: Duration, only_loads: bool) -> io::Result<Run> {
        let (mut run, deadline) = (Run::new(), Instant::now() + timeout);
        run.ending = loop {
            match self.listen(&mut run, deadline) {
                Ok(Event::Loaded(_)) if only_loads => break Ok(Ending::default()),
                Ok(Event::Loaded(main)) => run.main = main,
                Ok(Event::Ended(ending)) => break Ok(ending),
                Err(Stop::Interrupted) => return Err(io::ErrorKind::Interrupted.into()),
                other => break Err(other.err().unwrap_or(Stop::Flood)),
            }
        };
        run.errors = self.take_errors(run.ending.is_ok());
        Ok(run)
    }

    /// Records calls and printing, up to the next event of another kind.
    fn listen(&mut self, run: &mut Run, deadline: Instant) -> Result<Event, Stop> {
        loop {
            let room = MAX_ANSWER_BYTES.saturating_sub(run.printed.len());
            let line = self.child.read_line(room, deadline).inspect_err(|_| {
                push_text(&mut run.printed, &self.child.take_output());
            })?;
            let Some(at) = memchr::memmem::find(&line, MARK) else {
                push_text(&mut run.printed, &line);
                run.printed.push('\n');
                continue;
            };
            push_text(&mut run.printed, &line[..at]);
            match serde_json::from_slice(&line[at + MARK.len()..]).map_err(|_| Stop::Flood)? {
                Event::Call(mut call) => {
                    let previous = run.calls.iter().rfind(|one| one.function == call.function);
                    call.number = previous.map_or(1, |previous| previous.number + 1);
                    call.start = run.printed.len();
                    run.calls.push(call);
                }
                Event::Return(depth) => {
                    if let Some(call) = run.calls.iter_mut().rfind(|call| call.depth == depth) {
                        call.end.get_or_insert(run.printed.len());
                    }
                }
                last => return Ok(last),
            }
        }
    }
}

impl Run {
    pub fn new() -> Self {
        Self {
            calls: Vec::new(),
            printed: String::new(),
            errors: String::new(),
            main: None,
            ending: Ok(Ending::default()),
        }
    }

    /// How the run failed, unless it ended with status 0.
    pub fn failure(&self) -> Option<Stop> {
        let status = match self.ending {
            Ok(Ending { status, .. }) if status < 0 => ExitStatus::from_raw(-status),
            Ok(Ending { status, .. }) => ExitStatus::from_raw((status & 0xff) << 8),
            Err(Stop::Exited(status)) => status,
            Err(stop) => return Some(stop),
        };
        (!status.success()).then_some(Stop::Exited(status))
    }
}

fn push_list(line: &mut String, items: &[Value]) {
    line.push_str("[\t");
    for (index, item) in items.iter().enumerate() {
        push_value(line, item);
        match (item, items.get(index + 1)) {
            (Value::Number(_), Some(Value::Number(_))) => line.push(','),
            (_, Some(_)) => line.push_str(",\t"),
            (_, None) => line.push('\t'),
        }
    }
    line.push(']');
}

fn push_value(line: &mut String, value: &Value) {
    match value {
        Value::Number(number) => line.push_str(number.as_str()),
        Value::List(items) => push_list(line, items),
        Value::Object(fields) => {
            line.push_str("{\t");
            for (index, (key, field)) in fields.iter().enumerate() {
                line.extend([&quote(key), ":\t"]);
                push_value(line, field);
                line.push_str(if index + 1 < fields.len() {
                    ",\t"
                } else {
                    "\t"
                });
            }
            line.push('}');
        }
        _ => line.push_str(&serde_json::to_string(value).unwrap_or_default()),
    }
}

/// Perl prints a character below 256 as that byte, unless it is told of an encoding.
pub(crate) fn push_text(text: &mut String, bytes: &[u8]) {
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|&byte| char::from(byte)));
    }
}
