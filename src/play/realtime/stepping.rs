//! How time passes in a [`Simulation`].
//!
//! There is one step. It is taken only when every job has given the answers that it needs, so a game is the same on
//! every machine. The window calls [`Simulation::advance`], which never waits. Callers that can wait use the
//! blocking methods.

use std::time::Duration;

use super::simulation::Simulation;
use super::slot::PlayerSlot;
use super::sound_cue::SoundCue;
use super::timing::FRAMES_PER_SECOND;
use super::versus::{BEAT_FRAMES, COUNTDOWN_FRAMES, GO_FRAMES, Stage};
use crate::ai::cpu::{Observation, Pace};
use crate::mods::game::Failure;

/// A longer frame means that the computer has slept. The game then pauses, and does not race to catch up.
const MAX_FRAME_SECONDS: f64 = 2.0;

/// The most steps that are made up for after a wait for a job. More at once would be unplayable.
const MAX_LATE_STEPS: usize = 20;

/// Caps the queued sounds, since a headless game never drains them.
const MAX_CUES: usize = 16;

/// How long a blocking caller waits for one job before it looks at the others.
const BLOCKING_MAX_WAIT: Duration = Duration::from_millis(20);

impl Simulation {
    /// Lets `seconds` pass. Steps that have to wait for a job are made up for by the next call.
    pub fn advance(&mut self, seconds: f64) {
        if seconds > MAX_FRAME_SECONDS {
            self.set_paused(true);
        }
        self.steps_due += seconds.clamp(0.0, MAX_FRAME_SECONDS) * f64::from(FRAMES_PER_SECOND);
        let mut steps = self.steps_due as usize;
        while self.prepare_step(self.max_wait) && steps > 0 {
            steps -= 1;
            self.step(steps);
        }
        let late_steps = steps.min(MAX_LATE_STEPS);
        self.dropped += steps - late_steps;
        self.steps_due = self.steps_due.fract() + late_steps as f64;
    }

    /// Plays one step, unless it has to wait for a job. Returns whether it has played one.
    pub fn try_step(&mut self) -> bool {
        let is_ready = self.prepare_step(self.max_wait);
        if is_ready {
            self.step(0);
            // The jobs can start on this step's moves at once.
            self.prepare_step(self.max_wait);
        }
        is_ready
    }

    /// Plays one step, and waits for the jobs before and after it. The window must not call this.
    pub fn step_blocking(&mut self) -> Result<(), Failure> {
        self.wait_for_jobs()?;
        self.step(0);
        self.wait_for_jobs()
    }

    /// Steps as fast as the jobs allow, for up to `frames`, or until the game is over or played out.
    /// The window must not call this.
    pub fn run_blocking(&mut self, frames: u32) -> Result<(), Failure> {
        self.wait_for_jobs()?;
        for _ in 0..frames {
            if self.is_finished() {
                break;
            }
            self.step_blocking()?;
        }
        Ok(())
    }

    /// Whether more steps would make no more moves.
    pub fn is_finished(&self) -> bool {
        self.is_over() || self.is_played_out()
    }

    /// Waits until the next step can be played. Any failure of a mod is an error here.
    pub fn wait_for_jobs(&mut self) -> Result<(), Failure> {
        loop {
            let is_ready = self.prepare_step(BLOCKING_MAX_WAIT);
            if let Some(failure) = self.slots.iter().find_map(failure_of) {
                return Err(failure);
            }
            // With no player, only a move that was refused can have paused the game.
            if self.is_paused {
                return Err(Failure::Move(t!("a recorded move cannot be played").into()));
            }
            if is_ready {
                return Ok(());
            }
        }
    }

