//! The rounds of a match, one after another. Any other game is a series of one.

use std::sync::Arc;

use super::outcome::Figures;
use crate::formats::replay::Round;
use crate::mods::lua::Script;
use crate::play::realtime::Simulation;
use crate::rules::level::Level;
use crate::text::Problem;

pub struct Series {
    seed: String,
    first_to: usize,
    /// Those before the one that is being played.
    rounds: Vec<Round>,
    /// What each side did in them.
    totals: [Figures; 2],
}

/// Each side's, in the `earlier` rounds and the one that is being played.
pub fn wins(earlier: &[Round], current: &Simulation) -> [usize; 2] {
    let winners = earlier.iter().map(|round| round.winner).chain([current.winner()]);
    [0, 1].map(|side| winners.clone().filter(|&winner| winner == Some(side)).count())
}

impl Series {
    pub fn new(level: &Level, seed: String) -> Self {
        Self { seed, first_to: level.contest.first_to.into(), rounds: Vec::new(), totals: Default::default() }
    }

    pub fn seed(&self) -> &str {
        &self.seed
    }

    /// Of the round that is being played, from 1.
    pub fn round_number(&self) -> usize {
        self.rounds.len() + 1
    }

    /// Sets up the round that is due.
    pub fn deal(&self, level: &Arc<Level>, scripts: &[Script]) -> Simulation {
        let seed = match self.round_number() {
            1 => self.seed.clone(),
            number => format!("{}/{number}", self.seed),
        };
        Simulation::new(level, &seed, scripts)
    }

    /// Files a round that is over, and starts the next in its place.
    pub fn go_on(&mut self, current: &mut Simulation, level: &Arc<Level>, scripts: &[Script]) {
        self.totals = [0, 1].map(|side| self.figures(current, side));
        self.rounds.extend(current.round_record());
        *current = self.deal(level, scripts);
        current.start();
    }

    pub fn wins(&self, current: &Simulation) -> [usize; 2] {
        wins(&self.rounds, current)
    }

    pub fn champion(&self, current: &Simulation) -> Option<usize> {
        self.wins(current).iter().position(|&wins| wins >= self.first_to)
    }

    /// One side's, over all the rounds.
    pub fn figures(&self, current: &Simulation, side: usize) -> Figures {
        self.totals.get(side).copied().unwrap_or_default().plus(Figures::of(&current.slots[side]))
    }

    pub fn replay_text(&self, current: &Simulation) -> Result<String, Problem> {
        current.replay_text(self.rounds.iter().cloned().chain(current.round_record()).collect())
    }
}
