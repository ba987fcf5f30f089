//! A recorded game that plays beside the player's own, to be raced.

use std::sync::Arc;

use super::Endless;
use crate::formats::replay::Round;
use crate::mods::lua::Script;
use crate::play::live_game::LiveGame;
use crate::play::realtime::{BoardLoop, Simulation};
use crate::rules::Status;
use crate::rules::level::Level;

/// The most steps that an opponent takes in one frame. A chain at the opening can put it behind.
const MAX_CATCH_UP_STEPS: usize = 30;

/// The recorded game of one board.
pub struct RecordedOpponent {
    level: Arc<Level>,
    scripts: Vec<Script>,
    round: Round,
    simulation: Simulation,
}

impl RecordedOpponent {
    pub(super) fn new(level: &Arc<Level>, scripts: Vec<Script>, round: Round) -> Self {
        let simulation = Simulation::replaying(level, &scripts, &round);
        Self { level: level.clone(), scripts, round, simulation }
    }

    pub(super) fn restart(&mut self) {
        self.simulation = Simulation::replaying(&self.level, &self.scripts, &self.round);
    }

    /// Plays on to the frame that the player's `clock` shows. So the opponent waits and pauses as the player does.
    pub(super) fn keep_up(&mut self, clock: u32) {
        self.simulation.advance(0.0);
        for _ in 0..MAX_CATCH_UP_STEPS {
            let is_behind = self.simulation.slots[0].clock < clock && !self.simulation.is_over();
            if !is_behind || !self.simulation.try_step() {
                break;
            }
        }
    }

    /// The opponent's board, once it has started.
    pub fn board(&self) -> Option<&BoardLoop> {
        self.simulation.slots[0].board_loop.as_ref()
    }

    /// How far the player is ahead: toward the goal in a time trial, and otherwise in points.
    /// `None` if the goal has no figure to compare.
    pub fn player_lead(&self, game: &LiveGame) -> Option<i64> {
        let progress = |board: &BoardLoop| match board.state.setup.goals.first() {
            Some(goal) if Endless::is_time_trial(game) => {
                let tally = goal.tally(&board.state)?;
                Some(if goal.kind.counts() { tally } else { -tally })
            }
            _ => Some(board.scene.score),
        };
        let player = progress(game.slot().board_loop.as_ref()?)?;
        Some(player.saturating_sub(progress(self.board()?)?))
    }

    /// The frames that the opponent took, if it reached the goal.
    pub fn winning_time(&self) -> Option<u32> {
        let side = &self.round.sides[0];
        if side.status != Status::Won.name() {
            return None;
        }
        side.moves.last()?.frame()
    }
}
