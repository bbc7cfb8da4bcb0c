//! The languages that have a driver, and what a driver says.

use puzzle_fixture::json::Value;
use serde::Deserialize;

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Perl,
    Python,
}

#[derive(Deserialize)]
pub struct Contents {
    /// In the order written.
    pub functions: Vec<Function>,
    /// Why the top level did not run to its end, or nothing.
    pub trouble: String,
}

#[derive(Deserialize)]
pub struct Function {
    /// With its class or package.
    pub name: String,
    /// The names in its body, among which are those of the functions that it calls.
    pub mentions: Vec<String>,
    /// Empty in Perl.
    pub parameters: Vec<String>,
}

#[derive(Deserialize)]
pub struct Reply {
    pub returned: Value,
    pub printed: String,
    pub error: Option<String>,
    pub seconds: f64,
}
