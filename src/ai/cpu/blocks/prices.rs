//! What the mods pay for a clear of each size, found by making one.

use super::Weights;
use crate::ai::cpu::Observation;
use crate::ai::cpu::stepper::Trials;
use crate::rules::tetromino::{Feat, Shape};
use crate::rules::{Cell, Event, Facing, Grid, Placement, Pos, Step};

/// `usual`, or weights that go for the clear which pays most for its rows if that is not the one of four.
pub fn weights_for_score(usual: &Weights, observation: &Observation, trials: &mut Trials<'_>) -> Weights {
    let pay = [1, 2, 3, 4].map(|rows| pay_a_row(rows, observation, trials).unwrap_or(0));
    let most = pay.into_iter().max().unwrap_or(0);
    if most <= pay[3] {
        return *usual;
    }
    // The best clear is worth an attack for each row, and one that pays nothing wastes as much.
    let worth = |index: usize| (index as i64 + 1) * i64::from(usual.attack) * (2 * pay[index] - most) / most;
    let burn = std::array::from_fn(|index| worth(index) as i32);
    Weights { attack: 0, burn, back_to_back: 0, held_t: 0, well: 0, slot: [0; 3], wasted_t: 0, ..*usual }
}

/// For an upright I in a well this deep, apart from any combo.
fn pay_a_row(rows: usize, observation: &Observation, trials: &mut Trials<'_>) -> Option<i64> {
    let settings = observation.game.settings();
    let mut grid = Grid::new(settings.width, settings.rows());
    // One more cell keeps it from being a perfect clear.
    for (x, y) in (1..settings.width).flat_map(|x| (0..rows).map(move |y| (x, y))).chain([(1, rows)]) {
        grid[Pos::new(x, y)] = Cell::GRAY;
    }
    let from = trials.root.with_state(observation.imagine(grid, Step::Tetromino(Shape::I)));
    let (_, turn) = trials.play(&from, Placement { column: 0, facing: Facing::East }.into())?;
    let base: i64 = turn.events.iter().map(Event::base_points).sum();
    let plain = Feat { lines: rows, level: 1, ..Feat::default() }.points();
    Some(turn.points().clamp(0, 1 << 40) * plain / base.max(1) / rows as i64)
}
