//! Mixes the effects that are playing with the music.

use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, SyncSender};

use maudio::MaResult;
use maudio::audio::sample_rate::SampleRate;
use maudio::data_source::sources::pcm_ring_buffer::{PcmRbRecv, PcmRbSend, PcmRingBuffer};

use crate::host::samples::{FRAMES_PER_SECOND, Frame, gain};

/// The library's name for [`FRAMES_PER_SECOND`].
pub const SAMPLE_RATE: SampleRate = SampleRate::Sr44100;

/// The samples in a [`Frame`].
pub const CHANNELS: u32 = 2;

/// The most effects that play at one time. Any more are left out.
const MAX_EFFECTS: usize = 24;

/// The most music that can wait to be played.
const MAX_QUEUED_FRAMES: usize = 2 * FRAMES_PER_SECOND;

/// The most that the music's gain changes from one frame to the next. A jump would be heard as a click.
const MAX_GAIN_STEP: f32 = 50.0 / FRAMES_PER_SECOND as f32;

/// An effect that is playing.
struct Effect {
    frames: Arc<[Frame]>,
    played: usize,
    gain: f32,
}

/// Gives the mixed samples. It runs on the device's thread, where nothing may lock, allocate or free.
pub struct MixReader {
    new_effects: Receiver<Effect>,
    effects: Vec<Effect>,
    music: PcmRbRecv<f32>,
    music_gain: f32,
    /// The bits of the `f32` that `music_gain` moves toward.
    wanted_music_gain: Arc<AtomicU32>,
}

impl MixReader {
    /// Fills `out` with the next frames.
    pub fn read(&mut self, out: &mut [Frame]) {
        self.read_music(out);
        self.effects.extend(self.new_effects.try_iter());
        self.effects.retain_mut(|effect| {
            let rest = effect.frames[effect.played..].as_flattened();
            for (sum, sample) in out.as_flattened_mut().iter_mut().zip(rest) {
                *sum += effect.gain * sample;
            }
            effect.played += out.len();
            effect.played < effect.frames.len()
        });
    }

    fn read_music(&mut self, out: &mut [Frame]) {
        // Music that is late leaves a silence.
        out.fill([0.0; 2]);
        let mut filled = 0;
        // One read stops at the point where the ring buffer wraps around.
        while filled < out.len()
            && let Ok(count @ 1..) = self.music.read(out[filled..].as_flattened_mut())
        {
            filled += count;
        }
        let wanted = f32::from_bits(self.wanted_music_gain.load(Relaxed));
        for frame in out {
            self.music_gain += (wanted - self.music_gain).clamp(-MAX_GAIN_STEP, MAX_GAIN_STEP);
            *frame = frame.map(|sample| self.music_gain * sample);
        }
    }
}

/// Tells a [`MixReader`] what to play.
pub struct Mixer {
    new_effects: SyncSender<Effect>,
    /// The frames of each effect that the reader may still hold, so that it is never the one to free them.
    lent: Vec<Arc<[Frame]>>,
    music_queue: PcmRbSend<f32>,
    wanted_music_gain: Arc<AtomicU32>,
}

impl Mixer {
    /// A silent mixer, and the reader from which the mixed samples come.
    pub fn new() -> MaResult<(Self, MixReader)> {
        let (effect_sender, new_effects) = mpsc::sync_channel(MAX_EFFECTS);
        let (music_queue, music) = PcmRingBuffer::new_f32(MAX_QUEUED_FRAMES as u32, CHANNELS)?;
        let wanted_music_gain = Arc::new(AtomicU32::new(1.0_f32.to_bits()));
        let reader = MixReader {
            new_effects,
            effects: Vec::with_capacity(MAX_EFFECTS),
            music,
            music_gain: 0.0,
            wanted_music_gain: wanted_music_gain.clone(),
        };
        Ok((Self { new_effects: effect_sender, lent: Vec::new(), music_queue, wanted_music_gain }, reader))
    }

    /// Starts an effect, at a `volume` from 0 to 1.
    pub fn play(&mut self, frames: Vec<Frame>, volume: f32) {
        self.lent.retain(|frames| Arc::strong_count(frames) > 1);
        if self.lent.len() < MAX_EFFECTS {
            let frames = Arc::<[Frame]>::from(frames);
            self.lent.push(frames.clone());
            // The channel has room for every effect that is lent.
            drop(self.new_effects.try_send(Effect { frames, played: 0, gain: gain(volume) }));
        }
    }

    /// Sets the volume of the music, from 0 to 1. That includes the music that is already queued.
    pub fn set_music_volume(&mut self, volume: f32) {
        self.wanted_music_gain.store(gain(volume).to_bits(), Relaxed);
    }

    /// Adds to the end of the music.
    pub fn queue_music(&mut self, mut frames: &[Frame]) -> MaResult<()> {
        // One write stops at the point where the ring buffer wraps around.
        while !frames.is_empty() && self.music_queue.available_write() > 0 {
            let count = self.music_queue.write(frames.as_flattened())?;
            frames = &frames[count..];
        }
        Ok(())
    }

    /// How many frames of music wait to be played.
    pub fn queued_music(&self) -> usize {
        self.music_queue.available_read() as usize
    }
}
