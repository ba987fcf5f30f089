//! The keys that do not steer: undo, hints, pause, and those that choose a button on a card.

use egui::Key;

use super::{Seats, Steering};
use crate::play::realtime::{BoardLoop, Button};
use crate::play::{Command, Playthrough};
use crate::rules::RuleSet;
use crate::ui::input::bindings::Action;
use crate::ui::input::keys::Stroke;
use crate::ui::play::Request;

/// For this many frames after a game's end, keys that are still being pressed do nothing to its card.
const GRACE_FRAMES: u32 = 45;

/// Says what a key means at this moment.
pub struct Shortcuts<'a> {
    pub playthrough: &'a Playthrough,
    pub steering: &'a Steering,
    /// What the selected button asks for, if a card lies over the boards.
    pub selected_button: Option<Request>,
}

impl Shortcuts<'_> {
    /// How far right and down an arrow moves a card's selection. Before a solo game, it starts the game instead.
    pub fn card_step(&self, stroke: Stroke) -> Option<[isize; 2]> {
        let starts_game =
            self.playthrough.game.simulation.is_at_start() && self.steering.seats == Seats::Solo;
        if stroke.repeat || starts_game || self.is_in_grace() {
            return None;
        }
        match stroke.key {
            Key::ArrowLeft => Some([-1, 0]),
            Key::ArrowRight => Some([1, 0]),
            Key::ArrowUp if !self.is_classic_loss() => Some([0, -1]),
            Key::ArrowDown => Some([0, 1]),
            _ => None,
        }
    }

    pub fn request_of(&self, stroke: Stroke) -> Option<Request> {
        let action = self.steering.bindings.action_of(stroke);
        if let Some(command) = self.undo_or_redo(stroke, action) {
            return Some(Request::Game(command));
        }
        if stroke.repeat {
            return None;
        }
        match action {
            Some(Action::Hint) => self.hint_request(),
            // A stray key must not end a round for both players.
            Some(Action::Restart) if self.steering.seats != Seats::Solo && self.is_live() => None,
            Some(Action::Restart) => Some(Request::Restart),
            Some(Action::Tips) => Some(Request::NextTip),
            Some(Action::Mods) => Some(Request::ToggleMods),
            Some(Action::Pause) => Some(Request::Game(Command::Pause)),
            Some(Action::Steer(_, Button::Drop)) if self.can_skip() => Some(Request::Game(Command::Skip)),
            _ => self.fixed_key_request(stroke.key),
        }
    }

    fn undo_or_redo(&self, stroke: Stroke, action: Option<Action>) -> Option<Command> {
        let is_shortcut = self.steering.is_shortcut(stroke);
        match (stroke.key, action) {
            _ if !self.playthrough.game.is_untimed() => None,
            (Key::Z, _) if is_shortcut && stroke.modifiers.shift => Some(Command::Redo),
            (Key::Z, _) if is_shortcut => Some(Command::Undo),
            (Key::Y, _) if is_shortcut => Some(Command::Redo),
            (_, Some(Action::Undo)) => Some(Command::Undo),
            (_, Some(Action::Redo)) => Some(Command::Redo),
            _ => None,
        }
    }

    /// The hint key asks for a hint in a puzzle. Elsewhere it goes through the coach's moves, and then turns it off.
    fn hint_request(&self) -> Option<Request> {
        if self.playthrough.offers_hints() {
            return Some(Request::Game(Command::Hint));
        }
        let coach = self.playthrough.coach.as_ref()?;
        let has_more_moves = coach.shown + 1 < coach.move_count();
        Some(if has_more_moves { Request::NextCoachMove } else { Request::Game(Command::ToggleCoach) })
    }

    /// The keys that the player cannot bind to anything else.
    fn fixed_key_request(&self, key: Key) -> Option<Request> {
        let game = &self.playthrough.game;
        let escape_pauses = self.is_live() && !game.is_untimed() && !game.is_play_test;
        match key {
            Key::Enter if self.can_skip() => Some(Request::Game(Command::Skip)),
            Key::Enter => Some(self.selected_button.unwrap_or(Request::Game(Command::NextPuzzle))),
            Key::Space if game.simulation.is_at_start() => self.selected_button,
            Key::ArrowUp if self.is_classic_loss() && !self.is_in_grace() => {
                Some(Request::Game(Command::Retry))
            }
            Key::Escape if escape_pauses => Some(Request::Game(Command::Pause)),
            Key::Escape => Some(Request::Back),
            Key::F5 if game.is_play_test => Some(Request::Back),
            _ => None,
        }
    }

    /// Whether time is passing in the game.
    fn is_live(&self) -> bool {
        let simulation = &self.playthrough.game.simulation;
        simulation.is_running() && !simulation.is_paused()
    }

    fn can_skip(&self) -> bool {
        let game = &self.playthrough.game;
        game.is_untimed() && game.slot().board_loop.as_ref().is_some_and(BoardLoop::is_animating_turn)
    }

    /// Whether a timed game has ended so recently that the player may still be steering.
    fn is_in_grace(&self) -> bool {
        let game = &self.playthrough.game;
        let has_rested =
            |board_loop: &BoardLoop| board_loop.result().is_some() && board_loop.frames > GRACE_FRAMES;
        !game.is_untimed() && self.playthrough.outcome().is_some() && !game.board_loops().any(has_rested)
    }

    /// Whether a timed game under the `classic` rules has been lost. Up then starts another.
    fn is_classic_loss(&self) -> bool {
        let game = &self.playthrough.game;
        self.playthrough.outcome().is_some_and(|outcome| !outcome.is_won())
            && !game.is_untimed()
            && game.board_loops().all(|board_loop| board_loop.state.settings().rules == RuleSet::Classic)
    }
}
