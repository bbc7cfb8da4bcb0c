//! Waits on pipes, and reads those that are ready.

use std::io::{ErrorKind, Read};
use std::os::fd::BorrowedFd;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags};

/// Waits until `sink` takes bytes, one of `sources` has some, a signal comes or the time is up.
/// Returns which of the sources can be read.
pub(crate) fn poll(
    sink: Option<BorrowedFd>,
    sources: [Option<BorrowedFd>; 2],
    time: Duration,
) -> [bool; 2] {
    let reads = sources
        .iter()
        .flatten()
        .map(|pipe| PollFd::new(pipe, PollFlags::IN));
    let writes = sink.iter().map(|pipe| PollFd::new(pipe, PollFlags::OUT));
    let mut entries: Vec<_> = reads.chain(writes).collect();
    // A failure leaves nothing ready.
    _ = rustix::event::poll(&mut entries, time.try_into().ok().as_ref());
    let mut ready = entries.iter().map(|entry| !entry.revents().is_empty());
    sources.map(|source| source.is_some() && ready.next() == Some(true))
}

/// Reads from a pipe that is ready, and forgets the pipe at its end.
pub(crate) fn read_some<'a>(pipe: &mut Option<impl Read>, buffer: &'a mut [u8]) -> &'a [u8] {
    match pipe.as_mut().map(|pipe| pipe.read(buffer)) {
        Some(Ok(count @ 1..)) => return &buffer[..count],
        Some(Err(error)) if error.kind() == ErrorKind::Interrupted => {}
        _ => *pipe = None,
    }
    &[]
}
