//! A level's boards side by side, stepping at 60 Hz whatever the display does.

use std::sync::Arc;
use std::time::Duration;

use super::board_loop::BoardLoop;
use super::cpu_input::CpuInput;
use super::pad::{Keys, Pad};
use super::slot::{Driver, PlayerSlot};
use super::sound_cue::SoundCue;
use super::timing::{FRAMES_A_SECOND, Handling};
use super::versus::{BEAT, COUNTDOWN, GO, Round, Stage};
use crate::mods::game::{GameConfig, Session};
use crate::mods::lua::Script;
use crate::rules::level::Level;
use crate::rules::{Mode, Move};

/// A frame this long is a computer that slept. The game pauses, rather than race to catch up.
const LONGEST_FRAME: f64 = 2.0;

/// How long a frame waits for the mods' thread. Nearly every turn is back well within it.
const PATIENCE: Duration = Duration::from_millis(5);

/// The steps that a round makes up for after it has waited for a thread. More would be unplayable.
const MOST_MADE_UP: usize = 20;

/// Nobody takes them from a game with no window.
const MOST_CUES: usize = 16;

pub struct Simulation {
    pub slots: Vec<PlayerSlot>,
    /// In versus.
    pub round: Option<Round>,
    pub(super) paused: bool,
    /// Steps that are due, but less than one between frames.
    owed: f64,
    /// The steps that have been played.
    pub frame: u32,
    /// Since the window last took them.
    pub cues: Vec<SoundCue>,
    /// Whether nobody is looking, so that a recorded piece need not be steered.
    pub is_unseen: bool,
    /// Steps that were due and have never been played.
    pub dropped: usize,
    pub patience: Duration,
    /// For the rule sets that let the player set it.
    pub handling: Handling,
    /// The frames until a lone board starts.
    solo_countdown: Option<u32>,
}

impl Simulation {
    pub fn new(level: &Arc<Level>, seed: &str, scripts: &[Script]) -> Self {
        let cpu = |side: usize| level.contest.cpu.get(side).copied().filter(|_| level.mode() == Mode::Versus);
        Self::driven(level, seed, scripts, |side| {
            cpu(side).and_then(CpuInput::new).map_or(Driver::Player, Driver::Cpu)
        })
    }

    pub(super) fn driven(
        level: &Arc<Level>,
        seed: &str,
        scripts: &[Script],
        driver: impl Fn(usize) -> Driver,
    ) -> Self {
        let slot = |(side, board)| {
            let config =
                GameConfig { level: level.clone(), board, seed: seed.to_owned(), scripts: scripts.to_vec() };
            PlayerSlot::new(config, driver(side))
        };
        let round = (level.mode() == Mode::Versus).then(|| Round::new(Stage::Waiting));
        Self { round, ..Self::of(level.sides().into_iter().enumerate().map(slot).collect()) }
    }

    /// One board, which plays `line` by itself.
    pub fn showing(config: GameConfig, line: Vec<Move>) -> Self {
        Self::of(vec![PlayerSlot::new(config, Driver::Line(line))])
    }

    fn of(slots: Vec<PlayerSlot>) -> Self {
        // Starting half a step in keeps a 60 Hz display's jitter from doubling and skipping steps.
        Self {
            slots,
            round: None,
            paused: false,
            owed: 0.5,
            frame: 0,
            cues: Vec::new(),
            is_unseen: false,
            dropped: 0,
            patience: PATIENCE,
            handling: Handling::default(),
            solo_countdown: None,
        }
    }

    pub fn stage(&self) -> Option<Stage> {
        Some(self.round.as_ref()?.stage)
    }

    /// Whether it waits for the word to start.
    pub fn is_at_start(&self) -> bool {
        self.stage().map_or(self.slots.len() == 1 && !self.slots[0].attended, |stage| stage == Stage::Waiting)
    }

    /// The frames that are left of the countdown before a round, or before a lone board that waits to start.
    pub fn countdown(&self) -> Option<u32> {
        if let Some(Stage::Countdown(frames)) = self.stage() { Some(frames) } else { self.solo_countdown }
    }

