//! A script's process, in which a *driver* reports its calls and then makes ours.
//!
//! The driver runs the script as the main program, with the file `RUNNER_TYPED` as its standard
//! input, and keeps the original one for requests. It writes each [`Event`] after what the script
//! has printed so far, as [`MARK`] and a line of JSON. It may leave out recursive calls, and all but
//! the first few of a function's.
//!
//! At the script's end, or at its first call of the function `RUNNER_STOP_AT`, it is ready. If
//! `RUNNER_SCRATCH` names a folder, it first moves there, and must list the functions. A request is
//! a line with tabs between: whether the call explores, a function's name, a [`Wanted`] and the
//! arguments. A call that explores is watched too, and made in a fork where the language has those.
//!
//! ```text
//! driver  {"Call":{"function":"f","depth":0,"context":"Unknown","arguments":[null,[[1,2]],{}]}}
//! driver  {"Return":[0,[3]]}
//! driver  {"Ready":[false,false,[{"name":"f","parameters":["$ints"]}]]}
//! runner  false → f → Value → [null,[[4,5]],{}]
//! driver  {"Reply":[9,null,false,0.001]}
//! ```
//!
//! Arguments are always `[made, positional, named]`. `made` has those of the constructor of a
//! method's object, or is `null` for the script's own object.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use puzzle_fixture::json::Value;
use puzzle_io::input::MB;
use serde::Deserialize;
use supervise::{Child, Confinement, Stop};

use super::answer::{Context, Reply, Wanted};
use super::{Feed, Script};
use crate::worker::{Attempt, Exchange, MAX_ANSWER_BYTES};

const MARK: &[u8] = b"\0\x01runner";

#[derive(Deserialize)]
enum Event {
    Call(Sighting),
    /// The depth of the call, and its value unless reading that would use it up.
    Return(usize, Vec<Value>),
    /// Whether the script stopped before its end, if that is known; whether it read its standard
    /// input; and the functions that exist.
    Ready(Option<bool>, bool, Vec<Function>),
    /// The value, the error, whether that was a refusal of the input, and the seconds.
    Reply(Value, Option<String>, bool, f64),
}

/// A call that the script made.
#[derive(Deserialize)]
pub struct Sighting {
    pub function: String,
    /// How many reported calls it is inside.
    pub depth: usize,
    pub context: Context,
    pub arguments: Value,
    #[serde(skip)]
    pub returned: Option<Value>,
    /// How much had been printed at its start, and at its end if it had one.
    #[serde(skip)]
    pub span: (usize, Option<usize>),
}

#[derive(Deserialize)]
pub struct Function {
    pub name: String,
    /// With their sigils. In Perl, `@_` stands for those that have no name. One that is passed by
    /// name starts with `:`.
    pub parameters: Vec<String>,
}

/// What a script or a function did.
#[derive(Default)]
pub struct Watch {
    pub sightings: Vec<Sighting>,
    pub printed: String,
    /// Whether it compiled, and then ended within its limits.
    pub has_ended: bool,
    /// Its last words, if it died or exited before its last line.
    pub stop: Option<String>,
    pub has_read_input: bool,
    pub functions: Vec<Function>,
}

/// How far a script runs before its functions are called.
#[derive(Clone)]
pub enum Until {
    End,
    CallOf(String),
    /// To its end, and then its functions are listed. The script may never call them itself, so
    /// the process is confined, and moves to a scratch folder.
    Listing,
}

pub struct Driver {
    child: Child,
    megabytes: u64,
    pub is_used: bool,
    _scratch: Option<Confinement>,
}

