//! The game's sound effects and music, as tasks that make samples for the host's speaker.

mod cues;
mod effect;
mod instrument;
mod music;
mod notation;
mod recording;
mod reverb;
mod sequencer;
mod song;
#[cfg(test)]
mod tests;
mod voice;

pub use effect::SoundEffect;
pub use music::{Music, Track};

/// The host's speaker, for this game's effects and music.
pub type Speaker = crate::host::sound::Speaker<SoundEffect, Music>;
