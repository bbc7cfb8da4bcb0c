//! The one way in which a script answers every case, and the processes that it does so in.

use std::collections::HashMap;
use std::io;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use puzzle_fixture::case::Case;
use puzzle_fixture::judge::Response;

use super::{Answer, Driver, Feed, Form, Reply, Script, Sighting, Until, Wanted};
use crate::execute::program::finish;
use crate::worker::{Attempt, Exchange};

/// What is run for a case.
pub struct Target {
    pub script: Arc<Script>,
    /// A function, and how the script is run to get at it. With none, the whole script is run.
    pub function: Option<(String, Feed, Until)>,
    idle: Mutex<Vec<Driver>>,
}

pub struct Call {
    pub target: Target,
    pub form: Form,
    pub answer: Answer,
    /// By input, the attempts that need not be made again.
    pub made: Mutex<HashMap<String, Attempt>>,
}

impl Target {
    pub fn new(
        script: &Arc<Script>,
        function: Option<(String, Feed, Until)>,
        driver: Option<Driver>,
    ) -> Self {
        Self {
            script: script.clone(),
            function,
            idle: Mutex::new(
                driver
                    .filter(|_| supervise::has_room_for_idle_child())
                    .into_iter()
                    .collect(),
            ),
        }
    }

    pub fn name(&self) -> Option<&str> {
        self.function.as_ref().map(|(name, ..)| &**name)
    }

    /// Whether it is a function that the script was not seen to run.
    pub fn is_guessed(&self) -> bool {
        matches!(self.function, Some((_, _, Until::Listing)))
    }

    /// Takes a process that is waiting for a call.
    pub fn take_driver(&self) -> Option<Driver> {
        self.idle
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .pop()
    }

    /// What came of `input`, and whether the process had made calls before.
    pub fn exchange(
        &self,
        (form, wanted): (&Form, Wanted),
        input: &str,
        timeout: Duration,
        calls: Option<&mut Vec<Sighting>>,
    ) -> io::Result<(Exchange<Reply>, bool)> {
        let script = &self.script;
        let Some((function, feed, until)) = &self.function else {
            let feed = form.feed(input)?;
            let start = Instant::now();
            let child = script.spawn(script.command(&[], &feed), None);
            let reply = |(output, errors)| (Reply::printing(output, start.elapsed()), errors);
            return Ok((
                finish(child, &feed.typed, timeout, script.megabytes)?.map(reply),
                false,
            ));
        };
        let driver = match self.take_driver() {
            Some(driver) => driver,
            None => {
                let (watch, driver) = Driver::start(script, feed, until)?;
                driver.ok_or_else(|| io::Error::other(script.does_not_load(&watch)))?
            }
        };
        let was_used = driver.is_used;
        let (exchange, driver) =
            driver.call((function, wanted, &form.arguments(input)?), timeout, calls)?;
        self.idle
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .extend(driver.filter(|_| supervise::has_room_for_idle_child()));
        Ok((exchange, was_used))
    }
}

impl Call {
    /// An attempt at `case`, and whether the process had made calls before.
    pub fn attempt(&self, case: &Case, timeout: Duration) -> io::Result<(Attempt, bool)> {
        let made = self
            .made
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .remove(&case.input);
        if let Some(attempt) = made {
            return Ok((attempt, false));
        }
        let way = (&self.form, self.answer.wanted());
        let (exchange, was_used) = match self.target.exchange(way, &case.input, timeout, None) {
            // One of the club's that cannot go on stops nobody else.
            Err(error) if self.target.script.is_confined() && !supervise::interrupted() => {
                return Ok((Attempt::declined(&error.to_string()), false));
            }
            result => result?,
        };
        Ok((
            self.target.script.attempt(self.answer, case, &exchange),
            was_used,
        ))
    }

    /// Any that start later run at full speed.
    pub fn end_processes(&self) {
        self.target.script.is_brief.store(false, Ordering::Relaxed);
        while self.target.take_driver().is_some() {}
    }

    /// Such as `f($str, @words)`.
    pub fn written(&self) -> String {
        self.form
            .written(self.target.name(), self.target.script.language)
    }
}

impl Script {
    pub fn does_not_load(&self, watch: &super::Watch) -> String {
        format!(
            "{} does not load: {}",
            self.title(),
            watch.stop.as_deref().unwrap_or_default()
        )
    }

    /// What came of a call, as an answer to `case`.
    pub fn attempt(&self, answer: Answer, case: &Case, exchange: &Exchange<Reply>) -> Attempt {
        /// How much of the end of what a function printed is kept for a report.
        const KEPT: usize = 4096;

        let (reply, errors) = match exchange {
            Ok(replied) => replied,
            Err(death) => return death.clone(),
        };
        let response = match &reply.error {
            Some(error) if reply.is_declined => Response::Declined(error.trim_end().to_owned()),
            Some(error) => Response::Crashed(error.trim_end().to_owned()),
            None => {
                (self.reading).respond(case, |reading| answer.find(reply, self.language, reading))
            }
        };
        let start = reply
            .printed
            .char_indices()
            .nth_back(KEPT)
            .map_or(0, |(at, _)| at);
        Attempt {
            response,
            seconds: reply.seconds,
            printed: [&reply.printed[start..], errors].concat(),
        }
    }
}
