//! A bot in a process of its own: one question, one line in answer, and a forfeit for all else.

use std::process::Command;
use std::time::{Duration, Instant};

use puzzle_io::input::MB;
use puzzle_io::text::{excerpt, printable};
use supervise::{Child, Stop};

use crate::record::Forfeit;

/// How long a program has to exit by itself once its input has ended.
const TIME_TO_EXIT: Duration = Duration::from_millis(250);
/// How often a wait checks whether the match has stopped.
const POLL: Duration = Duration::from_millis(100);
const LONGEST_ANSWER: usize = 4096;
/// How much a program may write to standard error in one move.
const MOST_STDERR: u64 = 8 * MB;
/// How many bytes of standard error a forfeit keeps.
const TAIL: usize = 1000;

/// Why a bot gave no move.
pub enum NoMove {
    /// It loses this game.
    Forfeit(Forfeit),
    /// It could play no game, so the match stops.
    Fatal(String),
}

impl NoMove {
    pub fn fatal(error: impl ToString) -> Self {
        Self::Fatal(error.to_string())
    }
}

/// How long to wait for one answer, and how to tell that the match has stopped.
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    pub wait: Duration,
    pub is_stopped: &'a dyn Fn() -> bool,
}

pub struct Program {
    child: Child,
}

impl Program {
    pub fn start(mut command: Command) -> Result<Self, NoMove> {
        let child = Child::spawn(&mut command).map_err(|error| {
            let program = printable(&command.get_program().to_string_lossy());
            NoMove::Fatal(format!("cannot start {program}: {error}"))
        })?;
        Ok(Self { child })
    }

    /// Sends a question, and returns the one line that is not blank in the answer.
    pub fn ask(&mut self, question: &[u8], limits: Limits) -> Result<String, NoMove> {
        let deadline = Instant::now() + limits.wait;
        let earlier_stderr = self.child.error_bytes();
        self.child.send(question);
        let mut blank_lines = 0;
        let reason = loop {
            let next_poll = deadline.min(Instant::now() + POLL);
            match self.child.read_line(LONGEST_ANSWER, next_poll) {
                _ if self.is_flooding_stderr(earlier_stderr) => {
                    let megabytes = MOST_STDERR / MB;
                    break format!("flooded its standard error: over {megabytes} MB in one move");
                }
                Ok(line) if line.trim_ascii().is_empty() && blank_lines < 100 => blank_lines += 1,
                Ok(line) => {
                    let rest = self.child.take_output();
                    if !rest.trim_ascii().is_empty() {
                        let all = excerpt(&String::from_utf8_lossy(&[line, rest].join(&b'\n')));
                        break format!("printed more than its move: {all}");
                    }
                    if self.child.unsent() > 0 {
                        break "stopped reading its input".to_owned();
                    }
                    return Ok(String::from_utf8_lossy(line.trim_ascii()).into_owned());
                }
                Err(Stop::Timeout) if (limits.is_stopped)() => break Stop::Interrupted.to_string(),
                Err(Stop::Timeout) if Instant::now() < deadline => {}
                Err(Stop::Timeout) => break self.explain_silence(limits),
                Err(Stop::Flood) => break "flooded its standard output".to_owned(),
                Err(stop) => break stop.to_string(),
            }
        };
        Err(self.forfeit(reason))
    }

    /// Whether standard error has passed its limit since it stood at `earlier` bytes. A flood from
    /// another thread is held back by the pipe and hides behind quick moves, so once a pipeful has
    /// come, the stream is followed until it pauses.
    fn is_flooding_stderr(&mut self, earlier: u64) -> bool {
        const PIPEFUL: u64 = 60 << 10;
        const PAUSE: Duration = Duration::from_millis(5);
        let deadline = Instant::now() + POLL;
        while (PIPEFUL..=MOST_STDERR).contains(&(self.child.error_bytes() - earlier))
            && Instant::now() < deadline
            && self.child.read_errors(PAUSE)
        {}
        self.child.error_bytes() - earlier > MOST_STDERR
    }

    fn explain_silence(&mut self, limits: Limits) -> String {
        let unended = String::from_utf8_lossy(&self.child.take_output()).into_owned();
        let hint = match unended.as_str() {
            _ if self.child.unsent() > 0 => ", and had stopped reading its input".to_owned(),
            "" => String::new(),
            text => format!(", only {} with no newline", excerpt(text)),
        };
        let milliseconds = limits.wait.as_nanos() as f64 / 1e6;
        format!("ran out of time: no move in {milliseconds} ms{hint}")
    }

    /// A forfeit for `reason`, with the end of the program's standard error.
    pub fn forfeit(&mut self, reason: String) -> NoMove {
        let mut stderr = self.child.take_errors();
        let excess = stderr.len().saturating_sub(TAIL);
        if let Some(cut @ 1..) = (excess..).find(|&index| stderr.is_char_boundary(index)) {
            stderr.replace_range(..cut, "…");
        }
        NoMove::Forfeit(Forfeit { reason, stderr })
    }

    /// Ends the program's input, and kills what is left of it a moment later.
    pub fn dismiss(mut self) {
        let deadline = Instant::now() + TIME_TO_EXIT;
        _ = self.child.finish(LONGEST_ANSWER, deadline);
    }
}
