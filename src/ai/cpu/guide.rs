//! What a search by the real turn knows of good play.

use super::sandbox::{Imagined, Sandbox};
use crate::rules::{Move, State, Turn};

/// This many points have a value of 1 to the [`PlainGuide`].
const POINTS_PER_VALUE: i64 = 8;

/// Rates turns and boards for `lookahead` and `actions`, and says which moves to try first. A line is worth
/// the sum of its turns and its last board.
///
/// A guide may be wrong about what a move does, since every move that counts is played in the sandbox.
pub trait Guide {
    /// The placements of the piece in hand, each with a guess at the worth of its turn and its board. With
    /// none, every move is tried.
    fn suggest(&mut self, state: &State) -> Vec<(Move, i64)>;

    fn of_turn(&self, turn: &Turn, after: &State) -> i64;

    fn of_points(&self, points: i64) -> i64;

    /// `position` must be the one that the sandbox has played last.
    fn of_board(&mut self, position: &Imagined, sandbox: &mut Sandbox<'_>) -> i64;

    fn scale(&self) -> Scale;
}

/// How large a guide's values are.
#[derive(Clone, Copy)]
pub struct Scale {
    /// Turns a value into the unit of a rated move's worth.
    pub worth_per_value: i32,
    /// About what a well-placed piece gains. An action has to do better, since it takes as long.
    pub gain_of_a_move: i64,
}

/// The guide for a game that fits no bitboards, or whose mods rate its boards.
pub struct PlainGuide;

impl Guide for PlainGuide {
    fn suggest(&mut self, _: &State) -> Vec<(Move, i64)> {
        Vec::new()
    }

    /// The score is part of the board's value.
    fn of_turn(&self, _: &Turn, _: &State) -> i64 {
        0
    }

    fn of_points(&self, points: i64) -> i64 {
        points / POINTS_PER_VALUE
    }

    fn of_board(&mut self, position: &Imagined, sandbox: &mut Sandbox<'_>) -> i64 {
        match sandbox.worth(position) {
            Some(worth) => position.state.score.saturating_add(worth),
            None => board_value(&position.state),
        }
    }

    fn scale(&self) -> Scale {
        Scale { worth_per_value: 4, gain_of_a_move: 50 }
    }
}

/// Rates a board of any rules. It likes points, a low and even stack with no holes, and blobs beside their
/// own color.
fn board_value(state: &State) -> i64 {
    let grid = &state.grid;
    let content = state.content();
    let heights: Vec<usize> = (0..grid.width()).map(|x| grid.height(x)).collect();
    let holes = heights.iter().sum::<usize>() - grid.filled().count();
    let unevenness: usize = heights.windows(2).map(|pair| pair[0].abs_diff(pair[1])).sum();
    let squared_heights: usize = heights.iter().map(|height| height * height).sum();
    let cost = 70 * holes + 10 * unevenness + 12 * squared_heights / state.settings().height;

    let mut joins = 0;
    for (pos, cell) in grid.filled() {
        let color = content.joins(cell);
        if color.is_some() && !cell.is_block() {
            joins += grid.neighbors(pos).filter(|&other| content.joins(grid[other]) == color).count();
        }
    }
    state.score / POINTS_PER_VALUE + 14 * joins as i64 - cost as i64
}
