//! Statistics: games are counted into a [`Tally`], which is read out as a [`Summary`].

mod pairs;
mod summary;
mod tables;
mod tally;
mod text;

pub use pairs::Sprt;
pub use summary::Summary;
pub use tables::count;
pub use tally::Tally;
