//! For a game that no fast model fits: a beam through the pieces in sight, with every move played for real.

use std::cmp::Reverse;

use super::stepper::{Position, Trials};
use super::{Observation, Rated, SHORTFALL, Style};
use crate::rules::{Hook, Loss, Move, Pos, State, Status};

const WON: i64 = i64::MAX / 2;

/// What a unit of its value counts for in a review.
const WORTH: i32 = 4;

/// With no piece to end them, lines of actions are followed this far.
const ACTIONS_AHEAD: usize = 3;

/// By how much an action beside a piece has to improve the board, so that none is wasted.
const LEAST_GAIN: i64 = 50;

struct Node {
    position: Position,
    /// The number of its line's first move.
    first: usize,
    value: i64,
}

pub fn rank(observation: &Observation, style: &Style, trials: &mut Trials<'_>) -> Vec<Rated> {
    let (root, moves) = (trials.root.clone(), trials.first_moves());
    let (mut layer, mut is_legal) = (Vec::new(), Vec::new());
    for (first, &played) in moves.iter().enumerate() {
        let after = trials.play_or_estimate(&root, played);
        is_legal.push(after.is_some() || !played.is_aside());
        layer.extend(after.and_then(|(position, _)| Node::of(position, first, trials)));
    }
    // A line that has stayed in the beam for longer is the better one, unless the other has won.
    let mut merits = vec![None; moves.len()];
    let in_sight = match observation.steps.len() {
        _ if observation.game.offer().is_some() => 1,
        0 => ACTIONS_AHEAD,
        steps => steps,
    };
    let depth = style.depth.min(in_sight).max(1);
    for step in 1..=depth {
        for node in &layer {
            let steps = if node.value == WON { usize::MAX - step } else { step };
            merits[node.first] = merits[node.first].max(Some((steps, node.value)));
        }
        if step < depth {
            layer = advance(layer, style.width, (depth - step) as u64, trials);
        }
    }
    let mut ranked: Vec<_> = merits
        .into_iter()
        .zip(moves)
        .zip(is_legal)
        .filter_map(|(it, is_legal)| is_legal.then_some(it))
        .collect();
    ranked.sort_by_key(|&(merit, _)| Reverse(merit));
    let worth = |(steps, value): (usize, i64)| {
        WORTH * value.clamp(-1 << 24, 1 << 24) as i32 - SHORTFALL * depth.saturating_sub(steps) as i32
    };
    ranked.into_iter().map(|(merit, played)| Rated { played, worth: merit.map(worth) }).collect()
}

/// Whether the mods say what the boards after the piece in hand are worth, which no fast model can know.
pub fn is_hinted(observation: &Observation, trials: &mut Trials<'_>) -> bool {
    let root = trials.root.clone();
    let first = trials.listens_to(Hook::Worth).then(|| observation.game.moves().first().copied()).flatten();
    first
        .and_then(|played| trials.play(&root, played))
        .is_some_and(|(after, _)| trials.worth(&after).is_some())
}

/// The action that is worth playing before the piece in hand, if any is.
pub fn best_action(observation: &Observation, trials: &mut Trials<'_>) -> Option<Move> {
    let (root, mut best) = (trials.root.clone(), None);
    let mut to_beat = value(&root.state) + LEAST_GAIN;
    for played in observation.game.action_moves() {
        let after = trials.play(&root, played).and_then(|(position, _)| Node::of(position, 0, trials));
        if let Some(node) = after.filter(|node| node.value > to_beat) {
            (to_beat, best) = (node.value, Some(played));
        }
    }
    best
}

/// Follows the best boards, for as long as this layer's share of the budget lasts.
fn advance(mut layer: Vec<Node>, width: usize, layers_left: u64, trials: &mut Trials<'_>) -> Vec<Node> {
    let (mut children, reserved) = (Vec::new(), trials.work_left() - trials.work_left() / layers_left);
    layer.sort_by_key(|node| Reverse(node.value));
    for node in layer.iter().take(width) {
        if trials.work_left() <= reserved {
            break;
        }
        for played in node.position.state.moves() {
            let after = trials.play_or_estimate(&node.position, played);
            children.extend(after.and_then(|(position, _)| Node::of(position, node.first, trials)));
        }
    }
    children
}

impl Node {
    /// `None` for a game that is lost.
    fn of(position: Position, first: usize, trials: &mut Trials<'_>) -> Option<Self> {
        let value = match position.state.status {
            Status::Won => WON,
            Status::Playing | Status::Lost(Loss::OutOfPieces) => match trials.worth(&position) {
                Some(worth) => position.state.score.saturating_add(worth).min(WON - 1),
                None => value(&position.state),
            },
            Status::Lost(_) => return None,
        };
        Some(Self { position, first, value })
    }
}

/// Likes points, a low and even board with no holes, and blobs beside their like.
fn value(state: &State) -> i64 {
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
