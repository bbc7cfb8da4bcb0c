//! A shortest route: from each level of the search, the index that jumps furthest.
//!
//! That index reaches all of the next level, so the choices link up.

use crate::bfs;
use crate::reach::past_jump;

/// The indices of a shortest route, from 0 to the last, or `None` if there is none.
///
/// ```
/// let route = jump_game::route(&[2, 3, 1, 1, 4]).unwrap();
/// assert!(route.eq([0, 1, 4]));
/// ```
pub fn route(ints: &[i64]) -> Option<impl Iterator<Item = usize>> {
    bfs::solve(ints)?;
    let past = |index: usize| past_jump(index as i64, ints[index]);
    let mut level = 0..1;
    let take_offs = std::iter::from_fn(move || {
        if level.end == ints.len() {
            return None;
        }
        let best = level.clone().max_by_key(|&index| past(index))?;
        level = level.end..past(best).min(ints.len() as i64) as usize;
        Some(best)
    });
    Some(take_offs.chain([ints.len() - 1]))
}
