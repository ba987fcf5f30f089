//! Decides whether to play one of the mods' actions before the piece in hand.

use super::guide::Guide;
use super::rating::{RatedMove, is_lost};
use super::sandbox::{Imagined, Sandbox};
use crate::rules::{Move, Status, Turn};

/// The work in the sandbox that actions get, beside what the search of the pieces has had.
const BUDGET: u64 = 20_000;

/// Whether there is any action to weigh.
pub fn are_on_offer(sandbox: &Sandbox<'_>) -> bool {
    sandbox.only_move.is_none() && !sandbox.root.state.usable_actions().is_empty()
}

/// Puts the action that pays most, if any does, before the placements. Those are `ranked` best first.
///
/// `unrated_worth` is what their search has seen in the board beyond the guide's rating. An action that changes the
/// board gives that up.
pub fn put_best_first(
    ranked: &mut Vec<RatedMove>,
    unrated_worth: i64,
    guide: &mut dyn Guide,
    sandbox: &mut Sandbox<'_>,
) {
    sandbox.set_budget(BUDGET);
    let root = sandbox.root.clone();
    let board_before = guide.of_board(&root, sandbox);
    let best_placement = ranked.first().filter(|best| best.worth.is_some()).map(|best| best.played);
    let placed = best_placement.and_then(|played| sandbox.play(&root, played));
    let mut rater = ActionRater { guide, sandbox, root, board_before, unrated_worth, placed };

    let mut best = None;
    for action in rater.root.state.action_moves() {
        if rater.sandbox.is_budget_spent() {
            break;
        }
        if let Some(gain) = rater.gain_if_it_pays(action)
            && best.is_none_or(|(_, best_gain)| gain > best_gain)
        {
            best = Some((action, gain));
        }
    }
    if let Some((played, _)) = best {
        ranked.insert(0, RatedMove { played, worth: None });
    }
}

/// Weighs actions against going on with the piece in hand.
struct ActionRater<'a, 'm> {
    guide: &'a mut dyn Guide,
    sandbox: &'a mut Sandbox<'m>,
    root: Imagined,
    /// What the root's board is worth.
    board_before: i64,
    unrated_worth: i64,
    /// What the best placement does with no action before it. `None` if every placement loses.
    placed: Option<(Imagined, Turn)>,
}

impl ActionRater<'_, '_> {
    /// What an action gains, if that is a reason to play it now.
    fn gain_if_it_pays(&mut self, action: Move) -> Option<i64> {
        let (after, turn) = self.sandbox.play(&self.root, action)?;
        if is_lost(&after.state) {
            return None;
        }
        if after.state.status == Status::Won {
            return Some(i64::MAX);
        }
        let board_after = self.guide.of_board(&after, self.sandbox);
        let mut gain = self.guide.of_turn(&turn, &after.state) + board_after - self.board_before;
        let has_changed_board = after.state.grid != self.root.state.grid;
        if has_changed_board && self.placed.is_none() {
            return Some(gain);
        }
        if has_changed_board {
            gain -= self.unrated_worth;
        } else {
            gain = gain.saturating_add(self.gain_in_next_turn(&after).unwrap_or(0));
        }
        let only_scores = !has_changed_board && turn.points() > 0;
        let pays = if only_scores && self.is_limited(action, &after) {
            // Such an action cannot take the place of the pieces, so the only question is when to play it.
            gain >= 0 && self.points_after_waiting(action).unwrap_or(0) <= turn.points()
        } else {
            gain > self.guide.scale().gain_of_a_move
        };
        pays.then_some(gain)
    }

    /// How much more the best placement is worth after an action that has only changed the mods' variables.
    fn gain_in_next_turn(&mut self, after_action: &Imagined) -> Option<i64> {
        let (_, plain) = self.placed.as_ref()?;
        let (_, helped) = self.sandbox.play(after_action, plain.played?)?;
        Some(self.guide.of_points(helped.points().saturating_sub(plain.points())))
    }

    /// What an action would pay if it were played after the best placement.
    fn points_after_waiting(&mut self, action: Move) -> Option<i64> {
        let (placed, _) = self.placed.as_ref()?;
        let (_, turn) = self.sandbox.play(placed, action)?;
        Some(turn.points())
    }

    /// Whether an action has only so many uses, or is declined right `after` itself.
    fn is_limited(&mut self, action: Move, after: &Imagined) -> bool {
        let Move::Act { action: name, .. } = action else { return false };
        let has_uses = after.state.content().action(name).is_some_and(|kind| kind.uses.is_some());
        has_uses || self.sandbox.play(after, action).is_none()
    }
}
