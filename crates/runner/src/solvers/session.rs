//! One solver at work: its instance, which starts when it is first needed.

use std::io;
use std::time::Duration;

use super::solver::{Instance, Limits, Participant};
use crate::worker::Attempt;

pub struct Session<'a> {
    pub participant: &'a Participant,
    limits: Limits,
    instance: Option<Box<dyn Instance + 'a>>,
}

impl<'a> Session<'a> {
    pub fn new(participant: &'a Participant, limits: Limits) -> Self {
        Self {
            participant,
            limits,
            instance: None,
        }
    }

    /// Whether no earlier call can have left state for the next one.
    pub fn is_fresh(&self) -> bool {
        self.instance.is_none()
    }

    /// Ends the instance, so that the next call gets a fresh one.
    pub fn stop(&mut self) {
        self.instance = None;
    }

    pub fn solve(&mut self, input: &str, timeout: Duration) -> io::Result<Attempt> {
        let result = self
            .instance()
            .and_then(|instance| instance.solve(input, timeout));
        if !supervise::has_room_for_idle_child() {
            self.stop();
        }
        match result {
            // One of the club's scripts that cannot go on stops nobody else.
            Err(error) if self.participant.is_of_club() && !supervise::interrupted() => {
                Ok(Attempt::declined(&error.to_string()))
            }
            result => result,
        }
    }

    fn instance(&mut self) -> io::Result<&mut Box<dyn Instance + 'a>> {
        let instance = match self.instance.take() {
            Some(instance) => instance,
            None => self.participant.solver.start(self.limits)?,
        };
        Ok(self.instance.insert(instance))
    }
}
