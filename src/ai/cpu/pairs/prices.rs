//! What the mods pay for a chain of each length, found by building some and firing them in the sandbox.

use super::Weights;
use super::guess::even_pairs;
use super::model::{Model, Node, Placed};
use super::plan::{WINNING_POINTS, points_to_send};
use super::search::Search;
use crate::ai::bitboard::field::placement_at;
use crate::ai::cpu::Observation;
use crate::ai::cpu::sandbox::Sandbox;
use crate::rules::{Event, Grid, Move, State, Status, Step, Turn};

/// A longer chain is priced as one of this many links.
pub const MAX_LINKS: usize = 19;

/// More points count as this many, which leaves room to multiply.
pub const MAX_POINTS: i64 = 1 << 40;

/// A ratio of 1, in fixed point.
const ONE: i64 = 256;

/// The width and the depth of the search that builds the chains to be priced.
const SAMPLE_WIDTH: usize = 12;
const SAMPLE_PAIRS: usize = 36;

/// What chains are worth in one game.
#[derive(Clone)]
pub struct Prices {
    /// For each length of chain, what it pays under the mods over what it would pay without them.
    ratios: [i64; MAX_LINKS + 1],
    /// The chain that pays most for each of its blobs. `None` if longer is better.
    pub best_chain: Option<PricedChain>,
    /// The points that the style adds for an all clear.
    pub all_clear: i64,
    /// Whether a turn is worth the garbage that it sends and not its points, because a mod sets the attack.
    pub counts_garbage: bool,
}

/// A chain that has been fired under the mods.
#[derive(Clone, Copy)]
pub struct PricedChain {
    pub links: usize,
    pub points: i64,
    points_without_mods: i64,
    blobs: usize,
}

impl PricedChain {
    fn of(turn: &Turn) -> Self {
        Self {
            links: turn.links().count().min(MAX_LINKS),
            points: turn.points().clamp(0, MAX_POINTS),
            points_without_mods: turn.events.iter().map(Event::base_points).sum(),
            blobs: turn.links().map(|link| link.erased()).sum(),
        }
    }
}

impl Prices {
    /// The prices of a game in which no mod changes the score.
    pub const USUAL: Self =
        Self { ratios: [ONE; MAX_LINKS + 1], best_chain: None, all_clear: 0, counts_garbage: false };

    /// Builds a chain of each length on `model`, and fires it in the sandbox.
    pub fn measure<M: Model>(
        model: &mut M,
        weights: &Weights,
        observation: &Observation,
        sandbox: &mut Sandbox<'_>,
    ) -> Self {
        let mut by_links = [None; MAX_LINKS + 1];
        for (state, played) in chain_of_each_length(model, weights, observation) {
            let from = sandbox.root.with_state(state);
            if let Some((_, turn)) = sandbox.play_or_estimate(&from, played) {
                let chain = PricedChain::of(&turn);
                by_links[chain.links].get_or_insert(chain);
            }
        }
        let chains: Vec<PricedChain> = by_links[1..].iter().flatten().copied().collect();
        // Where nothing pays, a long chain is as good an aim as any.
        if chains.iter().all(|chain| chain.points == 0) {
            return Self::USUAL;
        }
        let ratios = std::array::from_fn(|links| {
            let nearest = chains.iter().rfind(|chain| chain.links <= links).unwrap_or(&chains[0]);
            nearest.points * ONE / nearest.points_without_mods.max(1)
        });
        let longest = chains[chains.len() - 1].links;
        let best = chains.into_iter().max_by_key(|chain| chain.points * ONE / chain.blobs.max(1) as i64);
        // Among the longest few, which is best is only a matter of how they were built.
        let best_chain = best.filter(|chain| chain.links + 2 < longest);
        Self { ratios, best_chain, ..Self::USUAL }
    }

    /// What a placement's chain is worth.
    #[inline(always)]
    pub fn of<B>(&self, placed: &Placed<B>) -> i64 {
        self.under_mods(placed.points, placed.links) + i64::from(placed.is_all_clear) * self.all_clear
    }

    /// What a real turn that has led to `after` is worth.
    pub fn of_turn(&self, turn: &Turn, after: &State, observation: &Observation) -> i64 {
        let game = &observation.game;
        if after.status == Status::Won || after.agenda.boards_done > game.agenda.boards_done {
            return WINNING_POINTS;
        }
        let points = if self.counts_garbage {
            let sent = turn.events.iter().map(|event| i64::from(event.attack())).sum();
            points_to_send(sent, game, game.settings().target(0))
        } else if turn.all_clear() {
            // What the rule set pays for an all clear sends no garbage.
            turn.points().saturating_sub(after.family().all_clear_score(after))
        } else {
            turn.points()
        };
        points.clamp(-MAX_POINTS, MAX_POINTS - self.all_clear) + i64::from(turn.all_clear()) * self.all_clear
    }

    /// What the rule set's `points` for a chain of this many links become under the mods.
    #[inline(always)]
    pub fn under_mods(&self, points: i64, links: usize) -> i64 {
        (points.saturating_mul(self.ratios[links.min(MAX_LINKS)]) / ONE).min(MAX_POINTS)
    }
}

/// A board, and the placement that sets off its chain.
struct ReadyChain<B> {
    board: B,
    step: Step,
    place: usize,
    points: i64,
}

/// Builds from an empty board. For each length of chain that it comes upon, it returns the one with the fewest
/// bonuses, as a game and the move that fires it.
fn chain_of_each_length<M: Model>(
    model: &mut M,
    weights: &Weights,
    observation: &Observation,
) -> Vec<(State, Move)> {
    let settings = observation.game.settings();
    let mut by_links: [Option<ReadyChain<M::Board>>; MAX_LINKS + 1] = Default::default();
    let empty = Node::without_line(model.board(&Grid::new(settings.width, settings.rows())));
    let mut search = Search::new(model, weights, SAMPLE_WIDTH, vec![empty]);
    for step in even_pairs(&mut observation.dice.clone(), settings.colors, SAMPLE_PAIRS) {
        search.play(&step, |parent, placed| {
            let Placed { place, points, links, is_all_clear, .. } = *placed;
            let plainest = &mut by_links[links.min(MAX_LINKS)];
            if !is_all_clear && plainest.as_ref().is_none_or(|known| points < known.points) {
                *plainest = Some(ReadyChain { board: parent.board, step: step.clone(), place, points });
            }
        });
    }
    let as_game = |ReadyChain { board, step, place, .. }| {
        (observation.imagine(model.grid(&board), step), placement_at(place).into())
    };
    by_links.into_iter().flatten().map(as_game).collect()
}
