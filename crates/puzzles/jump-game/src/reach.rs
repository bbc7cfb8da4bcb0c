//! How far jumps reach: one alone, or a whole level in the widest vectors that the machine has.
//!
//! The compiler vectorises the one plain loop. Baseline x86-64 cannot compare
//! vectors of 64-bit numbers, so there the loop is compiled again for AVX2 and
//! AVX-512, and chosen at run time.

#![allow(unsafe_code)]

/// The first index that a `jump` from `index` cannot reach.
#[inline]
pub(crate) fn past_jump(index: i64, jump: i64) -> i64 {
    // Longer than any list, and short enough not to overflow.
    const FAR: i64 = 1 << 62;
    index + 1 + jump.min(FAR)
}

/// The first index past every jump from `ints`, which start at index `first`.
pub(crate) fn reach_end(first: i64, ints: &[i64]) -> i64 {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx512f") {
        // SAFETY: the processor has AVX-512F, as just checked.
        return unsafe { avx512(first, ints) };
    } else if is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has AVX2, as just checked.
        return unsafe { avx2(first, ints) };
    }
    portable(first, ints)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512f")]
fn avx512(first: i64, ints: &[i64]) -> i64 {
    portable(first, ints)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn avx2(first: i64, ints: &[i64]) -> i64 {
    portable(first, ints)
}

#[inline(always)]
fn portable(first: i64, ints: &[i64]) -> i64 {
    (first..)
        .zip(ints)
        .fold(0, |end, (index, &jump)| end.max(past_jump(index, jump)))
}

#[test]
#[cfg(target_arch = "x86_64")]
fn every_version_that_the_machine_has_finds_the_best_jump() {
    for length in 1..100 {
        for best in 0..length {
            let mut ints = vec![i64::MIN; length];
            ints[best] = 500;
            let expected = 7 + best as i64 + 501;
            assert_eq!(portable(7, &ints), expected);
            assert_eq!(reach_end(7, &ints), expected);
            if is_x86_feature_detected!("avx2") {
                // SAFETY: the processor has AVX2, as just checked.
                assert_eq!(unsafe { avx2(7, &ints) }, expected);
            }
        }
    }
}
