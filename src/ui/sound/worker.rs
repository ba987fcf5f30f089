//! The sound thread. It opens the device when there is something to hear, lets it sleep when there
//! is not, and opens it again after an error.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use maudio::MaResult;

use super::Music;
use super::output::Output;
use crate::mods::media::Sound;
use crate::play::realtime::SoundCue;

/// How often a device in use is looked at. The other times here are multiples of it.
const TICK: Duration = Duration::from_secs(1);

/// After this much quiet the device is stopped, so that an idle window costs nothing.
const TICKS_BEFORE_SLEEP: u32 = 5;

/// A device that has asked for no samples for this long has been unplugged, or its server has gone.
const TICKS_BEFORE_STALL: u32 = 2;

/// The wait between attempts doubles up to this, since some drivers print each failure.
const MOST_TICKS_BEFORE_RETRY: u32 = 64;

pub enum Request {
    Cue(SoundCue, Option<Sound>, f32),
    Music(Music),
}

pub struct Worker<Open> {
    open: Open,
    pub output: Option<Output>,
    music: Music,
    /// While the device runs: how many periods it had played when that was last seen to change, and when.
    progress: Option<(u64, Instant)>,
    last_needed: Instant,
    retry_at: Instant,
    ticks_before_retry: u32,
}

impl<Open: FnMut() -> MaResult<Output>> Worker<Open> {
    pub fn new(open: Open) -> Self {
        let now = Instant::now();
        Self {
            open,
            output: None,
            music: Music::default(),
            progress: None,
            last_needed: now,
            retry_at: now,
            ticks_before_retry: 1,
        }
    }

    /// Until the window has gone.
    pub fn run(mut self, requests: &Receiver<Request>) {
        loop {
            let request = if self.is_awake() || self.music.volume > 0.0 {
                requests.recv_timeout(TICK)
            } else {
                requests.recv().map_err(RecvTimeoutError::from)
            };
            if matches!(request, Err(RecvTimeoutError::Disconnected)) {
                return;
            }
            self.step(request.ok(), Instant::now());
        }
    }

    pub fn is_awake(&self) -> bool {
        self.progress.is_some()
    }

    pub fn step(&mut self, request: Option<Request>, now: Instant) {
        let mut cue = None;
        match request {
            Some(Request::Cue(sound, own, volume)) => cue = Some((sound, own, volume)),
            Some(Request::Music(music)) => self.music = music,
            None => {}
        }
        if self.has_stalled(now) || self.play(cue, now).is_err() {
            (self.output, self.progress) = (None, None);
            self.retry_at = now + self.ticks_before_retry * TICK;
            self.ticks_before_retry = (2 * self.ticks_before_retry).min(MOST_TICKS_BEFORE_RETRY);
        }
    }

    fn has_stalled(&mut self, now: Instant) -> bool {
        let (Some(output), Some((periods, since))) = (&self.output, self.progress) else { return false };
        let played = output.periods_played();
        if played != periods {
            (self.progress, self.ticks_before_retry) = (Some((played, now)), 1);
        }
        played == periods && now - since >= TICKS_BEFORE_STALL * TICK
    }

    fn play(&mut self, cue: Option<(SoundCue, Option<Sound>, f32)>, now: Instant) -> MaResult<()> {
        let is_needed = cue.is_some() || self.music.volume > 0.0;
        if is_needed && self.output.is_none() && now >= self.retry_at {
            self.output = Some((self.open)()?);
        }
        let Some(output) = &mut self.output else { return Ok(()) };
        output.mixer.set_music(&self.music)?;
        if let Some((cue, own, volume)) = cue {
            output.mixer.play(&cue, own.as_ref(), volume)?;
        }
        if is_needed {
            self.last_needed = now;
            if self.progress.is_none() {
                output.device.device_start()?;
                self.progress = Some((output.periods_played(), now));
            }
        } else if now - self.last_needed >= TICKS_BEFORE_SLEEP * TICK && self.progress.take().is_some() {
            output.device.device_stop()?;
        }
        Ok(())
    }
}
