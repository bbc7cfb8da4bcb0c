//! Solves Row Means (The Weekly Challenge 900, task 1).

/// The forms that the examples' answers take.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "json", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "json", serde(untagged))]
pub enum Answer {
    /// A list.
    List(Vec<f64>),
    /// A whole number.
    Int(i64),
}

/// Returns the answer.
pub fn solve(type_: &[Vec<i64>], n: i64) -> Answer {
    todo!("solve for {type_:?}, {n:?}")
}
