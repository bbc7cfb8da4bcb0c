//! How large a slow solver's inputs may be.

use puzzle_fixture::json::Value;
use puzzle_inputs::Size;

/// The size that one solver's inputs are kept to. It falls when the solver is slow on a large one.
pub struct SizeLimit {
    pub size: Size,
    /// Up to this size an input is small: about as large as the examples.
    small: Size,
    /// The seconds that slow inputs have taken since the limit last fell.
    slow_seconds: f64,
}

impl SizeLimit {
    pub fn new(examples: &[Value]) -> Self {
        let sizes = || examples.iter().map(Size::of);
        let items = sizes().map(|size| size.items).max().unwrap_or(0);
        Self {
            size: Size::ANY,
            small: Size {
                items: items.clamp(12, 20),
                magnitude: 100.0,
            },
            slow_seconds: 0.0,
        }
    }

    pub fn admits(&self, size: Size) -> bool {
        size.is_within(self.size)
    }

    pub fn is_small(&self, size: Size) -> bool {
        size.is_within(self.small)
    }

    /// Notes that a large input took `seconds`. The limit falls once such inputs have used up
    /// `time_budget`.
    pub fn note_slow(&mut self, size: Size, seconds: f64, time_budget: f64) {
        self.slow_seconds += seconds;
        if self.slow_seconds > time_budget {
            self.lower(size, 0.75);
        }
    }

    /// Lowers the limit to a `share` of `size`, in whichever of length and magnitude is the
    /// likelier to have made the input slow.
    pub fn lower(&mut self, size: Size, share: f64) {
        /// A list is long if it has more items than this, and a number large if it is above this.
        const LARGE: usize = 1000;
        /// So few items make no solver slow.
        const FEW: usize = 5;

        self.slow_seconds = 0.0;
        let has_large_numbers = size.magnitude > LARGE as f64
            || size.magnitude > self.small.magnitude && size.items <= self.small.items;
        if size.items <= FEW || has_large_numbers && size.items <= LARGE {
            let lower = if has_large_numbers {
                size.magnitude.powf(share).max(self.small.magnitude)
            } else {
                size.magnitude * share
            };
            self.size.magnitude = self.size.magnitude.min(lower.floor());
        } else {
            let lower = (size.items as f64 * share) as usize;
            self.size.items = self.size.items.min(lower.max(FEW));
        }
    }
}
