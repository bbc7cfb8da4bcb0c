//! Vector code: sets of cells that fit a few registers, and the floods that run on them.
//!
//! An algorithm is written once, as a [`Kernel`] that is generic over [`Words`], and compiled three
//! times: for AVX-512, for AVX2, and with 128-bit vectors for every other machine. [`Instructions`] picks
//! one at run time. All three do the same integer arithmetic, so their results are identical. A
//! [`BoardKernel`] is compiled for each of three sizes of board too.
//!
//! Everything that a kernel calls is `#[inline(always)]` and free of closures, because only code
//! that ends up inside the kernel's entry point is compiled with the wider instructions.

mod cells;
mod flood;
mod packed;
mod words;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::fmt;

pub(crate) use cells::{Cells, Half};
pub(crate) use flood::{Reach, first_reach, some_part};
pub(crate) use packed::{Packed, Size, row_bits};
pub(crate) use words::{Kernel, MAX_WORDS, Sums, Words, place_of_word};

/// A computation on [`Cells`].
pub(crate) trait BoardKernel {
    type Output;

    fn size(&self) -> Size;

    fn run<W: Words>(self) -> Self::Output;
}

impl<K: BoardKernel> Kernel for K {
    type Output = K::Output;

    #[inline(always)]
    fn run<Four: Words, Sixteen: Sums>(self) -> K::Output {
        match self.size() {
            Size::Small => BoardKernel::run::<u64>(self),
            Size::Medium => BoardKernel::run::<Four>(self),
            Size::Large => BoardKernel::run::<Sixteen>(self),
        }
    }
}

/// An instruction set that this machine has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Instructions {
    #[cfg(target_arch = "x86_64")]
    Avx512(x86::HasAvx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::HasAvx2),
    Portable,
}

impl Instructions {
    /// Every set that this machine has, the fastest first.
    pub(crate) fn available() -> impl Iterator<Item = Self> {
        [
            #[cfg(target_arch = "x86_64")]
            x86::HasAvx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            x86::HasAvx2::detect().map(Self::Avx2),
            Some(Self::Portable),
        ]
        .into_iter()
        .flatten()
    }

    pub(crate) fn fastest() -> Self {
        Self::available().next().unwrap_or(Self::Portable)
    }

    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(cpu) => cpu.run(kernel),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(cpu) => cpu.run(kernel),
            Self::Portable => words::run_portably(kernel),
        }
    }
}

impl fmt::Display for Instructions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            Self::Portable => "portable",
        })
    }
}
