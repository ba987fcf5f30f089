//! The synthesizer: notes in, samples out.

use std::f32::consts::{FRAC_PI_4, PI};

use super::instrument::{Instrument, Patch, Wave};
use crate::host::samples::{FRAMES_PER_SECOND, Frame};

/// Frames per second.
pub const RATE: f32 = FRAMES_PER_SECOND as f32;

/// Pitch, brightness and loudness are worked out once for this many frames.
pub const BLOCK: usize = 64;

/// The most notes that sound at one time. Any more are left out.
const MAX_VOICES: usize = 64;

/// A voice ends 60 dB below its peak.
const INAUDIBLE: f32 = 0.001;

const VIBRATO_HERTZ: f32 = 5.4;

/// What to play, and how hard.
#[derive(Clone, Copy, Debug)]
pub struct Note {
    pub instrument: Instrument,
    /// A MIDI note number, where 60 is middle C.
    pub pitch: i32,
    /// How hard it is played, from 0 to 1.
    pub force: f32,
}

/// One note that is sounding, or is about to.
struct Voice {
    patch: Patch,
    note: Note,
    /// The seconds since the note began, which are negative while it waits to begin.
    time: f32,
    held_for: f32,
    /// The present loudness, from 0 to 1.
    level: f32,
    /// How far each of the two oscillators is through its cycle, from 0 to 1.
    phases: [f32; 2],
    filter: Filter,
    /// The state of the random numbers that make noise.
    noise: u32,
}

impl Voice {
    fn level_at(&self, time: f32) -> f32 {
        let Patch { attack, decay, sustain, release, .. } = self.patch;
        let held = time.min(self.held_for);
        let body = sustain + (1.0 - sustain) * (-held / decay).exp();
        (time / attack).clamp(0.0, 1.0) * body * ((held - time) / release).exp()
    }

    fn is_over(&self) -> bool {
        self.time > self.patch.attack && self.level == 0.0
    }

    /// The present frequency, in cycles per frame.
    fn frequency(&self) -> f32 {
        let Patch { bend: (semitones, decay), vibrato, .. } = self.patch;
        // Only a note that lasts begins to waver.
        let waver = vibrato * (4.0 * self.time - 0.6).clamp(0.0, 1.0) * sine(VIBRATO_HERTZ * self.time);
        let pitch = self.note.pitch as f32 + semitones * (-self.time.max(0.0) / decay).exp() + waver;
        440.0 / RATE * ((pitch - 69.0) / 12.0).exp2()
    }

    /// Fills `out` with the wave at full loudness.
    fn oscillate(&mut self, out: &mut [f32]) {
        let step = self.frequency();
        let (floor, decay) = self.patch.brightness;
        let brightness = floor + (1.0 - floor) * (-self.time.max(0.0) / decay).exp();
        let cutoff = step * (1.0 + self.patch.harmonics * brightness);
        let Self { phases: [first, second], filter, noise, .. } = self;
        match self.patch.wave {
            Wave::Modulated { ratio, depth } => out.fill_with(|| {
                sine(advance(first, step) + depth * brightness * sine(advance(second, step * ratio)))
            }),
            Wave::Saws(apart) => {
                filter.tune(cutoff);
                out.fill_with(|| {
                    let saws =
                        saw(advance(first, step), step) + 0.6 * saw(advance(second, step * apart), step);
                    filter.pass(0.7 * saws).low
                });
            }
            Wave::Pulse(width) => {
                filter.tune(cutoff);
                out.fill_with(|| {
                    let phase = advance(first, step);
                    filter.pass(saw(phase, step) - saw(wrap(phase + width), step)).low
                });
            }
            Wave::Noise { hertz, tone } => {
                filter.tune(hertz / RATE);
                out.fill_with(|| {
                    *noise = noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                    let white = noise.cast_signed() as f32 / i32::MAX as f32;
                    2.0 * filter.pass(white).band + tone * sine(advance(first, step))
                });
            }
        }
    }

