//! The sound thread. It opens the device when there is something to hear, stops it when there is not, and
//! opens it again after an error.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use maudio::MaResult;

use super::output::Output;
use super::{FRAMES_PER_SECOND, Frame};
use crate::host::{Job, Task};

/// How often the device is checked while it runs, or while it is wanted.
const CHECK_INTERVAL: Duration = Duration::from_secs(1);

/// How often the music's queue is topped up.
const MUSIC_INTERVAL: Duration = Duration::from_millis(40);

/// How much music is made ahead. More would survive a busier processor, and delay a change of song.
const MUSIC_AHEAD_FRAMES: usize = FRAMES_PER_SECOND * 3 / 10;

/// After this much quiet the device is stopped, so that an idle window costs nothing.
const QUIET_BEFORE_STOP: Duration = Duration::from_secs(5);

/// A device that has asked for no samples for this long has been unplugged, or its server has gone.
const STALL_TIME: Duration = Duration::from_secs(2);

/// The wait before a failed device is opened again. It doubles with each failure.
const MIN_RETRY_DELAY: Duration = Duration::from_secs(1);
const MAX_RETRY_DELAY: Duration = Duration::from_secs(64);

/// What the window asks of the sound thread, with a volume from 0 to 1.
pub enum Request<Effect, Music> {
    Effect(Effect, f32),
    Music(Music, f32),
}

/// The last sign of life from a running device.
#[derive(Clone, Copy)]
struct Heartbeat {
    periods_played: u64,
    seen_at: Instant,
}

/// The state of the sound thread. `Open` opens the device.
pub struct Worker<Open, Effect: Task, Music: Task> {
    open: Open,
    pub output: Option<Output>,
    /// `None` while the device is stopped or closed.
    heartbeat: Option<Heartbeat>,
    /// When the last sound that has been started will be over.
    quiet_from: Instant,
    retry_at: Instant,
    retry_delay: Duration,
    /// `None` while the music is off.
    music: Option<Music>,
    music_volume: f32,
    effect_job: Option<Job<Effect>>,
    music_job: Option<Job<Music>>,
}

impl<Open, Effect, Music> Worker<Open, Effect, Music>
where
    Open: FnMut() -> MaResult<Output>,
    Effect: Task<Answer = Vec<Frame>>,
    Music: Task<Answer = Vec<Frame>> + Clone,
{
    pub fn new(open: Open) -> Self {
        let now = Instant::now();
        Self {
            open,
            output: None,
            heartbeat: None,
            quiet_from: now,
            retry_at: now,
            retry_delay: MIN_RETRY_DELAY,
            music: None,
            music_volume: 0.0,
            effect_job: None,
            music_job: None,
        }
    }

    /// Serves requests until their sender is dropped.
    pub fn run(mut self, requests: &Receiver<Request<Effect, Music>>) {
        loop {
            let request = match (self.is_running(), self.music.is_some()) {
                (true, true) => requests.recv_timeout(MUSIC_INTERVAL),
                (true, false) | (false, true) => requests.recv_timeout(CHECK_INTERVAL),
                (false, false) => requests.recv().map_err(RecvTimeoutError::from),
            };
            if matches!(request, Err(RecvTimeoutError::Disconnected)) {
                return;
            }
            self.step(request.ok(), Instant::now());
        }
    }

    /// Whether the device is open and started.
    pub fn is_running(&self) -> bool {
        self.heartbeat.is_some()
    }

    /// Serves a request, if there is one, and looks after the device.
    pub fn step(&mut self, request: Option<Request<Effect, Music>>, now: Instant) {
        let mut effect = None;
        match request {
            Some(Request::Effect(task, volume)) => effect = Some((task, volume)),
            Some(Request::Music(task, volume)) => {
                self.music = if volume > 0.0 { Some(task) } else { None };
                self.music_volume = volume;
            }
            None => {}
        }
        if self.has_stalled(now) || self.play(effect, now).is_err() {
            self.output = None;
            self.heartbeat = None;
            self.retry_at = now + self.retry_delay;
            self.retry_delay = MAX_RETRY_DELAY.min(2 * self.retry_delay);
        }
    }

    fn has_stalled(&mut self, now: Instant) -> bool {
        let (Some(output), Some(heartbeat)) = (&self.output, self.heartbeat) else { return false };
        let periods_played = output.periods_played();
        if periods_played == heartbeat.periods_played {
            return now - heartbeat.seen_at >= STALL_TIME;
        }
        self.heartbeat = Some(Heartbeat { periods_played, seen_at: now });
        self.retry_delay = MIN_RETRY_DELAY;
        false
    }

    fn play(&mut self, effect: Option<(Effect, f32)>, now: Instant) -> MaResult<()> {
        let is_needed = effect.is_some() || self.music.is_some();
        if is_needed && self.output.is_none() && now >= self.retry_at {
            self.output = Some((self.open)()?);
        }
        if is_needed {
            self.quiet_from = self.quiet_from.max(now);
        }
        self.feed_music()?;
        let Some(output) = &mut self.output else { return Ok(()) };
        if let Some((task, volume)) = effect {
            match Job::send_or_start(&mut self.effect_job, task).wait() {
                Ok(frames) => {
                    let length = Duration::from_secs_f64(frames.len() as f64 / FRAMES_PER_SECOND as f64);
                    self.quiet_from = self.quiet_from.max(now + length);
                    output.mixer.play(frames, volume);
                }
                Err(_) => self.effect_job = None,
            }
        }
        if is_needed && self.heartbeat.is_none() {
            output.device.device_start()?;
            self.heartbeat = Some(Heartbeat { periods_played: output.periods_played(), seen_at: now });
        } else if self.heartbeat.is_some() && now >= self.quiet_from + QUIET_BEFORE_STOP {
            self.heartbeat = None;
            output.device.device_stop()?;
        }
        Ok(())
    }

    /// Queues the music that has been made, and asks for more if the queue is short.
    fn feed_music(&mut self) -> MaResult<()> {
        let Some(Output { mixer, .. }) = &mut self.output else { return Ok(()) };
        mixer.set_music_volume(self.music_volume);
        while let Some(answer) = self.music_job.as_ref().and_then(Job::poll) {
            match answer {
                Ok(frames) => mixer.queue_music(&frames)?,
                Err(_) => self.music_job = None,
            }
        }
        if let Some(music) = &self.music
            && mixer.queued_music() < MUSIC_AHEAD_FRAMES
            && self.music_job.as_ref().is_none_or(Job::is_done)
        {
            Job::send_or_start(&mut self.music_job, music.clone());
        }
        Ok(())
    }
}
