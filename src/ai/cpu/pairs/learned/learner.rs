//! Finds out what pops by showing boards to the rules and seeing what goes, as a player might.

use super::experiment::Experiment;
use super::rule::PopRule;
use crate::ai::cpu::Observation;
use crate::ai::cpu::sandbox::Sandbox;
use crate::rules::Rng;

/// The learner has all the patterns that it can find when this many boards in a row have shown no new one.
const MAX_BOARDS_WITHOUT_NEWS: usize = 80;

/// A rule that needs more patterns is too slow to search with.
const MAX_PATTERNS: usize = 700;

/// Learns a [`PopRule`]. It works within each move's budget, and goes on at the next move.
#[derive(Default)]
pub struct Learner {
    rule: PopRule,
    experiments: usize,
    boards_without_news: usize,
    stage: Stage,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    FindingPatterns,
    /// It is about to test whether the mods' cell with this index is a bomb.
    TestingCell(usize),
    Learned,
    /// Patterns do not describe the game.
    Failed,
}

impl Learner {
    /// Whether it has started and not yet finished.
    pub fn is_busy(&self) -> bool {
        self.experiments > 0 && !self.is_finished()
    }

    fn is_finished(&self) -> bool {
        matches!(self.stage, Stage::Learned | Stage::Failed)
    }

    /// Learns on while the budget lasts. Returns `None` until it has finished, and if it has failed.
    pub fn learn(&mut self, observation: &Observation, sandbox: &mut Sandbox<'_>) -> Option<&PopRule> {
        while !self.is_finished() && !sandbox.is_budget_spent() {
            let dice = Rng::stream("learning", &self.experiments.to_string());
            self.experiments += 1;
            self.stage = self.next_stage(Experiment::new(&observation.game, sandbox, dice));
        }
        if self.stage == Stage::Learned { Some(&self.rule) } else { None }
    }

    /// Makes the one experiment that the stage calls for.
    fn next_stage(&mut self, mut experiment: Experiment<'_, '_>) -> Stage {
        let may_find_more =
            self.boards_without_news < MAX_BOARDS_WITHOUT_NEWS && self.rule.patterns.len() < MAX_PATTERNS;
        let mod_cells = &experiment.game.content().cells;
        match self.stage {
            Stage::FindingPatterns if may_find_more => {
                let has_news = experiment.find_patterns(&mut self.rule);
                self.boards_without_news = if has_news { 0 } else { self.boards_without_news + 1 };
                Stage::FindingPatterns
            }
            Stage::FindingPatterns if self.rule.patterns.is_empty() => Stage::Failed,
            Stage::FindingPatterns => {
                self.rule.takes_group = experiment.takes_group(&self.rule);
                Stage::TestingCell(0)
            }
            Stage::TestingCell(index) if index < mod_cells.len() => {
                let (cell, _) = mod_cells[index];
                experiment.add_if_bomb(cell, &mut self.rule);
                Stage::TestingCell(index + 1)
            }
            Stage::TestingCell(_) if experiment.confirms(&self.rule) => Stage::Learned,
            Stage::TestingCell(_) => Stage::Failed,
            Stage::Learned | Stage::Failed => self.stage,
        }
    }
}
