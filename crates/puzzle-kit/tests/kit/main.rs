//! The contract, the fixture format and the judge, through the interfaces that other crates use.

mod compare;
mod fixture;
mod json;
mod release;
