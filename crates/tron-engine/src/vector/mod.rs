//! Vector code: sets of cells that fit a few registers, and the floods that run on them.
//!
//! An algorithm is written once, as a [`Kernel`] that is generic over [`Lanes`], and compiled three
//! times: for AVX-512, for AVX2, and with 128-bit vectors for every other machine. [`Instructions`] picks
//! one at run time. All three do the same integer arithmetic, so their results are identical.
//!
//! Everything that a kernel calls is `#[inline(always)]` and free of closures, because only code
//! that ends up inside the kernel's entry point is compiled with the wider instructions.

mod cells;
mod flood;
mod lanes;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::fmt;

pub(crate) use cells::{Cells, Packed};
pub(crate) use flood::{Reach, fill, first_reach};
pub(crate) use lanes::{Kernel, Lanes};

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
            Self::Portable => kernel.run::<lanes::Portable>(),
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
