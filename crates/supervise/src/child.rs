//! One child process and its pipes.

use std::io::{self, ErrorKind, Write};
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::process::{self, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::group::{Group, groups};
use crate::interrupt::interrupted;
use crate::memory;
use crate::pipes::{poll, read_some};
use crate::stop::Stop;
use crate::tail::Tail;

/// How often a wait looks at the child's memory, its exit and Ctrl-C. To measure the memory, it
/// must list every process on the machine.
const TICK: Duration = Duration::from_millis(50);

/// A running program with all three streams piped. Dropping it kills it and all that it started.
pub struct Child {
    process: process::Child,
    group: Group,
    stdin: Option<ChildStdin>,
    stdout: Option<ChildStdout>,
    stderr: Option<ChildStderr>,
    /// Bytes for its standard input.
    outgoing: Vec<u8>,
    /// How many of those bytes it has taken.
    sent: usize,
    /// Whether its standard input closes after those bytes.
    closing: bool,
    incoming: Vec<u8>,
    errors: Tail,
    memory_limit: Option<u64>,
    buffer: Box<[u8]>,
    /// Keeps the scratch folder of a confined child from being removed while the child lives.
    pub(crate) scratch: Option<Arc<TempDir>>,
}

impl Child {
    /// Starts `command`.
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        Self::spawn_in(Group::new(None)?, command)
    }

    pub(crate) fn spawn_in(group: Group, command: &mut Command) -> io::Result<Self> {
        command
            .process_group(group.id().as_raw_nonzero().get())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut process = {
            let _one_at_a_time = groups();
            command.spawn()?
        };
        let child = Self {
            stdin: process.stdin.take(),
            stdout: process.stdout.take(),
            stderr: process.stderr.take(),
            process,
            group,
            outgoing: Vec::new(),
            sent: 0,
            closing: false,
            incoming: Vec::new(),
            errors: Tail::default(),
            memory_limit: None,
            buffer: vec![0; 1 << 16].into(),
            scratch: None,
        };
        if let Some(stdin) = &child.stdin {
            rustix::io::ioctl_fionbio(stdin, true)?;
        }
        Ok(child)
    }

    /// Ends later waits with [`Stop::Memory`] once it and its children hold more than `bytes`.
    pub fn limit_memory(&mut self, bytes: u64) {
        self.memory_limit = Some(bytes);
    }

    /// Queues `bytes` for its standard input. This never blocks: what the pipe does not take now
    /// is written during later waits.
    pub fn send(&mut self, bytes: &[u8]) {
        self.outgoing.extend_from_slice(bytes);
        self.write_some();
    }

    /// How many queued bytes its pipe has had no room for. If any are left after a reply, the
    /// child is not reading its input.
    pub fn unsent(&self) -> usize {
        self.outgoing.len() - self.sent
    }

    /// Waits for a line of at most `limit` bytes, and returns it without its `\n`.
    pub fn read_line(&mut self, limit: usize, deadline: Instant) -> Result<Vec<u8>, Stop> {
        let mut searched = 0;
        let end = self.wait(limit, deadline, |incoming| {
            let start = std::mem::replace(&mut searched, incoming.len());
            Some(start + memchr::memchr(b'\n', &incoming[start..])?)
        })?;
        let rest = self.incoming.split_off(end + 1);
        self.incoming.pop();
        let line = std::mem::replace(&mut self.incoming, rest);
        if end > limit {
            Err(Stop::Flood)
        } else {
            Ok(line)
        }
    }

    /// Closes its standard input after what is queued, and waits for it to exit, having printed at
    /// most `limit` bytes.
    pub fn finish(&mut self, limit: usize, deadline: Instant) -> Result<ExitStatus, Stop> {
        self.closing = true;
        self.write_some();
        self.wait(limit, deadline, |_| None)
            .or_else(|stop| match stop {
                Stop::Exited(status) => Ok(status),
                other => Err(other),
            })
    }

    /// Takes the standard output that has arrived and is not yet read.
    pub fn take_output(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.incoming)
    }

    /// How many bytes of standard error have come since it started.
    pub fn error_bytes(&self) -> u64 {
        self.errors.total()
    }

    /// Waits up to `time` for more of its standard error, and says whether some came.
    pub fn read_errors(&mut self, time: Duration) -> bool {
        let source = self.stderr.as_ref().map(AsFd::as_fd);
        let [is_ready, _] = poll(None, [source, None], time);
        if is_ready {
            self.errors
                .push(read_some(&mut self.stderr, &mut self.buffer));
        }
        is_ready
    }

    /// Takes the last few kilobytes of its standard error since the previous call.
    pub fn take_errors(&mut self) -> String {
        // One read takes all that a pipe holds, and a flood must not keep us here.
        self.read_errors(Duration::ZERO);
        self.take_errors_before_line()
    }

    /// [`take_errors`](Self::take_errors) without a system call, for use after a line has been read.
    /// The wait for that line has read the errors that came before it.
    pub fn take_errors_before_line(&mut self) -> String {
        self.errors.take()
    }

    /// Moves bytes until `found` finds what it wants in the unread output.
    fn wait<T>(
        &mut self,
        limit: usize,
        mut deadline: Instant,
        mut found: impl FnMut(&[u8]) -> Option<T>,
    ) -> Result<T, Stop> {
        let mut next_tick = Instant::now() + TICK;
        let (mut exit, mut ending) = (None, None);
        let mut paused = groups().paused;
        loop {
            if let Some(wanted) = found(&self.incoming) {
                return Ok(wanted);
            }
            if self.incoming.len() > limit {
                return Err(Stop::Flood);
            }
            if interrupted() {
                return Err(Stop::Interrupted);
            }
            if let Some(stop) = ending {
                return Err(stop);
            }
            let now = Instant::now();
            if now >= deadline {
                // Time that was spent stopped by Ctrl-Z does not count.
                let before = std::mem::replace(&mut paused, groups().paused);
                deadline += paused - before;
            }
            let tick = now >= next_tick;
            if tick {
                if self
                    .memory_limit
                    .is_some_and(|limit| memory::is_over(self.group.id(), limit))
                {
                    return Err(Stop::Memory);
                }
                next_tick = Instant::now() + TICK;
            }
            // A grandchild can hold the pipes open after the exit, so their end is not waited for.
            if tick || self.stdout.is_none() || now >= deadline {
                exit = exit.or_else(|| self.process.try_wait().ok().flatten());
            }
            // The pipes are read once more before the wait ends, so that nothing written in time is lost.
            if let Some(status) = exit {
                if self.group.has_overfilled() {
                    return Err(Stop::Disk);
                }
                ending = Some(Stop::Exited(status));
            } else if now >= deadline {
                ending = Some(Stop::Timeout);
            }
            let time = match (ending, &self.stdout) {
                (Some(_), _) => Duration::ZERO,
                (None, None) => Duration::from_millis(1),
                (None, Some(_)) => deadline.min(next_tick).saturating_duration_since(now),
            };
            if self.exchange(time) && exit.is_some() && now < deadline {
                ending = None;
            }
        }
    }

    /// Waits up to `time` for a pipe to be ready and serves it. Says whether standard output was ready.
    fn exchange(&mut self, time: Duration) -> bool {
        let sink = self
            .stdin
            .as_ref()
            .filter(|_| self.unsent() > 0)
            .map(AsFd::as_fd);
        let sources = [
            self.stdout.as_ref().map(AsFd::as_fd),
            self.stderr.as_ref().map(AsFd::as_fd),
        ];
        let [output, errors] = poll(sink, sources, time);
        if output {
            self.incoming
                .extend_from_slice(read_some(&mut self.stdout, &mut self.buffer));
        }
        if errors {
            self.errors
                .push(read_some(&mut self.stderr, &mut self.buffer));
        }
        self.write_some();
        output
    }

    fn write_some(&mut self) {
        let (bytes, sent) = (&mut self.outgoing, &mut self.sent);
        if let Some(stdin) = self.stdin.as_mut().filter(|_| *sent < bytes.len()) {
            match stdin.write(&bytes[*sent..]) {
                Ok(count) => *sent += count,
                Err(error)
                    if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
                Err(_) => self.stdin = None,
            }
        }
        if *sent == bytes.len() {
            bytes.clear();
            *sent = 0;
            self.stdin.take_if(|_| self.closing);
        }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.group.kill();
        // The child may have left its group.
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_spent_paused_does_not_count_against_a_deadline() {
        // The deadline has passed, so only a pause lets the wait look at the output a third time.
        let wait_after = |pause: Duration| {
            let mut child = Child::spawn(&mut Command::new("cat")).unwrap();
            let mut looks = 0;
            child.wait(0, Instant::now(), |_| {
                groups().paused += pause;
                looks += 1;
                (looks == 3).then_some(())
            })
        };
        assert_eq!(wait_after(Duration::ZERO), Err(Stop::Timeout));
        assert_eq!(wait_after(Duration::from_secs(3600)), Ok(()));
    }
}
