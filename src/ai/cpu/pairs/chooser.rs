//! Ranks the placements of the piece in hand, from a search on a model and from checks in the sandbox.

use std::cmp::Reverse;

use super::guide::PairGuide;
use super::model::{LineStart, Model, NO_MOVE, Node, place, placements};
use super::plan::{Plan, Situation};
use super::prices::{MAX_POINTS, Prices};
use super::search::{Prospect, Search, discounted};
use super::{Weights, guess};
use crate::ai::bitboard::board::COLUMNS;
use crate::ai::bitboard::field::placement_at;
use crate::ai::cpu::lookahead::Lookahead;
use crate::ai::cpu::rating::{RatedMove, is_lost};
use crate::ai::cpu::sandbox::{Imagined, Sandbox};
use crate::ai::cpu::{Observation, Style, actions};
use crate::rules::{Event, Hook, Link, Move, State, Step, Turn};

/// The most moves that a search by the real turn looks ahead.
const MAX_REAL_DEPTH: usize = 5;

/// For how many moves the CPU settles for less, once a chain has paid much less than its model said.
const MOVES_IN_DOUBT: u8 = 6;

/// By how many points a model may be wrong without raising a doubt. It prices a link only roughly, and in a
/// short chain that may be most of the points.
const TOLERATED_ERROR: i64 = 8000;

/// What the chooser keeps from one move to the next.
#[derive(Default)]
pub struct ChooserMemory {
    /// `None` until the mods' prices have been measured.
    prices: Option<Prices>,
    /// The line of the move that it chose last.
    line: Option<LineStart>,
    /// For how many more moves it doubts its model.
    moves_in_doubt: u8,
    /// How many of a hundred moves that it tried last time have lost the game.
    percent_lost: usize,
}

impl ChooserMemory {
    pub fn forget_plan(&mut self) {
        self.line = None;
        self.moves_in_doubt = 0;
        self.percent_lost = 0;
    }
}

/// The placements of the piece in hand, after they have been played in the sandbox.
struct FirstMoves<B> {
    /// For each move, where it leads. `None` if it loses.
    positions: Vec<Option<Imagined>>,
    /// For each move, what is known of it. `None` if it loses.
    prospects: Vec<Option<Prospect>>,
    /// The boards after the moves that do not lose.
    nodes: Vec<Node<B>>,
}

/// All that goes into the choice of one move.
pub struct Chooser<'a, 'm> {
    pub observation: &'a Observation,
    pub style: &'a Style,
    pub memory: &'a mut ChooserMemory,
    pub sandbox: &'a mut Sandbox<'m>,
}

impl Chooser<'_, '_> {
    /// Rates the placements, best first. A mod's action goes before them if it pays.
    pub fn rank<M: Model>(&mut self, model: &mut M) -> Vec<RatedMove> {
        let Self { observation, style, .. } = *self;
        let situation = Situation::of(observation, style);
        let (weights, prices) = self.weights_and_prices(model, &situation);
        let on_model = self.rank_on_model(model, &situation, weights, prices.clone());
        let best = on_model.as_ref().and_then(|(_, best)| *best);
        let needs_wary_weights = on_model.is_none() && !model.pops_only_lines();
        let weights = if needs_wary_weights { situation.wary_weights(weights) } else { weights };
        let hoped = best.map_or(0, |best| best.hoped.min(MAX_POINTS));
        let points_per_link = situation.points_per_link(&prices, hoped, self.memory.percent_lost);
        let guide = &mut PairGuide { model, observation, weights, prices: &prices, points_per_link };
        let sandbox = &mut *self.sandbox;
        let mut ranked = match on_model {
            Some((ranked, _)) => ranked,
            None => {
                let depth = situation.depth().min(MAX_REAL_DEPTH);
                Lookahead { observation, style, guide, sandbox }.rank_placements(depth)
            }
        };
        self.memory.percent_lost = sandbox.percent_lost();
        if actions::are_on_offer(sandbox) {
            let unrated_worth = best.map_or(0, |best| situation.unrated_worth(&best, &prices));
            actions::put_best_first(&mut ranked, unrated_worth, guide, sandbox);
        }
        ranked
    }

