//! Keeps the mods' drawing in step with the cursor and the piece in hand. The game never waits for that.

use std::time::Duration;

use super::controller::{Controller, Part};
use super::slot::PlayerSlot;
use crate::rules::drawing::{Aiming, PieceInHand};

fn piece_in_hand(piece: &dyn Controller) -> PieceInHand {
    let on_its_square = |part: Part| (part.at.map(|at| at.round() as i32), part.cell);
    let cells = piece.parts().into_iter().map(on_its_square).collect();
    PieceInHand { played: piece.as_move().with_drop_points(0), cells }
}

impl PlayerSlot {
    /// The hand, if a mod draws it and has not yet drawn it as it is now.
    pub(super) fn undrawn_hand(&self) -> Option<Aiming> {
        let is_drawn = self.session.record()?.mods.iter().any(|info| info.draws_hand);
        let board = self.board_loop.as_ref().filter(|board| is_drawn && board.is_ready())?;
        let cursor = self.aimed().map(|(kind, target)| (kind.spelling.clone(), target));
        let aiming = Aiming { cursor, piece: board.steered_piece().map(piece_in_hand) };
        (self.drawn_hand.as_ref() != Some(&aiming)).then_some(aiming)
    }

    /// Asks for a drawing of the hand if it has changed, and shows one that comes within `max_wait`.
    pub(super) fn draw_hand(&mut self, max_wait: Duration) {
        if let Some(aiming) = self.undrawn_hand()
            && self.session.redraw(&aiming)
        {
            self.drawn_hand = Some(aiming);
        }
        if let Some(drawing) = self.session.poll_drawing(max_wait)
            && let Some(board) = &mut self.board_loop
        {
            board.scene.overlay.adjust_to(&drawing, &board.scene.grid);
        }
    }
}
