//! The kit, as a puzzle's author meets it.

mod fixtures;
mod release;
