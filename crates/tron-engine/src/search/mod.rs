//! Search: iterative [`deepening`] over [`alpha_beta`], with a transposition [`table`].

mod alpha_beta;
mod deepening;
mod state;
mod table;

pub(crate) use deepening::{Options, SearchResult, principal_variation, rate_the_rest, search};
pub(crate) use state::SearchState;
