//! Who steers a board: a player, the CPU or a replay.

mod replay;
mod solo_cpu;
mod versus_cpu;

use std::time::Duration;

pub use self::replay::ReplayDriver;
pub use self::solo_cpu::SoloCpu;
pub use self::versus_cpu::VersusCpu;
use super::board_loop::BoardLoop;
use super::pad::Keys;
use crate::ai::cpu::{Observation, Opponent, Pace, Style};
use crate::mods::game::Session;
use crate::mods::lua::Fault;
use crate::rules::Move;
use crate::rules::level::MatchSettings;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Player,
    Cpu,
    Replay,
}

/// What a driver is told in each frame.
pub struct Tick {
    /// The board's clock, which already counts this frame.
    pub clock: u32,
    /// The keys that the window has sent to this board.
    pub keys: Keys,
    /// Whether nobody will see this frame, so that nothing need be done only for show.
    pub is_unseen: bool,
}

/// What a driver does in one frame.
pub enum Input {
    Keys(Keys),
    /// Makes this move at once, wherever the piece is.
    Commit(Move),
    /// Goes one frame toward this move of an untimed game, slowly enough to follow.
    Demonstrate(Move),
}

impl Input {
    fn no_keys() -> Self {
        Self::Keys(Keys::default())
    }
}

/// Whoever steers a board.
///
/// In each frame, the slot calls [`Self::steer`] and steps the board. If the board can then take a move, the slot
/// calls [`Self::mod_move`]. That order is the same for every driver, which is why a replay repeats its game.
pub trait Driver {
    fn role(&self) -> Role;

    fn steer(&mut self, board: &BoardLoop, tick: &Tick) -> Input;

    /// The action, pick or timer to play at the end of this frame.
    fn mod_move(&mut self, _board: &BoardLoop, _tick: &Tick) -> Option<Move> {
        None
    }

    /// Whether a piece that has landed locks by itself. If not, it waits for [`Input::Commit`].
    fn lets_pieces_lock(&self) -> bool {
        true
    }

    /// The move that it will make next, if that was fixed before the game.
    fn recorded_move(&self, _board: &BoardLoop) -> Option<Move> {
        None
    }

    /// Whether it will make no more moves.
    fn is_finished(&self, _board: &BoardLoop) -> bool {
        false
    }

    /// The pace at which it plays, if it now wants a call of [`Self::observe`].
    fn wants_observation(&self) -> Option<Pace> {
        None
    }

    /// Shows it a position in which it has to choose a move.
    fn observe(&mut self, _session: &Session, _observation: Observation) {}

    /// Whether it can play the next frame. It cannot while an answer that is due has not come.
    fn is_ready(&mut self, _patience: Duration) -> bool {
        true
    }

    /// Tells it that the position has changed since it last observed one.
    fn forget_plan(&mut self) {}

    /// The first error of a mod in a move that it tried in thought.
    fn trial_fault(&self) -> Option<&Fault> {
        None
    }
}

/// A person at this window.
pub struct Player;

impl Driver for Player {
    fn role(&self) -> Role {
        Role::Player
    }

    fn steer(&mut self, _: &BoardLoop, tick: &Tick) -> Input {
        Input::Keys(tick.keys)
    }
}

/// The style of an entry of [`MatchSettings::cpu`]. `None` for the entry of a player.
pub fn cpu_style(number: u8) -> Option<&'static Style> {
    match MatchSettings::opponent_id(number).and_then(Opponent::find) {
        Some(opponent) => Some(&opponent.style),
        None => Style::of_strength(number),
    }
}
