//! [`Words`] in AVX-512 and AVX2.
//!
//! Calling an intrinsic is `unsafe` because the processor may lack it. The two vector types are
//! private to this file, and a kernel meets them only through `run`, which takes the token that
//! `detect` gives out. So wherever such a value exists, the processor has the instructions.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::words::{Kernel, Pair, Sums, Words, place_of_word};

/// Defines a token that proves the processor has some features, and runs kernels with them.
macro_rules! token {
    ($token:ident, $sixteen:ty, $($feature:tt),+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) struct $token(());

        impl $token {
            pub(super) fn detect() -> Option<Self> {
                ($(is_x86_feature_detected!($feature))&&+).then_some(Self(()))
            }

            pub(super) fn run<K: Kernel>(self, kernel: K) -> K::Output {
                $(#[target_feature(enable = $feature)])+
                fn enter<K: Kernel>(kernel: K) -> K::Output {
                    kernel.run::<Avx2, $sixteen>()
                }
                // SAFETY: `self` comes from `detect`, which saw every feature that `enter` enables.
                unsafe { enter(kernel) }
            }
        }
    };
}

token!(
    HasAvx512,
    Pair<Avx512>,
    "avx512f",
    "avx512bw",
    "avx2",
    "bmi1",
    "popcnt"
);
token!(HasAvx2, Pair<Pair<Avx2>>, "avx2", "bmi1", "popcnt");

/// Defines methods whose bodies are intrinsics.
macro_rules! intrinsics {
    ($(fn $name:ident($($parameters:tt)*) $(-> $output:ty)? $body:block)+) => {$(
        #[inline(always)]
        fn $name($($parameters)*) $(-> $output)? {
            // SAFETY: the processor has the instructions, as the note on this file shows. None
            // touches memory, and the transmutes are between plain integers of one size.
            unsafe { $body }
        }
    )+};
}

/// For each place in a vector of `N` words, the place of the word that is `offset` further on.
const fn sources<const N: usize>(offset: usize) -> [u64; N] {
    let mut sources = [0; N];
    let mut word = 0;
    while word < N {
        sources[place_of_word(word, N)] = place_of_word(word + offset, N) as u64;
        word += 1;
    }
    sources
}

/// The same as the operand of AVX2's permutation.
const fn control(offset: usize) -> i32 {
    let [a, b, c, d] = sources::<4>(offset);
    (a | b << 2 | c << 4 | d << 6) as i32
}

/// The number of set bits in each of 0 to 15, for looking up half a byte at a time.
const BITS_IN_NIBBLE: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
const LOW_NIBBLES: u64 = 0x0f0f_0f0f_0f0f_0f0f;

#[derive(Clone, Copy)]
struct Avx512(__m512i);

impl Words for Avx512 {
    const COUNT: usize = 8;

