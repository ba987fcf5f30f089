//! A level's boards side by side, and what the player can do with them as a whole.

use std::sync::Arc;
use std::time::Duration;

use super::board_loop::BoardLoop;
use super::driver::{Driver, Player, ReplayDriver, SoloCpu, VersusCpu, cpu_style};
use super::pad::Pad;
use super::slot::PlayerSlot;
use super::sound_cue::SoundCue;
use super::timing::Handling;
use super::versus::{COUNTDOWN_FRAMES, Round, Stage};
use crate::ai::cpu::Style;
use crate::mods::game::{GameConfig, Session};
use crate::mods::lua::Script;
use crate::rules::Move;
use crate::rules::level::Level;

/// Tests let no real time pass between two frames, so they give the jobs a moment.
const MAX_WAIT: Duration = if cfg!(test) { Duration::from_millis(20) } else { Duration::ZERO };

/// A game in real time. It steps at 60 Hz, whatever the display does.
pub struct Simulation {
    pub slots: Vec<PlayerSlot>,
    /// `None` outside versus.
    pub round: Option<Round>,
    pub(super) is_paused: bool,
    /// The steps that are due and have not been played, with the fraction of the next.
    pub(super) steps_due: f64,
    /// How many steps have been played.
    pub frame: u32,
    /// The sounds since the window last took them.
    pub cues: Vec<SoundCue>,
    /// Whether nobody is watching, so that a replay need not steer its pieces for show.
    pub is_unseen: bool,
    /// How many steps were due and have been left out, because a job was too slow.
    pub dropped: usize,
    /// How long [`Self::advance`] and the commands wait for a job. The window never waits.
    pub max_wait: Duration,
    /// The player's key handling, for the rule sets that allow their own.
    pub handling: Handling,
    /// The frames until a lone board starts.
    pub(super) solo_countdown: Option<u32>,
}

impl Simulation {
    /// A new game. Players steer its boards, but for those that a versus level gives to the CPU.
    pub fn new(level: &Arc<Level>, seed: &str, scripts: &[Script]) -> Self {
        Self::with_drivers(level, seed, scripts, |side| match cpu_style(level.cpu_of(side)) {
            Some(style) => Box::new(VersusCpu::new(style)),
            None => Box::new(Player),
        })
    }

    pub(super) fn with_drivers(
        level: &Arc<Level>,
        seed: &str,
        scripts: &[Script],
        driver_of_side: impl Fn(usize) -> Box<dyn Driver>,
    ) -> Self {
        let slot =
            |side| PlayerSlot::new(GameConfig::of_side(level, side, seed, scripts), driver_of_side(side));
        let mut simulation = Self::of_slots((0..level.sides().len()).map(slot).collect());
        if level.mode().has_rival() {
            simulation.round = Some(Round::new());
        }
        simulation
    }

    /// One board, which plays `moves` by itself.
    pub fn showing(config: GameConfig, moves: Vec<Move>) -> Self {
        Self::of_slots(vec![PlayerSlot::new(config, Box::new(ReplayDriver::new(moves)))])
    }

    /// One board, on which the CPU takes up to `turns` turns with no opponent.
    pub fn solo_cpu(config: GameConfig, style: &'static Style, turns: usize) -> Self {
        Self::of_slots(vec![PlayerSlot::new(config, Box::new(SoloCpu::new(style, turns)))])
    }

    fn of_slots(slots: Vec<PlayerSlot>) -> Self {
        Self {
            slots,
            round: None,
            is_paused: false,
            // Starting half a step in keeps a 60 Hz display's jitter from doubling and skipping steps.
            steps_due: 0.5,
            frame: 0,
            cues: Vec::new(),
            is_unseen: false,
            dropped: 0,
            max_wait: MAX_WAIT,
            handling: Handling::default(),
            solo_countdown: None,
        }
    }

    /// The stage of the round. `None` outside versus.
    pub fn stage(&self) -> Option<Stage> {
        Some(self.round.as_ref()?.stage)
    }

    /// Whether it waits for [`Self::start`].
    pub fn is_at_start(&self) -> bool {
        match self.stage() {
            Some(stage) => stage == Stage::Waiting,
            None => self.slots.len() == 1 && !self.slots[0].is_attended,
        }
    }

    /// The frames that are left of the countdown before play.
    pub fn countdown(&self) -> Option<u32> {
        match self.stage() {
            Some(Stage::Countdown(frames)) => Some(frames),
            _ => self.solo_countdown,
        }
    }

    /// Starts the countdown of a game that waits for it.
    pub fn start(&mut self) {
        if let Some(round) = &mut self.round {
            round.stage = Stage::Countdown(COUNTDOWN_FRAMES);
        } else if self.is_at_start() {
            self.solo_countdown = Some(COUNTDOWN_FRAMES);
        }
        self.slots[0].is_attended = true;
        self.slots[0].is_started = true;
    }