    /// Gives the jobs their work and takes their answers. Returns whether the next step can be played.
    fn prepare_step(&mut self, max_wait: Duration) -> bool {
        for board in 0..self.slots.len() {
            let is_refused = self.slots[board].sync(max_wait);
            if !self.is_unseen {
                self.slots[board].draw_hand(max_wait);
            }
            // The player needs time to read why their move did not count.
            if is_refused && self.slots[board].is_running() {
                self.set_paused(true);
            }
        }
        if !self.slots.iter().all(PlayerSlot::is_in_sync) {
            return false;
        }
        for board in 0..self.slots.len() {
            let Some(pace) = self.slots[board].driver.wants_observation() else { continue };
            let Some(observation) = self.observation(board, pace) else { continue };
            let slot = &mut self.slots[board];
            slot.driver.observe(&slot.session, observation);
        }
        self.slots.iter_mut().all(|slot| slot.driver.is_ready(max_wait))
    }

    /// What the driver of `board` can see, if it has a move to choose.
    fn observation(&self, board: usize, pace: Pace) -> Option<Observation> {
        if !self.is_in_play() {
            return None;
        }
        if let Some(round) = &self.round {
            return round.observation(&self.slots, board, pace.frames_a_piece());
        }
        let slot = &self.slots[board];
        let board_loop = slot.board_loop.as_ref().filter(|board_loop| board_loop.is_ready())?;
        Some(Observation::of(&board_loop.state, &slot.session.config().seed))
    }

    /// Whether the countdown has ended, and a round has not been decided.
    fn is_in_play(&self) -> bool {
        match self.stage() {
            Some(stage) => stage == Stage::Playing,
            None => self.solo_countdown.is_none(),
        }
    }

    /// Plays one step. `steps_after` more steps follow in the same frame of the window.
    fn step(&mut self, steps_after: usize) {
        let is_in_play = self.is_in_play();
        for slot in &mut self.slots {
            let keys = slot.read_pad(steps_after, self.handling);
            match &mut slot.board_loop {
                _ if self.is_paused => {}
                Some(board_loop) if !is_in_play && board_loop.result().is_none() => board_loop.idle(),
                _ => slot.step(keys, self.is_unseen),
            }
        }
        if self.is_paused {
            return;
        }
        if let Some(round) = &mut self.round {
            round.step(&mut self.slots);
        }
        self.solo_countdown = self.solo_countdown.and_then(|frames| frames.checked_sub(1));
        self.frame = self.frame.saturating_add(1);
        self.collect_cues();
    }

    fn collect_cues(&mut self) {
        self.cues.extend(self.announcer_cue());
        for slot in &mut self.slots {
            let is_player = slot.is_player();
            let Some(board_loop) = &mut slot.board_loop else { continue };
            let heard = board_loop.cues.drain(..).filter(|cue| match cue {
                SoundCue::Shift | SoundCue::Turn | SoundCue::Danger => is_player,
                SoundCue::Win | SoundCue::Lose => self.round.is_none(),
                _ => true,
            });
            self.cues.extend(heard);
        }
        self.cues.truncate(MAX_CUES);
    }

    /// This frame's sound of the countdown, or of the end of a round.
    fn announcer_cue(&self) -> Option<SoundCue> {
        if let Some(Stage::Over { winner, frames: 0 }) = self.stage() {
            let is_good_news =
                |side: usize| self.slots[side].is_player() || !self.slots[1 - side].is_player();
            return Some(if winner.is_some_and(is_good_news) { SoundCue::Win } else { SoundCue::Lose });
        }
        match self.countdown()? {
            frames if frames == COUNTDOWN_FRAMES - 1 => Some(SoundCue::Ready),
            GO_FRAMES => Some(SoundCue::Go),
            frames @ GO_FRAMES..COUNTDOWN_FRAMES if (frames - GO_FRAMES).is_multiple_of(BEAT_FRAMES) => {
                Some(SoundCue::Count)
            }
            _ => None,
        }
    }
}

fn failure_of(slot: &PlayerSlot) -> Option<Failure> {
    if let Some(problem) = slot.session.problem() {
        return Some(Failure::Level(problem.clone()));
    }
    let fault = slot.session.faults().first().or(slot.driver.trial_fault())?;
    Some(Failure::Mod(fault.clone()))
}
