//! Decodes the recorded sounds of mods, and plays them at any speed.

use std::rc::Rc;

use super::voice::RATE;
use crate::host::samples::Frame;
use crate::mods::media::{Clip, Sound};

/// How many decoded effects are kept. It is enough for a whole skin and a few of a mod's own.
const MAX_RECENT_CLIPS: usize = 32;

/// The samples of a recording. There are none if it cannot be decoded.
pub fn decode(sound: &Sound) -> Rc<Clip> {
    // A decoder that panics on a stranger's file must not silence the other sounds.
    let clip = std::panic::catch_unwind(|| sound.decode()).ok().flatten();
    Rc::new(clip.unwrap_or(Clip { rate: 1, frames: Vec::new() }))
}

/// The effects that were decoded last, each with the id of its sound. The newest is first.
#[derive(Default)]
pub struct RecentClips(Vec<(u64, Rc<Clip>)>);

impl RecentClips {
    /// The samples of `sound`, which is decoded unless it has been played lately.
    pub fn get(&mut self, sound: &Sound) -> Rc<Clip> {
        let clip = match self.0.iter().position(|(id, _)| *id == sound.id()) {
            Some(index) => self.0.remove(index).1,
            None => decode(sound),
        };
        self.0.insert(0, (sound.id(), clip.clone()));
        self.0.truncate(MAX_RECENT_CLIPS);
        clip
    }
}

/// Converts a clip to the speaker's rate as it plays.
pub struct Playback {
    clip: Rc<Clip>,
    /// How far it has come, in the clip's own frames.
    position: f64,
    is_looping: bool,
}

impl Playback {
    pub fn once(clip: Rc<Clip>) -> Self {
        Self { clip, position: 0.0, is_looping: false }
    }

    pub fn looping(clip: Rc<Clip>) -> Self {
        Self { clip, position: 0.0, is_looping: true }
    }

    /// Fills `out` as far as the clip lasts. A `speed` of 2 plays it an octave higher, in half the time.
    pub fn render(&mut self, out: &mut [Frame], speed: f64) {
        for frame in out {
            *frame = self.next_frame(speed).unwrap_or_default();
        }
    }

    /// All the frames of a playback that does not loop.
    pub fn render_to_end(mut self, speed: f64) -> Vec<Frame> {
        std::iter::from_fn(|| self.next_frame(speed)).collect()
    }

    fn next_frame(&mut self, speed: f64) -> Option<Frame> {
        let frames = &self.clip.frames;
        let after_last = if self.is_looping { frames.first()? } else { &[0; 2] };
        if self.is_looping {
            self.position %= frames.len() as f64;
        }
        let index = self.position as usize;
        let this = frames.get(index)?;
        let next = frames.get(index + 1).unwrap_or(after_last);
        let share = self.position.fract() as f32;
        self.position += speed * f64::from(self.clip.rate) / f64::from(RATE);
        let sample = |side: usize| egui::lerp(f32::from(this[side])..=f32::from(next[side]), share) / 32768.0;
        Some([sample(0), sample(1)])
    }
}
