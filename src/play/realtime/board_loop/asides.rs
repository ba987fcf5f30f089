//! Actions, timers and picks on a live board. None of them takes a piece out of the player's hands.

use super::{BoardLoop, Phase};
use crate::rules::{Event, Move, State, Status};

/// What the loop was doing when such a move was made.
#[derive(Clone, Copy)]
pub(super) struct Interrupted {
    phase: Phase,
    frames: u32,
}

impl BoardLoop {
    /// Whether the game waits for an action or a pick, with no piece in hand.
    pub fn is_empty_handed(&self) -> bool {
        self.phase == Phase::EmptyHanded
    }

    pub fn is_choosing(&self) -> bool {
        self.is_empty_handed() && self.state.offer().is_some()
    }

    /// Whether a move can be made now.
    pub fn is_ready(&self) -> bool {
        let is_let_go = self.is_untimed() && self.piece.as_ref().is_some_and(|piece| !piece.can_be_aimed());
        self.is_empty_handed() || self.is_steering() && !is_let_go
    }

    pub(super) fn interrupt(&mut self, played: Move) {
        self.interrupted =
            played.is_aside().then_some(Interrupted { phase: self.phase, frames: self.frames });
    }

    /// The mod has declined the wanted action, so play goes on as if it had not been tried.
    pub fn take_back(&mut self) {
        if let Some(Interrupted { phase, frames }) = self.interrupted.take() {
            (self.phase, self.frames, self.wanted) = (phase, frames, None);
            self.scene.say(t!("Not there"));
        }
    }

    /// A turn that has nothing to show costs no frame, so that a ticking timer never makes a piece stutter.
    pub(super) fn skip_if_quiet(&mut self) {
        let is_quiet = |coming: &mut State| {
            self.unplayed.iter().all(Event::leaves_the_board_alone)
                && (coming.status, coming.hand(), coming.offer())
                    == (Status::Playing, self.state.hand(), None)
                && self.state.offer().is_none()
        };
        let Some(Interrupted { phase, frames }) = self.interrupted else { return };
        let Some(coming) = self.coming.take_if(is_quiet) else { return };
        self.pay();
        self.rest_in(coming);
        self.bring_next_step();
        if self.is_steering() == (phase != Phase::EmptyHanded) && self.result().is_none() {
            (self.phase, self.frames) = (phase, frames);
        }
    }

    /// Takes on the state that a turn has left. A piece that is still in hand stays there if it has room.
    pub(super) fn rest_in(&mut self, state: State) {
        let is_same_piece = (state.hand(), state.next_step()) == (self.state.hand(), self.state.next_step());
        let kept = self.piece.take().filter(|_| is_same_piece && state.offer().is_none());
        self.piece = kept.and_then(|mut piece| {
            (piece.refit(&state) && state.landing(piece.as_move()).is_ok()).then_some(piece)
        });
        self.state = state;
    }
}
