//! [`Lanes`] in AVX-512 and AVX2.
//!
//! Calling an intrinsic is `unsafe` because the processor may lack it. The two lane types are
//! private to this file, and a kernel meets them only through `run`, which takes the token that
//! `detect` gives out. So wherever such a value exists, the processor has the instructions.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::lanes::{Kernel, Lanes, word_of_lane};

/// Defines a token that proves the processor has some features, and runs kernels with them.
macro_rules! token {
    ($token:ident, $lanes:ty, $($feature:tt),+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) struct $token(());

        impl $token {
            pub(super) fn detect() -> Option<Self> {
                ($(is_x86_feature_detected!($feature))&&+).then_some(Self(()))
            }

            pub(super) fn run<K: Kernel>(self, kernel: K) -> K::Output {
                $(#[target_feature(enable = $feature)])+
                fn enter<K: Kernel>(kernel: K) -> K::Output {
                    kernel.run::<$lanes>()
                }
                // SAFETY: `self` comes from `detect`, which saw every feature that `enter` enables.
                unsafe { enter(kernel) }
            }
        }
    };
}

token!(HasAvx512, Avx512, "avx512f", "avx512bw");
token!(HasAvx2, Avx2, "avx2");

/// Defines methods whose bodies are intrinsics.
macro_rules! intrinsics {
    ($(fn $name:ident $(<const $n:ident: usize>)? ($($parameters:tt)*) -> $output:ty $body:block)+) => {$(
        #[inline(always)]
        fn $name $(<const $n: usize>)? ($($parameters)*) -> $output {
            // SAFETY: the processor has the instructions, as the note on this file shows. None
            // touches memory, and the transmutes are between plain integers of one size.
            unsafe { $body }
        }
    )+};
}

/// For each word, the word that holds the lane `offset` further on.
const fn sources(offset: usize) -> [u32; 16] {
    let mut sources = [0; 16];
    let mut lane = 0;
    while lane < 16 {
        sources[word_of_lane(lane)] = word_of_lane(lane + offset) as u32;
        lane += 1;
    }
    sources
}

/// The number of set bits in each of 0 to 15, for looking up half a byte at a time.
const BITS_IN_NIBBLE: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

#[derive(Clone, Copy)]
struct Avx512(__m512i);

impl Lanes for Avx512 {
    intrinsics! {
        fn load(words: [u32; 16]) -> Self { transmute::<[u32; 16], Self>(words) }
        fn words(self) -> [u32; 16] { transmute::<Self, [u32; 16]>(self) }
        fn and(self, other: Self) -> Self { Self(_mm512_and_si512(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm512_or_si512(self.0, other.0)) }
        fn without(self, other: Self) -> Self { Self(_mm512_andnot_si512(other.0, self.0)) }
        fn bits_up(self) -> Self { Self(_mm512_slli_epi32::<1>(self.0)) }
        fn bits_down(self) -> Self { Self(_mm512_srli_epi32::<1>(self.0)) }
        fn lanes_up(self) -> Self {
            Self(_mm512_permutexvar_epi32(Self::load(const { sources(15) }).0, self.0))
        }
        fn lanes_down(self) -> Self {
            Self(_mm512_permutexvar_epi32(Self::load(const { sources(1) }).0, self.0))
        }
        fn is_zero(self) -> bool { _mm512_test_epi32_mask(self.0, self.0) == 0 }

        fn count<const N: usize>(vectors: [Self; N]) -> u32 {
            let table = transmute::<[[u8; 16]; 4], __m512i>([BITS_IN_NIBBLE; 4]);
            let zero = _mm512_setzero_si512();
            let mut per_byte = zero;
            for Self(vector) in vectors {
                for nibbles in [vector, _mm512_srli_epi32::<4>(vector)] {
                    let low = _mm512_and_si512(nibbles, _mm512_set1_epi8(15));
                    per_byte = _mm512_add_epi8(per_byte, _mm512_shuffle_epi8(table, low));
                }
            }
            _mm512_reduce_add_epi64(_mm512_sad_epu8(per_byte, zero)) as u32
        }
    }
}

/// The even lanes in one register and the odd ones in the other.
#[derive(Clone, Copy)]
#[repr(C)]
struct Avx2 {
    even: __m256i,
    odd: __m256i,
}

macro_rules! both {
    ($intrinsic:expr, $($operand:expr),+) => {
        Avx2 { even: $intrinsic($($operand.even),+), odd: $intrinsic($($operand.odd),+) }
    };
}

impl Lanes for Avx2 {
    intrinsics! {
        fn load(words: [u32; 16]) -> Self { transmute::<[u32; 16], Self>(words) }
        fn words(self) -> [u32; 16] { transmute::<Self, [u32; 16]>(self) }
        fn and(self, other: Self) -> Self { both!(_mm256_and_si256, self, other) }
        fn or(self, other: Self) -> Self { both!(_mm256_or_si256, self, other) }
        fn without(self, other: Self) -> Self { both!(_mm256_andnot_si256, other, self) }
        fn bits_up(self) -> Self { both!(_mm256_slli_epi32::<1>, self) }
        fn bits_down(self) -> Self { both!(_mm256_srli_epi32::<1>, self) }

        fn lanes_up(self) -> Self {
            let from = Self::load(const { sources(15) }).even;
            Self { even: _mm256_permutevar8x32_epi32(self.odd, from), odd: self.even }
        }

        fn lanes_down(self) -> Self {
            let from = Self::load(const { sources(1) }).odd;
            Self { even: self.odd, odd: _mm256_permutevar8x32_epi32(self.even, from) }
        }

        fn is_zero(self) -> bool {
            let any = _mm256_or_si256(self.even, self.odd);
            _mm256_testz_si256(any, any) != 0
        }

        fn count<const N: usize>(vectors: [Self; N]) -> u32 {
            let table = transmute::<[[u8; 16]; 2], __m256i>([BITS_IN_NIBBLE; 2]);
            let zero = _mm256_setzero_si256();
            let mut per_byte = zero;
            for vector in vectors {
                let high = both!(_mm256_srli_epi32::<4>, vector);
                for nibbles in [vector.even, vector.odd, high.even, high.odd] {
                    let low = _mm256_and_si256(nibbles, _mm256_set1_epi8(15));
                    per_byte = _mm256_add_epi8(per_byte, _mm256_shuffle_epi8(table, low));
                }
            }
            let [a, b, c, d] = transmute::<__m256i, [u64; 4]>(_mm256_sad_epu8(per_byte, zero));
            (a + b + c + d) as u32
        }
    }
}
