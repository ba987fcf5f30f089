//! The CPU's search for a game that does not fit on bitboards. Every move is played in the sandbox, so it
//! looks only through the pieces in sight.

use std::cmp::Reverse;

use super::rating::{Merit, RatedMove, WINNING_WORTH, is_lost};
use super::sandbox::{Imagined, Sandbox};
use super::{Observation, Style};
use crate::ai::beam::{Beam, BeamNode};
use crate::rules::{Hook, Move, State, Status};

/// The value of a position that is won.
const WON: i64 = i64::MAX / 2;

/// Turns a value into the unit of [`RatedMove::worth`].
const WORTH_PER_VALUE: i32 = 4;

/// How far lines of actions are followed in a game with no pieces.
const ACTIONS_AHEAD: usize = 3;

/// By how much an action beside a piece has to improve the board, so that none is wasted.
const MIN_ACTION_GAIN: i64 = 50;

struct Node {
    position: Imagined,
    /// The index of its line's first move.
    first_move: usize,
    value: i64,
}

impl BeamNode for Node {
    type Key = ();

    fn value(&self) -> i64 {
        self.value
    }
}

impl Node {
    /// Rates the position that the sandbox has played last. Returns `None` if it is lost.
    fn new(position: Imagined, first_move: usize, sandbox: &mut Sandbox<'_>) -> Option<Self> {
        let state = &position.state;
        if is_lost(state) {
            return None;
        }
        let value = if state.status == Status::Won {
            WON
        } else if let Some(worth) = sandbox.worth(&position) {
            state.score.saturating_add(worth).min(WON - 1)
        } else {
            board_value(state)
        };
        Some(Self { position, first_move, value })
    }

    /// A win beats every line that has not won, and a sooner win beats a later one.
    fn merit(&self, depth: usize) -> Merit {
        let depth = if self.value == WON { usize::MAX - depth } else { depth };
        Merit { depth, value: self.value }
    }
}

/// Rates the sandbox's first moves, best first.
pub fn rank(observation: &Observation, style: &Style, sandbox: &mut Sandbox<'_>) -> Vec<RatedMove> {
    let root = sandbox.root.clone();
    let mut moves: Vec<(Move, Option<Merit>)> = Vec::new();
    let mut first_nodes = Vec::new();
    for played in sandbox.first_moves() {
        match sandbox.play_or_estimate(&root, played) {
            Some((position, _)) => first_nodes.extend(Node::new(position, moves.len(), sandbox)),
            // A mod has declined its action.
            None if played.is_mod_move() => continue,
            None => {}
        }
        moves.push((played, None));
    }

    let full_depth = style.depth.min(moves_in_sight(observation)).max(1);
    let mut beam = Beam::new(style.width, first_nodes);
    loop {
        for node in beam.candidates() {
            let (_, merit) = &mut moves[node.first_move];
            *merit = (*merit).max(Some(node.merit(beam.depth())));
        }
        if beam.depth() == full_depth {
            break;
        }
        let depths_left = full_depth - beam.depth();
        advance(&mut beam, depths_left as u64, sandbox);
    }

    moves.sort_by_key(|&(_, merit)| Reverse(merit));
    let worth = |merit: Merit| {
        let limit = i64::from(WINNING_WORTH);
        WORTH_PER_VALUE * merit.value.clamp(-limit, limit) as i32 - merit.shortfall(full_depth)
    };
    moves.into_iter().map(|(played, merit)| RatedMove { played, worth: merit.map(worth) }).collect()
}

/// How many moves ahead the player can know what there is to play.
fn moves_in_sight(observation: &Observation) -> usize {
    if observation.game.offer().is_some() {
        1
    } else if observation.steps.is_empty() {
        ACTIONS_AHEAD
    } else {
        observation.steps.len()
    }
}

/// Expands the best positions, for as long as this depth's share of the budget lasts.
fn advance(beam: &mut Beam<Node>, depths_left: u64, sandbox: &mut Sandbox<'_>) {
    let work_for_later = sandbox.work_left() - sandbox.work_left() / depths_left;
    for parent in beam.descend(|_| false) {
        if sandbox.work_left() <= work_for_later {
            break;
        }
        for played in parent.position.state.moves() {
            if let Some((position, _)) = sandbox.play_or_estimate(&parent.position, played) {
                beam.candidates_mut().extend(Node::new(position, parent.first_move, sandbox));
            }
        }
    }
}

/// Whether a mod's `worth` hook rates the boards after the piece in hand. No bitboard can know those ratings.
pub fn mods_rate_boards(observation: &Observation, sandbox: &mut Sandbox<'_>) -> bool {
    if !sandbox.listens_to(Hook::Worth) {
        return false;
    }
    let Some(&played) = observation.game.moves().first() else { return false };
    let root = sandbox.root.clone();
    let Some((after, _)) = sandbox.play(&root, played) else { return false };
    sandbox.worth(&after).is_some()
}

/// The mod's action that is worth playing before the piece in hand, if there is one.
pub fn best_action(observation: &Observation, sandbox: &mut Sandbox<'_>) -> Option<Move> {
    let root = sandbox.root.clone();
    let mut value_to_beat = board_value(&root.state) + MIN_ACTION_GAIN;
    let mut best = None;
    for played in observation.game.action_moves() {
        if let Some((position, _)) = sandbox.play(&root, played)
            && let Some(node) = Node::new(position, 0, sandbox)
            && node.value > value_to_beat
        {
            value_to_beat = node.value;
            best = Some(played);
        }
    }
    best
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
    state.score / 8 + 14 * joins as i64 - cost as i64
}
