//! Cuts a string into words from a list.
