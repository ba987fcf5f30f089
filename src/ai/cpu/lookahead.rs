//! The CPU's search by the real turn, for a game that does not fit on bitboards, or that they are wrong about.
//!
//! A turn in the sandbox costs tens of times as much as one on bitboards. So at each depth a [`Guide`] guesses
//! at every move from the best positions, and only the most promising moves are played.

use std::cmp::Reverse;

use super::guide::{Guide, PlainGuide};
use super::rating::{Merit, RatedMove, WINNING_WORTH, is_lost};
use super::sandbox::{Imagined, Sandbox};
use super::{Observation, Style};
use crate::ai::beam::{Beam, BeamNode};
use crate::ai::portable_hash::portable_hash;
use crate::rules::{Hook, Move, Status, Turn};

/// The value of a position that is won.
const WON: i64 = i64::MAX / 2;

/// How far lines of actions are followed in a game with no pieces.
const ACTIONS_AHEAD: usize = 3;

/// How many suggested moves are played for each position that is kept.
const TRIES_PER_POSITION: usize = 4;

/// How many of a guide's guesses count as one unit of the sandbox's work.
const GUESSES_PER_UNIT: usize = 2;

/// The percent of its worth that a turn keeps for each move before it: one in sight, and one with a made-up piece.
const KEPT_IN_SIGHT: i64 = 97;
const KEPT_OUT_OF_SIGHT: i64 = 75;

/// The most timers that are followed between two moves.
const MAX_TIMERS_PER_MOVE: usize = 4;

/// The most throws of the mods' dice that a move is tried with.
const MAX_THROWS: usize = 8;

/// A legal first move, with the best that it has led to. That is `None` for a move that loses at once.
type FirstMove = (Move, Option<Merit>);

struct Node {
    position: Imagined,
    /// The index of its line's first move.
    first_move: usize,
    /// What the turns of its line are worth.
    earned: i64,
    /// `earned`, plus what the board is worth.
    value: i64,
}

impl BeamNode for Node {
    type Key = u64;

    fn value(&self) -> i64 {
        self.value
    }

    fn key(&self) -> Option<u64> {
        let state = &self.position.state;
        Some(portable_hash(&(&state.grid, state.hand())))
    }
}

impl Node {
    /// A win beats every line that has not won, and a sooner win beats a later one.
    fn merit(&self, depth: usize) -> Merit {
        let depth = if self.value == WON { usize::MAX - depth } else { depth };
        Merit { depth, value: self.value }
    }
}

/// A move that has not been played yet.
struct Suggestion {
    /// The index of its position, among those that are being expanded.
    parent: usize,
    played: Move,
    /// What its line is expected to be worth.
    value: i64,
}

impl BeamNode for Suggestion {
    type Key = ();

    fn value(&self) -> i64 {
        self.value
    }
}

/// One search from the sandbox's root.
pub struct Lookahead<'a, 'm> {
    pub observation: &'a Observation,
    pub style: &'a Style,
    pub guide: &'a mut dyn Guide,
    pub sandbox: &'a mut Sandbox<'m>,
}

impl Lookahead<'_, '_> {
    /// Rates `first_moves` by the best lines of `full_depth` moves, best first.
    pub fn rank(&mut self, first_moves: Vec<Move>, full_depth: usize) -> Vec<RatedMove> {
        let mut moves = first_moves.into_iter().map(|played| (played, None)).collect();
        let root = self.sandbox.root.clone();
        self.search(root, &mut moves, self.style.width, full_depth, 0);
        self.sorted(moves, full_depth)
    }

    /// Like [`Self::rank`], in place of a search on bitboards that have proved wrong.
    pub fn rank_placements(&mut self, full_depth: usize) -> Vec<RatedMove> {
        self.sandbox.budget_real_turns();
        let placements = self.sandbox.first_placements();
        match self.sandbox.moves_until_luck(full_depth) {
            // Any further, a line would be chosen for how well it suits a throw that nobody knows yet.
            Some(moves) => self.rank_over_luck(placements, full_depth.min(moves + 1)),
            None => self.rank(placements, full_depth),
        }
    }

