//! Makes up the pieces that come after the preview.

use crate::ai::cpu::Observation;
use crate::ai::cpu::sandbox::Sandbox;
use crate::rules::puyo::Pair;
use crate::rules::{Cell, Grid, Hook, Rng, State, Status, Step};

/// Deals pairs that have each color equally often, and seldom two of one, so that no plan counts on luck.
pub fn even_pairs(dice: &mut Rng, colors: usize, length: usize) -> Vec<Step> {
    let mut cells = Vec::new();
    while cells.len() < 2 * length {
        let mut bag = Cell::COLORS[..colors].to_vec();
        dice.shuffle(&mut bag);
        cells.extend(bag);
    }
    let pair = |cells: &[Cell]| Step::Pair(Pair { pivot: cells[0], satellite: cells[1] });
    cells.chunks_exact(2).take(length).map(pair).collect()
}

/// Makes up `count` queues of `length` steps each.
pub fn queues(
    observation: &Observation,
    count: usize,
    length: usize,
    sandbox: &mut Sandbox<'_>,
) -> Vec<Vec<Step>> {
    let mut dice = observation.dice.skipped(2);
    let colors = observation.game.settings().colors;
    let queue = |_| {
        let pairs = even_pairs(&mut dice, colors, length);
        if length == 0 || !sandbox.listens_to(Hook::NextPiece) {
            return pairs;
        }
        dealt_by_mods(observation.with_guess(pairs.clone()), length, dice.draw(), sandbox).unwrap_or(pairs)
    };
    (0..count).map(queue).collect()
}

/// Finds what the mods make of the steps after the preview. They deal one step for each move, so this plays
/// `length` moves, each on an empty board.
fn dealt_by_mods(state: State, length: usize, seed: u64, sandbox: &mut Sandbox<'_>) -> Option<Vec<Step>> {
    let empty = Grid::new(state.settings().width, state.settings().rows());
    let previews = state.settings().previews;
    let mut position = sandbox.reseeded(state, seed);
    let mut steps = Vec::new();
    for _ in 0..length {
        if sandbox.is_budget_spent() {
            return None;
        }
        position.state.grid = empty.clone();
        position.state.status = Status::Playing;
        let played = *position.state.moves().first()?;
        (position, _) = sandbox.play(&position, played)?;
        steps.push(position.state.step(position.state.next + previews)?);
    }
    Some(steps)
}
