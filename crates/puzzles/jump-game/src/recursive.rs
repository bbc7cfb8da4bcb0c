//! The well-known recursion, with a memo.
//!
//! **Idea.** From an index, try each jump from the longest down, and keep the
//! least count.
//!
//! **Why it is right.** Every route starts with one of those jumps, and the rest
//! of a shortest route is a shortest route.
//!
//! **Cost.** The memo solves each index once, so time is quadratic rather than
//! exponential. The recursion is as deep as the list is long, so long lists are
//! declined.

/// The longest list that this solver takes.
pub const LONGEST: usize = 2000;

/// The list is longer than [`LONGEST`].
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("the recursive solver takes at most {LONGEST} numbers; bfs takes any list")]
#[non_exhaustive]
pub struct TooLong;

/// The fewest jumps to the last element, or `None` if there is no way, or no element.
pub fn solve(ints: &[i64]) -> Result<Option<usize>, TooLong> {
    match ints.len() {
        0 => Ok(None),
        1..=LONGEST => Ok(fewest(ints, &mut vec![None; ints.len()])),
        _ => Err(TooLong),
    }
}

/// Solves the non-empty `ints`. `memo[i]` holds the answer for `ints[i..]`, once known.
fn fewest(ints: &[i64], memo: &mut [Option<Option<usize>>]) -> Option<usize> {
    if ints.len() == 1 {
        return Some(0);
    }
    if let Some(known) = memo[0] {
        return known;
    }
    let longest = ints[0].clamp(0, ints.len() as i64 - 1) as usize;
    let best = (1..=longest)
        .rev()
        .filter_map(|jump| fewest(&ints[jump..], &mut memo[jump..]))
        .min()
        .map(|rest| rest + 1);
    memo[0] = Some(best);
    best
}
