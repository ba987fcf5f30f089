//! The generator's random choices.

use crate::rules::Rng;

/// Random numbers, in the forms that the generator asks for.
pub struct Dice(Rng);

impl Dice {
    /// The dice for one `purpose` under a seed.
    pub fn new(seed: &str, purpose: &str) -> Self {
        Self(Rng::stream(seed, purpose))
    }

    /// A number from 0 to `max`, both included.
    pub fn up_to(&mut self, max: usize) -> usize {
        self.0.up_to(max as u64) as usize
    }

    /// True once in this many times.
    pub fn one_in(&mut self, times: usize) -> bool {
        self.up_to(times - 1) == 0
    }

    /// One of `items`, unless there are none.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.up_to(items.len().saturating_sub(1))).copied()
    }
}
