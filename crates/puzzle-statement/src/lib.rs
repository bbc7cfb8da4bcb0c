//! Reads the examples out of a puzzle's statement.
