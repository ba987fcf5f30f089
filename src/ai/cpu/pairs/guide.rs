//! Guides a search by the real turn with a model of pairs.

use super::Weights;
use super::model::{Model, Node, place, placements};
use super::prices::Prices;
use crate::ai::cpu::Observation;
use crate::ai::cpu::guide::{Guide, Scale};
use crate::ai::cpu::sandbox::{Imagined, Sandbox};
use crate::rules::{Link, Move, State, Turn};

/// A stack is in danger in this many rows at the top of the board.
const RISKY_ROWS: usize = 5;

/// The cost of the square of the risky rows that a column fills.
const RISK_COST: i64 = 120;

/// The guess at a placement that loses on the model.
const HOPELESS: i64 = -100_000;

/// Rates boards as the model does, in thousandths of a link. A chain is worth setting off if its points make up
/// for the links that the board loses.
pub struct PairGuide<'a, M> {
    pub model: &'a mut M,
    pub observation: &'a Observation,
    pub weights: Weights,
    pub prices: &'a Prices,
    /// The points that are worth as much as one link that the board holds.
    pub points_per_link: i64,
}

impl<M: Model> PairGuide<'_, M> {
    /// The model knows only boards whose cells have fallen.
    fn settled_board(&self, state: &State) -> M::Board {
        let mut grid = state.grid.clone();
        grid.settle(state.content());
        self.model.board(&grid)
    }
}

impl<M: Model> Guide for PairGuide<'_, M> {
    fn suggest(&mut self, state: &State) -> Vec<(Move, i64)> {
        let Some(step) = state.next_step().filter(|_| state.offer().is_none()) else { return Vec::new() };
        let board = self.settled_board(state);
        let Some(outcomes) = placements(self.model, board, &step, &self.weights) else { return Vec::new() };
        let mut nodes: Vec<_> = outcomes.iter().map(|placed| Node::without_line(placed.board)).collect();
        self.model.rate(&mut nodes, &self.weights);
        let risk = risk(state);
        let guess = |played: Move| {
            let index = outcomes.iter().position(|placed| Some(placed.place) == place(played))?;
            let placed = &outcomes[index];
            let risk_left = if placed.links == 0 { risk } else { 0 };
            Some(
                i64::from(nodes[index].value - placed.cost) + self.of_points(self.prices.of(placed))
                    - risk_left,
            )
        };
        let moves = state.moves().into_iter().filter(|played| !played.is_mod_move());
        moves.map(|played| (played, guess(played).unwrap_or(HOPELESS))).collect()
    }

    fn of_turn(&self, turn: &Turn, after: &State) -> i64 {
        let waste = turn.links().map(Link::erased).sum::<usize>() as i64 * i64::from(self.weights.waste);
        self.of_points(self.prices.of_turn(turn, after, self.observation)) - waste
    }

    fn of_points(&self, points: i64) -> i64 {
        points.saturating_mul(1000) / self.points_per_link
    }

    fn of_board(&mut self, position: &Imagined, _: &mut Sandbox<'_>) -> i64 {
        let mut nodes = [Node::without_line(self.settled_board(&position.state))];
        self.model.rate(&mut nodes, &self.weights);
        i64::from(nodes[0].value) - risk(&position.state)
    }

    fn scale(&self) -> Scale {
        Scale { worth_per_value: 1, gain_of_a_move: 1000 }
    }
}

/// What the high columns of a board cost. Any of them may be moved to where it loses the game.
fn risk(state: &State) -> i64 {
    let settings = state.settings();
    let safe_rows = settings.height - RISKY_ROWS.min(settings.height / 2);
    let risky_rows = |x| state.grid.height(x).saturating_sub(safe_rows) as i64;
    (0..settings.width).map(|x| risky_rows(x).pow(2)).sum::<i64>() * RISK_COST
}
