//! Sounds and music, played from a thread of their own. With no device there is only silence.

mod cues;
mod instrument;
mod mixer;
mod notation;
mod output;
mod recording;
mod reverb;
mod sequencer;
mod song;
#[cfg(test)]
mod tests;
mod voice;
mod worker;

use std::cell::RefCell;
use std::sync::mpsc::{self, Sender};

use self::output::{Output, REAL_BACKENDS};
use self::worker::{Request, Worker};
use crate::mods::media::Sound;
use crate::play::realtime::SoundCue;

/// What the music is for. Each has several songs, which take turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Track {
    #[default]
    Menu,
    Puzzle,
    Match,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Music {
    pub track: Track,
    /// A mod's, in place of the track.
    pub own: Option<Sound>,
    /// The song hurries, and more instruments join it.
    pub danger: bool,
    /// From 0 to 1. At 0 the music stops.
    pub volume: f32,
}

pub struct Speaker {
    requests: Sender<Request>,
    music: RefCell<Music>,
}

impl Speaker {
    pub fn start() -> Self {
        let (requests, received) = mpsc::channel();
        let work = move || Worker::new(|| Output::open(REAL_BACKENDS)).run(&received);
        drop(std::thread::Builder::new().name("sound".into()).spawn(work));
        Self { requests, music: RefCell::default() }
    }

    /// `volume` is from 0 to 1. `own` is what a skin has for the cue.
    pub fn play(&self, cue: SoundCue, own: Option<Sound>, volume: f32) {
        let _ = self.requests.send(Request::Cue(cue, own, volume));
    }

    /// Costs nothing unless it is a change.
    pub fn set_music(&self, music: Music) {
        if self.music.replace(music.clone()) != music {
            let _ = self.requests.send(Request::Music(music));
        }
    }
}
