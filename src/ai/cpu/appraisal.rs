//! What moves are worth to a player of some style, for a review.

use super::sandbox::Sandbox;
use super::{Cpu, GameMods, Observation, RatedMove, Style};
use crate::rules::Move;

/// How often a search is begun again while the CPU is still learning what pops. Any rule that can be learned
/// takes far fewer.
const MAX_LEARNING_ROUNDS: usize = 200;

/// How much wider than its style's own a beam is when all moves share it.
const SURVEY_WIDENING: usize = 5;

/// How many queues a survey makes up.
const SURVEY_GUESSES: usize = 2;

impl Cpu {
    /// Rates all placements in one search. That finds the good ones, but a beam soon drops a move that it
    /// dislikes, and then knows little of it. Returns `None` if no bitboards fit the game.
    pub fn survey(
        &mut self,
        observation: &Observation,
        mods: Option<GameMods<'_>>,
        style: &Style,
    ) -> Option<Vec<RatedMove>> {
        let style = Style { width: SURVEY_WIDENING * style.width, guesses: SURVEY_GUESSES, ..style.clone() };
        let mut rated = self.rank_afresh(observation, mods, &style, None)?;
        rated.retain(|rated| !rated.played.is_mod_move());
        Some(rated)
    }

    /// Rates one placement by a search of its own. All moves of one observation get the same made-up queues,
    /// so their worths can be compared. Returns `None` if the move loses.
    pub fn appraise(
        &mut self,
        observation: &Observation,
        mods: Option<GameMods<'_>>,
        style: &Style,
        played: Move,
    ) -> Option<i32> {
        self.rank_afresh(observation, mods, style, Some(played))?.first()?.worth
    }

    /// Searches with no plan from an earlier move, once the mods' rules have been learned.
    fn rank_afresh(
        &mut self,
        observation: &Observation,
        mut mods: Option<GameMods<'_>>,
        style: &Style,
        only_move: Option<Move>,
    ) -> Option<Vec<RatedMove>> {
        for _ in 0..MAX_LEARNING_ROUNDS {
            self.pairs.forget_plan();
            self.blocks.forget_plan();
            let mut sandbox = Sandbox::new(observation, mods.as_mut().map(GameMods::reborrow), only_move);
            let ranked = self.rank_on_bitboards(observation, style, &mut sandbox);
            if !self.pairs.is_learning() {
                return ranked.filter(|_| !sandbox.has_wrong_model);
            }
        }
        None
    }
}