    /// Adds at most a [`BLOCK`] of itself to `dry`, and its share for the reverb to `wet`.
    fn add_to(&mut self, dry: &mut [Frame], wet: &mut [f32]) {
        let end = self.time + dry.len() as f32 / RATE;
        if end > 0.0 {
            let mut wave = [0.0; BLOCK];
            self.oscillate(&mut wave[..dry.len()]);
            let level = self.level_at(end);
            let target = if level > INAUDIBLE { level } else { 0.0 };
            let slope = (target - self.level) / dry.len() as f32;
            let (right, left) = ((self.patch.pan + 1.0) * FRAC_PI_4).sin_cos();
            let gain = self.patch.gain * self.note.force;
            for ((frame, wet), wave) in dry.iter_mut().zip(wet).zip(wave) {
                self.level += slope;
                let sample = wave * self.level * gain;
                *frame = [frame[0] + left * sample, frame[1] + right * sample];
                *wet += self.patch.reverb * sample;
            }
            self.level = target;
        }
        self.time = end;
    }
}

/// The notes that are sounding, or are about to.
pub struct Voices {
    voices: Vec<Voice>,
    /// How many notes have been started.
    started: u32,
}

impl Voices {
    pub fn new() -> Self {
        Self { voices: Vec::with_capacity(MAX_VOICES), started: 0 }
    }

    /// Starts a note after `delay` seconds, and holds it for `held_for` seconds.
    pub fn start(&mut self, note: Note, delay: f32, held_for: f32) {
        self.started = self.started.wrapping_add(1);
        if self.voices.len() < MAX_VOICES {
            self.voices.push(Voice {
                patch: note.instrument.patch(),
                note,
                time: -delay,
                held_for,
                level: 0.0,
                phases: [0.0; 2],
                filter: Filter::default(),
                // No two strokes of a drum are quite alike.
                noise: self.started.wrapping_mul(0x9e37_79b9),
            });
        }
    }

    /// Fills at most a [`BLOCK`], and returns what goes to the reverb.
    pub fn render_block(&mut self, out: &mut [Frame]) -> [f32; BLOCK] {
        let mut wet = [0.0; BLOCK];
        out.fill([0.0; 2]);
        self.voices.retain_mut(|voice| {
            voice.add_to(out, &mut wet);
            !voice.is_over()
        });
        wet
    }

    /// All the frames until the last note has died away, with no reverb.
    pub fn render_to_end(mut self) -> Vec<Frame> {
        let mut frames = Vec::new();
        while !self.voices.is_empty() {
            let mut block = [[0.0; 2]; BLOCK];
            self.render_block(&mut block);
            frames.extend(block);
        }
        frames
    }
}

/// Brings a phase that is below 2 back below 1.
fn wrap(phase: f32) -> f32 {
    if phase >= 1.0 { phase - 1.0 } else { phase }
}

/// Moves a phase on by `step`, and returns it.
fn advance(phase: &mut f32, step: f32) -> f32 {
    *phase = wrap(*phase + step);
    *phase
}

/// A quick sine, right to a thousandth, of an angle above -8 turns. It is a parabola with one correction.
fn sine(turns: f32) -> f32 {
    let turns = turns + 8.0;
    let x = 1.0 - 2.0 * (turns - turns as i32 as f32);
    let rough = 4.0 * x * (1.0 - x.abs());
    rough * (0.775 + 0.225 * rough.abs())
}

/// A sawtooth wave. Its jump is rounded over two frames, or its high harmonics would sound out of tune.
fn saw(phase: f32, step: f32) -> f32 {
    let rounding = match phase {
        _ if phase < step => (1.0 - phase / step).powi(2),
        _ if phase > 1.0 - step => -(1.0 - (1.0 - phase) / step).powi(2),
        _ => 0.0,
    };
    2.0 * phase - 1.0 + rounding
}

/// A state-variable filter with two poles.
#[derive(Default)]
struct Filter {
    state: [f32; 2],
    warp: f32,
    scale: f32,
}

/// The low-pass and the band-pass output of a [`Filter`].
struct Filtered {
    low: f32,
    band: f32,
}

impl Filter {
    const DAMPING: f32 = 1.2;

    /// Sets the cutoff frequency, in cycles per frame.
    fn tune(&mut self, cutoff: f32) {
        self.warp = (PI * cutoff.min(0.3)).tan();
        self.scale = 1.0 / (1.0 + self.warp * (self.warp + Self::DAMPING));
    }

    fn pass(&mut self, sample: f32) -> Filtered {
        let band = self.scale * (self.state[0] + self.warp * (sample - self.state[1]));
        let low = self.state[1] + self.warp * band;
        self.state = [2.0 * band - self.state[0], 2.0 * low - self.state[1]];
        Filtered { low, band }
    }
}
