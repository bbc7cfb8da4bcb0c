//! The few operations that the engine needs from a vector, and their version for any machine.
//!
//! [`Words`] hold rows of bits. With `N` words, row `r` is in word `r % N`, so that moving every row
//! by one is mostly a renaming of registers. Only the word that wraps round is shifted.

use bytemuck::{must_cast, must_cast_ref};
use wide::{i16x8, i32x4, u64x2};

/// The most words of any [`Words`].
pub(crate) const MAX_WORDS: usize = 16;

/// Where in memory word `index` of `count` is. A [`Pair`] puts its even words before its odd ones.
pub(crate) const fn place_of_word(index: usize, count: usize) -> usize {
    match count {
        1 => 0,
        _ => (index % count).reverse_bits() >> (usize::BITS - count.ilog2()),
    }
}

/// Some 64-bit words that are worked on together.
pub(crate) trait Words: Copy {
    const COUNT: usize;
    /// How many registers they take.
    const REGISTERS: usize = 1;

    /// The first words of a slice.
    fn load(words: &[u64]) -> Self;

    fn store(self, words: &mut [u64]);

    fn splat(word: u64) -> Self;

    fn and(self, other: Self) -> Self;

    fn or(self, other: Self) -> Self;

    /// The bits of `self` that are not in `other`.
    fn without(self, other: Self) -> Self;

    fn add(self, other: Self) -> Self;

    /// Each word shifted one bit up.
    fn bits_up(self) -> Self;

    fn bits_down(self) -> Self;

    /// Each row, of so many bits, moved to the next.
    fn rows_up(self, bits: u32) -> Self;

    fn rows_down(self, bits: u32) -> Self;

    fn is_zero(self) -> bool;

    /// Each byte replaced by the number of its set bits.
    fn byte_counts(self) -> Self;

    /// The sum of the bytes, none of which is above 32.
    fn byte_sum(self) -> u32;

    /// The number of set bits in at most four of them.
    #[inline(always)]
    fn count<const N: usize>(all: [Self; N]) -> u32 {
        let mut counts = Self::splat(0);
        for words in all {
            counts = counts.add(words.byte_counts());
        }
        counts.byte_sum()
    }
}

/// Words taken as 32-bit sums, for the network.
pub(crate) trait Sums: Words {
    /// Adds to each sum the products of two 16-bit `inputs` with its own two `weights`.
    fn add_products(self, inputs: u32, weights: Self) -> Self;
}

/// A computation that can run on any instruction set.
pub(crate) trait Kernel {
    type Output;

    /// `Four` and `Sixteen` are that many words, in the set's registers.
    fn run<Four: Words, Sixteen: Sums>(self) -> Self::Output;
}

/// Twice as many words.
#[derive(Clone, Copy)]
pub(super) struct Pair<W> {
    even: W,
    odd: W,
}

/// Defines methods that do the same to both halves.
macro_rules! each_half {
    ($($method:ident($($other:ident)?)),+) => {$(
        #[inline(always)]
        fn $method(self $(, $other: Self)?) -> Self {
            Self {
                even: self.even.$method($($other.even)?),
                odd: self.odd.$method($($other.odd)?),
            }
        }
    )+};
}

/// Defines methods that must end up inside their kernel.
macro_rules! inlined {
    ($(fn $name:ident $(<const $n:ident: usize>)? ($($parameters:tt)*) $(-> $output:ty)? $body:block)+) => {$(
        #[inline(always)]
        fn $name $(<const $n: usize>)? ($($parameters)*) $(-> $output)? $body
    )+};
}

impl<W: Words> Words for Pair<W> {
    const COUNT: usize = 2 * W::COUNT;
    const REGISTERS: usize = 2 * W::REGISTERS;

    each_half!(and(other), or(other), without(other), add(other));
    each_half!(bits_up(), bits_down(), byte_counts());

    inlined! {
        fn load(words: &[u64]) -> Self { Self { even: W::load(words), odd: W::load(&words[W::COUNT..]) } }
        fn splat(word: u64) -> Self { Self { even: W::splat(word), odd: W::splat(word) } }
        fn rows_up(self, bits: u32) -> Self { Self { even: self.odd.rows_up(bits), odd: self.even } }
        fn rows_down(self, bits: u32) -> Self { Self { even: self.odd, odd: self.even.rows_down(bits) } }
        fn is_zero(self) -> bool { self.even.or(self.odd).is_zero() }

        fn store(self, words: &mut [u64]) {
            self.even.store(words);
            self.odd.store(&mut words[W::COUNT..]);
        }

        fn byte_sum(self) -> u32 {
            match Self::REGISTERS {
                // Their bytes add up within a byte.
                ..=4 => self.even.add(self.odd).byte_sum(),
                _ => self.even.byte_sum() + self.odd.byte_sum(),
            }
        }
    }
}

