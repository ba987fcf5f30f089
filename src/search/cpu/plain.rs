//! For any size, cell or piece: two moves ahead through the transition itself.

use super::{Observation, Strength};
use crate::rules::{Loss, Move, NoMods, Pos, State, Status};

const DEAD: i64 = i64::MIN / 2;

/// Only the best few moves are followed further, since a large board has hundreds.
const MOST_FOLLOWED: usize = 6;

pub fn rank(observation: &Observation, strength: &Strength) -> Vec<Move> {
    let mut options = options(&observation.game);
    let followed = if strength.depth > 1 { strength.width.min(MOST_FOLLOWED).min(options.len()) } else { 0 };
    options[..followed].sort_by_cached_key(|(value, _, after)| {
        std::cmp::Reverse(self::options(after).first().map_or(*value, |best| best.0))
    });
    options.into_iter().map(|(_, played, _)| played).collect()
}

/// Each move with its value and its result, best first.
fn options(state: &State) -> Vec<(i64, Move, State)> {
    let option = |played| {
        let (after, _) = state.apply(played, &mut NoMods).ok()?;
        Some((value(&after), played, after))
    };
    let mut options: Vec<_> = state.moves().into_iter().filter_map(option).collect();
    options.sort_by_key(|(value, ..)| std::cmp::Reverse(*value));
    options
}

/// Likes a low, even board with no holes, and blobs beside their like.
fn value(state: &State) -> i64 {
    if matches!(state.status, Status::Lost(loss) if loss != Loss::OutOfPieces) {
        return DEAD;
    }
    let (grid, content) = (&state.grid, state.content());
    let heights: Vec<usize> = (0..grid.width()).map(|x| grid.height(x)).collect();
    let holes = heights.iter().sum::<usize>() - grid.filled().count();
    let steps: usize = heights.windows(2).map(|pair| pair[0].abs_diff(pair[1])).sum();
    let tall: usize =
        heights.iter().map(|height| height * height).sum::<usize>() * 12 / state.settings().height;
    let joins = |(pos, cell): (Pos, _)| {
        let color = content.joins(cell).filter(|_| !cell.is_block());
        color.map_or(0, |_| grid.neighbors(pos).filter(|&other| content.joins(grid[other]) == color).count())
    };
    let joins: usize = grid.filled().map(joins).sum();
    state.score / 8 + 14 * joins as i64 - (70 * holes + 10 * steps + tall) as i64
}
