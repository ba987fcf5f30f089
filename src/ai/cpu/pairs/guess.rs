//! Makes up the pieces that come after the preview.

use crate::ai::cpu::Observation;
use crate::ai::cpu::stepper::Trials;
use crate::rules::puyo::Pair;
use crate::rules::{Cell, Grid, Hook, Rng, State, Status, Step};

/// Pairs with each color as often as the others, and seldom two of one: no luck to count on.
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

/// `count` queues of `length` steps each.
pub fn queues(
    observation: &Observation,
    count: usize,
    length: usize,
    trials: &mut Trials<'_>,
) -> Vec<Vec<Step>> {
    let (mut dice, colors) = (observation.dice.skipped(2), observation.game.settings().colors);
    let queue = |_| {
        let pairs = even_pairs(&mut dice, colors, length);
        if length == 0 || !trials.listens_to(Hook::NextPiece) {
            return pairs;
        }
        dealt_by_mods(observation.with_guess(pairs.clone()), length, dice.draw(), trials).unwrap_or(pairs)
    };
    (0..count).map(queue).collect()
}

/// What the mods make of the steps after the preview, which they only say as moves are played.
fn dealt_by_mods(state: State, length: usize, seed: u64, trials: &mut Trials<'_>) -> Option<Vec<Step>> {
    let (settings, previews) = (*state.settings(), state.family().facts().previews);
    let mut position = trials.reseeded(state, seed);
    let next = |_| {
        (position.state.grid, position.state.status) =
            (Grid::new(settings.width, settings.rows()), Status::Playing);
        let played = *position.state.moves().first().filter(|_| !trials.is_spent())?;
        position = trials.play(&position, played)?.0;
        position.state.step(position.state.next + previews)
    };
    (0..length).map(next).collect()
}
