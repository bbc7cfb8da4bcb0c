//! The languages that have a driver, and what a driver says.

use puzzle_fixture::json::Value;
use serde::Deserialize;

/// What may stand before the name of a variable or a parameter.
pub const SIGILS: [char; 4] = ['$', '@', '%', '*'];

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Perl,
    Python,
}

#[derive(Deserialize)]
pub struct Contents {
    /// In the order written.
    pub functions: Vec<Function>,
    /// The names outside those functions, among which are those that the script itself calls.
    pub mentions: Vec<String>,
    /// Why the top level did not run to its end, or nothing.
    pub trouble: String,
}

#[derive(Deserialize)]
pub struct Function {
    /// With its class or package, or with its `$` if it is in a variable.
    pub name: String,
    /// The names in its body, among which are those of the functions that it calls.
    pub mentions: Vec<String>,
    /// With their sigils. In Perl, `@_` stands for those that have no name.
    pub parameters: Vec<String>,
}

#[derive(Deserialize)]
pub struct Reply {
    pub returned: Value,
    pub printed: String,
    pub error: Option<String>,
    pub seconds: f64,
}
