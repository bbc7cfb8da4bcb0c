//! A network as it is trained, in floats, and its way into the integers that the engine uses.
//!
//! It uses only `+` and `×` in a fixed order, which give the same bits on every machine.

use crate::evaluation::inputs::{ACTIVATION_BITS, INPUTS};
use crate::evaluation::network::{BLOCK, FIRST, SECOND, WEIGHT_BITS};

/// Every input connected to every output.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Layer<const IN: usize, const OUT: usize> {
    pub(crate) weights: [[f32; OUT]; IN],
    pub(crate) biases: [f32; OUT],
}

#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(crate) struct Weights {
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
        let mut active = [0; 256];
        let mut count = 0u8;
        for (index, &input) in inputs.iter().enumerate() {
            active[usize::from(count)] = index as u8;
            count += u8::from(input != 0.0);
        }
        let mut sums = self.biases;
        for &index in &active[..count.into()] {
            let index = usize::from(index);
            for (sum, weight) in sums.iter_mut().zip(&self.weights[index]) {
                *sum += inputs[index] * weight;
            }
        }
        for sum in &mut sums {
            *sum = if *sum > 0.0 { *sum } else { 0.0 };
        }
        sums
    }

    fn parameters(&mut self) -> impl Iterator<Item = &mut f32> {
        self.weights
            .as_flattened_mut()
            .iter_mut()
            .chain(&mut self.biases)
    }

    /// Visits each weight in the order of the file, with its bytes there and the bits of its fraction.
    fn visit(&mut self, visit: &mut impl FnMut(&mut f32, usize, u32)) {
        for block in (0..OUT).step_by(BLOCK) {
            for bias in &mut self.biases[block..][..BLOCK] {
                visit(bias, 4, ACTIVATION_BITS + WEIGHT_BITS);
            }
            for [even, odd] in self.weights.as_chunks_mut().0 {
                for unit in block..block + BLOCK {
                    visit(&mut even[unit], 2, WEIGHT_BITS);
                    visit(&mut odd[unit], 2, WEIGHT_BITS);
                }
            }
        }
    }
}

impl Weights {
    pub(crate) const ZERO: Self = Self {
        first: Layer::ZERO,
        second: Layer::ZERO,
        output: [0.0; SECOND],
    };

    /// The weights file, which [`Network`](crate::evaluation::network::Network) describes.
    pub(crate) fn file(mut self) -> Vec<u8> {
        let mut file = Vec::new();
        self.visit(|weight, bytes, bits| {
            let most = (1_i64 << (8 * bytes - 1)) - 1;
            let fixed = ((*weight * (1 << bits) as f32).round() as i64).clamp(-most, most);
            file.extend(&fixed.to_le_bytes()[..bytes]);
        });
        file
    }

    pub(crate) fn from_file(mut file: &[u8]) -> Self {
        let mut weights = Self::ZERO;
        weights.visit(|weight, bytes, bits| {
            let mut high = [0; 4];
            high[4 - bytes..].copy_from_slice(&file[..bytes]);
            *weight = (i32::from_le_bytes(high) >> (32 - 8 * bytes)) as f32 / (1 << bits) as f32;
            file = &file[bytes..];
        });
        weights
    }

    fn visit(&mut self, mut visit: impl FnMut(&mut f32, usize, u32)) {
        self.first.visit(&mut visit);
        self.second.visit(&mut visit);
        for weight in &mut self.output {
            visit(weight, 4, WEIGHT_BITS);
        }
    }

    /// Every weight.
    pub(crate) fn parameters(&mut self) -> impl Iterator<Item = &mut f32> {
        let layers = self.first.parameters().chain(self.second.parameters());
        layers.chain(&mut self.output)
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
