//! Both solvers and the route, against a table of distances.

use jump_game::{bfs, recursive, route};
use oorandom::Rand32;

/// Tries every jump from every index.
fn by_table(ints: &[i64]) -> Option<usize> {
    let mut distances = vec![None; ints.len()];
    *distances.first_mut()? = Some(0);
    for (from, &jump) in ints.iter().enumerate() {
        let Some(distance) = distances[from] else {
            continue;
        };
        let landings = distances[from + 1..].iter_mut();
        for known in landings.take(jump.max(0) as usize) {
            *known = Some(known.unwrap_or(usize::MAX).min(distance + 1));
        }
    }
    *distances.last()?
}

/// Lists whose levels are narrow, wide or near the border between the two, with
/// dead ends and extreme values among them.
fn lists() -> impl Iterator<Item = Vec<i64>> {
    let mut random = Rand32::new(1);
    (0..1500).map(move |round| {
        let length = random.rand_range(0..[8, 300, 900][round % 3]);
        let longest = [1, 3, 10, 47, 48, 49, 70, 300][round % 8];
        let dead_in_1000 = [0, 2, 300, 900, 980][round % 5];
        let jump = |_| match random.rand_range(0..1000) {
            roll if roll < dead_in_1000 => [0, -1, i64::MIN][roll as usize % 3],
            999 if round % 7 == 0 => [i64::MAX, 1 << 32][round % 2],
            _ => random.rand_range(1..longest + 1).into(),
        };
        (0..length).map(jump).collect()
    })
}

#[test]
fn solvers_agree_with_the_table() {
    for ints in lists() {
        let expected = by_table(&ints);
        assert_eq!(bfs::plain(&ints), expected, "{ints:?}");
        assert_eq!(bfs::solve(&ints), expected, "{ints:?}");
        assert_eq!(recursive::solve(&ints), Ok(expected), "{ints:?}");
    }
}

#[test]
fn a_list_may_arrive_in_any_pieces() {
    for (ints, size) in lists().zip((1..300).cycle()) {
        let mut search = bfs::Search::new();
        ints.chunks(size).for_each(|piece| search.feed(piece));
        assert_eq!(search.jumps(), by_table(&ints), "{size}: {ints:?}");
    }
}

#[test]
fn routes_are_legal_and_shortest() {
    for ints in lists() {
        let route = route(&ints).map(Iterator::collect::<Vec<_>>);
        assert_eq!(route.as_ref().map(|route| route.len() - 1), by_table(&ints));
        let Some(route) = route else { continue };
        assert_eq!((route[0], route[route.len() - 1]), (0, ints.len() - 1));
        let is_legal = |hop: &[usize]| (1..=ints[hop[0]]).contains(&((hop[1] - hop[0]) as i64));
        assert!(route.windows(2).all(is_legal), "{ints:?}");
    }
}

#[test]
fn recursive_declines_only_past_its_limit() {
    let steps = |length| recursive::solve(&vec![1; length]);
    assert_eq!(steps(recursive::LONGEST), Ok(Some(recursive::LONGEST - 1)));
    assert!(steps(recursive::LONGEST + 1).is_err());
}