    pub fn start(&mut self) {
        if self.round.is_none() && self.is_at_start() {
            self.solo_countdown = Some(COUNTDOWN);
        }
        (self.slots[0].attended, self.slots[0].is_started) = (true, true);
        self.round.iter_mut().for_each(|round| round.stage = Stage::Countdown(COUNTDOWN));
    }

    /// Starts a board again, to play `line` by itself.
    pub fn show(&mut self, board: usize, line: Vec<Move>) {
        self.slots[board] = PlayerSlot::new(self.slots[board].session.config().clone(), Driver::Line(line));
    }

    /// Puts a board where these moves lead, for the player to go on from.
    pub fn resume(&mut self, board: usize, moves: Vec<Move>) {
        let slot = &mut self.slots[board];
        (slot.session, slot.board_loop) = (Session::new(slot.session.config().clone(), moves), None);
    }

    /// Plays a move that is no piece's, if the board is waiting for the player. Says whether it was.
    pub fn interpose(&mut self, board: usize, played: Move) -> bool {
        let slot = &mut self.slots[board];
        let is_idle = !slot.session.is_busy();
        let waiting =
            slot.board_loop.as_mut().filter(|it| is_idle && it.is_waiting() && it.result().is_none());
        let is_played = waiting.map(|board_loop| board_loop.fix(played)).is_some();
        slot.exchange(self.patience);
        is_played
    }

    /// Rescores every board under other mods or options.
    pub fn set_mods(&mut self, level: &Arc<Level>, scripts: &[Script]) {
        for slot in &mut self.slots {
            slot.interrupt();
            let config = GameConfig {
                level: level.clone(),
                scripts: scripts.to_vec(),
                ..slot.session.config().clone()
            };
            slot.session.set_config(config);
        }
    }

    pub fn undo(&mut self, board: usize) {
        let slot = &mut self.slots[board];
        slot.interrupt();
        slot.session.undo();
        slot.exchange(self.patience);
    }

    pub fn redo(&mut self, board: usize) {
        let slot = &mut self.slots[board];
        if let (Some(played), Some(record)) = (slot.session.redo_move(), slot.session.record()) {
            slot.board_loop.insert(BoardLoop::resume(record)).fix(played);
            slot.exchange(self.patience);
        }
    }

    /// Plays out a puzzle's turn at once, in silence.
    pub fn skip(&mut self, board: usize) {
        let slot = &mut self.slots[board];
        let Some(board_loop) = slot.board_loop.as_mut().filter(|_| slot.session.config().level.is_untimed())
        else {
            return;
        };
        while board_loop.is_playing_out() {
            board_loop.step(&Keys::default());
        }
        board_loop.cues.clear();
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// A game that is waiting or over has nothing to pause.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused && (self.paused || self.is_running());
        // Keys that are let go meanwhile would otherwise stay down.
        self.slots.iter_mut().for_each(|slot| slot.pad = Pad::default());
    }

    /// A puzzle plays its chain out, since nothing in it can go wrong unseen.
    pub fn lose_focus(&mut self) {
        let is_endless = self.slots.iter().any(|slot| !slot.is_untimed());
        self.set_paused(self.paused || is_endless);
    }

    /// Whether time passing changes any board's game.
    pub fn is_running(&self) -> bool {
        match self.stage() {
            None => self.solo_countdown.is_some() || self.slots.iter().any(PlayerSlot::is_running),
            Some(stage) => {
                matches!(stage, Stage::Countdown(_) | Stage::Playing)
                    && self.slots.iter().all(|slot| slot.session.problem().is_none())
            }
        }
    }

    /// Whether anything will change without the player.
    pub fn is_in_motion(&self) -> bool {
        let is_animated = |board_loop: &BoardLoop| {
            !board_loop.scene.is_still() || board_loop.piece.as_ref().is_some_and(|piece| piece.is_easing())
        };
        let moves =
            |slot: &PlayerSlot| !slot.pad.is_idle() || slot.board_loop.as_ref().is_some_and(is_animated);
        self.slots.iter().any(|slot| slot.session.is_busy())
            || !self.paused && (self.is_running() || self.slots.iter().any(moves))
    }