impl<W: Sums> Sums for Pair<W> {
    #[inline(always)]
    fn add_products(self, inputs: u32, weights: Self) -> Self {
        Self {
            even: self.even.add_products(inputs, weights.even),
            odd: self.odd.add_products(inputs, weights.odd),
        }
    }
}

/// Counts the bits of each byte: in twos, then fours, then eights.
macro_rules! byte_counts {
    ($words:expr, $splat:expr) => {{
        let twos = $words - ($words >> 1 & $splat(0x5555_5555_5555_5555));
        let two_of_four = $splat(0x3333_3333_3333_3333);
        let fours = (twos & two_of_four) + (twos >> 2 & two_of_four);
        (fours + (fours >> 4)) & $splat(0x0f0f_0f0f_0f0f_0f0f)
    }};
}

impl Words for u64 {
    const COUNT: usize = 1;

    inlined! {
        fn load(words: &[u64]) -> Self { words[0] }
        fn store(self, words: &mut [u64]) { words[0] = self }
        fn splat(word: u64) -> Self { word }
        fn and(self, other: Self) -> Self { self & other }
        fn or(self, other: Self) -> Self { self | other }
        fn without(self, other: Self) -> Self { self & !other }
        fn add(self, other: Self) -> Self { self.wrapping_add(other) }
        fn bits_up(self) -> Self { self << 1 }
        fn bits_down(self) -> Self { self >> 1 }
        fn rows_up(self, bits: u32) -> Self { self << bits }
        fn rows_down(self, bits: u32) -> Self { self >> bits }
        fn is_zero(self) -> bool { self == 0 }
        fn byte_counts(self) -> Self { byte_counts!(self, u64::splat) }

        fn byte_sum(self) -> u32 {
            let in_twos = (self & 0x00ff_00ff_00ff_00ff) + (self >> 8 & 0x00ff_00ff_00ff_00ff);
            (in_twos.wrapping_mul(0x0001_0001_0001_0001) >> 48) as u32
        }

        fn count<const N: usize>(all: [Self; N]) -> u32 {
            let mut count = 0;
            for word in all {
                count += word.count_ones();
            }
            count
        }
    }
}

/// The 128-bit vector that every machine has: NEON on ARM, SSE2 on x86.
impl Words for u64x2 {
    const COUNT: usize = 2;

    inlined! {
        fn load(words: &[u64]) -> Self { Self::new([words[0], words[1]]) }
        fn store(self, words: &mut [u64]) { words[..2].copy_from_slice(must_cast_ref::<_, [u64; 2]>(&self)) }
        fn splat(word: u64) -> Self { Self::new([word; 2]) }
        fn and(self, other: Self) -> Self { self & other }
        fn or(self, other: Self) -> Self { self | other }
        fn without(self, other: Self) -> Self { self & !other }
        fn add(self, other: Self) -> Self { self + other }
        fn bits_up(self) -> Self { self << 1 }
        fn bits_down(self) -> Self { self >> 1 }
        fn rows_up(self, bits: u32) -> Self { Self::new([(self << bits).to_array()[1], self.to_array()[0]]) }
        fn rows_down(self, bits: u32) -> Self { Self::new([self.to_array()[1], (self >> bits).to_array()[0]]) }
        fn is_zero(self) -> bool { must_cast::<_, u128>(self) == 0 }
        fn byte_counts(self) -> Self { byte_counts!(self, <Self as Words>::splat) }
        fn byte_sum(self) -> u32 { self.to_array()[0].byte_sum() + self.to_array()[1].byte_sum() }
    }
}

impl Sums for u64x2 {
    #[inline(always)]
    fn add_products(self, inputs: u32, weights: Self) -> Self {
        let products = must_cast::<_, i16x8>([inputs; 4]).dot(must_cast(weights));
        must_cast(must_cast::<_, i32x4>(self) + products)
    }
}

pub(super) fn run_portably<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Pair<u64x2>, Pair<Pair<Pair<u64x2>>>>()
}
