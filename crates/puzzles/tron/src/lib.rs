//! A TRON engine and an arena for bots.
