//! The fewest jumps to the end of a list.
