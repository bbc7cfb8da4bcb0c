//! The end of a stream of any length, in bounded memory.

/// How many bytes are kept.
const KEPT: usize = 4096;

#[derive(Default)]
pub(super) struct Tail {
    bytes: Vec<u8>,
    cut: bool,
}

impl Tail {
    pub fn push(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
        let excess = self.bytes.len().saturating_sub(KEPT);
        self.bytes.drain(..excess);
        self.cut |= excess > 0;
    }

    /// The text so far, after a `…` if its start was dropped. The tail starts afresh.
    pub fn take(&mut self) -> String {
        let Self { bytes, cut } = std::mem::take(self);
        [if cut { "…" } else { "" }, &String::from_utf8_lossy(&bytes)].concat()
    }
}
