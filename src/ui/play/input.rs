//! The keys and the mouse, while playing.

use egui::{Context, Event, Key, MouseWheelUnit, Response, Vec2};

use super::{Command, Play, Purpose};
use crate::realtime::{BoardLoop, Button};
use crate::rules::{RuleSet, Status};
use crate::ui::bindings::{Action, Player};
use crate::ui::keys::{self, Stroke};
use crate::ui::paint::Field;

/// Frames after a game's end in which steering keys, still being pressed, do not restart it.
const GRACE: u32 = 45;

/// Points of a touchpad's scrolling that count as one notch of a wheel.
const NOTCH: f32 = 60.0;

impl Play {
    /// Steers, and returns what else was asked for.
    pub(super) fn take_keys(&mut self, ctx: &Context, has_keys: bool) -> Vec<Command> {
        let (lost, has) =
            ctx.input(|input| (input.events.contains(&Event::WindowFocused(false)), input.focused));
        // A new window is told that it lacks the focus before it is given it.
        if std::mem::replace(&mut self.had_focus, has) && lost {
            self.simulation.lose_focus();
        }
        let mut commands = Vec::new();
        for stroke in keys::strokes(ctx) {
            let is_ours = stroke.pressed && has_keys;
            if let Some(command) = self.command_of(stroke).filter(|_| is_ours) {
                commands.push(command);
            } else if !stroke.pressed || is_ours && !stroke.repeat && !stroke.modifiers.command {
                self.steer(stroke);
            }
        }
        commands
    }

    /// The board that a player's keys steer. A lone player in versus has both sets.
    pub(super) fn board_for(&self, player: Player) -> usize {
        match self.players()[..] {
            [only] if self.is_versus() => only,
            _ if player == Player::Second => 0,
            _ => self.steered,
        }
    }

    fn steer(&mut self, Stroke { key, modifiers, pressed, .. }: Stroke) {
        if let Some(Action::Steer(player, button)) = self.bindings.action_of(key) {
            let board = self.board_for(player);
            self.simulation.slots[board].set_button(button, pressed);
            if pressed {
                (self.active, self.follows_pointer) = (board, false);
            }
        } else if key == Key::R && self.r_turns() && pressed {
            // Shift may be let go before R is, so this turn is only ever a tap.
            self.simulation.slots[self.steered].tap(if modifiers.shift {
                Button::Anticlockwise
            } else {
                Button::Clockwise
            });
            self.follows_pointer = false;
        } else if let Some(board) = (1..=self.simulation.slots.len())
            .position(|number| number.to_string() == key.name())
            .filter(|_| !self.is_versus())
        {
            (self.steered, self.active) = (board, board);
        }
    }

    fn command_of(&self, Stroke { key, modifiers, repeat, .. }: Stroke) -> Option<Command> {
        let (puzzle, paused, result) = (self.is_puzzle(), self.simulation.is_paused(), self.result());
        let is_classic_end = |board_loop: &BoardLoop| {
            board_loop.state.settings().rules == RuleSet::Classic && board_loop.frames > GRACE
        };
        Some(match (key, self.bindings.action_of(key)) {
            (Key::Z, _) if puzzle && modifiers.command && modifiers.shift => Command::Redo,
            (Key::Z, _) if puzzle && modifiers.command => Command::Undo,
            (_, Some(Action::Undo)) if puzzle => Command::Undo,
            (_, Some(Action::Redo)) if puzzle => Command::Redo,
            _ if repeat => return None,
            (_, Some(Action::Hint)) if self.offers_help() => Command::Hint,
            (_, Some(Action::Hint)) if self.offers_coach() => Command::Coach,
            // A stray key must not end a round for both players.
            (_, Some(Action::Restart)) if self.is_versus() && self.simulation.is_running() && !paused => {
                return None;
            }
            (_, Some(Action::Restart)) if !self.r_turns() => Command::Restart,
            (_, Some(Action::Pause)) => Command::Pause,
            (Key::Enter, _) if paused => Command::Pause,
            (Key::Enter, _) if self.simulation.is_at_start() => Command::Start,
            (Key::Space, _) if self.is_versus() && self.simulation.is_at_start() => Command::Start,
            (Key::Enter, _) if result.is_none() && self.r_turns() => Command::Restart,
            (Key::Enter, _) => self.way_on(result?),
            (Key::ArrowUp, _)
                if matches!(result, Some(Status::Lost(_))) && self.board_loops().all(is_classic_end) =>
            {
                Command::Restart
            }
            (Key::F5, _) if self.purpose == Purpose::Test => Command::Back,
            (Key::Escape, _)
                if !puzzle && !paused && self.simulation.is_running() && self.purpose != Purpose::Test =>
            {
                Command::Pause
            }
            (Key::Escape, _) => Command::Back,
            _ => return None,
        })
    }

    /// Whether a piece is in a player's hands, rather than a card over the board.
    #[cfg(feature = "gamepad")]
    pub fn is_live(&self) -> bool {
        self.result().is_none() && !self.simulation.is_paused() && !self.simulation.is_at_start()
    }

    /// A puzzle's pair follows the pointer. A click drops it, and the other button or the wheel turns it.
    pub(super) fn take_pointer(&mut self, board: usize, field: &Field, response: &Response) {
        let Some(point) = response.hover_pos().or(response.interact_pointer_pos()) else { return };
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
        let slot = &mut self.simulation.slots[board];
        if slot.next_in_line().is_some() {
            return;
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
            self.active = board;
        }
    }
}

fn notches(event: &Event) -> f32 {
    match event {
        Event::MouseWheel { unit: MouseWheelUnit::Point, delta, .. } => delta.y / NOTCH,
        Event::MouseWheel { delta, .. } => delta.y,
        _ => 0.0,
    }
}