impl Driver {
    /// Runs the script. There is no driver if it died or ran out of time or memory.
    pub fn start(script: &Script, feed: &Feed, until: &Until) -> io::Result<(Watch, Option<Self>)> {
        let own_folder = script.sandbox.as_ref().map(|sandbox| sandbox.folder());
        let mut typed =
            tempfile::NamedTempFile::new_in(own_folder.unwrap_or(&std::env::temp_dir()))?;
        typed.write_all(feed.typed.as_bytes())?;
        let (stop_at, scratch) = match until {
            Until::End => ("", None),
            Until::CallOf(function) => (&**function, None),
            Until::Listing => ("", Some(Confinement::light()?)),
        };
        let mut command = script.command(&script.language.driver_arguments()?, feed);
        command
            .env("RUNNER_TYPED", typed.path())
            .env("RUNNER_STOP_AT", stop_at);
        let folder = scratch
            .as_ref()
            .map(|new| own_folder.map_or(new.folder(), |_| ".".as_ref()));
        command.env("RUNNER_SCRATCH", folder.unwrap_or("".as_ref()));
        let mut child = script.spawn(command, scratch.as_ref())?;
        child.limit_memory(script.megabytes * MB);
        let mut driver = Self {
            child,
            megabytes: script.megabytes,
            is_used: false,
            _scratch: scratch,
        };

        let mut watch = Watch::default();
        let ending = driver.listen(&mut watch, Instant::now() + script.loading_time);
        let errors = driver.child.take_errors().trim_end().to_owned();
        match ending {
            Ok(Event::Ready(stopped, has_read_input, functions)) => {
                watch.stop = stopped.unwrap_or(!errors.is_empty()).then_some(errors);
                Ok((
                    Watch {
                        has_ended: true,
                        has_read_input,
                        functions,
                        ..watch
                    },
                    Some(driver),
                ))
            }
            Err(Stop::Interrupted) => Err(io::ErrorKind::Interrupted.into()),
            other => {
                let stop = other.err().unwrap_or(Stop::Flood);
                watch.has_ended = matches!(stop, Stop::Exited(status) if status.success());
                watch.stop = Some(match stop {
                    Stop::Exited(_) if !errors.is_empty() => errors,
                    _ => format!("`{}` {stop}\n{errors}", script.language.interpreter),
                });
                Ok((watch, None))
            }
        }
    }

    /// Makes a call, and gives the driver back if it is still alive. `calls` gets those made in it.
    pub fn call(
        mut self,
        (function, wanted, arguments): (&str, Wanted, &str),
        timeout: Duration,
        calls: Option<&mut Vec<Sighting>>,
    ) -> io::Result<(Exchange<Reply>, Option<Self>)> {
        let explores = calls.is_some();
        self.is_used = true;
        self.child
            .send(format!("{explores}\t{function}\t{wanted:?}\t{arguments}\n").as_bytes());
        let mut watch = Watch::default();
        let start = Instant::now();
        let ending = self.listen(&mut watch, start + timeout);
        calls
            .into_iter()
            .for_each(|calls| calls.append(&mut watch.sightings));
        let printed = watch.printed;
        let stop = match ending {
            Ok(Event::Reply(returned, error, is_declined, seconds)) => {
                let reply = Reply {
                    returned,
                    printed,
                    error,
                    is_declined,
                    seconds,
                };
                return Ok((
                    Ok((reply, self.child.take_errors_before_line())),
                    Some(self),
                ));
            }
            other => other.err().unwrap_or(Stop::Flood),
        };
        let errors = self.child.take_errors();
        let exchange = match stop {
            Stop::Exited(status) if status.success() => {
                Ok((Reply::printing(printed, start.elapsed()), errors))
            }
            _ => Err(Attempt::stopped(
                stop,
                start,
                errors,
                timeout,
                self.megabytes,
            )?),
        };
        Ok((exchange, None))
    }

    /// Records calls and printing, up to the next event of another kind.
    fn listen(&mut self, watch: &mut Watch, deadline: Instant) -> Result<Event, Stop> {
        loop {
            let room = MAX_ANSWER_BYTES.saturating_sub(watch.printed.len());
            let line = self.child.read_line(room, deadline).inspect_err(|_| {
                push_text(&mut watch.printed, &self.child.take_output());
            })?;
            let Some(at) = memchr::memmem::find(&line, MARK) else {
                push_text(&mut watch.printed, &line);
                watch.printed.push('\n');
                continue;
            };
            push_text(&mut watch.printed, &line[..at]);
            let now = watch.printed.len();
            match serde_json::from_slice(&line[at + MARK.len()..]).map_err(|_| Stop::Flood)? {
                Event::Call(sighting) => watch.sightings.push(Sighting {
                    span: (now, None),
                    ..sighting
                }),
                Event::Return(depth, mut value) => {
                    let latest = watch.sightings.iter_mut().rfind(|call| call.depth <= depth);
                    if let Some(call) =
                        latest.filter(|call| call.depth == depth && call.span.1.is_none())
                    {
                        (call.returned, call.span.1) = (value.pop(), Some(now));
                    }
                }
                last => return Ok(last),
            }
        }
    }
}

/// Perl prints a character below 256 as that byte, unless it is told of an encoding.
fn push_text(text: &mut String, bytes: &[u8]) {
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|&byte| char::from(byte)));
    }
}
