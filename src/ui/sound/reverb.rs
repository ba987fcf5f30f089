//! The room that the music is played in: eight delays that feed one another.

use super::voice::Frame;

/// In frames. They are primes, so that no two echoes keep falling together.
const DELAYS: [usize; 8] = [1123, 1451, 1787, 2129, 2531, 2903, 3371, 3833];
const FEEDBACK: f32 = 0.8;
/// How much of the treble each trip keeps.
const TREBLE: f32 = 0.45;
const LOUDNESS: f32 = 0.22;

struct Delay {
    samples: Vec<f32>,
    at: usize,
    dulled: f32,
}

pub struct Reverb([Delay; DELAYS.len()]);

impl Reverb {
    pub fn new() -> Self {
        Self(DELAYS.map(|frames| Delay { samples: vec![0.0; frames], at: 0, dulled: 0.0 }))
    }

    pub fn add_to(&mut self, out: &mut [Frame], input: &[f32]) {
        for (frame, input) in out.iter_mut().zip(input) {
            let mut sum = 0.0;
            for delay in &mut self.0 {
                delay.dulled += TREBLE * (delay.samples[delay.at] - delay.dulled);
                sum += delay.dulled;
            }
            // Each takes itself less twice the mean, which mixes them and neither gains nor loses energy.
            let shared = 2.0 * sum / DELAYS.len() as f32;
            for (index, delay) in self.0.iter_mut().enumerate() {
                frame[index % 2] += LOUDNESS * delay.dulled;
                let sign = if index % 3 == 0 { -1.0 } else { 1.0 };
                delay.samples[delay.at] = sign * input + FEEDBACK * (delay.dulled - shared);
                delay.at = if delay.at + 1 == delay.samples.len() { 0 } else { delay.at + 1 };
            }
        }
    }
}
