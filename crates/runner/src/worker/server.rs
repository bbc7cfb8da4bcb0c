//! A process that answers a line with a line, and is started again after it dies.

use std::ffi::OsString;
use std::io;
use std::process::Command;
use std::time::{Duration, Instant};

use puzzle_fixture::protocol::READY;
use puzzle_io::input::MB;
use serde::de::{DeserializeOwned, IgnoredAny};
use supervise::{Child, Stop};

use super::{Attempt, Exchange, MAX_ANSWER_BYTES};

/// The time that a server has to become ready, which no case pays for.
const START_TIME: Duration = Duration::from_secs(60);

pub struct Server {
    /// The program and its arguments.
    words: Vec<OsString>,
    megabytes: u64,
    child: Option<Child>,
}

impl Server {
    pub fn new(words: Vec<OsString>, megabytes: u64) -> Self {
        Self {
            words,
            megabytes,
            child: None,
        }
    }

    /// Whether the next request would go to a process that is already running.
    pub fn is_running(&self) -> bool {
        self.child.is_some()
    }

    /// Starts a process, and returns what it says once it is ready.
    pub fn start<G: DeserializeOwned>(&mut self) -> io::Result<G> {
        let program = self.words[0].to_string_lossy();
        let mut child = Child::spawn(Command::new(&self.words[0]).args(&self.words[1..]))
            .map_err(|error| io::Error::other(format!("cannot start `{program}`: {error}")))?;
        let deadline = Instant::now() + START_TIME;
        loop {
            let line = child.read_line(MAX_ANSWER_BYTES, deadline);
            let printed = child.take_errors();
            let line = line.map_err(|stop| match stop {
                Stop::Interrupted => io::ErrorKind::Interrupted.into(),
                _ => io::Error::other(format!("`{program}` {stop}\n{}", printed.trim_end())),
            })?;
            if let Some(greeting) = line.strip_prefix(READY.as_bytes()) {
                child.limit_memory(self.megabytes * MB);
                self.child = Some(child);
                return Ok(serde_json::from_slice(greeting)?);
            }
        }
    }

    pub fn ask<R: DeserializeOwned>(
        &mut self,
        request: &str,
        timeout: Duration,
    ) -> io::Result<Exchange<R>> {
        let Some(child) = &mut self.child else {
            self.start::<IgnoredAny>()?;
            return self.ask(request, timeout);
        };
        child.send([request, "\n"].concat().as_bytes());
        let start = Instant::now();
        let line = child.read_line(MAX_ANSWER_BYTES, start + timeout);
        // Only a solver that writes to descriptors which are not its own can garble the line.
        match line.and_then(|line| serde_json::from_slice(&line).map_err(|_| Stop::Flood)) {
            Ok(reply) => Ok(Ok((reply, child.take_errors_before_line()))),
            Err(stop) => {
                let printed = child.take_errors();
                self.child = None;
                Attempt::stopped(stop, start, printed, timeout, self.megabytes).map(Err)
            }
        }
    }
}
