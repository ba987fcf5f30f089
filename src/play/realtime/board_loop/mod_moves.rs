//! Actions, timers and picks on a live board. None of them takes the piece out of the player's hands.

use super::{BoardLoop, Phase};
use crate::rules::{Event, State, Status};

/// What the loop was doing when an action, a timer or a pick was made.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Interrupted {
    phase: Phase,
    frames: u32,
}

impl Interrupted {
    pub fn at(board_loop: &BoardLoop) -> Self {
        Self { phase: board_loop.phase, frames: board_loop.frames }
    }
}

impl BoardLoop {
    /// Whether the game waits for an action or a pick, with no piece to steer.
    pub fn is_empty_handed(&self) -> bool {
        self.phase == Phase::EmptyHanded
    }

    /// Whether the game waits for a card to be picked.
    pub fn is_choosing(&self) -> bool {
        self.is_empty_handed() && self.state.offer().is_some()
    }

    /// Whether the clock stands still while the player reads cards. In versus it goes on, as the opponent does.
    pub fn is_clock_stopped_for_cards(&self) -> bool {
        self.is_choosing() && !self.state.setup.mode.has_rival()
    }

    /// Goes on as if the action that was made had not been tried, since its mod has declined it.
    pub fn take_back(&mut self) {
        if let Some(interrupted) = self.interrupted.take() {
            self.return_to(interrupted);
            self.wanted = None;
            self.scene.say(t!("Not there"));
        }
    }

    fn return_to(&mut self, interrupted: Interrupted) {
        self.phase = interrupted.phase;
        self.frames = interrupted.frames;
    }

    /// Ends a mod's turn at once if it has nothing to animate, so that a timer never makes a piece stutter.
    pub(super) fn skip_if_quiet(&mut self) {
        let Some(interrupted) = self.interrupted else { return };
        let is_quiet = |next: &mut State| {
            self.unplayed.iter().all(Event::leaves_the_board_alone)
                // Garbage crosses when its sender comes to rest.
                && self.unplayed.iter().all(|event| event.attack() == 0)
                && next.status == Status::Playing
                && next.hand() == self.state.hand()
                && next.offer().is_none()
                && self.state.offer().is_none()
        };
        let Some(next_state) = self.next_state.take_if(is_quiet) else { return };
        self.show_instant_events();
        self.rest_in(next_state);
        self.bring_next_step();
        let was_steering = interrupted.phase != Phase::EmptyHanded;
        if self.is_steering() == was_steering {
            self.return_to(interrupted);
        }
    }

    /// Takes on the state that a turn has left. A piece that was being steered stays, if it still has room.
    pub(super) fn rest_in(&mut self, state: State) {
        if let Some(piece) = &mut self.piece {
            let is_same_piece =
                state.hand() == self.state.hand() && state.next_step() == self.state.next_step();
            let stays = is_same_piece
                && state.offer().is_none()
                && piece.refit(&state)
                && state.landing(piece.as_move()).is_ok();
            if !stays {
                self.piece = None;
            }
        }
        self.state = state;
    }
}
