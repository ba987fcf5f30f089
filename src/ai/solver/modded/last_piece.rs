//! Counts the wins among the last piece's moves under the `tetromino` rules, which is most of a tree.
//!
//! Most moves are *quiet*: they fill no row and are no spin. Where no hook looks at the board in such a turn,
//! all quiet moves end alike, on every board, so one is played for the rest.

use rustc_hash::FxHashMap;

use super::stepped::{Key, Node, Stepped};
use crate::ai::solver::key::StateKey;
use crate::rules::tetromino::Well;
use crate::rules::{Loss, Measure, Move, RuleSet, State, Status};

const MAX_QUIET_ENDINGS: usize = 2000;

/// Whether a quiet move wins, by the key of its position without the cells.
#[derive(Default)]
pub struct QuietEndings(FxHashMap<Key, bool>);

/// The moves of a position's last piece.
#[derive(Default)]
struct LastMoves {
    eventful: Vec<Move>,
    /// Empty if they were not asked for.
    quiet: Vec<Move>,
    quiet_count: u64,
}

impl LastMoves {
    fn of(state: &State, lists_quiet_moves: bool) -> Option<Self> {
        let shape = state.shape_of(&state.next_step()?)?;
        let well = Well::new(&state.grid, state.settings());
        let mut gaps = vec![state.grid.width(); state.grid.rows()];
        for (pos, _) in state.grid.filled() {
            gaps[pos.y] -= 1;
        }
        let mut goals_of_clearing =
            state.setup.goals.iter().filter(|goal| goal.kind.measure() == Measure::CellsLeft);
        let may_be_quiet = !gaps.contains(&0) && goals_of_clearing.all(|goal| !goal.is_cleared(state));
        let mut moves = Self::default();
        well.each_lock(shape, |piece, spin| {
            let fills = |row: i32| {
                let squares = piece.squares().filter(|&(_, y)| y == row).count();
                gaps.get(row as usize) == Some(&squares)
            };
            if !may_be_quiet || spin.is_some() || piece.squares().any(|(_, row)| fills(row)) {
                moves.eventful.push(well.move_to(piece, spin, false));
                return;
            }
            moves.quiet_count += 1;
            if lists_quiet_moves {
                moves.quiet.push(well.move_to(piece, spin, false));
            }
        });
        Some(moves)
    }
}

impl Stepped<'_> {
    /// `None` unless just one piece is left, and each of its moves ends the game. It is `None` too if a mod
    /// fails, which the walk finds again when it tries the moves itself.
    pub(super) fn count_last_piece(&mut self, node: &Node) -> Option<u64> {
        let state = &node.position.state;
        let steps_left =
            state.setup.queue.len() - state.next + usize::from(state.family_state.held().is_some());
        if state.settings().rules != RuleSet::Tetromino || steps_left != 1 || state.has_other_moves() {
            return None;
        }
        let known = self.quiet_endings.0.get(&self.key_without_cells(node)?).copied();
        let moves = LastMoves::of(state, known.is_none())?;
        let mut count = match known {
            Some(wins) => u64::from(wins) * moves.quiet_count,
            None => self.count_quiet_moves(node, &moves.quiet)?,
        };
        for played in moves.eventful {
            count += u64::from(self.ending_of(node, played)? == Status::Won);
        }
        Some(count)
    }

    /// Plays quiet moves until one of them has shown how the rest end.
    fn count_quiet_moves(&mut self, node: &Node, moves: &[Move]) -> Option<u64> {
        let mut count = 0;
        for (index, &played) in moves.iter().enumerate() {
            let ending = self.ending_of(node, played)?;
            let wins = ending == Status::Won;
            // A piece that locks above the board loses a game that its other moves might keep going.
            if !self.stepper.has_looked() && ending != Status::Lost(Loss::LockedOut) {
                self.remember_quiet_ending(node, wins)?;
                return Some(count + u64::from(wins) * (moves.len() - index) as u64);
            }
            count += u64::from(wins);
        }
        Some(count)
    }

    /// How a move ends the game. `None` if a mod fails, or keeps the game going with an offer of cards.
    fn ending_of(&mut self, node: &Node, played: Move) -> Option<Status> {
        let status = self.step(node, played).ok()?.position.state.status;
        (status != Status::Playing).then_some(status)
    }

    fn remember_quiet_ending(&mut self, node: &Node, wins: bool) -> Option<()> {
        if self.quiet_endings.0.len() == MAX_QUIET_ENDINGS {
            self.quiet_endings.0.clear();
        }
        // The key is made anew, since the turn may have been the first to read the score.
        self.quiet_endings.0.insert(self.key_without_cells(node)?, wins);
        Some(())
    }

    fn key_without_cells(&self, node: &Node) -> Option<Key> {
        let mods = self.mods_in_key(&node.position)?;
        Some((StateKey::without_cells(&node.position.state, self.deciding_totals()), mods))
    }
}
