//! Adds the echo of a room to the music, with eight delays that feed one another.

use crate::host::samples::Frame;

/// The length of each delay, in frames. They are primes, so that echoes seldom fall together.
const DELAYS: [usize; 8] = [1123, 1451, 1787, 2129, 2531, 2903, 3371, 3833];
/// The share of an echo that goes around again.
const FEEDBACK: f32 = 0.8;
/// The share of the treble that each trip through a delay keeps.
const TREBLE: f32 = 0.45;
const LOUDNESS: f32 = 0.22;

/// A ring of samples that come out again later.
struct Delay {
    samples: Vec<f32>,
    position: usize,
    /// The delay's output, with less treble.
    dulled: f32,
}

/// The echoes that are still sounding.
pub struct Reverb([Delay; DELAYS.len()]);

impl Reverb {
    pub fn new() -> Self {
        Self(DELAYS.map(|frames| Delay { samples: vec![0.0; frames], position: 0, dulled: 0.0 }))
    }

    /// Adds the echo of `input` to `out`.
    pub fn add_to(&mut self, out: &mut [Frame], input: &[f32]) {
        for (frame, input) in out.iter_mut().zip(input) {
            let mut sum = 0.0;
            for delay in &mut self.0 {
                delay.dulled += TREBLE * (delay.samples[delay.position] - delay.dulled);
                sum += delay.dulled;
            }
            // Taking twice the mean from each delay mixes them, and neither gains nor loses energy.
            let shared = 2.0 * sum / DELAYS.len() as f32;
            for (index, delay) in self.0.iter_mut().enumerate() {
                frame[index % 2] += LOUDNESS * delay.dulled;
                let sign = if index % 3 == 0 { -1.0 } else { 1.0 };
                delay.samples[delay.position] = sign * input + FEEDBACK * (delay.dulled - shared);
                delay.position =
                    if delay.position + 1 == delay.samples.len() { 0 } else { delay.position + 1 };
            }
        }
    }
}
