//! The end of a stream of any length, in bounded memory.

use std::mem::take;

/// How many bytes are kept.
const KEPT: usize = 4096;

#[derive(Default)]
pub(super) struct Tail {
    bytes: Vec<u8>,
    cut: bool,
    total: u64,
}

impl Tail {
    pub fn push(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
        let excess = self.bytes.len().saturating_sub(KEPT);
        self.bytes.drain(..excess);
        self.cut |= excess > 0;
        self.total += bytes.len() as u64;
    }

    /// How many bytes were ever pushed.
    pub fn total(&self) -> u64 {
        self.total
    }

    /// The text so far, after a `…` if its start was dropped. The tail starts afresh.
    pub fn take(&mut self) -> String {
        let (bytes, cut) = (take(&mut self.bytes), take(&mut self.cut));
        [if cut { "…" } else { "" }, &String::from_utf8_lossy(&bytes)].concat()
    }
}