    intrinsics! {
        fn load(words: &[u64]) -> Self { transmute::<[u64; 8], Self>(words.as_chunks().0[0]) }
        fn store(self, words: &mut [u64]) { words.as_chunks_mut().0[0] = transmute::<Self, [u64; 8]>(self) }
        fn splat(word: u64) -> Self { Self(_mm512_set1_epi64(word as i64)) }
        fn and(self, other: Self) -> Self { Self(_mm512_and_si512(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm512_or_si512(self.0, other.0)) }
        fn without(self, other: Self) -> Self { Self(_mm512_andnot_si512(other.0, self.0)) }
        fn add(self, other: Self) -> Self { Self(_mm512_add_epi64(self.0, other.0)) }
        fn bits_up(self) -> Self { Self(_mm512_slli_epi64::<1>(self.0)) }
        fn bits_down(self) -> Self { Self(_mm512_srli_epi64::<1>(self.0)) }
        fn is_zero(self) -> bool { _mm512_test_epi64_mask(self.0, self.0) == 0 }

        fn rows_up(self, bits: u32) -> Self {
            let turned = _mm512_permutexvar_epi64(Self::load(&const { sources::<8>(7) }).0, self.0);
            Self(_mm512_sllv_epi64(turned, Self::load(&[bits.into(), 0, 0, 0, 0, 0, 0, 0]).0))
        }

        fn rows_down(self, bits: u32) -> Self {
            let turned = _mm512_permutexvar_epi64(Self::load(&const { sources::<8>(1) }).0, self.0);
            Self(_mm512_srlv_epi64(turned, Self::load(&[0, 0, 0, 0, 0, 0, 0, bits.into()]).0))
        }

        fn byte_counts(self) -> Self {
            let table = transmute::<[[u8; 16]; 4], __m512i>([BITS_IN_NIBBLE; 4]);
            let low = self.and(Self::splat(LOW_NIBBLES));
            let high = Self(_mm512_srli_epi64::<4>(self.0)).and(Self::splat(LOW_NIBBLES));
            Self(_mm512_add_epi8(_mm512_shuffle_epi8(table, low.0), _mm512_shuffle_epi8(table, high.0)))
        }

        fn byte_sum(self) -> u32 {
            _mm512_reduce_add_epi64(_mm512_sad_epu8(self.0, _mm512_setzero_si512())) as u32
        }
    }
}

impl Sums for Avx512 {
    intrinsics! {
        fn add_products(self, inputs: u32, weights: Self) -> Self {
            Self(_mm512_add_epi32(self.0, _mm512_madd_epi16(_mm512_set1_epi32(inputs as i32), weights.0)))
        }
    }
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

impl Words for Avx2 {
    const COUNT: usize = 4;

    intrinsics! {
        fn load(words: &[u64]) -> Self { transmute::<[u64; 4], Self>(words.as_chunks().0[0]) }
        fn store(self, words: &mut [u64]) { words.as_chunks_mut().0[0] = transmute::<Self, [u64; 4]>(self) }
        fn splat(word: u64) -> Self { Self(_mm256_set1_epi64x(word as i64)) }
        fn and(self, other: Self) -> Self { Self(_mm256_and_si256(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm256_or_si256(self.0, other.0)) }
        fn without(self, other: Self) -> Self { Self(_mm256_andnot_si256(other.0, self.0)) }
        fn add(self, other: Self) -> Self { Self(_mm256_add_epi64(self.0, other.0)) }
        fn bits_up(self) -> Self { Self(_mm256_slli_epi64::<1>(self.0)) }
        fn bits_down(self) -> Self { Self(_mm256_srli_epi64::<1>(self.0)) }
        fn is_zero(self) -> bool { _mm256_testz_si256(self.0, self.0) != 0 }

        fn rows_up(self, bits: u32) -> Self {
            let turned = _mm256_permute4x64_epi64::<{ control(3) }>(self.0);
            Self(_mm256_sllv_epi64(turned, Self::load(&[bits.into(), 0, 0, 0]).0))
        }

        fn rows_down(self, bits: u32) -> Self {
            let turned = _mm256_permute4x64_epi64::<{ control(1) }>(self.0);
            Self(_mm256_srlv_epi64(turned, Self::load(&[0, 0, 0, bits.into()]).0))
        }

        fn byte_counts(self) -> Self {
            let table = transmute::<[[u8; 16]; 2], __m256i>([BITS_IN_NIBBLE; 2]);
            let low = self.and(Self::splat(LOW_NIBBLES));
            let high = Self(_mm256_srli_epi64::<4>(self.0)).and(Self::splat(LOW_NIBBLES));
            Self(_mm256_add_epi8(_mm256_shuffle_epi8(table, low.0), _mm256_shuffle_epi8(table, high.0)))
        }

        fn byte_sum(self) -> u32 {
            let [a, b, c, d] = transmute::<__m256i, [u64; 4]>(_mm256_sad_epu8(self.0, _mm256_setzero_si256()));
            (a + b + c + d) as u32
        }
    }
}

impl Sums for Avx2 {
    intrinsics! {
        fn add_products(self, inputs: u32, weights: Self) -> Self {
            Self(_mm256_add_epi32(self.0, _mm256_madd_epi16(_mm256_set1_epi32(inputs as i32), weights.0)))
        }
    }
}
