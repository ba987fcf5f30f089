//! Finds how much worse a move was than the best one, for a good player of any style.
//!
//! Each style rates the position after a move by a search of its own. One move beats another only by the least
//! that it gains for any of them. So a move that one good player would choose has no loss, however little the
//! others like it.

use std::cmp::Reverse;

use super::Blame;
use super::standing::{Measure, Outcome, danger};
use crate::ai::cpu::{Cpu, GameMods, Observation, Style, is_lost};
use crate::mods::game::{Position, Stepper};
use crate::rules::{Move, PlacementDetails, Status};

/// How many of each style's favorite moves get a search of their own.
const FAVORITES: usize = 3;

/// A move that does not end the game loses no more than this, even if it misses a win.
const MAX_LOSS: i32 = Blame::FATAL / 2;

/// A plain drop of the player's own piece is the simplest lesson. It is chosen if it has this much of the
/// best gain.
const SIMPLE_PERCENT: i32 = 75;

/// A link matters less to a long chain. A loss counts in full for a chain of up to the first number of links, and
/// by half for one that is longer by the second.
const SHORT_CHAIN: usize = 3;
const HALVING_LINKS: i32 = 8;

/// A whole chain of this many links is worth setting off, to a player who likes quick attacks.
pub const MIN_ATTACK_LINKS: usize = 3;

/// The best move that was found, and what the played one loses against it.
#[derive(Clone, Copy)]
pub struct Judgment {
    /// It is the played move if that loses nothing.
    pub best: Move,
    /// In thousandths of a link, or a like unit under line clears.
    pub loss: i32,
}

/// A legal move, with what can be said of it without a search.
#[derive(Clone, Copy)]
struct Candidate {
    played: Move,
    links_fired: usize,
    danger: i32,
}

/// Weighs the moves of one position.
pub struct Weighing<'a> {
    pub before: &'a Position,
    pub observation: &'a Observation,
    pub styles: &'a [&'static Style],
    pub stepper: &'a mut Stepper,
    pub cpu: &'a mut Cpu,
}