    /// Returns the rated moves and the prospect of the best, or `None` if the model has proved wrong, now or earlier.
    fn rank_on_model<M: Model>(
        &mut self,
        model: &mut M,
        situation: &Situation<'_>,
        weights: Weights,
        prices: Prices,
    ) -> Option<(Vec<RatedMove>, Option<Prospect>)> {
        let Self { observation, style, .. } = *self;
        if self.sandbox.needs_real_turns(style) {
            return None;
        }
        let plan = situation.plan(&prices);
        let full_depth = situation.depth();
        let in_sight = observation.steps.iter().take(full_depth).take_while(|step| step.is_piece()).count();

        let mut moves = self.sandbox.first_placements();
        moves.sort_by_key(|&played| place(played));
        let FirstMoves { positions, mut prospects, nodes } =
            self.play_first_moves(model, &moves, &weights, &prices);
        if self.sandbox.has_mods() {
            self.check_model(model, &moves, &positions, &weights);
            if self.sandbox.needs_real_turns(style) {
                return None;
            }
        }

        let pops_only_lines = model.pops_only_lines();
        let mut search = Search::new(model, &weights, style.width, nodes);
        search.planned = self.rest_of_plan(&moves);
        search.play_preview(&observation.steps[1..in_sight], &prices, &mut prospects);
        let guess_count = if matches!(plan, Plan::Shape) { 0 } else { style.guesses };
        let guesses = guess::queues(observation, guess_count, full_depth - in_sight, self.sandbox);
        if self.sandbox.has_mods() {
            self.check_chains(&mut prospects, &positions, &prices);
        }
        let best_hope = search.play_guesses(&guesses, &prices, &mut prospects);
        if pops_only_lines && matches!(plan, Plan::Build(_)) {
            put_off_small_chains(&mut prospects, best_hope);
        }

        let plan =
            situation.revised_plan(plan, &prospects, self.sandbox.has_mods(), self.memory.moves_in_doubt > 0);
        let mut ranked: Vec<_> = prospects.into_iter().zip(moves).collect();
        ranked.sort_by_cached_key(|&(prospect, played)| {
            let preference = prospect.map(|prospect| plan.preference(&prospect));
            (Reverse(preference), place(played).map(|place| place % COLUMNS))
        });
        self.memory.line = match ranked.first() {
            Some((Some(best), _)) if plan.preference(best).has_wanted_chain_in_sight() => {
                Some(best.sure_line)
            }
            Some((Some(best), _)) => Some(best.best_line),
            _ => None,
        };
        let worth = |prospect: Prospect| plan.worth(&prospect, in_sight, observation.game.settings().rules);
        let rated =
            |(prospect, played): (Option<Prospect>, Move)| RatedMove { played, worth: prospect.map(worth) };
        let best = ranked.first().and_then(|&(prospect, _)| prospect);
        Some((ranked.into_iter().map(rated).collect(), best))
    }

    /// What boards and chains are worth in this game, and at this point of it.
    fn weights_and_prices<M: Model>(
        &mut self,
        model: &mut M,
        situation: &Situation<'_>,
    ) -> (Weights, Prices) {
        if self.memory.prices.is_none()
            && self.sandbox.mods_may_price_chains()
            && !self.sandbox.is_budget_spent()
        {
            let builder = &Style::strongest().pairs;
            self.memory.prices = Some(Prices::measure(model, builder, self.observation, self.sandbox));
        }
        let mut prices = self.memory.prices.clone().unwrap_or(Prices::USUAL);
        let mut weights = situation.weights(model.pops_only_lines());
        prices.all_clear = weights.all_clear;
        prices.counts_garbage = self.observation.rival.is_some() && self.sandbox.listens_to(Hook::Attack);
        if let Some(chain) = prices.best_chain {
            weights.max_links = weights.max_links.min(chain.links as i32);
        }
        (weights, prices)
    }

    fn play_first_moves<M: Model>(
        &mut self,
        model: &M,
        moves: &[Move],
        weights: &Weights,
        prices: &Prices,
    ) -> FirstMoves<M::Board> {
        let root = self.sandbox.root.clone();
        let mut first_moves = FirstMoves {
            positions: vec![None; moves.len()],
            prospects: vec![None; moves.len()],
            nodes: Vec::new(),
        };
        for (index, &played) in moves.iter().enumerate().take(NO_MOVE.into()) {
            let Some((after, turn)) = self.sandbox.play_or_estimate(&root, played) else { continue };
            if is_lost(&after.state) {
                continue;
            }
            let line = [index as u8, NO_MOVE, NO_MOVE];
            let cost = turn_cost(&root.state, &turn, weights);
            first_moves.nodes.push(Node::new(model.board(&after.state.grid), line, cost));
            first_moves.prospects[index] =
                Some(Prospect::new(line, prices.of_turn(&turn, &after.state, self.observation)));
            first_moves.positions[index] = Some(after);
        }
        first_moves
    }

