//! The rounds of a match, one after another.

use std::sync::Arc;

use crate::formats::replay::{Round, round_wins};
use crate::mods::lua::Script;
use crate::play::realtime::Simulation;
use crate::play::results::Figures;
use crate::rules::level::Level;
use crate::text::Problem;

/// The finished rounds of a match. The caller owns the `current` round, which is being played.
pub struct Series {
    seed: String,
    /// How many rounds a side must win to win the match.
    first_to: usize,
    finished: Vec<Round>,
    /// What each side did in the finished rounds.
    totals: [Figures; 2],
}

impl Series {
    pub fn new(level: &Level, seed: String) -> Self {
        Self {
            seed,
            first_to: level.contest.first_to.into(),
            finished: Vec::new(),
            totals: Default::default(),
        }
    }

    /// The seed of the first round, from which those of the others follow.
    pub fn seed(&self) -> &str {
        &self.seed
    }

    /// The number of the current round, from 1.
    pub fn round_number(&self) -> usize {
        self.finished.len() + 1
    }

    /// Sets up the round that is due.
    pub fn deal(&self, level: &Arc<Level>, scripts: &[Script]) -> Simulation {
        let seed = match self.round_number() {
            1 => self.seed.clone(),
            number => format!("{}/{number}", self.seed),
        };
        Simulation::new(level, &seed, scripts)
    }

    /// Files the `current` round, which is over, and starts the next in its place.
    pub fn go_on(&mut self, current: &mut Simulation, level: &Arc<Level>, scripts: &[Script]) {
        self.totals = [0, 1].map(|side| self.figures(current, side));
        self.finished.extend(current.round_record());
        *current = self.deal(level, scripts);
        current.start();
    }

    /// How many rounds each side has won.
    pub fn wins(&self, current: &Simulation) -> [usize; 2] {
        round_wins(self.finished.iter().map(|round| round.winner).chain([current.winner()]))
    }

    /// The side that has won the match, once one has.
    pub fn champion(&self, current: &Simulation) -> Option<usize> {
        self.wins(current).iter().position(|&wins| wins >= self.first_to)
    }

    /// What one side has done in all the rounds.
    pub fn figures(&self, current: &Simulation, side: usize) -> Figures {
        self.totals[side].plus(Figures::of(&current.slots[side]))
    }

    /// The text of a replay of all the rounds.
    pub fn replay_text(&self, current: &Simulation) -> Result<String, Problem> {
        current.replay_text(self.finished.iter().cloned().chain(current.round_record()).collect())
    }
}
