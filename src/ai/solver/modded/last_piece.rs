//! Counts the wins among the last piece's moves under the `tetromino` rules, which is most of a tree.
//!
//! Most moves fill no row. Where no hook looks at the board in such a turn, all of them end alike, on
//! every board, so one is played for the rest.

use rustc_hash::FxHashMap;

use super::stepped::{Key, Node, Stepped};
use crate::rules::tetromino::{Well, choices};
use crate::rules::{Goal, GoalKind, Grid, Move, RuleSet, State, Status};

const MOST_KEYS: usize = 2000;

/// Whether a quiet move wins, by the key of its position with no board.
#[derive(Default)]
pub struct QuietEndings(FxHashMap<Key, bool>);

/// The moves of the last piece, each with whether it is quiet, and a count of the quiet ones that were left
/// out because that `is_known`.
fn last_moves(state: &State, is_known: bool) -> Option<(Vec<(Move, bool)>, u64)> {
    let (step, hold, _) = choices(&state.hand(), state).next()?;
    let (shape, well) = (state.shape_of(&step)?, Well::new(&state.grid, state.settings()));
    let mut gaps = vec![state.grid.width(); state.grid.rows()];
    state.grid.filled().for_each(|(pos, _)| gaps[pos.y] -= 1);
    let is_met_already = |goal: &Goal| goal.kind == GoalKind::Clear && goal.tally(state) == Some(0);
    let may_be_quiet = !gaps.contains(&0) && !state.setup.goals.iter().any(is_met_already);
    let (mut moves, mut left_out) = (Vec::new(), 0);
    well.each_lock(shape, |piece, spin| {
        let fills =
            |row: i32| gaps.get(row as usize) == Some(&piece.squares().filter(|at| at.1 == row).count());
        let is_quiet = may_be_quiet && spin.is_none() && !piece.squares().any(|(_, row)| fills(row));
        if is_quiet && is_known {
            left_out += 1;
        } else {
            moves.push((well.move_to(piece, spin, hold), is_quiet));
        }
    });
    Some((moves, left_out))
}

impl Stepped<'_> {
    /// On a failure it is `None`, and the walk meets that again when it tries the moves itself.
    pub(super) fn count_last_piece(&mut self, node: &Node) -> Option<u64> {
        let (position, state) = (&node.0, &node.0.state);
        let steps_left =
            state.setup.queue.len() - state.next + usize::from(state.family_state.held().is_some());
        if state.settings().rules != RuleSet::Tetromino || steps_left != 1 {
            return None;
        }
        let key_now = |stepped: &Self| stepped.key_with(position, Grid::new(1, 0));
        let mut quiet_move_wins = self.quiet_endings.0.get(&key_now(self)?).copied();
        let (moves, left_out) = last_moves(state, quiet_move_wins.is_some())?;
        let mut count = if quiet_move_wins == Some(true) { left_out } else { 0 };
        for (played, is_quiet) in moves {
            if let Some(wins) = quiet_move_wins.filter(|_| is_quiet) {
                count += u64::from(wins);
                continue;
            }
            let next = self.step(node, played).ok()?.0;
            let wins = next.state.status == Status::Won;
            count += u64::from(wins);
            if is_quiet && !self.stepper.has_looked() {
                // The turn may have read the score, which is then in the key.
                let key = key_now(self)?;
                if self.quiet_endings.0.len() == MOST_KEYS {
                    self.quiet_endings.0.clear();
                }
                self.quiet_endings.0.insert(key, wins);
                quiet_move_wins = Some(wins);
            }
        }
        Some(count)
    }
}
