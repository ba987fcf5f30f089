//! The keys and the mouse, while playing.

use egui::{Context, Event, Key, MouseWheelUnit, Response, Vec2};

use super::controls::Controls;
use super::{Command, Play, Purpose};
use crate::realtime::{Button, Lane};
use crate::rules::{RuleSet, Setting, Status};
use crate::ui::keys::{self, Hint, Stroke};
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
            self.table.lose_focus();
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

    fn controls(&self) -> &'static Controls {
        Controls::of(self.level.rules_of(self.level.sides()[self.board_for(false)]))
    }

    /// The board that the arrows steer, or the first board's own keys. A lone player has both.
    fn board_for(&self, is_first: bool) -> usize {
        match self.players()[..] {
            [only] if self.is_versus() => only,
            _ if is_first => 0,
            _ => self.steered,
        }
    }

    fn steer(&mut self, stroke: Stroke) {
        if let Some((button, is_first)) = self.controls().button_of(stroke) {
            let board = self.board_for(is_first);
            let seat = &mut self.table.seats[board];
            // Shift may be let go before R is, so a turn is only ever a tap.
            match stroke.key {
                Key::R if stroke.pressed => seat.tap(button),
                Key::R => {}
                _ => seat.set_button(button, stroke.pressed),
            }
            if stroke.pressed {
                (self.active, self.follows_pointer) = (board, false);
            }
        } else if let Some(board) = (1..=self.table.seats.len())
            .position(|number| number.to_string() == stroke.key.name())
            .filter(|_| !self.is_versus())
        {
            (self.steered, self.active) = (board, board);
        }
    }

    fn command_of(&self, Stroke { key, modifiers, repeat, .. }: Stroke) -> Option<Command> {
        let (puzzle, paused, result) = (self.is_puzzle(), self.table.is_paused(), self.result());
        let is_classic_end =
            |lane: &Lane| lane.state.settings().rules == RuleSet::Classic && lane.frames > GRACE;
        Some(match key {
            Key::Z if puzzle && modifiers.command && modifiers.shift => Command::Redo,
            Key::Z if puzzle && modifiers.command => Command::Undo,
            Key::U | Key::Backspace if puzzle => Command::Undo,
            Key::Y if puzzle => Command::Redo,
            _ if repeat => return None,
            Key::H if self.offers_help() => Command::Hint,
            Key::H if self.offers_coach() => Command::Coach,
            Key::R if !self.controls().r_turns && self.is_versus() && self.table.is_running() => return None,
            Key::R if !self.controls().r_turns => Command::Restart,
            Key::P => Command::Pause,
            Key::Enter if paused => Command::Pause,
            Key::Enter if self.table.is_at_start() => Command::Start,
            Key::Space if self.is_versus() && self.table.is_at_start() => Command::Start,
            Key::Enter if result.is_none() && self.controls().r_turns && !self.is_versus() => {
                Command::Restart
            }
            Key::Enter => self.way_on(result?),
            Key::ArrowUp if matches!(result, Some(Status::Lost(_))) && self.lanes().all(is_classic_end) => {
                Command::Restart
            }
            Key::F5 if self.purpose == Purpose::Test => Command::Back,
            Key::Escape if !puzzle && !paused && self.table.is_running() && self.purpose != Purpose::Test => {
                Command::Pause
            }
            Key::Escape => Command::Back,
            _ => return None,
        })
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
        let seat = &mut self.table.seats[board];
        if seat.next_in_line().is_some() {
            return;
        }
        if let Some(piece) =
            seat.lane.as_mut().and_then(|lane| lane.piece.as_mut()).filter(|_| self.follows_pointer)
        {
            piece.aim_at(((point.x - field.rect.left()) / field.cell) as usize);
        }
        if let Some(button) = button {
            seat.tap(button);
            self.active = board;
        }
    }

    fn match_hints(&self) -> Vec<Hint> {
        let holds = |side: usize| self.level.rules_of(self.level.sides()[side]).facts().uses(Setting::Hold);
        let mut hints = Vec::new();
        match self.players()[..] {
            [] => {}
            [only] => {
                hints.push(("Left Right", "Move"));
                hints
                    .extend(self.controls().hints(false).iter().chain(holds(only).then_some(&("C", "Hold"))));
            }
            _ => {
                hints.extend([("A D", "Move"), ("Q W", "Turn"), ("S", "Down")]);
                hints.extend([("F", "Drop"), ("E", "Hold")].into_iter().filter(|_| holds(0)));
                hints.extend([("Left Right", "Move"), (", Up", "Turn"), ("Down", "Down")]);
                hints.extend([("/", "Drop"), (".", "Hold")].into_iter().filter(|_| holds(1)));
            }
        }
        [hints, vec![("P", "Pause"), ("Esc", "Back")]].concat()
    }

    pub(super) fn hints(&self) -> Vec<Hint> {
        if self.is_versus() {
            return self.match_hints();
        }
        let mut hints = vec![("Left Right", "Move")];
        hints.extend(self.controls().hints(self.is_puzzle()));
        hints.extend(self.lanes().any(|lane| lane.state.settings().hold).then_some(("C", "Hold")));
        hints.extend(if self.is_puzzle() {
            &[("U", "Undo"), ("Y", "Redo"), ("H", "Hint")][..]
        } else {
            &[("H", "CPU's move"), ("P", "Pause")]
        });
        if self.table.seats.len() > 1 {
            hints.push(("A D W S", "First board"));
        }
        if self.table.seats.len() > 2 {
            hints.push(("1-8", "Board for the arrows"));
        }
        hints.extend([(if self.controls().r_turns { "Enter" } else { "R" }, "Restart"), ("Esc", "Back")]);
        if self.is_puzzle() {
            hints.extend([("Click", "Drop"), ("Wheel Right-click", "Turn")]);
        }
        hints
    }
}

fn notches(event: &Event) -> f32 {
    match event {
        Event::MouseWheel { unit: MouseWheelUnit::Point, delta, .. } => delta.y / NOTCH,
        Event::MouseWheel { delta, .. } => delta.y,
        _ => 0.0,
    }
}
