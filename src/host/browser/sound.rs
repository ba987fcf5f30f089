//! Plays the samples that tasks make, through Web Audio. A browser allows that after the first key or tap.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use wasm_bindgen::prelude::*;

use super::js;
use crate::host::samples::{FRAMES_PER_SECOND, Frame, gain};
use crate::host::{Job, Task};

/// How much music is made ahead. More would survive a busier processor, and delay a change of song.
const MUSIC_AHEAD_SECONDS: f64 = 0.35;

/// Plays sound effects and music. None of its methods waits.
///
/// An `Effect` is a task that answers once, with a whole sound. `Music` is a task that answers with the next
/// fraction of a second of the music.
pub struct Speaker<Effect: Task, Music: Task>(Rc<RefCell<Player<Effect, Music>>>);

struct Player<Effect: Task, Music: Task> {
    effect_job: Option<Job<Effect>>,
    /// The volume of each effect that is being made.
    effect_volumes: VecDeque<f32>,
    /// `None` while the music is off.
    music: Option<Music>,
    music_volume: f32,
    music_job: Option<Job<Music>>,
}

impl<Effect, Music> Speaker<Effect, Music>
where
    Effect: Task<Answer = Vec<Frame>>,
    Music: Task<Answer = Vec<Frame>> + Clone,
{
    pub fn start() -> Self {
        let player = Rc::new(RefCell::new(Player {
            effect_job: None,
            effect_volumes: VecDeque::new(),
            music: None,
            music_volume: 0.0,
            music_job: None,
        }));
        let speaker = Self(player.clone());
        // The music goes on while the window rests, so the page calls this and not the window.
        let tick = Closure::<dyn Fn()>::new(move || player.borrow_mut().tick());
        js::sound::start(FRAMES_PER_SECOND, &tick.into_js_value());
        speaker
    }

    /// Plays an effect once, at a `volume` from 0 to 1.
    pub fn play(&self, effect: Effect, volume: f32) {
        if js::sound::is_running() {
            let player = &mut *self.0.borrow_mut();
            player.effect_volumes.push_back(volume);
            Job::send_or_start(&mut player.effect_job, effect);
        }
    }

    /// Chooses the music, and its `volume` from 0 to 1.
    pub fn set_music(&self, music: Music, volume: f32) {
        let player = &mut *self.0.borrow_mut();
        player.music = (volume > 0.0).then_some(music);
        if std::mem::replace(&mut player.music_volume, volume) != volume {
            js::sound::set_music_gain(gain(volume));
        }
    }
}

impl<Effect, Music> Player<Effect, Music>
where
    Effect: Task<Answer = Vec<Frame>>,
    Music: Task<Answer = Vec<Frame>> + Clone,
{
    /// Plays what has been made, and asks for more music if its queue is short.
    fn tick(&mut self) {
        while let Some(frames) = next_sound(&mut self.effect_job) {
            js::sound::play(frames.as_flattened(), gain(self.effect_volumes.pop_front().unwrap_or(0.0)));
        }
        if self.effect_job.is_none() {
            self.effect_volumes.clear();
        }
        while let Some(frames) = next_sound(&mut self.music_job) {
            js::sound::queue_music(frames.as_flattened());
        }
        if let Some(music) = &self.music
            && js::sound::is_running()
            && js::sound::queued_seconds() < MUSIC_AHEAD_SECONDS
            && self.music_job.as_ref().is_none_or(Job::is_done)
        {
            Job::send_or_start(&mut self.music_job, music.clone());
        }
    }
}

/// The job's next answer. A job that has failed is dropped.
fn next_sound<T: Task<Answer = Vec<Frame>>>(job: &mut Option<Job<T>>) -> Option<Vec<Frame>> {
    let answer = job.as_ref()?.poll()?;
    job.take_if(|_| answer.is_err());
    answer.ok()
}
