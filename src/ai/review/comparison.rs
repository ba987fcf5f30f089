//! Compares a played move with the CPU's, and names the mistake that the two boards show.

use super::Mistake;
use super::standing::{Measure, Outcome, Trigger, has_room, holes};
use crate::ai::cpu::is_lost;
use crate::rules::Event;

/// The least loss that is blamed. A smaller one is within what the CPU's own guesses make it vary by.
const MIN_CLEAR_LOSS: i32 = 1200;

/// A played move, beside the one that the CPU would have played.
pub struct Comparison {
    /// The trigger of the chain that the board held before either move.
    pub trigger_before: Option<Trigger>,
    pub played: Outcome,
    pub best: Outcome,
    pub is_under_attack: bool,
}

impl Comparison {
    fn measure(&self) -> Measure {
        Measure::of(self.played.after.state.settings().rules)
    }

    /// How much worse the played move was. `None` if it was not clearly worse.
    ///
    /// The CPU can mend nearly anything, and a player cannot. So what the board has visibly lost counts on top
    /// of the CPU's own figure.
    pub fn clear_loss(&self, loss_by_cpu: i32) -> Option<i32> {
        let weight = match self.measure() {
            Measure::Chain => 600,
            Measure::Room => 300,
        };
        let visible_loss = (self.best.standing - self.played.standing).max(0);
        let loss = loss_by_cpu.saturating_add(weight * visible_loss);
        if loss >= MIN_CLEAR_LOSS { Some(loss) } else { None }
    }

    /// Names the mistake. Returns `None` for a move that is only a matter of taste.
    pub fn mistake(&self) -> Option<Mistake> {
        if is_lost(&self.played.after.state) {
            // On a board that is all but full, the game was lost before this move.
            return if has_room(&self.best.after.state) { Some(Mistake::LostTheGame) } else { None };
        }
        match self.measure() {
            Measure::Chain => self.mistake_with_chains(),
            Measure::Room => Some(self.mistake_with_lines()),
        }
    }

    fn mistake_with_chains(&self) -> Option<Mistake> {
        let held = self.trigger_before.map_or(0, |trigger| trigger.links);
        let fired = self.played.links_fired();
        let left = self.played.links_held();
        let best_fired = self.best.links_fired();
        let best_left = self.best.links_held();

        let has_missed_a_chain = best_fired >= 2 && best_fired > fired;
        if has_missed_a_chain && self.is_under_attack {
            return Some(Mistake::Unanswered(best_fired));
        }
        if has_missed_a_chain && best_fired > left {
            return Some(Mistake::MissedChain(best_fired));
        }
        // When to set off a whole chain is the player's own choice.
        if fired >= held.max(2) {
            return None;
        }
        let has_shortened_the_chain = held > left.max(1);
        Some(if fired > 0 && held > fired.max(left) {
            Mistake::PoppedEarly { fired, held }
        } else if has_shortened_the_chain && self.covers_trigger() {
            Mistake::CoveredTrigger(held)
        } else if has_shortened_the_chain {
            Mistake::CutChain { from: held, to: left }
        } else if best_left > left.max(1) {
            Mistake::MissedLinks { best: best_left, played: left }
        } else {
            Mistake::PoorShape
        })
    }

    /// Whether the played piece has landed in the column of the trigger.
    fn covers_trigger(&self) -> bool {
        let Some(trigger) = self.trigger_before else { return false };
        self.played.turn.events.iter().any(|event| match event {
            Event::Land(cells) => cells.iter().any(|cell| cell.to.x == trigger.column),
            _ => false,
        })
    }

    fn mistake_with_lines(&self) -> Mistake {
        let Self { played, best, .. } = self;
        let extra_holes = holes(&played.after.state).saturating_sub(holes(&best.after.state));
        let missed_lines = best.lines_cleared().saturating_sub(played.lines_cleared());
        match (missed_lines, extra_holes) {
            (0, 0) => Mistake::PoorStack,
            (2.., _) | (1, 0) => Mistake::MissedLines(best.lines_cleared()),
            _ => Mistake::Holes(extra_holes),
        }
    }
}
