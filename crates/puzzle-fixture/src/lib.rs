//! What a case is, from its file to its verdict.
//!
//! This crate is internal, and can change in any release. The format of the files cannot.

pub mod case;
pub mod compare;
pub mod file;
pub mod flat;
pub mod json;
pub mod judge;
pub mod protocol;
pub mod shape;
pub mod trace;
