//! How large an input is, and how large a slow solver lets its inputs be.

use puzzle_fixture::json::Value;

use puzzle_inputs::Size;

/// The size that a solver's inputs are kept to. It falls when the solver is slow on a large one.
///
/// One that hangs on some pattern hangs on smaller and smaller inputs too, until it does so on one
/// that is not large. That is then a finding.
pub struct Ceiling {
    pub size: Size,
    /// Up to this, an input is not large.
    small: Size,
    /// The seconds that slow inputs may take before it falls, and those that they have taken.
    patience: f64,
    slow_seconds: f64,
}

impl Ceiling {
    pub fn new(examples: &[Value], patience: f64) -> Self {
        let sizes = || examples.iter().map(Size::of);
        let small = Size {
            items: sizes().map(|size| size.items).fold(8, usize::max).min(20),
            magnitude: sizes()
                .map(|size| size.magnitude)
                .fold(8.0, f64::max)
                .min(100.0),
        };
        Self {
            size: Size::ANY,
            small,
            patience,
            slow_seconds: 0.0,
        }
    }

    /// Notes the time that an input took, which is infinite if it ran out of time or memory. Says
    /// whether that is put down to its size.
    pub fn excuses(&mut self, input: &Value, seconds: f64) -> bool {
        const SLOW: f64 = 0.05;
        /// A long list has numbers below this.
        const MODEST: f64 = 4096.0;

        let size = (seconds > SLOW).then(|| Size::of(input));
        let Some(size) = size.filter(|size| !size.is_within(self.small)) else {
            return false;
        };
        self.slow_seconds += seconds;
        if self.slow_seconds > self.patience {
            self.slow_seconds = 0.0;
            let share = if seconds.is_finite() { 0.75 } else { 0.5 };
            if size.magnitude > MODEST || size.items <= self.small.items {
                let lower = size.magnitude.powf(share).min(size.magnitude * share);
                self.size.magnitude = lower.floor().max(self.small.magnitude);
            } else {
                self.size.items = ((size.items as f64 * share) as usize).max(self.small.items);
            }
        }
        true
    }

    /// How far it has fallen, if at all.
    pub fn in_words(&self) -> Option<String> {
        let Size { items, magnitude } = self.size;
        let limits = [
            (items != usize::MAX).then(|| format!("{items} items")),
            magnitude
                .is_finite()
                .then(|| format!("numbers within ±{magnitude}")),
        ];
        limits
            .into_iter()
            .flatten()
            .reduce(|items, numbers| format!("{items}, and {numbers}"))
    }
}
