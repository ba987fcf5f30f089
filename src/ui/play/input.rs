//! The keys and the mouse, while playing.

use egui::{Context, Event, Key, MouseWheelUnit, Response, Vec2};

use super::card::Card;
use super::practice::Tool;
use super::{Play, Request};
use crate::play::Command;
use crate::play::realtime::{BoardLoop, Button};
use crate::rules::{RuleSet, Status};
use crate::ui::bindings::{Action, Player};
use crate::ui::keys::{self, Stroke};
use crate::ui::paint::Field;

/// Frames after a game's end in which steering keys, still being pressed, do not work its card.
const GRACE: u32 = 45;

/// Points of a touchpad's scrolling that count as one notch of a wheel.
const NOTCH: f32 = 60.0;

impl Play {
    /// Steers, and returns what else was asked for.
    pub(super) fn take_keys(&mut self, ctx: &Context, has_keys: bool) -> Vec<Request> {
        let (lost, has) =
            ctx.input(|input| (input.events.contains(&Event::WindowFocused(false)), input.focused));
        // A new window is told that it lacks the focus before it is given it.
        if std::mem::replace(&mut self.had_focus, has) && lost {
            self.game.simulation.lose_focus();
        }
        let mut requests = Vec::new();
        for stroke in keys::strokes(ctx) {
            let (is_ours, card) = (stroke.pressed && has_keys, self.card());
            if is_ours && card.is_none() && self.brush_key(stroke) {
                ctx.request_repaint();
            } else if let Some((card, step)) = card.as_ref().zip(self.card_step(stroke).filter(|_| is_ours)) {
                self.move_selection(card, step);
            } else if is_ours && card.is_none() && self.take_action_key(stroke) {
                ctx.request_repaint();
            } else if let Some(request) = self.request_of(stroke, card).filter(|_| is_ours) {
                requests.push(request);
            } else if !stroke.pressed || is_ours && !stroke.repeat {
                self.steer(stroke);
            }
        }
        requests
    }

    /// Whether the keys that were being pressed as the game ended have had time to stop.
    fn has_settled(&self) -> bool {
        self.game.is_untimed()
            || self.game.outcome().is_none()
            || self
                .game
                .board_loops()
                .any(|board_loop| board_loop.result().is_some() && board_loop.frames > GRACE)
    }

    /// The way that an arrow moves the selection of a card. Before a lone board, it starts the game.
    fn card_step(&self, stroke: Stroke) -> Option<[isize; 2]> {
        let is_waiting = self.game.simulation.is_at_start() && !self.game.is_versus();
        let step = match stroke.key {
            Key::ArrowLeft => [-1, 0],
            Key::ArrowRight => [1, 0],
            Key::ArrowUp if !self.is_classic_loss() => [0, -1],
            Key::ArrowDown => [0, 1],
            _ => return None,
        };
        (!stroke.repeat && !is_waiting && self.has_settled()).then_some(step)
    }

    /// In the teaching game, Up then starts another.
    fn is_classic_loss(&self) -> bool {
        let is_classic = |board_loop: &BoardLoop| board_loop.state.settings().rules == RuleSet::Classic;
        self.game.outcome().is_some_and(|outcome| matches!(outcome.status, Status::Lost(_)))
            && !self.game.is_untimed()
            && self.game.board_loops().all(is_classic)
    }

    /// The board that a player's keys steer. A lone player in versus has both sets.
    pub(super) fn board_for(&self, player: Player) -> usize {
        match self.game.players()[..] {
            [only] if self.game.is_versus() => only,
            _ if player == Player::Second => 0,
            _ => self.steered,
        }
    }

    fn steer(&mut self, stroke: Stroke) {
        let boards = 1..=self.game.simulation.slots.len();
        if let Some(Action::Steer(player, button)) = self.bindings.action_of(stroke) {
            let (board, simulation) = (self.board_for(player), &mut self.game.simulation);
            if stroke.pressed && simulation.is_at_start() && simulation.round.is_none() {
                simulation.start();
            }
            // The key that starts a game should not throw its first piece away.
            let is_early = simulation.countdown().is_some() && button == Button::Drop;
            simulation.slots[board].set_button(button, stroke.pressed && !is_early);
            if stroke.pressed {
                (self.game.active, self.follows_pointer) = (board, false);
            }
        } else if let Some(board) =
            boards.into_iter().position(|number| number.to_string() == stroke.key.name())
            && !self.game.is_versus()
        {
            (self.steered, self.game.active) = (board, board);
        }
    }

