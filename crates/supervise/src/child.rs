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

/// How often a wait looks at the child's memory, its exit and Ctrl-C.
const TICK: Duration = Duration::from_millis(if cfg!(target_os = "linux") { 10 } else { 50 });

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
    /// The folder of its confinement, which must stay until it is dead.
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

    /// How many queued bytes its pipe has had no room for. Above 0 after a reply, it is not reading.
    pub fn unsent(&self) -> usize {
        self.outgoing.len() - self.sent
    }

    /// Waits for a line of at most `limit` bytes, and returns it without its `\n`.
    pub fn read_line(&mut self, limit: usize, deadline: Instant) -> Result<Vec<u8>, Stop> {
        let mut searched = 0;
        let end = self.wait(limit, deadline, |incoming| {
            let start = std::mem::replace(&mut searched, incoming.len());
            incoming[start..]
                .iter()
                .position(|&byte| byte == b'\n')
                .map(|index| start + index)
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

    /// The same without a system call, since the wait for a line has read all that came before it.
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
        let (mut exit, mut last_look) = (None, None);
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
            if let Some(stop) = last_look {
                return Err(stop);
            }
            let now = Instant::now();
            if now >= deadline {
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
            // What it wrote in time still counts, however late we come to read it.
            if let Some(status) = exit {
                if self.group.has_overfilled() {
                    return Err(Stop::Disk);
                }
                last_look = Some(Stop::Exited(status));
            } else if now >= deadline {
                last_look = Some(Stop::Timeout);
            }
            let time = match (last_look, &self.stdout) {
                (Some(_), _) => Duration::ZERO,
                (None, None) => Duration::from_millis(1),
                (None, Some(_)) => deadline.min(next_tick).saturating_duration_since(now),
            };
            if self.exchange(time) && exit.is_some() && now < deadline {
                last_look = None;
            }
        }
    }

    /// Waits up to `time` for a pipe to be ready and serves it. Says if standard output was.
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
        // It may have left the group.
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
