//! Gradient descent: nudges the network's weights towards the values that self-play found.

use oorandom::Rand32;

use super::weights::{Layer, Weights, dot};
use crate::evaluation::inputs::{ACTIVATION_BITS, Activations, INPUTS};
use crate::evaluation::network::{FIRST, SECOND};
use crate::vector::{Instructions, Kernel, Sums, Words};

/// So many samples are worked on together, which keeps a row of sums in registers.
const GROUP: usize = 16;

/// A position, and the value that the network should give it.
#[derive(Clone)]
pub(super) struct Sample {
    pub(super) inputs: Activations<INPUTS>,
    pub(super) target: f32,
}

/// A network in training, with the running averages of the Adam optimiser.
pub(super) struct Learner {
    pub(super) network: Weights,
    /// For each weight, the running means of its gradient and of that gradient's square.
    moments: Vec<[f32; 2]>,
}

impl Learner {
    pub(super) fn new(rng: &mut Rand32) -> Self {
        let mut network = Weights::ZERO;
        for weight in network.parameters() {
            *weight = (rng.rand_float() - 0.5) * 0.25;
        }
        let moments = network.parameters().map(|_| [0.0; 2]).collect();
        Self { network, moments }
    }

    /// Takes one step, and returns the batch's mean squared error before it.
    pub(super) fn learn(&mut self, batch: &[&Sample], rate: f32) -> f32 {
        let (mut gradient, error) = Instructions::fastest().run(Gradient(&self.network, batch));
        let slopes = gradient.parameters().zip(&mut self.moments);
        for (weight, (&mut slope, [mean, square])) in self.network.parameters().zip(slopes) {
            // The tiny terms keep idle weights clear of subnormal numbers, which are slow.
            *mean = 0.9 * *mean + 0.1 * slope + 1e-15;
            *square = 0.99 * *square + 0.01 * slope * slope + 1e-15;
            *weight -= rate * (*mean / (square.sqrt() + 1e-4) + 0.01 * *weight);
        }
        error
    }
}

/// The kernel that finds a network's gradient and its mean squared error on a batch.
struct Gradient<'a>(&'a Weights, &'a [&'a Sample]);

impl Kernel for Gradient<'_> {
    type Output = (Weights, f32);

    #[inline(always)]
    fn run<Four: Words, Sixteen: Sums>(self) -> (Weights, f32) {
        let Self(network, batch) = self;
        let mut gradient = Weights::ZERO;
        let mut squares = 0.0;
        let mut passes = Vec::with_capacity(GROUP);
        for group in batch.chunks(GROUP) {
            passes.clear();
            for sample in group {
                let pass = Pass::of(network, sample);
                squares += pass.error * pass.error;
                add_scaled(&mut gradient.output, pass.error, &pass.second);
                passes.push(pass);
            }
            add_gradient(&mut gradient.second, &passes, |pass| {
                (&pass.first, &pass.second_delta)
            });
            add_gradient(&mut gradient.first, &passes, |pass| {
                (&pass.inputs, &pass.first_delta)
            });
        }
        (gradient, squares / batch.len() as f32)
    }
}

/// What backpropagation finds for one sample: each layer's values, and how they bear on the error.
struct Pass {
    inputs: [f32; INPUTS],
    first: [f32; FIRST],
    second: [f32; SECOND],
    first_delta: [f32; FIRST],
    second_delta: [f32; SECOND],
    error: f32,
}

impl Pass {
    #[inline(always)]
    fn of(network: &Weights, sample: &Sample) -> Self {
        let mut inputs = [0.0; INPUTS];
        for (input, &fixed) in inputs.iter_mut().zip(&sample.inputs.0) {
            *input = f32::from(fixed) / (1 << ACTIVATION_BITS) as f32;
        }
        let first = network.first.apply(&inputs);
        let second = network.second.apply(&first);
        let error = dot(&second, &network.output) - sample.target;
        let mut second_delta = network.output;
        for (delta, value) in second_delta.iter_mut().zip(second) {
            *delta = if value > 0.0 { error * *delta } else { 0.0 };
        }
        let mut first_delta = [0.0; FIRST];
        for (unit, delta) in first_delta.iter_mut().enumerate() {
            if first[unit] > 0.0 {
                *delta = dot(&network.second.weights[unit], &second_delta);
            }
        }
        Self {
            inputs,
            first,
            second,
            first_delta,
            second_delta,
            error,
        }
    }
}

/// `ends` gives a pass's inputs to the layer, and its deltas.
#[inline(always)]
fn add_gradient<const IN: usize, const OUT: usize>(
    layer: &mut Layer<IN, OUT>,
    passes: &[Pass],
    ends: impl Fn(&Pass) -> (&[f32; IN], &[f32; OUT]),
) {
    let rows = layer.weights.iter_mut().chain([&mut layer.biases]);
    for (input, weights) in rows.enumerate() {
        let mut sums = *weights;
        for pass in passes {
            let (inputs, deltas) = ends(pass);
            add_scaled(&mut sums, inputs.get(input).copied().unwrap_or(1.0), deltas);
        }
        *weights = sums;
    }
}

#[inline(always)]
fn add_scaled<const N: usize>(sums: &mut [f32; N], scale: f32, terms: &[f32; N]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += scale * term;
    }
}
