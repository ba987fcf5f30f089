//! The legal moves of rigid pieces, under whichever rule set they are played.

use super::{Piece, PieceShape, Spin, Well};
use crate::rules::bonds::bond_together;
use crate::rules::{Arrival, Fall, Illegal, Loss, Move, Pos, State, Step};

/// The pieces that can be played next, each with whether it takes a hold. A hold that brings the same piece
/// is left out, since it has the same places.
fn choices(state: &State) -> impl Iterator<Item = (Step, bool)> + use<> {
    let next = state.step_played(false);
    let by_hold = state.step_played(true).filter(|by_hold| next.as_ref() != Some(by_hold));
    [(next, false), (by_hold, true)].into_iter().filter_map(|(step, hold)| Some((step?, hold)))
}

impl Well {
    /// Every legal move of the next piece, and of the one that a hold brings.
    pub fn moves(state: &State) -> Vec<Move> {
        let well = Self::new(&state.grid, state.settings());
        let mut moves = Vec::new();
        for (step, hold) in choices(state) {
            if let Some(piece_shape) = state.shape_of(&step) {
                well.each_lock(piece_shape, |piece, spin| moves.push(well.move_to(piece, spin, hold)));
            }
        }
        moves
    }

    /// Checks a move, and says where `step` locks, lowest cell first. That may be above the board.
    pub fn arrive(state: &State, step: &Step, played: Move) -> Result<Arrival, Illegal> {
        Self::arrive_if(state, step, played, Self::check_reach)
    }

    fn check_reach(&self, piece: Piece<PieceShape>, spin: Option<Spin>) -> Result<(), Illegal> {
        let place = |piece: Piece<PieceShape>| (piece.facing, piece.x, piece.y);
        let mut spins = Vec::new();
        self.each_lock(piece.shape, |found, spin| {
            if place(found) == place(piece) {
                spins.push(spin);
            }
        });
        if spins.contains(&spin) {
            return Ok(());
        }
        Err(if spins.is_empty() { Illegal::OutOfReach } else { Illegal::WrongSpin })
    }

    /// Says where `step` locks, if `check` accepts the piece in that place with the move's spin.
    pub(super) fn arrive_if(
        state: &State,
        step: &Step,
        played: Move,
        check: impl Fn(&Self, Piece<PieceShape>, Option<Spin>) -> Result<(), Illegal>,
    ) -> Result<Arrival, Illegal> {
        let (Some(piece_shape), Move::Place { placement, finesse, .. }) = (state.shape_of(step), played)
        else {
            return Err(Illegal::OutOfReach);
        };
        let well = Self::new(&state.grid, state.settings());
        let piece = well.place(piece_shape, placement, finesse.row).usual();
        if piece.squares().any(|(x, y)| !(0..well.width as i32).contains(&x) || y < 0) {
            return Err(Illegal::OffTheBoard);
        }
        check(&well, piece, finesse.spin)?;
        let fall = |((x, y), cell)| Fall { cell, from: y as usize, to: Pos::new(x as usize, y as usize) };
        let mut cells: Vec<Fall> = piece.parts().map(fall).collect();
        cells.sort_by_key(|fall| fall.to);
        bond_together(&mut cells, state.content());
        // Holding a piece for one of the same shape changes nothing, unless the hold box was empty.
        let hand = state.hand();
        let has_held = finesse.hold && hand.play(state, true) != hand.play(state, false);
        Ok(Arrival {
            lifted: Vec::new(),
            loss: (cells[0].to.y >= well.height).then_some(Loss::LockedOut),
            cells,
            usual: well.move_to(piece, finesse.spin, has_held),
        })
    }

    /// The loss of a game whose next piece is a rigid one with no room to come in.
    pub fn blockage(state: &State) -> Option<Loss> {
        let step = state.next_step().filter(|step| matches!(step, Step::Tetromino(_) | Step::Modded(_)))?;
        let well = Self::new(&state.grid, state.settings());
        well.spawn(state.shape_of(&step)?).is_none().then_some(Loss::BlockedOut)
    }
}
