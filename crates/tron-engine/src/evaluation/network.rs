//! A small neural network, from a position's [`Features`] through two hidden layers to a value from -1 to 1.
//!
//! It works in 16-bit integers, which are quick and give the same bits on every machine.

use std::sync::LazyLock;

use bytemuck::{cast_slice, must_cast};

use super::inputs::{ACTIVATION_BITS, Activations, Features, INPUTS};
use crate::value::{CERTAIN, Value};
use crate::vector::{Kernel, MAX_WORDS, Sums, Words};

pub(crate) const FIRST: usize = 96;
pub(crate) const SECOND: usize = 32;

/// How many bits of a weight are its fraction.
pub(crate) const WEIGHT_BITS: u32 = 12;

/// The units of a layer are worked on in blocks of this many.
pub(crate) const BLOCK: usize = 2 * MAX_WORDS;

/// For each unit of a block, a 32-bit number or the weights of two inputs.
type Row = [u64; MAX_WORDS];

const FIRST_ROWS: usize = FIRST / BLOCK * (1 + INPUTS / 2);
const ROWS: usize = FIRST_ROWS + SECOND / BLOCK * (1 + FIRST / 2) + 1;

pub(crate) const BASE: &[u8] = include_bytes!("base.bin");
const EXPLOITING: &[u8] = include_bytes!("exploiting.bin");

/// The contents of a weights file. Each block of each layer has a row of biases, and then one for
/// each two inputs. The last row has the weights of the output.
#[derive(Clone, Debug)]
#[repr(align(64))]
pub(crate) struct Network([Row; ROWS]);

impl Network {
    /// The network that expects the best play of the opponent.
    pub(crate) fn base() -> &'static Self {
        static NETWORK: LazyLock<Network> = LazyLock::new(|| Network::from_file(BASE));
        &NETWORK
    }

    /// The network that expects the opponent to look only a few turns ahead.
    pub(crate) fn exploiting() -> &'static Self {
        static NETWORK: LazyLock<Network> = LazyLock::new(|| Network::from_file(EXPLOITING));
        &NETWORK
    }

    pub(crate) fn from_file(file: &[u8]) -> Self {
        let mut rows = [[0; MAX_WORDS]; ROWS];
        for (word, bytes) in rows.as_flattened_mut().iter_mut().zip(file.as_chunks().0) {
            *word = u64::from_le_bytes(*bytes);
        }
        Self(rows)
    }
}

/// The kernel that runs a network.
pub(crate) struct Forward<'a>(pub(crate) &'a Network, pub(crate) &'a Features);

impl Kernel for Forward<'_> {
    type Output = Value;

    #[inline(always)]
    fn run<Four: Words, Sixteen: Sums>(self) -> Value {
        let Self(Network(rows), features) = self;
        let activations = features.inputs();
        let first = layer::<Sixteen, FIRST>(rows, &activations.0);
        let second = layer::<Sixteen, SECOND>(&rows[FIRST_ROWS..], &first.0);
        let weights: [i32; BLOCK] = must_cast(rows[ROWS - 1]);
        let mut sum = 0_i32;
        for (activation, weight) in second.0.into_iter().zip(weights) {
            sum = sum.wrapping_add(weight.wrapping_mul(activation.into()));
        }
        ((i64::from(sum) * i64::from(CERTAIN)) >> (ACTIVATION_BITS + WEIGHT_BITS)) as Value
    }
}

/// Each unit is a weighted sum of the inputs, or zero if that is negative.
#[inline(always)]
fn layer<S: Sums, const UNITS: usize>(rows: &[Row], inputs: &[i16]) -> Activations<UNITS> {
    let pairs: &[u32] = cast_slice(inputs);
    let mut units = Activations([0; UNITS]);
    let blocks = rows.chunks_exact(1 + pairs.len());
    for (units, rows) in units.0.chunks_exact_mut(BLOCK).zip(blocks) {
        let mut sums = S::load(&rows[0]);
        for (&pair, weights) in pairs.iter().zip(&rows[1..]) {
            sums = sums.add_products(pair, S::load(weights));
        }
        let mut row = [0; MAX_WORDS];
        sums.store(&mut row);
        for (unit, sum) in units.iter_mut().zip(must_cast::<_, [i32; BLOCK]>(row)) {
            *unit = (sum >> WEIGHT_BITS).clamp(0, i16::MAX.into()) as i16;
        }
    }
    units
}
