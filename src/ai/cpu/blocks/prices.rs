//! Finds what the mods pay for a line clear of each size, by making one in the sandbox.

use super::Weights;
use crate::ai::cpu::Observation;
use crate::ai::cpu::sandbox::Sandbox;
use crate::rules::tetromino::{Feat, Shape};
use crate::rules::{Cell, Event, Facing, Grid, Placement, Pos, Step};

/// More points count as this many, which leaves room to multiply.
pub const MAX_POINTS: i64 = 1 << 40;

/// Returns weights that go for the clear which pays most for each row. If that is the clear of four rows, they
/// are the `usual` ones.
pub fn weights_for_score(usual: &Weights, observation: &Observation, sandbox: &mut Sandbox<'_>) -> Weights {
    let pay = [1, 2, 3, 4].map(|rows| points_per_row(rows, observation, sandbox).unwrap_or(0));
    let best_pay = pay.into_iter().max().unwrap_or(0);
    if best_pay <= pay[3] {
        return *usual;
    }
    // The best clear is worth an attack for each row. One that pays nothing costs as much.
    let burn = std::array::from_fn(|index| {
        let attack_value = (index as i64 + 1) * i64::from(usual.attack);
        (attack_value * (2 * pay[index] - best_pay) / best_pay) as i32
    });
    Weights { attack: 0, burn, back_to_back: 0, held_t: 0, well: 0, slot: [0; 3], wasted_t: 0, ..*usual }
}

/// What an upright I earns for each row, in a well of this many rows, apart from any combo.
fn points_per_row(rows: usize, observation: &Observation, sandbox: &mut Sandbox<'_>) -> Option<i64> {
    let settings = observation.game.settings();
    let mut grid = Grid::new(settings.width, settings.rows());
    for x in 1..settings.width {
        for y in 0..rows {
            grid[Pos::new(x, y)] = Cell::GRAY;
        }
    }
    // One more cell keeps it from being a perfect clear.
    grid[Pos::new(1, rows)] = Cell::GRAY;
    let from = sandbox.root.with_state(observation.imagine(grid, Step::Tetromino(Shape::I)));
    let (_, turn) = sandbox.play(&from, Placement { column: 0, facing: Facing::East }.into())?;

    let with_mods = turn.points().clamp(0, MAX_POINTS);
    let without_mods: i64 = turn.events.iter().map(Event::base_points).sum();
    let plain_clear = Feat { lines: rows, level: 1, ..Feat::default() }.points();
    Some(with_mods * plain_clear / without_mods.max(1) / rows as i64)
}