    /// Tells the sandbox of each first move that has left another board than it does on the model.
    fn check_model<M: Model>(
        &mut self,
        model: &mut M,
        moves: &[Move],
        positions: &[Option<Imagined>],
        weights: &Weights,
    ) {
        let board = model.board(&self.observation.game.grid);
        let foreseen = placements(model, board, &self.observation.steps[0], weights).unwrap_or_default();
        for (&played, position) in moves.iter().zip(positions) {
            if let Some(Imagined { state: after, .. }) = position
                && let Some(placed) = foreseen.iter().find(|placed| Some(placed.place) == place(played))
                && placed.board != model.board(&after.grid)
            {
                self.sandbox.note_surprise(played, after);
            }
        }
    }

    /// The line that it chose last time, without the move that has been played since.
    fn rest_of_plan(&self, moves: &[Move]) -> LineStart {
        let Some([_, second, third]) = self.memory.line else { return [NO_MOVE; 3] };
        match moves.iter().position(|&played| place(played) == Some(second.into())) {
            Some(index) => [index as u8, third, NO_MOVE],
            None => [NO_MOVE; 3],
        }
    }

    /// Replaces the points that the model has promised for each line by what the sandbox pays for it. It
    /// starts with the most promising line, and goes on while the budget lasts.
    fn check_chains(
        &mut self,
        prospects: &mut [Option<Prospect>],
        positions: &[Option<Imagined>],
        prices: &Prices,
    ) {
        let mut unchecked = Vec::new();
        for (prospect, position) in prospects.iter_mut().zip(positions) {
            if let (Some(prospect), Some(position)) = (prospect, position)
                && prospect.sure_line[1] != NO_MOVE
            {
                unchecked.push((prospect, position));
            }
        }
        unchecked.sort_by_key(|(prospect, _)| Reverse(prospect.sure));
        let promised = unchecked.first().map_or(0, |(prospect, _)| prospect.sure);
        let mut paid = 0;
        for (prospect, position) in unchecked {
            if self.sandbox.is_budget_spent() {
                break;
            }
            prospect.sure = self.real_points(prospect, position.clone(), prices);
            paid = paid.max(prospect.sure);
        }
        let has_fallen_short = 3 * paid + TOLERATED_ERROR < 2 * promised;
        self.memory.moves_in_doubt =
            if has_fallen_short { MOVES_IN_DOUBT } else { self.memory.moves_in_doubt.saturating_sub(1) };
    }

    /// Plays a prospect's line on from its first move, and returns the points of its best turn.
    fn real_points(&mut self, prospect: &Prospect, mut position: Imagined, prices: &Prices) -> i64 {
        let mut best = prospect.now;
        let places = prospect.sure_line[1..].iter().take_while(|&&place| place != NO_MOVE);
        for (pieces_before, &place) in (1..).zip(places) {
            let Some((after, turn)) = self.sandbox.play(&position, placement_at(place.into()).into()) else {
                break;
            };
            if is_lost(&after.state) {
                break;
            }
            best = best.max(discounted(prices.of_turn(&turn, &after.state, self.observation), pieces_before));
            position = after;
        }
        best
    }
}

/// Takes the hope from each move that only sets off a chain of far less than `best_hope`. Where only lines pop, the
/// guessed queues seldom agree on a first move, so that such a chain would beat every move's own average.
fn put_off_small_chains(prospects: &mut [Option<Prospect>], best_hope: i64) {
    for prospect in prospects.iter_mut().flatten() {
        if prospect.hoped <= prospect.now && 4 * prospect.now < 3 * best_hope {
            prospect.hoped = 0;
        }
    }
}

/// What a model would count against a turn, and more if a mod has taken points away for it.
fn turn_cost(before: &State, turn: &Turn, weights: &Weights) -> i32 {
    let mut cost = turn.links().map(Link::erased).sum::<usize>() as i32 * weights.waste;
    if let (Some(Step::Pair(_)), Some(Move::Place { placement, .. })) = (before.next_step(), turn.played) {
        if before.grid.height(placement.column) != before.grid.height(placement.satellite_column()) {
            cost += weights.tear;
        }
        let landing = turn.events.iter().find(|event| matches!(event, Event::Land(_)));
        let has_lost_a_half = matches!(landing, Some(Event::Land(cells)) if cells.len() < 2);
        if has_lost_a_half {
            cost += weights.waste;
        }
    }
    if turn.points() < 0 {
        cost += 2 * weights.link;
    }
    cost
}
