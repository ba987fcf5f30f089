//! The game that plays itself behind the home screen.

use std::path::Path;
use std::sync::Arc;

use crate::mods::game::new_seed;
use crate::play::realtime::{BoardLoop, Simulation, Stage};
use crate::rules::level::Level;
use crate::rules::{Mode, RuleSet, Setting};
use crate::store::Input;

/// A bundled level whose boards open with a chain.
const LEVEL: &str = "demo/twin-chains";

/// This strength builds long chains, and is light on the processor.
const STRENGTH: u8 = 3;

/// The most time that one frame lets pass. A much longer frame would pause the game, and nobody could resume it.
const MAX_FRAME_SECONDS: f64 = 0.1;

/// A match of two CPUs in which nobody attacks, so that each side builds in peace.
pub struct Demonstration {
    level: Arc<Level>,
    simulation: Simulation,
}

impl Demonstration {
    pub fn new() -> Self {
        let mut level = match Input::find(Path::new(LEVEL)).and_then(|input| input.level()) {
            Ok(file) => Level::clone(&file.level),
            Err(_) => Level::blank(LEVEL),
        };
        level.set_mode(Mode::Versus);
        level.rules = RuleSet::Tsu;
        level.contest.cpu = [STRENGTH; 2];
        level.settings.insert(Setting::Attack, 0);
        let level = Arc::new(level);
        Self { simulation: start_round(&level), level }
    }

    /// Lets `seconds` pass. When a round is over, the next one starts.
    pub fn advance(&mut self, seconds: f64) {
        self.simulation.advance(seconds.min(MAX_FRAME_SECONDS));
        self.simulation.cues.clear();
        if self.simulation.is_over() {
            self.simulation = start_round(&self.level);
        }
    }

    /// The board to show. `None` for the moment that a round takes to start.
    pub fn board(&self) -> Option<&BoardLoop> {
        self.simulation.slots[0].board_loop.as_ref()
    }
}

/// A round with a new seed and no countdown.
fn start_round(level: &Arc<Level>) -> Simulation {
    let mut simulation = Simulation::new(level, &new_seed(), &[]);
    if let Some(round) = &mut simulation.round {
        round.stage = Stage::Playing;
    }
    simulation
}
