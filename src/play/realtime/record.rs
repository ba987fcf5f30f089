//! From a simulation to a replay, and back.

use std::sync::Arc;

use super::driver::ReplayDriver;
use super::simulation::Simulation;
use super::slot::PlayerSlot;
use crate::formats::replay::{self, Replay, Side};
use crate::mods::lua::Script;
use crate::rules::Overrides;
use crate::rules::level::Level;
use crate::text::Problem;

/// How many frames a replay steers its pieces before one is seen, so that the piece is where it was in the game.
const RUN_UP_FRAMES: u32 = 90;

impl Simulation {
    /// A simulation that plays a recorded round by itself.
    pub fn replaying(level: &Arc<Level>, scripts: &[Script], recorded: &replay::Round) -> Self {
        let scripts = Script::starting_from(scripts, &recorded.saved);
        let mut simulation = Self::with_drivers(level, &recorded.seed, &scripts, |side| {
            Box::new(ReplayDriver::new(recorded.sides[side].moves.clone()))
        });
        if let Some(round) = &mut simulation.round {
            round.ends_at_first_timeout = recorded.cuts_off;
        }
        simulation.start();
        simulation
    }

    /// Tells a replay which frame will be seen next, so that it can save the work of steering until near it.
    pub fn set_next_seen_frame(&mut self, frame: u32) {
        self.is_unseen = frame.saturating_sub(self.frame) > RUN_UP_FRAMES;
    }

    /// Puts a new game where `round` left off, with `clock` frames played, and pauses it.
    pub fn resume_paused(&mut self, round: &replay::Round, clock: u32) {
        for (board, side) in round.sides.iter().enumerate() {
            self.resume(board, side.moves.clone());
            self.slots[board].clock = clock;
            self.slots[board].is_attended = true;
        }
        self.is_paused = true;
    }

    /// The game so far, as a replay holds it. `None` until every board has started.
    pub fn round_record(&self) -> Option<replay::Round> {
        Some(replay::Round {
            seed: self.slots[0].session.config().seed.clone(),
            winner: self.winner(),
            saved: self.slots[0].session.config().saved(),
            cuts_off: self.round.as_ref().is_some_and(|round| round.ends_at_first_timeout),
            sides: self.slots.iter().map(side_record).collect::<Option<_>>()?,
        })
    }

    /// The text of a replay of `rounds`, under this game's level and mods.
    pub fn replay_text(&self, rounds: Vec<replay::Round>) -> Result<String, Problem> {
        let session = &self.slots[0].session;
        let level = session.config().level_with_mods();
        let mods = session.record().into_iter().flat_map(|record| &record.mods);
        let from_mods: Overrides = mods.flat_map(|info| info.manifest.settings.clone()).collect();
        Replay { level, rounds }.write(&from_mods)
    }
}

fn side_record(slot: &PlayerSlot) -> Option<Side> {
    let record = slot.session.record()?;
    Some(Side {
        moves: record.moves(),
        score: record.state.score,
        status: record.state.status.name().into(),
        keys: slot.key_counts(),
    })
}
