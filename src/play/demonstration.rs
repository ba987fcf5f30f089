//! The game that plays itself behind the home screen.

use std::path::Path;
use std::sync::Arc;

use crate::mods::game::new_seed;
use crate::play::realtime::{BoardLoop, Simulation, Stage};
use crate::rules::level::Level;
use crate::rules::{Mode, RuleSet, Setting};
use crate::store::Input;

/// A level whose boards open with a chain.
const OPENING: &str = "demo/twin-chains";

/// Strong enough for long chains, and light on the processor.
const STRENGTH: u8 = 3;

/// The most time that one frame lets pass. Nobody is here to unpause it.
const LONGEST_FRAME: f64 = 0.1;

pub struct Demonstration {
    level: Arc<Level>,
    simulation: Simulation,
}

impl Demonstration {
    /// A match in which nobody attacks, so that each side builds in peace.
    pub fn new() -> Self {
        let opening = Input::find(Path::new(OPENING)).and_then(|input| input.level());
        let mut level = opening.map_or_else(|_| Level::blank(OPENING), |file| Level::clone(&file.level));
        level.set_mode(Mode::Versus);
        (level.rules, level.contest.cpu) = (RuleSet::Tsu, [STRENGTH; 2]);
        level.settings.insert(Setting::Attack, 0);
        let level = Arc::new(level);
        Self { simulation: Self::deal(&level), level }
    }

    fn deal(level: &Arc<Level>) -> Simulation {
        let mut simulation = Simulation::new(level, &new_seed(), &[]);
        // Nobody needs a countdown to watch.
        simulation.round.iter_mut().for_each(|round| round.stage = Stage::Playing);
        simulation
    }

    pub fn advance(&mut self, seconds: f64) {
        self.simulation.advance(seconds.min(LONGEST_FRAME));
        self.simulation.cues.clear();
        if self.simulation.is_over() {
            self.simulation = Self::deal(&self.level);
        }
    }

    /// `None` for the moment that it takes to start.
    pub fn board(&self) -> Option<&BoardLoop> {
        self.simulation.slots[0].board_loop.as_ref()
    }
}
