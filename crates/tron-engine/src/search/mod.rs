//! Search: iterative [`deepening`] over [`alpha_beta`], with a transposition [`table`].

mod alpha_beta;
mod deepening;
mod searcher;
mod table;

pub(crate) use deepening::{Options, SearchResult};
pub(crate) use searcher::Searcher;