    /// Rates each move by its average over several throws of the mods' dice. With only one, the search would choose
    /// whatever move happens to be lucky.
    fn rank_over_luck(&mut self, placements: Vec<Move>, full_depth: usize) -> Vec<RatedMove> {
        let throws = self.style.width.min(MAX_THROWS);
        let width = (2 * self.style.width).div_ceil(throws);
        let mut dice = self.observation.dice.skipped(2);
        let mut totals = vec![Merit::default(); placements.len()];
        for throws_left in (1..=throws as u64).rev() {
            let work_for_later = self.sandbox.work_left() - self.sandbox.work_left() / throws_left;
            let root = self.sandbox.with_other_dice(dice.draw());
            let mut moves = placements.iter().map(|&played| (played, None)).collect();
            self.search(root, &mut moves, width, full_depth, work_for_later);
            for (total, (_, merit)) in totals.iter_mut().zip(moves) {
                if let Some(merit) = merit {
                    total.depth += 1;
                    total.value += merit.value / throws as i64;
                }
            }
        }
        // A move that loses on some throws counts as a line that ends early.
        let merits = totals.into_iter().map(|total| Some(total).filter(|total| total.depth > 0));
        self.sorted(placements.into_iter().zip(merits).collect(), throws)
    }

    /// Notes the merit of each of `moves`, and removes the actions that are declined. It leaves `work_to_spare` of
    /// the budget.
    fn search(
        &mut self,
        root: Imagined,
        moves: &mut Vec<FirstMove>,
        width: usize,
        full_depth: usize,
        work_to_spare: u64,
    ) {
        let root = Node { position: root, first_move: 0, earned: 0, value: 0 };
        let mut first_nodes = Vec::new();
        for (played, _) in std::mem::take(moves) {
            match self.play(&root.position, played, 0) {
                Some(outcome) => {
                    let node = self.child(&root, outcome, 0);
                    first_nodes.extend(node.map(|node| Node { first_move: moves.len(), ..node }));
                }
                None if played.is_mod_move() => continue,
                None => {}
            }
            moves.push((played, None));
        }

        let mut beam = Beam::new(width, first_nodes);
        loop {
            for node in beam.candidates() {
                let (_, merit) = &mut moves[node.first_move];
                *merit = (*merit).max(Some(node.merit(beam.depth())));
            }
            if beam.depth() >= full_depth {
                break;
            }
            let depths_left = (full_depth - beam.depth()) as u64;
            let work_left = self.sandbox.work_left();
            let share = work_left.saturating_sub(work_to_spare) / depths_left;
            self.advance(&mut beam, work_left - share);
        }
    }

    fn sorted(&self, mut moves: Vec<FirstMove>, full_depth: usize) -> Vec<RatedMove> {
        moves.sort_by_key(|&(_, merit)| Reverse(merit));
        let worth_per_value = self.guide.scale().worth_per_value;
        let worth = |merit: Merit| {
            let limit = i64::from(WINNING_WORTH);
            worth_per_value * merit.value.clamp(-limit, limit) as i32 - merit.shortfall(full_depth)
        };
        moves.into_iter().map(|(played, merit)| RatedMove { played, worth: merit.map(worth) }).collect()
    }

    /// Plays the most promising moves from the best positions, until only `work_to_spare` is left of the budget.
    fn advance(&mut self, beam: &mut Beam<Node>, work_to_spare: u64) {
        let moves_before = beam.depth();
        let parents = beam.descend(|_| false);
        if self.sandbox.work_left() <= work_to_spare {
            return;
        }
        for Suggestion { parent, played, .. } in self.suggestions(&parents, beam.width()) {
            if let Some(outcome) = self.play(&parents[parent].position, played, moves_before) {
                beam.candidates_mut().extend(self.child(&parents[parent], outcome, moves_before));
            }
            if self.sandbox.work_left() <= work_to_spare {
                break;
            }
        }
    }