impl Weighing<'_> {
    /// Returns `None` if the CPU cannot judge the move. `links_held` is the chain that the board held before it.
    pub fn judge(&mut self, outcome: &Outcome, links_held: usize) -> Option<Judgment> {
        let (listed, mut rivals) = self.survey(outcome.played)?;
        let mut judgment = Judgment { best: outcome.played, loss: 0 };
        if outcome.after.state.status == Status::Won {
            return Some(judgment);
        }
        let links_fired = outcome.links_fired();
        if self.is_attack(outcome, links_held) {
            rivals.retain(|rival| rival.links_fired > links_fired);
        }
        rivals.retain(|rival| rival.played != listed);
        if rivals.is_empty() {
            return Some(judgment);
        }

        let own = Candidate { played: listed, links_fired, danger: danger(&outcome.after.state) };
        let own_worths: Vec<i32> = self.styles.iter().map(|style| self.worth(own, style)).collect();
        let mut simplest = judgment;
        for rival in rivals {
            let plain_drop = PlacementDetails { hold: outcome.played.finesse().hold, ..Default::default() };
            let is_simple = rival.played.finesse() == plain_drop;
            let gain_to_beat = if is_simple { simplest.loss } else { judgment.loss };
            let Some(loss) = self.least_gain(rival, &own_worths, gain_to_beat) else { continue };
            let found = Judgment { best: rival.played, loss };
            if is_simple {
                simplest = found;
            }
            if loss > judgment.loss {
                judgment = found;
            }
        }
        if 100 * simplest.loss >= SIMPLE_PERCENT * judgment.loss {
            judgment = simplest;
        }
        let extra_links = links_held.saturating_sub(SHORT_CHAIN) as i32;
        let loss = judgment.loss * HALVING_LINKS / (HALVING_LINKS + extra_links);
        Some(Judgment { loss: loss.min(MAX_LOSS), ..judgment })
    }

    /// The move that sets off the longest chain without losing, and its links.
    pub fn longest_chain(&mut self) -> Option<(Move, usize)> {
        let mut moves = self.before.state.moves();
        moves.retain(|played| !played.is_mod_move());
        let longest =
            moves.into_iter().filter_map(|played| self.candidate(played)).max_by_key(|it| it.links_fired)?;
        Some((longest.played, longest.links_fired))
    }

    /// Whether a move is an attack whose time is the player's own choice: all of a chain, or an all clear.
    fn is_attack(&self, outcome: &Outcome, links_held: usize) -> bool {
        let min_links = if self.observation.rival.is_some() { 2 } else { MIN_ATTACK_LINKS };
        let is_whole_chain = outcome.links_fired() >= links_held.max(min_links);
        !is_lost(&outcome.after.state) && (is_whole_chain || outcome.turn.all_clear())
    }

    /// Returns the played move as the CPU spells it, and the moves that may be better.
    fn survey(&mut self, played: Move) -> Option<(Move, Vec<Candidate>)> {
        let has_chains = Measure::of(self.before.state.settings().rules) == Measure::Chain;
        let mut listed = None;
        let mut rivals: Vec<Candidate> = Vec::new();
        for style in self.styles {
            let mut rated =
                self.cpu.survey(self.observation, GameMods::of(self.stepper, self.before), style)?;
            listed = spellings(played).find(|&spelling| rated.iter().any(|rated| rated.played == spelling));
            if !has_chains {
                // The search knows the danger of a stack of blocks, so its order stands.
                rated.truncate(FAVORITES);
            }
            let mut candidates: Vec<(Candidate, i32)> = rated
                .iter()
                .filter_map(|rated| Some((self.candidate(rated.played)?, rated.worth?)))
                .collect();
            let mut picks = Vec::new();
            picks.extend(
                candidates.iter().max_by_key(|(it, worth)| (it.links_fired, *worth)).map(|(it, _)| *it),
            );
            picks.retain(|longest| longest.links_fired > 1);
            picks.extend(
                candidates.iter().max_by_key(|(it, worth)| (Reverse(it.danger), *worth)).map(|(it, _)| *it),
            );
            for _ in 0..FAVORITES.min(candidates.len()) {
                let worth = |&index: &usize| candidates[index].1 - candidates[index].0.danger;
                let favorite = (0..candidates.len()).max_by_key(worth)?;
                picks.push(candidates.remove(favorite).0);
            }
            for pick in picks {
                if rivals.iter().all(|known| known.played != pick.played) {
                    rivals.push(pick);
                }
            }
        }
        Some((listed?, rivals))
    }

    /// Returns `None` if the move loses, or if a mod fails in it.
    fn candidate(&mut self, played: Move) -> Option<Candidate> {
        let (after, turn) = self.stepper.play(self.before, played).ok()?;
        if is_lost(&after.state) {
            return None;
        }
        Some(Candidate { played, links_fired: turn.links().count(), danger: danger(&after.state) })
    }

    /// The least that `rival` gains over the played move for any style, if that is more than `gain_to_beat`.
    fn least_gain(&mut self, rival: Candidate, own_worths: &[i32], gain_to_beat: i32) -> Option<i32> {
        let mut least = i32::MAX;
        for (style, own_worth) in self.styles.iter().zip(own_worths) {
            least = least.min(self.worth(rival, style) - own_worth);
            if least <= gain_to_beat {
                return None;
            }
        }
        Some(least)
    }

    fn worth(&mut self, candidate: Candidate, style: &Style) -> i32 {
        /// Less than any board is worth, and small enough to take a percentage of.
        const LOST: i32 = -1_000_000;
        let mods = GameMods::of(self.stepper, self.before);
        match self.cpu.appraise(self.observation, mods, style, candidate.played) {
            Some(worth) => worth.clamp(LOST, -LOST) - candidate.danger,
            None => LOST,
        }
    }
}

/// A move, and then its plainer spellings. The CPU does not list a hold that brings the same piece.
fn spellings(played: Move) -> impl Iterator<Item = Move> {
    let without_hold = match played {
        Move::Place { placement, finesse, .. } => {
            Move::place(placement, PlacementDetails { hold: false, ..finesse })
        }
        other => other,
    };
    [played, without_hold].into_iter()
}