    /// Runs every step that falls due in this much time.
    pub fn advance(&mut self, seconds: f64) {
        if seconds > LONGEST_FRAME {
            self.set_paused(true);
        }
        (0..self.slots.len()).for_each(|board| self.exchange(board));
        self.owed += seconds.clamp(0.0, LONGEST_FRAME) * f64::from(FRAMES_A_SECOND);
        let steps = self.owed as usize;
        self.owed = self.owed.fract();
        for later in (0..steps).rev() {
            if self.round.is_some() && !self.is_ready() {
                self.owed += (later + 1).min(MOST_MADE_UP) as f64;
                self.dropped += (later + 1).saturating_sub(MOST_MADE_UP);
                break;
            }
            self.step(later);
        }
    }

    /// Whether every thread has given the answer that the next step needs. A round waits for
    /// that, and so is the same on every machine.
    pub(super) fn is_ready(&mut self) -> bool {
        (0..self.slots.len()).for_each(|board| self.exchange(board));
        self.slots.iter_mut().all(|slot| {
            let has_answered =
                if let Driver::Cpu(cpu) = &mut slot.driver { cpu.is_ready(self.patience) } else { true };
            has_answered && !slot.session.is_busy() && slot.board_loop.is_some()
        })
    }

    /// One step, when `later` more follow in the same frame of the window.
    pub(super) fn step(&mut self, later: usize) {
        let is_on = self.stage().map_or(self.solo_countdown.is_none(), |stage| stage == Stage::Playing);
        for board in 0..self.slots.len() {
            let slot = &mut self.slots[board];
            let keys = slot.read_pad(later, self.handling);
            match &mut slot.board_loop {
                _ if self.paused => {}
                Some(board_loop) if !is_on && board_loop.result().is_none() => board_loop.idle(),
                _ => slot.step(keys, self.is_unseen),
            }
            // A turn that is already late is waited for once a frame, not once a step.
            if !slot.session.is_busy() {
                self.exchange(board);
            }
        }
        if let Some(round) = self.round.as_mut().filter(|_| !self.paused) {
            round.step(&mut self.slots);
        }
        if !self.paused {
            self.solo_countdown = self.solo_countdown.and_then(|frames| frames.checked_sub(1));
        }
        self.frame = self.frame.saturating_add((!self.paused).into());
        self.listen();
    }

    fn listen(&mut self) {
        let is_player = |side: usize| matches!(self.slots[side].driver, Driver::Player);
        let stage = self.stage().or(self.solo_countdown.map(Stage::Countdown));
        self.cues.extend(match stage.filter(|_| !self.paused) {
            Some(Stage::Countdown(frames)) if frames == COUNTDOWN - 1 => Some(SoundCue::Ready),
            Some(Stage::Countdown(GO)) => Some(SoundCue::Go),
            Some(Stage::Countdown(frames @ GO..COUNTDOWN)) if (frames - GO).is_multiple_of(BEAT) => {
                Some(SoundCue::Count)
            }
            Some(Stage::Over { winner: Some(side), frames: 0 })
                if is_player(side) || !is_player(1 - side) =>
            {
                Some(SoundCue::Win)
            }
            Some(Stage::Over { frames: 0, .. }) => Some(SoundCue::Lose),
            _ => None,
        });
        for slot in &mut self.slots {
            let is_heard = |cue: &SoundCue| match cue {
                SoundCue::Shift | SoundCue::Turn | SoundCue::Danger => matches!(slot.driver, Driver::Player),
                SoundCue::Win | SoundCue::Lose => self.round.is_none(),
                _ => true,
            };
            self.cues.extend(
                slot.board_loop.iter_mut().flat_map(|board_loop| board_loop.cues.drain(..)).filter(is_heard),
            );
        }
        self.cues.truncate(MOST_CUES);
    }

    fn exchange(&mut self, board: usize) {
        // The player needs time to read why their move did not count.
        if self.slots[board].exchange(self.patience) && self.slots[board].is_running() {
            self.set_paused(true);
        }
    }
}