    /// The moves to play from `parents`, most promising first.
    fn suggestions(&mut self, parents: &[Node], width: usize) -> Vec<Suggestion> {
        let mut suggestions = Vec::new();
        let mut tries = TRIES_PER_POSITION * width;
        for (parent, node) in parents.iter().enumerate() {
            let state = &node.position.state;
            let mut guesses = self.guide.suggest(state);
            self.sandbox.charge(guesses.len() / GUESSES_PER_UNIT);
            if guesses.is_empty() {
                guesses =
                    state.moves().into_iter().map(|played| (played, node.value - node.earned)).collect();
                tries += guesses.len();
            }
            let suggest = |(played, guess)| Suggestion { parent, played, value: node.earned + guess };
            suggestions.extend(guesses.into_iter().map(suggest));
        }
        Beam::new(tries, suggestions).descend(|_| false)
    }

    /// The frame of the move that comes after `moves_before` others, at the style's pace.
    fn frame_of(&self, moves_before: usize) -> u32 {
        let frames = (1 + moves_before as u32) * self.style.pace.frames_a_piece();
        self.observation.game.frame.saturating_add(frames)
    }

    fn play(&mut self, from: &Imagined, played: Move, moves_before: usize) -> Option<(Imagined, Turn)> {
        let has_timers = !from.state.agenda.timers.is_empty() && from.state.offer().is_none();
        let played = if has_timers { played.at(self.frame_of(moves_before)) } else { played };
        self.sandbox.play_listed(from, played)
    }

    /// Rates the move that the sandbox has played last, with the timers that fire before the next. Returns `None`
    /// if the move loses.
    fn child(&mut self, parent: &Node, outcome: (Imagined, Turn), moves_before: usize) -> Option<Node> {
        let (mut position, turn) = outcome;
        if is_lost(&position.state) {
            return None;
        }
        let mut gain = self.guide.of_turn(&turn, &position.state);
        for _ in 0..MAX_TIMERS_PER_MOVE {
            if !position.state.has_timer_due(self.frame_of(moves_before + 1))
                || self.sandbox.is_budget_spent()
            {
                break;
            }
            // A timer that ends the game may do so in every line, which would leave nothing to choose by.
            let fired = self.sandbox.play(&position, Move::Timer(0));
            let Some((after, turn)) = fired.filter(|(after, _)| !is_lost(&after.state)) else { break };
            gain += self.guide.of_turn(&turn, &after.state);
            position = after;
        }
        let earned = parent.earned + self.discounted(gain, moves_before);
        let value = match position.state.status {
            Status::Won => WON,
            _ => earned.saturating_add(self.guide.of_board(&position, self.sandbox)).clamp(-WON, WON - 1),
        };
        Some(Node { position, first_move: parent.first_move, earned, value })
    }

    /// What a turn is worth now, if it comes after `moves_before` others. A later turn is less sure to come.
    fn discounted(&self, gain: i64, moves_before: usize) -> i64 {
        (1..=moves_before).fold(gain, |gain, number| {
            let is_in_sight = number < self.observation.steps.len();
            let percent_kept = if is_in_sight { KEPT_IN_SIGHT } else { KEPT_OUT_OF_SIGHT };
            gain * percent_kept / 100
        })
    }
}

/// Rates the sandbox's first moves with no help from bitboards, best first.
pub fn rank(observation: &Observation, style: &Style, sandbox: &mut Sandbox<'_>) -> Vec<RatedMove> {
    let first_moves = sandbox.first_moves();
    let depth = style.depth.min(moves_in_sight(observation)).max(1);
    Lookahead { observation, style, guide: &mut PlainGuide, sandbox }.rank(first_moves, depth)
}

/// How many moves ahead the player can know what there is to play.
fn moves_in_sight(observation: &Observation) -> usize {
    if observation.game.offer().is_some() {
        1
    } else if observation.steps.is_empty() {
        ACTIONS_AHEAD
    } else {
        observation.steps.len()
    }
}

/// Whether a mod's `worth` hook rates the boards after the piece in hand. No bitboard can know those ratings.
pub fn mods_rate_boards(observation: &Observation, sandbox: &mut Sandbox<'_>) -> bool {
    if !sandbox.listens_to(Hook::Worth) {
        return false;
    }
    let Some(&played) = observation.game.moves().first() else { return false };
    let root = sandbox.root.clone();
    let Some((after, _)) = sandbox.play(&root, played) else { return false };
    sandbox.worth(&after).is_some()
}
