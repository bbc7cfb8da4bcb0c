//! A match's summary: its [`figures`], set in [`tables`], within its [`text`].

mod figures;
mod tables;
mod text;

pub use figures::Summary;
pub(crate) use tables::percent;