    fn request_of(&self, stroke: Stroke, card: Option<Card>) -> Option<Request> {
        let (game, simulation) = (&self.game, &self.game.simulation);
        let (puzzle, is_live) = (game.is_untimed(), simulation.is_running() && !simulation.is_paused());
        let is_shortcut = stroke.modifiers.command && !self.bindings.uses_control();
        let can_skip = puzzle && game.slot().board_loop.as_ref().is_some_and(BoardLoop::is_playing_out);
        let pressed = || card.as_ref().map(|card| card.buttons[self.selected(card)].0);
        Some(Request::Game(match (stroke.key, self.bindings.action_of(stroke)) {
            (Key::Z, _) if puzzle && is_shortcut && stroke.modifiers.shift => Command::Redo,
            (Key::Z, _) if puzzle && is_shortcut => Command::Undo,
            (Key::Y, _) if puzzle && is_shortcut => Command::Redo,
            (_, Some(Action::Undo)) if puzzle => Command::Undo,
            (_, Some(Action::Redo)) if puzzle => Command::Redo,
            _ if stroke.repeat => return None,
            (key, None) if !stroke.modifiers.command && self.tool_of(key).is_some() => {
                return self.tool_of(key);
            }
            (_, Some(Action::Hint)) if game.offers_help() => Command::Hint,
            (_, Some(Action::Hint)) if self.practice.candidate + 1 < game.advice().len() => {
                return Some(Request::Tool(Tool::NextCandidate));
            }
            (_, Some(Action::Hint)) if game.offers_coach() => Command::Coach,
            // A stray key must not end a round for both players.
            (_, Some(Action::Restart)) if game.is_versus() && is_live => return None,
            (_, Some(Action::Restart)) => return Some(Request::Restart),
            (_, Some(Action::Mods)) => return Some(Request::Mods),
            (_, Some(Action::Pause)) => Command::Pause,
            (Key::Enter, _) | (_, Some(Action::Steer(_, Button::Drop))) if can_skip => Command::Skip,
            (Key::Enter, _) if card.is_none() && game.training().is_some() => Command::Next,
            (Key::Enter, _) => return pressed(),
            (Key::Space, _) if simulation.is_at_start() => return pressed(),
            (Key::ArrowUp, _) if self.is_classic_loss() && self.has_settled() => Command::Retry,
            (Key::Escape, _) if !puzzle && is_live && !self.is_test() => Command::Pause,
            (Key::Escape, _) => return Some(Request::Back),
            (Key::F5, _) if self.is_test() => return Some(Request::Back),
            _ => return None,
        }))
    }

    /// A puzzle's pair follows the pointer. A click drops it, and the other button or the wheel turns it.
    /// During a chain, a click skips to its end.
    pub(super) fn take_pointer(
        &mut self,
        board: usize,
        field: &Field,
        response: &Response,
    ) -> Option<Request> {
        let point = response.hover_pos().or(response.interact_pointer_pos())?;
        let board_loop = self.game.simulation.slots[board].board_loop.as_ref()?;
        if response.clicked() && board_loop.is_playing_out() {
            self.game.active = board;
            return Some(Request::Game(Command::Skip));
        }
        let (moved, notches) = response.ctx.input(|input| {
            (input.pointer.delta() != Vec2::ZERO, input.events.iter().map(notches).sum::<f32>())
        });
        self.wheel += notches;
        let button = if response.secondary_clicked() {
            Some(Button::Clockwise)
        } else if self.wheel.abs() >= 1.0 {
            Some(if std::mem::take(&mut self.wheel) < 0.0 {
                Button::Clockwise
            } else {
                Button::Anticlockwise
            })
        } else {
            // The second click of a double one, on the list or on a button, must not place a pair.
            (response.clicked() && (self.follows_pointer || moved)).then_some(Button::Drop)
        };
        self.follows_pointer |= moved || response.clicked();
        let slot = &mut self.game.simulation.slots[board];
        if slot.next_in_line().is_some() {
            return None;
        }
        if let Some(piece) = slot
            .board_loop
            .as_mut()
            .and_then(|board_loop| board_loop.piece.as_mut())
            .filter(|_| self.follows_pointer)
        {
            piece.aim_at(((point.x - field.rect.left()) / field.cell) as usize);
        }
        if let Some(button) = button {
            slot.tap(button);
            self.game.active = board;
        }
        None
    }
}

fn notches(event: &Event) -> f32 {
    match event {
        Event::MouseWheel { unit: MouseWheelUnit::Point, delta, .. } => delta.y / NOTCH,
        Event::MouseWheel { delta, .. } => delta.y,
        _ => 0.0,
    }
}
