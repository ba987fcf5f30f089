//! A recorded game that is played out beside the player's own, to race against.

use std::sync::Arc;

use super::playthrough::Playthrough;
use super::records::Records;
use crate::formats::replay::Round;
use crate::mods::lua::Script;
use crate::play::realtime::{BoardLoop, Simulation};
use crate::rules::Mode;
use crate::rules::level::Level;
use crate::store::{Input, LevelFile, Place, ReplayFile};

/// The most steps that it takes at once. An opening chain can put it behind.
const MOST_STEPS: usize = 30;

pub(super) struct Rival {
    level: Arc<Level>,
    scripts: Vec<Script>,
    round: Round,
    simulation: Simulation,
}

impl Rival {
    fn new(level: &Arc<Level>, scripts: Vec<Script>, round: Round) -> Self {
        let simulation = Simulation::replaying(level, &scripts, &round);
        Self { level: level.clone(), scripts, round, simulation }
    }

    pub fn restart(&mut self) {
        self.simulation = Simulation::replaying(&self.level, &self.scripts, &self.round);
    }

    /// It goes by the player's clock, so it waits, pauses and stops as that does.
    pub fn keep_up(&mut self, clock: u32) {
        self.simulation.advance(0.0);
        for _ in 0..MOST_STEPS {
            let is_behind = self.simulation.slots[0].clock < clock && !self.simulation.is_over();
            if !is_behind || !self.simulation.try_step() {
                break;
            }
        }
    }
}

/// Whether a replay of it is one board against the clock.
pub fn can_be_raced(level: &Level) -> bool {
    level.mode() == Mode::Endless && !level.is_practice() && level.boards.len() == 1
}

impl Playthrough {
    /// Races the recorded game of one board, on its pieces and under its mods.
    pub fn race(records: &Records, replay: &ReplayFile) -> Self {
        let round = replay.rounds[0].clone();
        let level = Arc::new(Level { seed: round.seed.clone(), ..Level::clone(&replay.file.level) });
        let file = LevelFile { level, ..replay.file.clone() };
        let mut playthrough = Self::new(records, file, &Level::blank(""), Vec::new());
        playthrough.rival = Some(Rival::new(&playthrough.level, playthrough.scripts(), round));
        playthrough
    }

    pub fn rival_board(&self) -> Option<&BoardLoop> {
        self.rival.as_ref()?.simulation.slots[0].board_loop.as_ref()
    }

    /// How far the player is ahead of the rival: toward the goal of a race, or else in points.
    pub fn lead(&self) -> Option<i64> {
        let standing = |board_loop: &BoardLoop| {
            let goal = board_loop.state.setup.goals.first().filter(|_| self.is_race());
            goal.and_then(|goal| goal.tally(&board_loop.state)).unwrap_or(board_loop.scene.score)
        };
        Some(standing(self.slot().board_loop.as_ref()?).saturating_sub(standing(self.rival_board()?)))
    }

    /// The frames that the rival took, if it reached the goal.
    pub fn rival_time(&self) -> Option<u32> {
        let side = &self.rival.as_ref()?.round.sides[0];
        side.moves.last()?.frame().filter(|_| side.status == crate::rules::Status::Won.name())
    }

    /// The replay of the player's best game of this level, if it is still there.
    pub fn best_replay(&self, records: &Records) -> Option<ReplayFile> {
        let key = if let Place::Bundled(name) = self.place() { name } else { self.level.name() };
        let bests = super::Statistics::of(&records.history.read().ok()?.entries).bests;
        let best = bests.iter().find(|best| best.level == key)?;
        Input::read(&records.store.replay_named(&best.replay)?).ok()?.replay().ok()
    }
}