    /// Starts a board again, to play `moves` by itself.
    pub fn show(&mut self, board: usize, moves: Vec<Move>) {
        let config = self.slots[board].session.config().clone();
        self.slots[board] = PlayerSlot::new(config, Box::new(ReplayDriver::new(moves)));
    }

    /// Puts a board where `moves` lead, for the player to go on from.
    pub fn resume(&mut self, board: usize, moves: Vec<Move>) {
        let slot = &mut self.slots[board];
        slot.key_tally.take_if(|_| !moves.is_empty());
        slot.session = Session::new(slot.session.config().clone(), moves);
        slot.board_loop = None;
    }

    /// Plays a move that places no piece, if the board is waiting for the player. Returns whether it is taken.
    ///
    /// Painting is always taken, so that no stroke is lost while the game answers the one before.
    pub fn insert_move(&mut self, board: usize, played: Move) -> bool {
        let slot = &mut self.slots[board];
        let Some(board_loop) = slot.board_loop.as_mut().filter(|it| it.result().is_none()) else {
            return false;
        };
        if let Move::Paint(..) = played {
            slot.strokes.push_back(played);
        } else if board_loop.is_waiting() && !slot.session.is_busy() {
            board_loop.commit_move(played);
        } else {
            return false;
        }
        slot.sync(self.max_wait);
        true
    }

    /// Plays every board's moves again under other mods or options.
    pub fn set_mods(&mut self, level: &Arc<Level>, scripts: &[Script]) {
        for (side, slot) in self.slots.iter_mut().enumerate() {
            slot.interrupt();
            let config = GameConfig::of_side(level, side, &slot.session.config().seed, scripts);
            slot.session.set_config(config);
        }
    }

    pub fn undo(&mut self, board: usize) {
        let slot = &mut self.slots[board];
        slot.interrupt();
        slot.session.undo();
        slot.sync(self.max_wait);
    }

    pub fn redo(&mut self, board: usize) {
        let slot = &mut self.slots[board];
        let Some(played) = slot.session.redo_move() else { return };
        let Some(record) = slot.session.record() else { return };
        slot.board_loop.insert(BoardLoop::resume(record)).commit_move(played);
        slot.sync(self.max_wait);
    }

    /// Ends the animation of an untimed game's turn at once, in silence.
    pub fn skip(&mut self, board: usize) {
        if let Some(board_loop) = &mut self.slots[board].board_loop {
            board_loop.skip_animation();
        }
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Pauses or resumes. A game that is waiting, or over, cannot be paused.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused && (self.is_paused || self.is_running());
        // A key that is let go during the pause would otherwise stay down.
        for slot in &mut self.slots {
            slot.pad = Pad::default();
        }
    }

    /// Pauses a timed game. An untimed one plays its chain out, since nothing in it can go wrong unseen.
    pub fn lose_focus(&mut self) {
        let is_timed = self.slots.iter().any(|slot| !slot.is_untimed());
        self.set_paused(self.is_paused || is_timed);
    }

    /// Whether any board's game changes as time passes.
    pub fn is_running(&self) -> bool {
        match self.stage() {
            None => self.solo_countdown.is_some() || self.slots.iter().any(PlayerSlot::is_running),
            Some(Stage::Waiting | Stage::Over { .. }) => false,
            Some(Stage::Countdown(_) | Stage::Playing) => {
                self.slots.iter().all(|slot| slot.session.problem().is_none())
            }
        }
    }

    /// Whether anything will change without the player, so that the window must go on painting.
    pub fn is_in_motion(&self) -> bool {
        let awaits_mods = |slot: &PlayerSlot| {
            slot.session.is_busy() || slot.session.is_drawing() || slot.undrawn_hand().is_some()
        };
        if self.slots.iter().any(awaits_mods) {
            return true;
        }
        let is_moving = |slot: &PlayerSlot| {
            !slot.pad.is_idle() || slot.board_loop.as_ref().is_some_and(BoardLoop::is_animated)
        };
        !self.is_paused && (self.is_running() || self.slots.iter().any(is_moving))
    }

    /// Whether the round has been decided, or outside versus, every board's game has ended.
    pub fn is_over(&self) -> bool {
        match self.stage() {
            Some(stage) => matches!(stage, Stage::Over { .. }),
            None => self.slots.iter().all(|slot| slot.result().is_some()),
        }
    }

    /// Whether every board's driver has made all of its moves, and the boards have come to rest.
    pub fn is_played_out(&self) -> bool {
        self.slots.iter().all(PlayerSlot::is_played_out)
    }

    /// The side that has won the round.
    pub fn winner(&self) -> Option<usize> {
        match self.stage() {
            Some(Stage::Over { winner, .. }) => winner,
            _ => None,
        }
    }
}
