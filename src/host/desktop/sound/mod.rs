//! The sound device. It plays the samples that tasks make, and is silent where there is no device.

mod mixer;
mod output;
mod quiet;
#[cfg(test)]
mod tests;
mod worker;

use std::cell::RefCell;
use std::sync::mpsc::{self, Sender};

use self::output::{Output, REAL_BACKENDS};
use self::worker::{Request, Worker};
use crate::host::Task;
use crate::host::samples::{FRAMES_PER_SECOND, Frame};

/// Plays sound effects and music. None of its methods waits.
///
/// An `Effect` is a task that answers once, with a whole sound. `Music` is a task that answers with the next
/// fraction of a second of the music. The speaker runs it again whenever it needs more.
pub struct Speaker<Effect, Music> {
    requests: Sender<Request<Effect, Music>>,
    /// The music and the volume that were last asked for.
    music: RefCell<Option<(Music, f32)>>,
}

impl<Effect, Music> Speaker<Effect, Music>
where
    Effect: Task<Answer = Vec<Frame>>,
    Music: Task<Answer = Vec<Frame>> + Clone + PartialEq,
{
    /// Starts the sound thread. The device is not opened until there is something to hear.
    pub fn start() -> Self {
        let (requests, received) = mpsc::channel();
        let work = move || Worker::new(|| Output::open(REAL_BACKENDS)).run(&received);
        // If the thread cannot start, the game is silent.
        drop(std::thread::Builder::new().name("sound".into()).spawn(work));
        Self { requests, music: RefCell::new(None) }
    }

    /// Plays an effect once, at a `volume` from 0 to 1.
    pub fn play(&self, effect: Effect, volume: f32) {
        drop(self.requests.send(Request::Effect(effect, volume)));
    }

    /// Chooses the music, and its `volume` from 0 to 1. It costs nothing to repeat the same choice.
    pub fn set_music(&self, music: Music, volume: f32) {
        let wanted = Some((music.clone(), volume));
        if self.music.replace(wanted.clone()) != wanted {
            drop(self.requests.send(Request::Music(music, volume)));
        }
    }
}
