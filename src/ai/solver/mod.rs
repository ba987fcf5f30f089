//! Counts the lines of play that win. A [`Model`] says what the game's tree is, and a [`Search`]
//! walks it on any number of threads.

mod bits;
mod cache;
pub(super) mod difficulty;
mod findings;
mod hint;
pub(super) mod job;
pub(super) mod modded;
mod plain;
mod renumber;
mod scores;
mod scout;
mod search;
mod stack;
mod tally;
#[cfg(test)]
mod tests;
mod unique;
mod walk;

use std::hash::Hash;

#[cfg(feature = "bench")]
pub use bits::resolver;
pub use difficulty::Difficulty;
pub use hint::{Advice, Hint, find_advice};
pub use job::{Solver, check_searchable};
pub use scores::find_scores;
pub use search::Search;
pub use tally::{Limits, Tally, Verdict};
pub use unique::{Edit, Fix, find_fixes};

use crate::rules::{Move, RuleSet, State, Status};

pub type Line = Vec<Move>;

/// Where a move leads.
pub enum Outcome<N> {
    Won,
    /// Lost, or certain to be.
    Lost,
    Open(N),
}

impl<N> Outcome<N> {
    pub fn of(state: State, node: impl FnOnce(State) -> N) -> Self {
        match state.status {
            Status::Won => Self::Won,
            Status::Lost(_) => Self::Lost,
            Status::Playing => Self::Open(node(state)),
        }
    }
}

/// A game's tree. A model may leave out moves that cannot win, and nothing else.
pub trait Model {
    type Node;
    /// Nodes with equal keys have the same winning lines. A key is the whole position, not a hash of it.
    type Key: Hash + Eq + Send + 'static;
    type Error;

    fn root(&self) -> Self::Node;

    /// Appends the moves worth trying, in the order in which solutions are listed.
    fn moves(&mut self, node: &Self::Node, moves: &mut Vec<Move>);

    fn play(&mut self, node: &Self::Node, played: Move) -> Result<Outcome<Self::Node>, Self::Error>;

    /// `None` for a node that cannot be merged with others, or is not worth remembering.
    fn key(&self, node: &Self::Node) -> Option<Self::Key>;

    /// The memory that a key holds beside itself.
    fn key_heap_bytes(&self) -> usize {
        0
    }

    /// The number of winning lines, where the model has a quicker way to it than walking them.
    fn shortcut(&mut self, _node: &Self::Node) -> Option<u64> {
        None
    }

    /// Whether every winning line has to go through [`Self::check_win`], so that a known count will not do.
    fn checks_wins(&self) -> bool {
        false
    }

    /// Called with a line that has won. It fails if the line cannot be played in the real game.
    fn check_win(&mut self, _line: &[Move]) -> Result<(), Self::Error> {
        Ok(())
    }

    /// Whether the tree is so large that a walk may never come to a win, and [`Self::promise`] is a guide to one.
    fn needs_a_scout(&self) -> bool {
        false
    }

    /// A guess that is higher for the nodes of one depth that are nearer a win. `None` for a hopeless one.
    fn promise(&mut self, _node: &Self::Node) -> Option<i32> {
        Some(0)
    }
}

impl Search<'_> {
    /// Does one thread's share of a search from `state`, where no mod has a say.
    pub fn work_from(&self, state: &State) {
        let quickly = match state.settings().rules {
            _ if !state.is_standard() => None,
            RuleSet::Classic | RuleSet::Tsu => bits::Bits::new(state, fearless_simd::Level::new())
                .map(|bits| self.work(bits.within(self.budget.clone()))),
            RuleSet::Tetromino => stack::Stack::new(state).map(|stack| self.work(stack)),
        };
        let Ok(()) = quickly.unwrap_or_else(|| self.work(plain::Plain(state.clone())));
    }
}
