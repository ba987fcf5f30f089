//! The legal moves of rigid pieces, under whichever rule set they are played.

use super::{Piece, PieceShape, Spin, Well};
use crate::rules::linked::link_up;
use crate::rules::{Arrival, Fall, Hand, Illegal, Loss, Move, Pos, State, Step};

/// The pieces that can be played from `hand`, each with whether it takes a hold, and the hand that
/// it leaves. A hold that brings the same piece gives nothing new.
pub fn choices(hand: &Hand, game: &State) -> impl Iterator<Item = (Step, bool, Hand)> + use<> {
    let choice = |hold| hand.play(game, hold).map(|(step, left)| (step, hold, left));
    let next = choice(false);
    let held = choice(true).filter(|held| next.as_ref().is_none_or(|next| next.0 != held.0));
    next.into_iter().chain(held)
}

impl Well {
    pub fn moves(state: &State) -> Vec<Move> {
        let (well, mut moves) = (Self::new(&state.grid, state.settings()), Vec::new());
        for (step, hold, _) in choices(&state.hand(), state) {
            if let Some(piece_shape) = state.shape_of(&step) {
                well.each_lock(piece_shape, |piece, spin| moves.push(well.move_to(piece, spin, hold)));
            }
        }
        moves
    }

    /// Where `step` locks whole, lowest cell first. That may be above the board.
    pub fn arrive(state: &State, step: &Step, played: Move) -> Result<Arrival, Illegal> {
        Self::arrive_if(state, step, played, Self::check_reach)
    }

    fn check_reach(&self, piece: Piece<PieceShape>, spin: Option<Spin>) -> Result<(), Illegal> {
        let (mut spins, place) = (Vec::new(), |piece: Piece<PieceShape>| (piece.facing, piece.x, piece.y));
        self.each_lock(piece.shape, |found, spin| {
            spins.extend((place(found) == place(piece)).then_some(spin))
        });
        if spins.contains(&spin) {
            return Ok(());
        }
        Err(if spins.is_empty() { Illegal::OutOfReach } else { Illegal::WrongSpin })
    }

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
        link_up(&mut cells, state.content());
        let has_held = finesse.hold && state.next_step().as_ref() != Some(step);
        Ok(Arrival {
            lifted: Vec::new(),
            loss: (cells[0].to.y >= well.height).then_some(Loss::LockedOut),
            cells,
            usual: well.move_to(piece, finesse.spin, has_held),
        })
    }

    /// Whether the next piece is a rigid one with no room to come in.
    pub fn blockage(state: &State) -> Option<Loss> {
        let step = state.next_step().filter(|step| matches!(step, Step::Tetromino(_) | Step::Modded(_)))?;
        let well = Self::new(&state.grid, state.settings());
        well.spawn(state.shape_of(&step)?).is_none().then_some(Loss::BlockedOut)
    }
}
