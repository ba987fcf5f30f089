//! The computer player. Its answer depends on what it has seen and on its style, never on a clock.
//!
//! It plans far ahead on a fast model of the rules, and plays its next moves and the chains that it
//! means to fire through a [`Stepper`], which has the last word on what they do.

mod blocks;
mod cpu_stepper;
mod lookahead;
mod observation;
mod pairs;
mod stepper;
mod style;
#[cfg(test)]
mod tests;

pub use cpu_stepper::CpuStepper;
pub use observation::{Observation, Rival};
pub use stepper::{ModState, Stepper};
pub use style::{Opponent, Pace, Style};

use self::stepper::Trials;
use crate::rules::{Move, RuleSet};

/// A legal move, and what it leads to in thousandths of a link or their like. That is `None` if it loses at once.
struct Rated {
    played: Move,
    worth: Option<i32>,
}

/// What a line that ends in a loss is marked down by, for each piece that it falls short.
const SHORTFALL: i32 = 3000;

/// A move that the CPU would rather have played.
#[derive(Clone, Copy, Debug)]
pub struct Judgment {
    pub best: Move,
    /// How much better it did in a search of its own, in thousandths of a link or their like. It may be negative.
    pub loss: i32,
}

impl Judgment {
    /// The loss of a move that ends the game.
    pub const FATAL: i32 = 20_000;
}

/// Far more moves' budgets than it takes to learn any rule that can be learned.
const MOST_LESSONS: usize = 200;

/// The player of one board for one game.
pub struct Cpu {
    style: &'static Style,
    pairs: pairs::Memory,
    blocks: blocks::Memory,
}

impl Cpu {
    pub fn new(style: &'static Style) -> Self {
        Self { style, pairs: pairs::Memory::default(), blocks: blocks::Memory::default() }
    }

    /// Every legal move, best first. `mods` stands at the observed position, and is `None` in a game with no mods.
    pub fn think(&mut self, observation: &Observation, mods: Option<&mut dyn Stepper>) -> Vec<Move> {
        let ranked = self.rank(observation, self.style, mods, None);
        let mut moves: Vec<Move> = ranked.into_iter().map(|rated| rated.played).collect();
        let mut dice = observation.dice.clone();
        if dice.up_to(99) < self.style.slips && !moves.is_empty() {
            let slip = (1 + dice.up_to(3) as usize).min(moves.len() - 1);
            moves[..=slip].rotate_right(1);
        }
        moves
    }

    /// A good move, from a short search.
    pub fn glance(&mut self, observation: &Observation, mods: Option<&mut dyn Stepper>) -> Option<Move> {
        Some(self.rank(observation, Style::appraiser(), mods, None).first()?.played)
    }

    /// `None` if it would have `played` the same.
    ///
    /// A beam soon drops a move that it dislikes, and then knows little of it. So the move that it likes
    /// best and the one that was played each get a search of their own, on the same guesses.
    pub fn judge(
        &mut self,
        observation: &Observation,
        mut mods: Option<&mut dyn Stepper>,
        played: Move,
    ) -> Option<Judgment> {
        let mut best = played;
        for _ in 0..MOST_LESSONS {
            self.forget_plan();
            best = self.rank(observation, self.style, mods.as_deref_mut(), None).first()?.played;
            if !self.pairs.is_learning() {
                break;
            }
        }
        let mut worth = |only| {
            self.forget_plan();
            Some(self.rank(observation, Style::appraiser(), mods.as_deref_mut(), Some(only)).first()?.worth)
        };
        let better = (best != played).then(|| worth(best))???;
        let loss = worth(played)?.map_or(Judgment::FATAL, |worth| (better - worth).min(Judgment::FATAL - 1));
        Some(Judgment { best, loss })
    }

    fn forget_plan(&mut self) {
        self.pairs.forget_plan();
        self.blocks.forget_plan();
    }

    /// Every legal move, best first, or `only` one of them.
    fn rank(
        &mut self,
        observation: &Observation,
        style: &Style,
        mods: Option<&mut (dyn Stepper + '_)>,
        only: Option<Move>,
    ) -> Vec<Rated> {
        let mut trials = Trials::new(observation, mods, only);
        let planned = self.plan(observation, style, &mut trials, only);
        planned.unwrap_or_else(|| lookahead::rank(observation, style, &mut trials))
    }

    /// `None` if no fast model fits. Those know only pieces, so an action beside one is weighed by itself, and
    /// has no worth to hold against theirs.
    fn plan(
        &mut self,
        observation: &Observation,
        style: &Style,
        trials: &mut Trials<'_>,
        only: Option<Move>,
    ) -> Option<Vec<Rated>> {
        if observation.game.offer().is_some() {
            // A card may change all that it has learned of the mods.
            *self = Self::new(self.style);
            return None;
        }
        if !observation.steps.first()?.is_piece() || lookahead::is_hinted(observation, trials) {
            return None;
        }
        let action = only.is_none().then(|| lookahead::best_action(observation, trials)).flatten();
        let placements = match observation.game.settings().rules {
            _ if only.is_some_and(Move::is_aside) => Vec::new(),
            RuleSet::Classic | RuleSet::Tsu => pairs::rank(observation, style, &mut self.pairs, trials)?,
            RuleSet::Tetromino => blocks::rank(observation, style, &mut self.blocks, trials)?,
        };
        Some(action.map(|played| Rated { played, worth: None }).into_iter().chain(placements).collect())
    }
}
