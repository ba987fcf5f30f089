//! Plays the recorded sounds of mods.

use std::sync::{Arc, OnceLock};

use super::voice::{Frame, RATE};
use crate::mods::media::{Clip, Sound};

/// More than a skin has, beside a few that a mod plays.
const MOST_KEPT: usize = 32;

/// It is empty while it is being decoded, and holds `None` if that has failed.
type Decoded = Arc<OnceLock<Option<Clip>>>;

/// The short sounds that were last played.
#[derive(Default)]
pub struct Recordings(Vec<(u64, Decoded)>);

impl Recordings {
    /// `semitones` raises it.
    pub fn once(&mut self, sound: &Sound, semitones: i32) -> Playback {
        let known = self.0.iter().position(|(id, _)| *id == sound.id());
        let clip = known.map_or_else(|| decode(sound), |index| self.0.remove(index).1);
        self.0.insert(0, (sound.id(), clip.clone()));
        self.0.truncate(MOST_KEPT);
        Playback { clip, at: 0.0, speed: (f64::from(semitones) / 12.0).exp2(), loops: false }
    }
}

/// On a thread of its own, so that music holds up no other sound.
fn decode(sound: &Sound) -> Decoded {
    let (clip, sound) = (Decoded::default(), sound.clone());
    let filled = clip.clone();
    drop(std::thread::Builder::new().name("decoder".into()).spawn(move || {
        filled.get_or_init(|| std::panic::catch_unwind(|| sound.decode()).ok().flatten());
    }));
    clip
}

pub struct Playback {
    clip: Decoded,
    /// In the clip's frames.
    at: f64,
    speed: f64,
    loops: bool,
}

impl Playback {
    pub fn looping(sound: &Sound) -> Self {
        Self { clip: decode(sound), at: 0.0, speed: 1.0, loops: true }
    }

    /// Returns how many frames it has filled, which is fewer at its end. Until it is decoded it waits in silence.
    pub fn render(&mut self, out: &mut [Frame], speed: f64) -> usize {
        out.fill([0.0; 2]);
        let Some(decoded) = self.clip.get() else { return out.len() };
        let Some(Clip { rate, frames }) = decoded.as_ref().filter(|clip| !clip.frames.is_empty()) else {
            return 0;
        };
        let step = speed * self.speed * f64::from(*rate) / f64::from(RATE);
        for (count, frame) in out.iter_mut().enumerate() {
            if self.loops {
                self.at %= frames.len() as f64;
            }
            let (index, share) = (self.at as usize, self.at.fract() as f32);
            let Some(this) = frames.get(index) else { return count };
            let next = frames.get(index + 1).unwrap_or(if self.loops { &frames[0] } else { &[0; 2] });
            *frame =
                [0, 1].map(|side| egui::lerp(f32::from(this[side])..=f32::from(next[side]), share) / 32768.0);
            self.at += step;
        }
        out.len()
    }

    #[cfg(test)]
    pub fn ready(self) -> Self {
        self.clip.wait();
        self
    }
}
