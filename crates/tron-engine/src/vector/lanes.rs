//! The few operations that the floods need from a vector, and their version for any machine.

use bytemuck::{must_cast, must_cast_mut, must_cast_ref};
use wide::u32x4;

/// Which lane each of a vector's sixteen words is. With the even lanes in one half and the odd ones
/// in the other, moving every word by one lane is mostly a renaming of narrower registers.
pub(super) const LANE_OF_WORD: [usize; 16] = [0, 4, 8, 12, 2, 6, 10, 14, 1, 5, 9, 13, 3, 7, 11, 15];

/// The word that holds this lane, counting round from the last lane to the first.
pub(super) const fn word_of_lane(lane: usize) -> usize {
    lane % 2 * 8 + lane / 2 % 2 * 4 + lane / 4 % 4
}

/// Sixteen 32-bit words that are worked on together.
pub(crate) trait Lanes: Copy {
    fn load(words: [u32; 16]) -> Self;

    fn words(self) -> [u32; 16];

    fn and(self, other: Self) -> Self;

    fn or(self, other: Self) -> Self;

    /// The bits of `self` that are not in `other`.
    fn without(self, other: Self) -> Self;

    /// Each word shifted one bit up.
    fn bits_up(self) -> Self;

    /// Each word shifted one bit down.
    fn bits_down(self) -> Self;

    /// Each word moved to the next lane, and the last to the first.
    fn lanes_up(self) -> Self;

    /// Each word moved to the lane before, and the first to the last.
    fn lanes_down(self) -> Self;

    fn is_zero(self) -> bool;

    /// The number of set bits in at most fifteen vectors.
    fn count<const N: usize>(vectors: [Self; N]) -> u32;
}

/// A computation that can run on any kind of [`Lanes`].
pub(crate) trait Kernel {
    type Output;

    fn run<L: Lanes>(self) -> Self::Output;
}

/// Lanes as four 128-bit vectors, which every machine has: NEON on ARM, SSE2 on x86.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Portable([u32x4; 4]);

impl Portable {
    #[inline(always)]
    pub(super) fn word(&self, lane: usize) -> u32 {
        must_cast_ref::<_, [u32; 16]>(&self.0)[word_of_lane(lane)]
    }

    #[inline(always)]
    pub(super) fn word_mut(&mut self, lane: usize) -> &mut u32 {
        &mut must_cast_mut::<_, [u32; 16]>(&mut self.0)[word_of_lane(lane)]
    }
}

macro_rules! each_quarter {
    ($i:ident => $quarter:expr) => {
        Portable([
            {
                let $i = 0;
                $quarter
            },
            {
                let $i = 1;
                $quarter
            },
            {
                let $i = 2;
                $quarter
            },
            {
                let $i = 3;
                $quarter
            },
        ])
    };
}

impl Lanes for Portable {
    #[inline(always)]
    fn load(words: [u32; 16]) -> Self {
        Self(must_cast(words))
    }

    #[inline(always)]
    fn words(self) -> [u32; 16] {
        must_cast(self.0)
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        each_quarter!(i => self.0[i] & other.0[i])
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        each_quarter!(i => self.0[i] | other.0[i])
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        each_quarter!(i => self.0[i] & !other.0[i])
    }

    #[inline(always)]
    fn bits_up(self) -> Self {
        each_quarter!(i => self.0[i] << 1u32)
    }

    #[inline(always)]
    fn bits_down(self) -> Self {
        each_quarter!(i => self.0[i] >> 1u32)
    }

    #[inline(always)]
    fn lanes_up(self) -> Self {
        let [zero, two, one, three] = self.0;
        let [a, b, c, d] = three.to_array();
        Self([[d, a, b, c].into(), one, zero, two])
    }

    #[inline(always)]
    fn lanes_down(self) -> Self {
        let [zero, two, one, three] = self.0;
        let [a, b, c, d] = zero.to_array();
        Self([one, three, two, [b, c, d, a].into()])
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        let [a, b, c, d] = self.0;
        must_cast::<_, u128>(a | b | c | d) == 0
    }

    #[inline(always)]
    fn count<const N: usize>(vectors: [Self; N]) -> u32 {
        let mut count = 0;
        for vector in vectors {
            count += must_cast::<_, [u64; 8]>(vector.0)
                .map(u64::count_ones)
                .iter()
                .sum::<u32>();
        }
        count
    }
}
