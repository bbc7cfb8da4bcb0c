//! Gradient descent: nudges the network's weights towards the values that self-play found.

use oorandom::Rand32;

use crate::evaluation::inputs::Inputs;
use crate::evaluation::network::{FIRST, Layer, Network, dot};
use crate::vector::{Instructions, Kernel, Lanes};

/// A position, and the value that the network should give it.
#[derive(Clone)]
pub(super) struct Sample {
    pub(super) inputs: Inputs,
    pub(super) target: f32,
}

/// A network in training, with the running averages of the Adam optimiser.
pub(super) struct Learner {
    pub(super) network: Network,
    mean_gradient: Network,
    mean_square: Network,
}

impl Learner {
    pub(super) fn new(rng: &mut Rand32) -> Self {
        let mut network = Network::ZERO;
        for weight in network.parameters().into_iter().flatten() {
            *weight = (rng.rand_float() - 0.5) * 0.25;
        }
        Self {
            network,
            mean_gradient: Network::ZERO,
            mean_square: Network::ZERO,
        }
    }

    /// Takes one step, and returns the batch's mean squared error before it.
    pub(super) fn learn(&mut self, batch: &[&Sample], rate: f32) -> f32 {
        Instructions::fastest().run(Step {
            learner: self,
            batch,
            rate,
        })
    }
}

struct Step<'a> {
    learner: &'a mut Learner,
    batch: &'a [&'a Sample],
    rate: f32,
}

impl Kernel for Step<'_> {
    type Output = f32;

    #[inline(always)]
    fn run<L: Lanes>(self) -> f32 {
        let Learner {
            network,
            mean_gradient,
            mean_square,
        } = self.learner;
        let (mut gradient, mut squares) = (Network::ZERO, 0.0);
        for sample in self.batch {
            let error = add_gradient(network, sample, &mut gradient);
            squares += error * error;
        }
        let averages = mean_gradient
            .parameters()
            .into_iter()
            .zip(mean_square.parameters());
        for ((weights, slopes), (means, squares)) in network
            .parameters()
            .into_iter()
            .zip(gradient.parameters())
            .zip(averages)
        {
            for (((weight, slope), mean), square) in
                weights.iter_mut().zip(slopes).zip(means).zip(squares)
            {
                // The tiny terms keep idle weights clear of subnormal numbers, which are slow.
                *mean = 0.9 * *mean + 0.1 * *slope + 1e-15;
                *square = 0.99 * *square + 0.01 * *slope * *slope + 1e-15;
                *weight -= self.rate * (*mean / (square.sqrt() + 1e-4) + 0.01 * *weight);
            }
        }
        squares / self.batch.len() as f32
    }
}

/// Adds how each weight bears on one sample's error, by backpropagation, and returns the error.
#[inline(always)]
fn add_gradient(network: &Network, sample: &Sample, gradient: &mut Network) -> f32 {
    let first = network.first.apply(&sample.inputs);
    let second = network.second.apply(&first);
    let error = dot(&second, &network.output) - sample.target;
    let mut second_delta = network.output;
    for (unit, delta) in second_delta.iter_mut().enumerate() {
        gradient.output[unit] += error * second[unit];
        *delta = if second[unit] > 0.0 {
            error * *delta
        } else {
            0.0
        };
    }
    let mut first_delta = [0.0; FIRST];
    for (unit, delta) in first_delta.iter_mut().enumerate() {
        if first[unit] > 0.0 {
            *delta = dot(&network.second.weights[unit], &second_delta);
        }
    }
    add_layer_gradient(&mut gradient.second, &first, &second_delta);
    add_layer_gradient(&mut gradient.first, &sample.inputs, &first_delta);
    error
}

#[inline(always)]
fn add_layer_gradient<const IN: usize, const OUT: usize>(
    layer: &mut Layer<IN, OUT>,
    inputs: &[f32; IN],
    delta: &[f32; OUT],
) {
    for (input, weights) in inputs
        .iter()
        .zip(&mut layer.weights)
        .chain([(&1.0, &mut layer.biases)])
    {
        for unit in 0..OUT {
            weights[unit] += input * delta[unit];
        }
    }
}
