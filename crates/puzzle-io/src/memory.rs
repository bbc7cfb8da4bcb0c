//! Running out of memory, handled once for a whole binary.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};

use crate::cli::BAD_INPUT;

/// The system's allocator, but a failure ends the program as bad input does, with a message and
/// status 2, where Rust would abort. Only a binary may choose it:
///
/// ```
/// use puzzle_io::memory::ExitWhenFull;
///
/// #[global_allocator]
/// static ALLOCATOR: ExitWhenFull = ExitWhenFull;
/// ```
pub struct ExitWhenFull;

// SAFETY: each call goes to `System` unchanged and returns what that gave, and none unwinds.
unsafe impl GlobalAlloc for ExitWhenFull {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: our caller keeps the same contract.
        or_exit(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: our caller keeps the same contract.
        or_exit(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: our caller keeps the same contract, and the block came from `System`.
        or_exit(unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: our caller keeps the same contract, and the block came from `System`.
        unsafe { System.dealloc(block, layout) }
    }
}

fn or_exit(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        // The message has no colour, since choosing one takes memory.
        _ = io::stderr().write_all(b"error: the input is too large for the memory available\n");
        std::process::exit(BAD_INPUT.into());
    }
    block
}
