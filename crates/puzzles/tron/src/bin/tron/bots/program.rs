//! A bot in a process of its own: one question, one line in answer, and a forfeit for all else.

use std::process::Command;
use std::time::{Duration, Instant};

use puzzle_kit::cli;
use puzzle_kit::process::{Child, Stop};

use super::{Fault, Limits};
use crate::games::Forfeit;

/// Added to the limit of the first move, for which the program may still be loading.
const TIME_TO_LOAD: Duration = Duration::from_secs(1);
/// How long a program has to exit by itself once its input has ended.
const TIME_TO_EXIT: Duration = Duration::from_millis(250);
/// How often a wait looks whether the match has stopped.
const GLANCE: Duration = Duration::from_millis(100);
const LONGEST_ANSWER: usize = 4096;
/// How many bytes of standard error a forfeit keeps.
const TAIL: usize = 1000;

pub struct Program {
    child: Box<Child>,
    stderr: String,
    extra_time: Duration,
}

impl Program {
    pub fn start(mut command: Command) -> Result<Self, Fault> {
        let child = Child::spawn(&mut command).map_err(|error| {
            let program = cli::printable(&command.get_program().to_string_lossy());
            Fault::Fatal(format!("cannot start {program}: {error}"))
        })?;
        Ok(Self {
            child: Box::new(child),
            stderr: String::new(),
            extra_time: TIME_TO_LOAD,
        })
    }

    /// Sends a question, and returns the one line that is not blank in the answer.
    pub fn ask(&mut self, question: &[u8], limits: Limits) -> Result<String, Fault> {
        let deadline = Instant::now() + limits.per_move + std::mem::take(&mut self.extra_time);
        self.child.send(question);
        let mut blank_lines = 0;
        let reason = loop {
            match self
                .child
                .read_line(LONGEST_ANSWER, deadline.min(Instant::now() + GLANCE))
            {
                Ok(line) if line.trim_ascii().is_empty() && blank_lines < 100 => blank_lines += 1,
                Ok(line) => {
                    let rest = self.child.take_output();
                    if !rest.trim_ascii().is_empty() {
                        let all =
                            cli::excerpt(&String::from_utf8_lossy(&[line, rest].join(&b'\n')));
                        break format!("printed more than its move: {all}");
                    }
                    if self.child.unsent() > 0 {
                        break "stopped reading its input".to_owned();
                    }
                    return Ok(String::from_utf8_lossy(line.trim_ascii()).into_owned());
                }
                Err(Stop::Timeout) if (limits.is_stopped)() => break Stop::Interrupted.to_string(),
                Err(Stop::Timeout) => {
                    let is_flooding = self.collect_stderr();
                    if Instant::now() >= deadline {
                        break self.explain_silence(is_flooding, limits);
                    }
                }
                Err(Stop::Flood) => break "flooded its standard output".to_owned(),
                Err(stop) => break stop.to_string(),
            }
        };
        Err(self.forfeit(reason))
    }

    fn explain_silence(&mut self, is_flooding: bool, limits: Limits) -> String {
        let unended = String::from_utf8_lossy(&self.child.take_output()).into_owned();
        let hint = match unended.as_str() {
            _ if self.child.unsent() > 0 => ", and had stopped reading its input".to_owned(),
            "" if is_flooding => ", and was flooding its standard error".to_owned(),
            "" => String::new(),
            text => format!(", only {} with no newline", cli::excerpt(text)),
        };
        format!(
            "ran out of time: no move in {} ms{hint}",
            limits.per_move.as_nanos() as f64 / 1e6
        )
    }

    /// Brings the tail up to date, and says whether more came than it holds.
    fn collect_stderr(&mut self) -> bool {
        let fresh = self.child.take_errors();
        self.stderr.push_str(&fresh);
        let excess = self.stderr.len().saturating_sub(TAIL);
        if let Some(cut @ 1..) = (excess..).find(|&index| self.stderr.is_char_boundary(index)) {
            self.stderr.replace_range(..cut, "…");
        }
        fresh.len() > 4 * TAIL
    }

    pub fn forfeit(&mut self, reason: String) -> Fault {
        self.collect_stderr();
        Fault::Forfeit(Forfeit {
            reason,
            stderr: std::mem::take(&mut self.stderr),
        })
    }

    /// Ends the program's input, and kills what is left of it a moment later.
    pub fn dismiss(mut self) {
        _ = self
            .child
            .finish(LONGEST_ANSWER, Instant::now() + TIME_TO_EXIT);
    }
}
