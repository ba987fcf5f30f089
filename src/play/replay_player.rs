//! One recorded round as something to move about in. Going back plays it again from the start.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::formats::replay::{MAX_FRAMES, Round};
use crate::mods::lua::Script;
use crate::play::realtime::Simulation;
use crate::rules::level::Level;

/// How long one frame of the window may spend on getting somewhere.
const SLICE: Duration = Duration::from_millis(60);

/// The frames before a goal in which the piece is steered, so that it is where it was.
const RUN_UP: u32 = 90;

/// What has been learned by playing a round through.
#[derive(Default)]
pub struct Chart {
    pub length: u32,
    /// For each board, its score at each frame where that changes.
    pub scores: Vec<Vec<(u32, i64)>>,
    /// The frames at which a piece comes into anyone's hands.
    pub stops: Vec<u32>,
}

pub struct ReplayPlayer {
    level: Arc<Level>,
    scripts: Vec<Script>,
    round: Round,
    pub simulation: Simulation,
    pub chart: Chart,
    /// Runs ahead to fill in the chart, with whether each board had a piece in hand.
    scout: Option<(Simulation, Vec<bool>)>,
    /// The frame that is to be shown.
    pub wanted: u32,
    pub failure: Option<String>,
}

impl ReplayPlayer {
    pub fn new(level: Arc<Level>, scripts: Vec<Script>, round: Round) -> Self {
        let (simulation, mut scout) = (
            Simulation::replaying(&level, &scripts, &round),
            Simulation::replaying(&level, &scripts, &round),
        );
        scout.is_unseen = true;
        let chart = Chart { scores: vec![vec![(0, 0)]; round.sides.len()], ..Chart::default() };
        let scout = Some((scout, vec![false; round.sides.len()]));
        Self { level, scripts, round, simulation, chart, scout, wanted: 0, failure: None }
    }

    /// Does a slice of the work, and says whether more is left.
    pub fn tend(&mut self) -> bool {
        let deadline = Instant::now() + SLICE;
        while self.scout.is_some() && Instant::now() < deadline {
            self.scout_a_frame();
        }
        self.wanted = self.wanted.min(self.chart.length);
        if self.wanted < self.simulation.frame {
            self.simulation = Simulation::replaying(&self.level, &self.scripts, &self.round);
        }
        if self.wanted == 0 {
            // No frame is played, but the boards must have started to be seen. The scout reports any failure.
            drop(self.simulation.rush(0));
        }
        let deadline = Instant::now() + SLICE;
        while self.simulation.frame < self.wanted && Instant::now() < deadline {
            let left = self.wanted - self.simulation.frame;
            self.simulation.is_unseen = left > RUN_UP;
            if self.simulation.roll().is_err() {
                self.wanted = self.simulation.frame;
            }
        }
        self.scout.is_some() || self.simulation.frame < self.wanted
    }

    fn scout_a_frame(&mut self) {
        let Some((simulation, had_piece)) = &mut self.scout else { return };
        self.failure = simulation.roll().err().map(|failure| failure.to_string());
        let board_loops = simulation.slots.iter().filter_map(|slot| slot.board_loop.as_ref());
        for ((board_loop, scores), had_piece) in board_loops.zip(&mut self.chart.scores).zip(had_piece) {
            if scores.last().is_none_or(|&(_, score)| score != board_loop.scene.score) {
                scores.push((simulation.frame, board_loop.scene.score));
            }
            if !std::mem::replace(had_piece, board_loop.is_ready()) && board_loop.is_ready() {
                self.chart.stops.push(simulation.frame);
            }
        }
        self.chart.length = simulation.frame;
        if self.failure.is_some() || simulation.frame >= MAX_FRAMES {
            self.scout = None;
        } else if simulation.is_over() || simulation.is_played_out() {
            (self.chart.length, self.scout) = (simulation.frame + crate::play::realtime::CELEBRATION, None);
        }
    }

    pub fn is_at_end(&self) -> bool {
        self.scout.is_none() && self.simulation.frame >= self.chart.length
    }

    /// To the next piece, or the last.
    pub fn step(&mut self, is_forward: bool) {
        let Chart { stops, length, .. } = &self.chart;
        self.wanted = if is_forward {
            stops.iter().copied().find(|&stop| stop > self.wanted).unwrap_or(*length)
        } else {
            stops.iter().copied().rfind(|&stop| stop < self.wanted).unwrap_or(0)
        };
    }
}
