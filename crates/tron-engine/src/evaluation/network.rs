//! A small neural network, from the [`Inputs`] through two hidden layers to a value from -1 to 1.
//!
//! It uses only `+` and `×` in a fixed order, which give the same bits on every machine.

use std::sync::LazyLock;

use super::inputs::{INPUTS, Inputs};
use crate::vector::{Instructions, Kernel, Lanes};

pub(crate) const FIRST: usize = 128;
pub(crate) const SECOND: usize = 32;

/// Every input connected to every output.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Layer<const IN: usize, const OUT: usize> {
    pub(crate) weights: [[f32; OUT]; IN],
    pub(crate) biases: [f32; OUT],
}

#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(crate) struct Network {
    pub(crate) first: Layer<INPUTS, FIRST>,
    pub(crate) second: Layer<FIRST, SECOND>,
    pub(crate) output: [f32; SECOND],
}

impl<const IN: usize, const OUT: usize> Layer<IN, OUT> {
    const ZERO: Self = Self {
        weights: [[0.0; OUT]; IN],
        biases: [0.0; OUT],
    };

    /// Each output is a weighted sum of the inputs, or zero if that is negative.
    #[inline(always)]
    pub(crate) fn apply(&self, inputs: &[f32; IN]) -> [f32; OUT] {
        const { assert!(IN < 256) };
        // Many inputs are zero. Listing the others first skips them without a branch for each.
        let (mut active, mut count) = ([0; 256], 0u8);
        for (index, &input) in inputs.iter().enumerate() {
            active[usize::from(count)] = index as u8;
            count += u8::from(input != 0.0);
        }
        let mut sums = self.biases;
        for index in active[..count.into()]
            .iter()
            .map(|&index| usize::from(index))
        {
            for (sum, weight) in sums.iter_mut().zip(&self.weights[index]) {
                *sum += inputs[index] * weight;
            }
        }
        for sum in &mut sums {
            *sum = if *sum > 0.0 { *sum } else { 0.0 };
        }
        sums
    }
}

impl Network {
    pub(crate) const ZERO: Self = Self {
        first: Layer::ZERO,
        second: Layer::ZERO,
        output: [0.0; SECOND],
    };

    /// The network that expects the best play of the opponent.
    pub(crate) fn sound() -> &'static Self {
        static SOUND: LazyLock<Network> =
            LazyLock::new(|| Network::from_file(include_bytes!("sound.bin")));
        &SOUND
    }

    /// The network that expects the opponent to look only a few turns ahead.
    pub(crate) fn sly() -> &'static Self {
        static SLY: LazyLock<Network> =
            LazyLock::new(|| Network::from_file(include_bytes!("sly.bin")));
        &SLY
    }

    fn from_file(file: &[u8; 4 * ((INPUTS + 1) * FIRST + (FIRST + 2) * SECOND)]) -> Self {
        let mut network = Self::ZERO;
        let weights = network.parameters().into_iter().flatten();
        for (weight, bytes) in weights.zip(file.as_chunks().0) {
            *weight = f32::from_le_bytes(*bytes);
        }
        network
    }

    /// The weights file: each weight as a little-endian `f32`.
    #[cfg(any(test, feature = "training"))]
    pub(crate) fn into_file(mut self) -> Vec<u8> {
        self.parameters()
            .into_iter()
            .flatten()
            .flat_map(|weight| weight.to_le_bytes())
            .collect()
    }

    pub(crate) fn value(&self, inputs: &Inputs, instructions: Instructions) -> f32 {
        instructions.run(Forward(self, inputs))
    }

    /// Every weight, in the order of the weights file.
    pub(crate) fn parameters(&mut self) -> [&mut [f32]; 5] {
        let Self {
            first,
            second,
            output,
        } = self;
        [
            first.weights.as_flattened_mut(),
            &mut first.biases,
            second.weights.as_flattened_mut(),
            &mut second.biases,
            output,
        ]
    }
}

/// The sum of the products, added up in sixteen columns so that it can be vector code.
#[inline(always)]
pub(crate) fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut columns = [0.0; 16];
    for start in (0..N).step_by(16) {
        for i in 0..16 {
            columns[i] += a[start + i] * b[start + i];
        }
    }
    for half in [8, 4, 2, 1] {
        for i in 0..half {
            columns[i] += columns[i + half];
        }
    }
    columns[0]
}

/// The network as a kernel, which lets the compiler use the widest vectors for its loops.
struct Forward<'a>(&'a Network, &'a Inputs);

impl Kernel for Forward<'_> {
    type Output = f32;

    #[inline(always)]
    fn run<L: Lanes>(self) -> f32 {
        let Self(network, inputs) = self;
        dot(
            &network.second.apply(&network.first.apply(inputs)),
            &network.output,
        )
    }
}
