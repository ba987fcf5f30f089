//! Rows that come up from below.

use crate::rules::{Arrival, Cell, Fall, Grid, Loss, Move, Pos, Rng, State};

/// The chance in percent that a row has its hole somewhere new.
const MESSINESS: u64 = 30;

/// The garbage drop of a queue. The stack rises by the largest count, and each column is filled from the
/// floor by its own.
pub fn of_step(grid: &Grid, counts: &[u8]) -> Arrival {
    let by = counts.iter().copied().max().unwrap_or(0).into();
    rise(grid, by, Move::Garbage, |pos| pos.y < counts[pos.x].into())
}

/// An opponent's garbage, which is rows with one hole each. The first to come ends up on top.
pub fn of_opponent(state: &State, count: u32) -> Arrival {
    let last = state.attacks.received + u64::from(count);
    let is_filled = |pos: Pos| pos.x != hole(&state.setup.dice, last - 1 - pos.y as u64, state.grid.width());
    rise(&state.grid, count as usize, Move::Incoming(count), is_filled)
}

/// The column of the hole in a row. Rows are numbered among all that a board gets, so both boards get the
/// same holes.
fn hole(dice: &Rng, row: u64, width: usize) -> usize {
    let drawn = (1..=row).rfind(|row| dice.skipped(2 * row).up_to(99) < MESSINESS).unwrap_or(0);
    dice.skipped(2 * drawn + 1).up_to(width as u64 - 1) as usize
}

/// Lifts the stack by some rows, and fills the squares under it for which `is_filled` holds.
fn rise(grid: &Grid, by: usize, usual: Move, is_filled: impl Fn(Pos) -> bool) -> Arrival {
    if grid.stack_height() + by > grid.rows() {
        return Arrival { loss: Some(Loss::PushedOut), ..Arrival::of(Vec::new(), usual) };
    }
    let lift = |(pos, cell): (Pos, Cell)| Fall { cell, from: pos.y, to: Pos::new(pos.x, pos.y + by) };
    let mut lifted: Vec<Fall> = grid.filled().map(lift).collect();
    // Each cell must be out of the way before the one under it comes.
    lifted.reverse();
    let squares = (0..grid.width()).flat_map(|x| (0..by).map(move |y| Pos::new(x, y)));
    let cells = squares.filter(|&pos| is_filled(pos)).map(|to| Fall { cell: Cell::GRAY, from: to.y, to });
    Arrival { lifted, ..Arrival::of(cells.collect(), usual) }
}
